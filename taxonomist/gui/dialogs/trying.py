"""Try a text: the classes that it would be given, without adding it to the project."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from taxonomist.core.documents import Filing
from taxonomist.gui import words
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.session import Session
from taxonomist.gui.toolbox.tables import Table
from taxonomist.gui.widgets import Label
from taxonomist.gui.words import tip, tr

_BEST = 5
_TYPING_PAUSE_MS = 150


class TryDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window, tr("Try a text"), tr("Close"), cancellable=False)
        self._session = session
        self.title = QLineEdit(placeholderText=tr("Optional"))
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setPlaceholderText(tr("Type or paste a text. It is not added to the project."))
        self.verdict = Label(role="caption", wrap=True)
        self.classes = Table(tr("Best classes"), [tr("Best classes"), tr("Score"), tr("Suggested")])
        self._lay_out()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._ask)
        for changed in (self.title.textChanged, self.text.textChanged, session.ranked):
            changed.connect(self._ask_soon)
        self._ask()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.text.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in the title must not close the dialog on what was typed.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.text.setFocus()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        self.add_field(tr("Title"), self.title)
        self.add_field(tr("Text"), self.text)
        self.classes.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.body.addWidget(self.classes, 1)
        self.body.addWidget(self.verdict)
        self.setMinimumSize(620, 540)

    def _ask_soon(self) -> None:
        self._pause.start()

    def _ask(self) -> None:
        text, title, project = self.text.toPlainText(), self.title.text(), self._session.project
        if text.strip() or title.strip():
            self._session.tasks.read(self, partial(project.suggest, text, title, _BEST), self._show)
        else:
            self._session.tasks.drop(self)
            self.classes.clear()
            self.verdict.setText(tr("Its classes appear as you type."))

    def _show(self, filing: Filing) -> None:
        taxonomy = self._session.project.taxonomy
        listed = [(each, suggested) for each, suggested in filing.listed() if each.class_id in taxonomy]
        items = self.classes.fill(
            (taxonomy.path(each.class_id), "", tr("By rule"))
            if each.rule
            else (taxonomy.path(each.class_id), words.score(each.score), tr("Yes") * suggested)
            for each, suggested in listed
        )
        for item, (each, _) in zip(items, listed, strict=True):
            item.setToolTip(1, tip(words.score_tip(each.score)))
            item.setToolTip(2, tip(each.rule))
        if filing.suggested:
            verdict = tr("Suggested for {}.").format(words.classes(len(filing.suggested)))
        elif self._session.project.classifier.model():
            verdict = tr("It reaches the cut-off of no class, so none would be suggested.")
        else:
            verdict = tr("The project has not been classified yet.")
        self.verdict.setText(verdict)
