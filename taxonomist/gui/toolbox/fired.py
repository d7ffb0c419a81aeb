"""In the preview: the rules that fired on the document being read."""

from functools import partial

from PySide6.QtWidgets import QWidget

from taxonomist.core.arrays import ints
from taxonomist.core.rules import Rule
from taxonomist.gui import words
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Label, Line, column
from taxonomist.gui.words import tr
from taxonomist.project import phrases

_MOST_FIRED = 3


class FiredRules(QWidget):
    """Those on the line of the class in view come first."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.lines = [Line(role="suggested") for _ in range(_MOST_FIRED)]
        self.setLayout(column(Label(tr("Rules that fired"), "section"), *self.lines, spacing=3))
        self.hide()
        session.document_loaded.connect(self._fetch)
        session.ranked.connect(self._fetch)

    def _fetch(self) -> None:
        session = self._session
        if session.document:
            fired = partial(session.project.rules.fired, ints([session.document.number]))
            session.tasks.read(self, lambda: fired()[0], self._show, session.unless_gone)

    def _show(self, fired: list[tuple[int, Rule]]) -> None:
        taxonomy, class_id = self._session.project.taxonomy, self._session.class_id
        fired = [each for each in fired if each[0] in taxonomy]
        if class_id in taxonomy:
            fired.sort(
                key=lambda each: (
                    not (taxonomy.within(each[0], class_id) or taxonomy.within(class_id, each[0]))
                )
            )
        for line, (owner, rule) in zip(self.lines, fired, strict=False):
            line.setText(phrases.fired_rule(rule, words.one_line(taxonomy.name(owner), 40)))
        for at, line in enumerate(self.lines):
            line.setVisible(at < len(fired))
        self.setVisible(bool(fired))
