"""The lists above the tree: all documents, unsorted, and no class."""

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent

from taxonomist.core.arrays import ints
from taxonomist.gui import words
from taxonomist.gui.commands.deciding import mark_no_class
from taxonomist.gui.dragging import DraggedDocuments
from taxonomist.gui.listings import ALL_DOCUMENTS, NO_CLASS, UNSORTED
from taxonomist.gui.painting import RIGHT, Brush
from taxonomist.gui.rows import RowsView
from taxonomist.gui.session import Session
from taxonomist.gui.words import tr

SHELVES = (ALL_DOCUMENTS, UNSORTED, NO_CLASS)


class Shelves(RowsView):
    def __init__(self, session: Session) -> None:
        super().__init__(tr("Collection"), 1.5)
        self._session = session
        self._counts = [0] * len(SHELVES)
        self.setSelectionMode(RowsView.SelectionMode.SingleSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(len(SHELVES) * self.row_height)
        self.setAcceptDrops(True)
        self.set_keys(np.arange(len(SHELVES)))
        self.picked.connect(self._on_picked)
        session.changed.connect(self._count)
        session.view_changed.connect(self._follow_session)
        self._count()
        self._follow_session()

    def paint_row(self, brush: Brush, rect: QRect, row: int) -> None:
        look = brush.colours
        brush.glyph(QRect(14, rect.top(), 16, rect.height()), SHELVES[row].icon, look.muted)
        brush.text(rect.adjusted(38, 0, -14, 0), SHELVES[row].title, look.text)
        brush.text(rect.adjusted(38, 0, -14, 0), f"{self._counts[row]:,}", look.muted, brush.small, RIGHT)

    def describe(self, row: int) -> str:
        return f"{SHELVES[row].title}, {words.documents(self._counts[row])}"

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(isinstance(event.mimeData(), DraggedDocuments))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(self._over_no_class(event))

    def dropEvent(self, event: QDropEvent) -> None:
        carried = event.mimeData()
        if isinstance(carried, DraggedDocuments) and self._over_no_class(event):
            mark_no_class(self._session, carried.documents)
            event.accept()

    def _over_no_class(self, event: QDropEvent) -> bool:
        return self.rowAt(int(event.position().y())) == SHELVES.index(NO_CLASS)

    def _on_picked(self) -> None:
        for row in self.selected_rows().tolist():
            if self._session.view is not SHELVES[row]:
                self._session.show(SHELVES[row])

    def _follow_session(self) -> None:
        self.select_keys(ints([row for row, each in enumerate(SHELVES) if each is self._session.view]), None)

    def _count(self) -> None:
        project = self._session.project

        def count() -> list[int]:
            total = len(project.documents)
            return [total, total - len(project.labels.filed), len(project.decisions.without_class())]

        self._session.tasks.read(self, count, self._show)

    def _show(self, counts: list[int]) -> None:
        if counts != self._counts:
            self._counts = counts
            self.viewport().update()
