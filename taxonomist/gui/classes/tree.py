"""The tree of classes: showing, folding, selecting and renaming."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent

from taxonomist.core.arrays import Ints, ints
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.gui import words
from taxonomist.gui.classes.columns import paint_figures
from taxonomist.gui.classes.outline import Outline, outline_of
from taxonomist.gui.classes.renaming import NameEditor
from taxonomist.gui.figures import in_words
from taxonomist.gui.painting import Brush
from taxonomist.gui.rows import RowsView
from taxonomist.gui.session import Session
from taxonomist.gui.words import one_line, tr
from taxonomist.project.values import ClassFigures

_INDENT = 14
_GRACE_MILLISECONDS = 500
_SMALL_TREE = 60
"""With at most this many classes, a tree is shown unfolded."""
_Key = Qt.Key


class ClassTree(RowsView):
    typed = Signal(str)
    shown = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(tr("Classes"), 1.5)
        self.session = session
        self.outline = Outline(Taxonomy())
        self.filter = ""
        self.counts = ints()
        self._expanded: set[int] = set()
        self.editor = NameEditor(self, session)
        self.addAction(session.actions["delete_class"])
        self.picked.connect(self._on_picked)
        session.changed.connect(self._load)
        session.class_selected.connect(self._follow_session)
        session.status_changed.connect(self._follow_figures)
        session.rename_wanted.connect(self._start_renaming)
        self._summary, self._fresh = session.status.summary, False
        # Figures that are renewed within a moment would only flicker if they were marked as stale.
        self._ageing = QTimer(self, singleShot=True, interval=_GRACE_MILLISECONDS)
        self._ageing.timeout.connect(self._mark_stale)
        self._load()

    def set_filter(self, text: str) -> None:
        self.filter = text.strip()
        self._lay_out()
        self._follow_session()

    def expand_class(self, class_id: int, expanded: bool = True) -> None:
        (self._expanded.add if expanded else self._expanded.discard)(class_id)
        self._lay_out()

    def name_left(self, class_id: int) -> int:
        return 28 + _INDENT * min(self.outline.depth(class_id), 8)

    def is_open(self, row: int) -> bool:
        below = self.keys[row + 1 : row + 2].tolist()
        return bool(below) and self.outline.taxonomy.parent(below[0]) == self.keys[row]

    def paint_row(self, brush: Brush, rect: QRect, row: int) -> None:
        class_id, taxonomy, look = int(self.keys[row]), self.outline.taxonomy, brush.colours
        left = self.name_left(class_id)
        if not taxonomy.is_leaf(class_id):
            chevron = "chevron-down" if self.is_open(row) else "chevron-right"
            brush.glyph(QRect(left - 19, rect.top(), 16, rect.height()), chevron, look.muted)
        right = paint_figures(brush, rect, int(self.counts[class_id]), self._figures(class_id), self._fresh)
        name = one_line(taxonomy.name(class_id))
        brush.text(QRect(left, rect.top(), right - left, rect.height()), name, look.text)

    def describe(self, row: int) -> str:
        class_id, taxonomy = int(self.keys[row]), self.outline.taxonomy
        title = f"{taxonomy[class_id].description.notation} {taxonomy.path(class_id)}".strip()
        lines = [one_line(title), words.examples(int(self.counts[class_id]))]
        if not taxonomy.is_leaf(class_id):
            lines[1] += ", " + (tr("expanded") if self.is_open(row) else tr("collapsed"))
        if figures := self._figures(class_id):
            lines.append(in_words(figures) + ("" if self.session.status.up_to_date else tr(" Out of date.")))
        return "\n".join(lines)

    def event(self, event: QEvent) -> bool:
        # Letters typed here filter the tree, and must not decide on a document.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _letter(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        class_id, key = self.current_key, event.key()
        if _letter(event):
            self.typed.emit(event.text())
        elif class_id is None:
            super().keyPressEvent(event)
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self.pick(self.current_row)
            self.session.focus_wanted.emit("documents")
        elif key == _Key.Key_Right:
            self.expand_class(class_id)
        elif key == _Key.Key_Left and self.is_open(self.current_row):
            self.expand_class(class_id, False)
        elif key == _Key.Key_Left and (parent := self.outline.taxonomy.parent(class_id)):
            self.session.select_class(parent)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._chevron_at(event.position().toPoint())) >= 0:
            self.expand_class(int(self.keys[row]), not self.is_open(row))
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if (
            event.button() == Qt.MouseButton.LeftButton
            and len(self.session.classes) == 1
            and self.editor.isHidden()
        ):
            self.session.focus_wanted.emit("documents")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._chevron_at(point) < 0 and self.rowAt(point.y()) == self.current_row:
            self._start_renaming()
        else:
            self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.session.menus["classes"].popup(event.globalPos())

    def _chevron_at(self, point: QPoint) -> int:
        row = self.rowAt(point.y())
        if row < 0 or self.outline.taxonomy.is_leaf(class_id := int(self.keys[row])):
            return -1
        return row if -24 <= point.x() - self.name_left(class_id) < 0 else -1

    def _figures(self, class_id: int) -> ClassFigures | None:
        summary = self.session.status.summary
        return summary.classes.get(class_id) if summary else None

    def _follow_figures(self) -> None:
        status = self.session.status
        if status.up_to_date:
            self._ageing.stop()
        elif self._fresh and not self._ageing.isActive():
            self._ageing.start()
        if status.summary is not self._summary or status.up_to_date > self._fresh:
            self._summary, self._fresh = status.summary, status.up_to_date
            self.viewport().update()

    def _mark_stale(self) -> None:
        self._fresh = False
        self.viewport().update()

    def _load(self) -> None:
        project = self.session.project

        def read() -> tuple[Outline, Ints]:
            labels = project.labels
            return outline_of(labels.taxonomy), labels.counts

        self.session.tasks.read(self, read, lambda found: self._show(*found))

    def _show(self, outline: Outline, counts: Ints) -> None:
        before, self.outline, self.counts = self.outline, outline, counts
        if outline is not before:
            if len(outline.taxonomy) <= _SMALL_TREE:
                was = before.taxonomy
                self._expanded |= {each for each in outline.taxonomy if each not in was or was.is_leaf(each)}
            self._lay_out()
            self._follow_session()
        self.viewport().update()
        self.shown.emit()

    def _lay_out(self) -> None:
        outline = self.outline
        self.set_keys(outline.filtered(self.filter) if self.filter else outline.unfolded(self._expanded))
        self.select_keys(ints(self.session.classes), self.session.class_id)

    def _follow_session(self) -> None:
        class_id, taxonomy = self.session.class_id, self.outline.taxonomy
        if class_id in taxonomy and class_id not in self.keys:
            self._expanded.update(taxonomy.lineage(class_id)[:-1])
            self._lay_out()
        if class_id != self.current_key or self.keys[self.selected_rows()].tolist() != self.session.classes:
            self.select_keys(ints(self.session.classes), class_id)
        self.scrollTo(self.currentIndex())

    def _on_picked(self) -> None:
        selected = [
            each for each in self.keys[self.selected_rows()].tolist() if each in self.session.project.taxonomy
        ]
        if selected:
            current = self.current_key
            self.session.select_class(current if current and current in selected else selected[0], selected)

    def _start_renaming(self) -> None:
        self._follow_session()
        if class_id := self.current_key:
            rect = self.row_rect(self.current_row).adjusted(self.name_left(class_id) - 6, 1, -6, -1)
            self.editor.rename(class_id, rect)


def _letter(event: QKeyEvent) -> bool:
    commanding = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    return event.text().isalnum() and not event.modifiers() & commanding
