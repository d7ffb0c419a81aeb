"""Choosing a class by typing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from taxonomist.gui.classes.outline import Outline, outline_of
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.painting import RIGHT, Brush
from taxonomist.gui.rows import RowsView
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import search_box
from taxonomist.gui.words import one_line, tr

_STEPS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def pick_class(session: Session, title: str, then: Callable[[int], object]) -> None:
    picker = ClassPicker(session, title)
    picker.ask(lambda: then(picker.matches.current_key or 0))


class _Matches(RowsView):
    def __init__(self, outline: Outline) -> None:
        super().__init__(tr("Matching classes"), 1.6)
        self._taxonomy = outline.taxonomy
        self.setSelectionMode(RowsView.SelectionMode.SingleSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def paint_row(self, brush: Brush, rect: QRect, row: int) -> None:
        class_id, taxonomy, area = int(self.keys[row]), self._taxonomy, rect.adjusted(14, 0, -14, 0)
        name = one_line(taxonomy.name(class_id))
        brush.text(area, name, brush.colours.text)
        area.adjust(brush.width(name, brush.plain) + 16, 0, 0, 0)
        above = " › ".join(taxonomy.name(each) for each in taxonomy.lineage(class_id)[:-1])
        place = f"{one_line(above)}  {taxonomy[class_id].description.notation}".strip()
        brush.text(area, place, brush.colours.muted, brush.small, RIGHT)

    def describe(self, row: int) -> str:
        return self._taxonomy.path(int(self.keys[row]))


class ClassPicker(Dialog):
    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session.window, title, tr("Choose"))
        # The tree has asked for the same outline, so it is ready.
        self._outline = outline_of(session.project.taxonomy)
        self.typed = search_box(tr("Type a name or notation"))
        self.matches = _Matches(self._outline)
        self.body.addWidget(self.typed)
        self.body.addWidget(self.matches, 1)
        self.setMinimumHeight(460)
        self.typed.installEventFilter(self)
        self.typed.textChanged.connect(self._filter)
        self.matches.doubleClicked.connect(lambda: self.go.click())
        self.typed.setFocus()
        self._filter("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in _STEPS:
            QApplication.sendEvent(self.matches, event)
            return True
        return False

    def _filter(self, text: str) -> None:
        self.matches.set_keys(self._outline.best_matches(text))
        self.matches.pick(0)
        self.go.setEnabled(bool(len(self.matches.keys)))
        self.complain("" if len(self.matches.keys) else tr("No class matches. Try fewer letters."))
