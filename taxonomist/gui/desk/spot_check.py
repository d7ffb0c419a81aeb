"""A spot check: one random document at a time, without its score."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialogButtonBox, QPlainTextEdit

from taxonomist.core.documents import Document
from taxonomist.core.wording import quoted
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import STRETCH, Label, button, row
from taxonomist.gui.words import one_line, tr
from taxonomist.project import phrases
from taxonomist.project.spot_checks import SpotCheck

_MOST_CHARACTERS = 20_000


def spot_check(session: Session) -> None:
    class_id = session.class_id
    if session.project.spot_checks.is_started(class_id):
        SpotCheckDialog(session, class_id).ask()
    else:
        _draw(session, class_id)


def _draw(session: Session, class_id: int) -> None:
    session.tasks.job(
        tr("Drawing a sample"),
        lambda progress: session.project.spot_checks.start(class_id, progress=progress),
        lambda _: SpotCheckDialog(session, class_id).ask(),
    )


class SpotCheckDialog(Dialog):
    def __init__(self, session: Session, class_id: int) -> None:
        taxonomy = session.project.taxonomy
        title = tr("Spot check: does it belong in {}?").format(quoted(taxonomy.name(class_id)))
        super().__init__(session.window, title, tr("Close"), cancellable=False)
        self._session, self._class_id = session, class_id
        self.document: Document | None = None
        self._given = 0
        self.go.setProperty("role", "")
        self.title, self.findings = Label(role="strong", wrap=True), Label(wrap=True)
        self.findings.setMinimumHeight(6 * self.fontMetrics().lineSpacing())
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(tr("The document's text"))
        self.yes = button(tr("Yes  (Y)"), partial(self._answer, True), icon_name="check")
        self.no = button(tr("No  (N)"), partial(self._answer, False), icon_name="close")
        self.back = button(tr("Undo the last answer"), self._undo, icon_name="undo")
        self.yes.setShortcut("Y")
        self.no.setShortcut("N")
        self.back.setShortcut(QKeySequence(QKeySequence.StandardKey.Undo))
        self.buttons.addButton(
            button(tr("Draw a new sample"), self._start_anew), QDialogButtonBox.ButtonRole.ResetRole
        )
        note = taxonomy[class_id].description.scope_note(taxonomy.language)
        note = one_line(note, 400) or tr(
            "The documents are drawn at random. You can close this and carry on later."
        )
        for part in (Label(note, "muted", wrap=True), self.title, self.text):
            self.body.addWidget(part, part is self.text)
        self.body.addLayout(row(self.yes, self.no, STRETCH, self.back))
        self.body.addWidget(self.findings)
        self.setMinimumSize(700, 560)
        self._fetch()

    def _fetch(self, _: object = None) -> None:
        project, class_id = self._session.project, self._class_id

        def question() -> Document | None:
            return next(project.documents.read(project.spot_checks.questions(class_id)[:1]), None)

        self._session.tasks.read(self, question, self._ask)
        self._session.tasks.read(
            self, partial(project.spot_checks.of, class_id), self._tell, channel="findings"
        )

    def _ask(self, document: Document | None) -> None:
        self.document = document
        self.title.setText(
            one_line(document.title, 160) or tr("Untitled") if document else tr("No questions are left.")
        )
        self.text.setPlainText(document.text[:_MOST_CHARACTERS] if document else "")
        self.yes.setEnabled(document is not None)
        self.no.setEnabled(document is not None)
        self.back.setEnabled(self._given > 0)

    def _tell(self, check: SpotCheck | None) -> None:
        self.findings.setText("\n".join(phrases.spot_check_lines(check)) if check else "")

    def _answer(self, belongs: bool) -> None:
        if self.document:
            self._write(
                partial(
                    self._session.project.spot_checks.answer, self._class_id, {self.document.number: belongs}
                ),
                1,
            )

    def _undo(self) -> None:
        self.back.setEnabled(False)
        self._write(self._session.project.undo, -1)

    def _write(self, work: Callable[[], object], answers: int) -> None:
        def stored(_: object) -> None:
            self._given += answers
            self._fetch()

        def failed(error: Exception) -> None:
            self._session.fail(error)
            self._fetch()

        # Until the next one is on screen, so that a second press cannot answer it unseen.
        self.document = None
        self._session.tasks.write(work, stored, failed)

    def _start_anew(self) -> None:
        self.accept()
        _draw(self._session, self._class_id)
