"""Dragging classes within the tree, and dropping documents on them."""

from dataclasses import dataclass

from PySide6.QtCore import QMimeData, QRect, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent

from taxonomist.core.arrays import ints
from taxonomist.core.classes import ROOT
from taxonomist.gui import words
from taxonomist.gui.classes.tree import ClassTree
from taxonomist.gui.commands.classes import move_classes
from taxonomist.gui.commands.deciding import file_documents
from taxonomist.gui.dragging import DraggedClasses, DraggedDocuments, adds
from taxonomist.gui.painting import Brush
from taxonomist.gui.session import Session

_UNFOLD_MILLISECONDS = 700


@dataclass(frozen=True, slots=True)
class _Target:
    parent: int
    row: int
    edge: int = 0
    """-1 for the line above the row, 1 for the line below, 0 for the row itself."""
    before: int | None = None


class DropTree(ClassTree):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._target: _Target | None = None
        self._unfold = QTimer(self, singleShot=True, interval=_UNFOLD_MILLISECONDS)
        self._unfold.timeout.connect(self._unfold_target)
        self.setAcceptDrops(True)

    def dragged(self) -> tuple[QMimeData, str] | None:
        classes = self.session.classes
        if not classes:
            return None
        name = self.session.project.taxonomy.name(classes[0])
        return DraggedClasses(classes), words.classes(len(classes)) if classes[1:] else words.one_line(name)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(isinstance(event.mimeData(), DraggedDocuments | DraggedClasses))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        y, margin = event.position().y(), self.autoScrollMargin()
        if y < margin or y > self.viewport().height() - margin:
            self.startAutoScroll()
        self._aim(self._target_of(event))
        carried = event.mimeData()
        if isinstance(carried, DraggedDocuments) and not carried.source:
            event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(self._target is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.stopAutoScroll()
        self._aim(None)

    def dropEvent(self, event: QDropEvent) -> None:
        target, carried = self._target_of(event), event.mimeData()
        self.stopAutoScroll()
        self._aim(None)
        event.setAccepted(target is not None)
        if target and isinstance(carried, DraggedDocuments):
            source = ROOT if adds(event) else carried.source
            file_documents(self.session, carried.documents, target.parent, source)
        elif target and isinstance(carried, DraggedClasses):
            move_classes(self.session, carried.classes, target.parent, target.before)

    def paint_row(self, brush: Brush, rect: QRect, row: int) -> None:
        target, look = self._target, brush.colours
        if target and target.row == row and target.edge:
            left = self.name_left(target.before or int(self.keys[row])) if target.parent else 28
            y = rect.top() if target.edge < 0 else rect.bottom() - 2
            brush.box(QRect(left, y, rect.width() - left - 8, 3), look.accent, radius=1)
        elif target and target.row == row:
            brush.box(rect.adjusted(6, 1, -6, -1), look.selected, look.accent)
        super().paint_row(brush, rect, row)

    def _target_of(self, event: QDropEvent) -> _Target | None:
        carried, y, taxonomy = event.mimeData(), int(event.position().y()), self.outline.taxonomy
        row = self.rowAt(y)
        if isinstance(carried, DraggedDocuments):
            fileable = row >= 0 and not taxonomy[int(self.keys[row])].description.heading
            return _Target(int(self.keys[row]), row) if fileable else None
        if not isinstance(carried, DraggedClasses):
            return None
        target = self._place_at(row, y)
        moving = ints([each for each in carried.classes if each in taxonomy])
        return None if taxonomy.within(target.parent, moving).any() else target

    def _place_at(self, row: int, y: int) -> _Target:
        if row < 0:
            return _Target(ROOT, len(self.keys) - 1, 1)
        class_id, taxonomy = int(self.keys[row]), self.outline.taxonomy
        parent, share = taxonomy.parent(class_id), (y - self.row_rect(row).top()) / self.row_height
        if share < 0.25:
            return _Target(parent, row, -1, class_id)
        if share < 0.75:
            return _Target(class_id, row)
        if self.is_open(row):
            return _Target(class_id, row, 1, int(self.keys[row + 1]))
        siblings = taxonomy.children(parent)
        return _Target(parent, row, 1, next(iter(siblings[siblings.index(class_id) + 1 :]), None))

    def _aim(self, target: _Target | None) -> None:
        if target != self._target:
            self._target = target
            self._unfold.start()
            self.viewport().update()

    def _unfold_target(self) -> None:
        if self._target and not self._target.edge:
            self.expand_class(self._target.parent)
