"""What the workbench's lists share."""

from collections.abc import Iterable, Mapping

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from taxonomist.core.arrays import Ints, ints
from taxonomist.gui.documents.cache import RowCache
from taxonomist.gui.painting import RIGHT, Brush
from taxonomist.gui.rows import RowsView
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import column, framed
from taxonomist.gui.words import one_line, tr

_READ_AHEAD = 40


class DocumentRows(RowsView):
    """Rows that name documents, which are read as they come into view."""

    def __init__(self, session: Session, name: str, lines: float) -> None:
        super().__init__(name, lines)
        self.cache = RowCache(session, self)
        self.cache.filled.connect(self.viewport().update)

    def documents_in(self, start: int, stop: int) -> Ints:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        rows = self.visible_rows()
        nearby = self.documents_in(max(0, rows.start - _READ_AHEAD), rows.stop + _READ_AHEAD)
        self.cache.want(self.documents_in(rows.start, rows.stop), nearby)
        super().paintEvent(event)


class TickList(RowsView):
    def __init__(self, name: str) -> None:
        super().__init__(name, 1.5)
        self.ticked: dict[str, None] = {}
        """In the order of ticking."""
        self._counts: Mapping[str, int] = {}
        self._values: list[str] = []
        self.setSelectionMode(RowsView.SelectionMode.SingleSelection)

    def show_values(self, counts: Mapping[str, int], ticked: Iterable[str] = ()) -> None:
        self.set_keys(ints())
        self._counts, self._values, self.ticked = counts, list(counts), dict.fromkeys(ticked)
        self.set_keys(np.arange(len(counts)))

    def narrow(self, text: str) -> None:
        wanted = text.casefold()
        self.set_keys(ints([at for at, each in enumerate(self._values) if wanted in each.casefold()]))

    def value(self, row: int) -> str:
        return self._values[int(self.keys[row])]

    def toggle(self, row: int) -> None:
        if self.value(row) in self.ticked:
            del self.ticked[self.value(row)]
        else:
            self.ticked[self.value(row)] = None
        self.viewport().update()

    def describe(self, row: int) -> str:
        name = self.value(row) or tr("(none)")
        return name + tr(", ticked") if self.value(row) in self.ticked else name

    def paint_row(self, brush: Brush, rect: QRect, row: int) -> None:
        value, count = self.value(row), self._counts[self.value(row)]
        paint_tick(brush, QRect(12, rect.top(), 24, rect.height()), value in self.ticked)
        brush.text(rect.adjusted(40, 0, -90, 0), one_line(value) or tr("(none)"), brush.colours.text)
        brush.text(
            rect.adjusted(40, 0, -16, 0),
            f"{count:,}" if count else "",
            brush.colours.muted,
            brush.small,
            RIGHT,
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if (row := self.rowAt(int(event.position().y()))) >= 0:
            self.toggle(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.current_row >= 0:
            self.toggle(self.current_row)
        else:
            super().keyPressEvent(event)


def boxed(*widgets: QWidget) -> QFrame:
    return framed(column(*widgets, spacing=0, margins=(1, 4, 1, 4)), "box")


def paint_tick(brush: Brush, rect: QRect, ticked: bool) -> None:
    look = brush.colours
    brush.glyph(
        rect,
        "checkbox-marked" if ticked else "checkbox-blank-outline",
        look.accent if ticked else look.muted,
        18,
    )
