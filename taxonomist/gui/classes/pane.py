"""The left-hand pane."""

from PySide6.QtWidgets import QWidget

from taxonomist.gui.classes.columns import ColumnHeadings
from taxonomist.gui.classes.dropping import DropTree
from taxonomist.gui.classes.shelves import Shelves
from taxonomist.gui.figures import ProjectMeasures
from taxonomist.gui.hints import Hint, HintView
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import STRETCH, Label, action_button, column, framed, row, search_box, stretched
from taxonomist.gui.words import tr

_NO_CLASSES = Hint(
    tr("No classes yet"),
    tr("Name a topic, and your documents are ranked for it at once. Or let topics be found for you."),
    "add_class",
    ("discover", "import_taxonomy"),
)
_NOTHING_YET = Hint(
    tr("No classes yet"),
    tr("They can come before your documents, or after."),
    others=("add_class", "import_taxonomy"),
)
_NO_MATCH = Hint(tr("No class matches"), tr("Try fewer letters."))


class ClassesPane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._filter = search_box(tr("Filter classes"))
        self._tree = DropTree(session)
        self._hint = HintView(session.actions, "strong")
        self._hint.hide()
        add = action_button(session.actions["add_class"], with_text=False)
        self._headings = ColumnHeadings(self._tree)
        top = column(
            Shelves(session),
            row(Label(tr("Classes"), "section"), STRETCH, add, margins=(14, 2, 8, 0)),
            row(self._filter, margins=(10, 0, 10, 4)),
            self._headings,
            spacing=0,
        )
        averages = framed(column(ProjectMeasures(session), margins=(14, 8, 14, 8)), "footer")
        layout = column(top, self._tree, self._hint, averages, spacing=0, margins=(0, 8, 0, 0))
        self.setLayout(stretched(layout, 1, 2))
        self._filter.textChanged.connect(self._tree.set_filter)
        self._filter.textChanged.connect(self._show_hint)
        self._filter.returnPressed.connect(self._open_best_match)
        self._tree.typed.connect(self._type)
        self._tree.shown.connect(self._show_hint)
        self._session = session
        session.changed.connect(self._follow_documents)
        session.focus_wanted.connect(self._take_focus)

    def _take_focus(self, part: str) -> None:
        if part == "classes":
            self._tree.setFocus()

    def _follow_documents(self) -> None:
        if self._hint.isVisible():
            self._show_hint()

    def _type(self, text: str) -> None:
        self._filter.setFocus()
        self._filter.insert(text)

    def _open_best_match(self) -> None:
        for class_id in self._tree.outline.best_matches(self._filter.text())[:1].tolist():
            self._session.select_class(class_id)
            self._filter.clear()
            self._session.focus_wanted.emit("documents")

    def _show_hint(self) -> None:
        nothing = not len(self._tree.keys)
        if nothing:
            first = _NO_CLASSES if len(self._session.project.documents) else _NOTHING_YET
            self._hint.show_hint(_NO_MATCH if len(self._tree.outline.taxonomy) else first)
        self._hint.setVisible(nothing)
        self._tree.setVisible(not nothing)
        self._headings.setVisible(not nothing)
