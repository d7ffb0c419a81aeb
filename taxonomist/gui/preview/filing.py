"""A document's decisions, and the classes suggested for it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from taxonomist.core.arrays import ints
from taxonomist.core.documents import Suggestion
from taxonomist.gui import words
from taxonomist.gui.commands.deciding import file_documents, take_back_from
from taxonomist.gui.documents.marks import marks
from taxonomist.gui.listings import UNSORTED
from taxonomist.gui.session import Session
from taxonomist.gui.theme import icon
from taxonomist.gui.widgets import Label, Line, column, icon_button, row, stretched
from taxonomist.gui.words import tip, tr

_MOST_SUGGESTIONS = 3
_MOST_DECISIONS = 4


class _Entry(QFrame):
    """One class, with one button. Entries are reused, since making widgets is slow."""

    def __init__(self, role: str, text_role: str, button_icon: str, button_name: str) -> None:
        super().__init__()
        self.setProperty("role", role)
        self._icon, self.line = QLabel(), Line(role=text_role)
        self._press: Callable[[], object] = lambda: None
        self._button_name = button_name
        self.button = icon_button(button_icon, button_name, lambda: self._press())
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(stretched(row(self._icon, self.line, self.button, spacing=6, margins=(8, 0, 1, 0)), 1))
        self.hide()

    def fill(self, icon_name: str, text: str, explanation: str, press: Callable[[], object]) -> None:
        self._press = press
        self._icon.setPixmap(icon(icon_name).pixmap(16))
        self.line.setText(text)
        self.line.setToolTip(tip(explanation))
        self.button.setAccessibleName(f"{self._button_name}: {text}")
        self.show()


class DocumentClasses(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._number: int | None = None
        self.decisions = [_Entry("decision", "", "undo", tr("Take back")) for _ in range(_MOST_DECISIONS)]
        self.suggestions = [
            _Entry("suggestion", "suggested", "check", tr("Confirm")) for _ in range(_MOST_SUGGESTIONS)
        ]
        self._note = Line(role="caption")
        parts = (Label(tr("Classes"), "section"), *self.decisions, self._note, *self.suggestions)
        self.setLayout(column(*parts, spacing=4))
        for signal in (session.document_loaded, session.changed, session.ranked):
            signal.connect(self._show)

    def _show(self) -> None:
        session = self._session
        if not session.document:
            return
        number, project = session.document.number, session.project
        if number != self._number:
            self._number = number
            for entry in self.suggestions:
                entry.hide()
        decided = marks(project, number)
        for entry, mark in zip(self.decisions, decided, strict=False):
            entry.fill(
                mark.icon,
                mark.text,
                mark.path,
                partial(take_back_from, session, mark.class_id, ints([number])),
            )
        for entry in self.decisions[len(decided) :]:
            entry.hide()
        more = "; ".join(mark.text for mark in decided[_MOST_DECISIONS:])
        self._note.setText(tr("Also: {}").format(more) if more else tr("Not yet in any class."))
        self._note.setVisible(bool(more) or not decided)
        session.tasks.read(
            self,
            lambda: project.classifier.filings(ints([number]), 0)[0].suggested,
            partial(self._show_suggestions, number),
            session.unless_gone,
        )

    def _show_suggestions(self, number: int, suggested: tuple[Suggestion, ...]) -> None:
        session, taxonomy = self._session, self._session.project.taxonomy
        decided = session.project.decisions.of(number)
        fresh = [each for each in suggested if each.class_id in taxonomy and not decided.get(each.class_id)]
        # The inbox lists the best classes itself.
        fresh = [] if session.view is UNSORTED else fresh
        for entry, each in zip(self.suggestions, fresh, strict=False):
            entry.fill(
                "lightbulb-on-outline",
                (tr("By rule: {}") if each.rule else tr("Suggested: {}")).format(
                    taxonomy.name(each.class_id)
                ),
                f"{taxonomy.path(each.class_id)}\n{each.rule or words.score_tip(each.score)}",
                partial(file_documents, session, ints([number]), each.class_id),
            )
        for entry in self.suggestions[len(fresh) :]:
            entry.hide()
