"""The bars above the panes that stay until their cause is gone."""

from PySide6.QtWidgets import QFrame, QWidget

from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Label, button, icon_button, row, stretched
from taxonomist.gui.words import tr


class _Bar(QFrame):
    def __init__(self, role: str, *buttons: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.label = Label(role=role, wrap=True)
        self.setLayout(stretched(row(self.label, *buttons, margins=(16, 3, 8, 3)), 0))
        self.hide()

    def tell(self, text: str) -> None:
        if text != self.label.text():
            self.label.setText(text)
            self.setVisible(bool(text))


class FileWarning(_Bar):
    """That the project file is damaged, gone or read-only, or cannot be backed up."""

    def __init__(self, session: Session) -> None:
        self._remedies = (
            button(tr("Open again"), session.reopening_wanted.emit, "link"),
            button(tr("Restore a backup…"), session.actions["restore"].trigger, "link"),
        )
        super().__init__("problem", *self._remedies)
        self._session = session
        session.status_changed.connect(self._follow)

    def _follow(self) -> None:
        self.tell(self._session.status.warning)
        for each in self._remedies:
            each.setVisible(not self._session.status.storing)


class ModelQuestion(_Bar):
    """Asks before a language model that the user did not choose is downloaded or run."""

    def __init__(self, session: Session) -> None:
        allow = button(tr("Use the model"), session.live.allow_model, "link")
        super().__init__("", allow, icon_button("close", tr("Not now"), lambda: self.hide()))
        self._session = session
        session.status_changed.connect(self._follow)

    def _follow(self) -> None:
        self.tell(self._session.status.model_question)
