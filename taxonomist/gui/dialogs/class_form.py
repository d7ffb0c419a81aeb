"""A class's names, scope note, notation and URI."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from taxonomist.core.classes import Description, Name, Note
from taxonomist.core.paths import tidy_name
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import row, stretched
from taxonomist.gui.words import tr


class ClassDialog(Dialog):
    def __init__(self, session: Session, title: str, verb: str) -> None:
        super().__init__(session.window, title, verb)
        self.name = QLineEdit()
        self.scope_note = self._lines(
            tr("Optional. What belongs here: it helps to find the first candidates.")
        )
        self.other_names = self._lines(tr("Optional. One on each line."))
        self.notation, self.uri = (QLineEdit(placeholderText=tr("Optional")) for _ in range(2))
        self.name_row = stretched(row(self.name), 0)
        self.add_field(tr("Name"), self.name, self.name_row)
        self.add_field(tr("Scope note"), self.scope_note)
        self.add_field(tr("Other names"), self.other_names)
        self.add_field(tr("Notation"), self.notation)
        self.add_field(tr("URI"), self.uri)
        self.name.setFocus()

    def _lines(self, placeholder: str) -> QPlainTextEdit:
        field = QPlainTextEdit(placeholderText=placeholder, tabChangesFocus=True)
        field.setFixedHeight(4 * self.fontMetrics().height())
        return field

    def fill(self, about: Description, language: str) -> None:
        self.name.setText(about.name(language).text)
        self.scope_note.setPlainText(about.scope_note(language))
        self.other_names.setPlainText("\n".join(each.text for each in about.other_names))
        self.notation.setText(about.notation)
        self.uri.setText(about.uri)
        self._note_as_shown = self.scope_note.toPlainText()

    def edited(self, old: Description, language: str) -> Description:
        """What the form does not show, such as names in other languages and links, stays."""
        shown = old.name(language)
        typed = dict.fromkeys(filter(None, map(tidy_name, self.other_names.toPlainText().splitlines())))
        kept = [each for each in old.other_names if tidy_name(each.text) in typed]
        known = {tidy_name(each.text) for each in kept}
        return replace(
            old,
            names=tuple(
                replace(each, text=self.name.text()) if each is shown else each for each in old.names
            ),
            other_names=(*kept, *(Name(text, shown.language) for text in typed if text not in known)),
            notes=self._notes(old, language),
            notation=self.notation.text().strip(),
            uri=self.uri.text().strip(),
        )

    def _notes(self, old: Description, language: str) -> tuple[Note, ...]:
        if self.scope_note.toPlainText() == self._note_as_shown:
            return old.notes
        text, before = self.scope_note.toPlainText().strip(), old.scope_note(language)
        shown = next(
            (each for each in old.notes if each.text is before), Note("", old.name(language).language)
        )
        others = tuple(each for each in old.notes if each is not shown)
        return (replace(shown, text=text), *others) if text else others
