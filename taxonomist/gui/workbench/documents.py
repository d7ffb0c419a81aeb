"""Editing and removing documents, choosing columns, and filtering by metadata."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit

from taxonomist.core.changes import Change
from taxonomist.core.query import any_value
from taxonomist.gui import words
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.dialogs.questions import ask
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Label, called, search_box
from taxonomist.gui.words import one_line, tr
from taxonomist.gui.workbench.background import LatestJob
from taxonomist.gui.workbench.lists import TickList, boxed
from taxonomist.gui.workbench.reshaping import tell


def edit_document(session: Session) -> None:
    if not (document := session.document):
        return
    dialog = Dialog(session.window, tr("Edit document"), tr("Save"))
    title = QLineEdit(maxLength=max(32_767, len(document.title)), text=document.title, cursorPosition=0)
    text = called(tr("Text"), QPlainTextEdit(document.text, tabChangesFocus=True))
    dialog.add_field(tr("Title"), title)
    dialog.body.addWidget(text, 1)
    dialog.body.addWidget(
        Label(tr("Its decisions stay, and the file that it came from is not changed."), "caption")
    )
    dialog.setMinimumSize(680, 480)
    shown_title, shown_text = title.text(), text.toPlainText()

    def work() -> Callable[[], Change]:
        # A field changes line ends and special spaces, so one that was left alone is not stored.
        new_title = None if title.text() == shown_title else title.text()
        new_text = None if text.toPlainText() == shown_text else text.toPlainText()
        return partial(session.project.documents.edit, document.number, new_title, new_text)

    dialog.ask_and_write(session.tasks, work, partial(tell, session))
    title.setFocus()


def remove_documents(session: Session) -> None:
    remove = partial(session.write, partial(session.project.documents.remove, session.selection))
    question = tr("Remove {} from the project?").format(words.documents(len(session.selection)))
    text = tr("Their decisions go with them. No file is touched, and you can undo this.")
    ask(session.window, question, text, {tr("Remove"): remove})


def choose_columns(session: Session) -> None:
    views = session.project.views

    def choose(fields: list[str]) -> None:
        dialog = Dialog(session.window, tr("Choose columns"), tr("Show"))
        ticks = TickList(tr("Metadata fields"))
        ticks.show_values(dict.fromkeys(fields, 0), [each for each in views.columns() if each in fields])
        dialog.body.addWidget(boxed(ticks), 1)
        dialog.setMinimumHeight(380)
        dialog.ask_and_write(session.tasks, lambda: partial(views.choose_columns, list(ticks.ticked)))

    _with_fields(session, choose)


def filter_by_metadata(session: Session) -> None:
    def choose(fields: list[str]) -> None:
        dialog = FilterDialog(session, fields)
        dialog.ask(lambda: session.search_wanted.emit(dialog.query()))

    _with_fields(session, choose)


def save_search(session: Session) -> None:
    dialog, name = Dialog(session.window, tr("Save this search"), tr("Save")), QLineEdit()
    query = QLineEdit(session.query)
    dialog.add_field(tr("Name"), name)
    dialog.add_field(tr("Search"), query)
    save = session.project.views.save_search
    dialog.ask_and_write(
        session.tasks, lambda: partial(save, name.text(), query.text()), partial(tell, session)
    )
    name.setFocus()


def _with_fields(session: Session, then: Callable[[list[str]], None]) -> None:
    def found(fields: list[str]) -> None:
        if fields:
            then(fields)
        else:
            session.said.emit(tr("These documents have no metadata."))

    session.tasks.read(session, session.project.documents.metadata_fields, found, channel="fields")


class FilterDialog(Dialog):
    def __init__(self, session: Session, fields: list[str]) -> None:
        super().__init__(session.window, tr("Filter by metadata"), tr("Filter"))
        self._session, self._job = session, LatestJob(session, self)
        self.field = QComboBox()
        self.values = TickList(tr("Values"))
        self._typed = search_box(tr("Find a value"))
        for each in fields:
            self.field.addItem(one_line(each, 60), each)
        self.add_field(tr("Field"), self.field)
        self.body.addWidget(self._typed)
        self.body.addWidget(boxed(self.values), 1)
        self.setMinimumHeight(500)
        self._typed.textChanged.connect(self.values.narrow)
        self.field.currentIndexChanged.connect(self._count)
        self._count()

    def objection(self) -> str:
        return "" if self.values.ticked else tr("Tick at least one value.")

    def query(self) -> str:
        """Narrows the search in view."""
        before = f"({self._session.query})" if " OR " in self._session.query else self._session.query
        return f"{before} {any_value(self.field.currentData(), self.values.ticked)}".strip()

    def _count(self) -> None:
        self._typed.clear()
        self.values.show_values({})
        work = partial(self._session.project.documents.values, self.field.currentData())
        self._job.start(tr("Reading metadata"), work, self.values.show_values, self._session.fail)
