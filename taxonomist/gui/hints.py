"""What an empty pane says."""

from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from taxonomist.gui.widgets import STRETCH, Label, button, column, row


@dataclass(frozen=True, slots=True)
class Hint:
    title: str = ""
    text: str = ""
    action: str = ""
    """The key of the action to offer as a button."""


class HintView(QWidget):
    def __init__(self, actions: Mapping[str, QAction], title_role: str = "title") -> None:
        super().__init__()
        self._actions = actions
        self.hint = Hint()
        self._title, self._text = Label(role=title_role, wrap=True), Label(role="muted", wrap=True)
        for label in (self._title, self._text):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.button = button("", lambda: actions[self.hint.action].trigger(), "primary")
        offer = row(STRETCH, self.button, STRETCH)
        self.setLayout(column(STRETCH, self._title, self._text, 6, offer, STRETCH, margins=(28, 8, 28, 28)))
        self.button.hide()

    def show_hint(self, hint: Hint) -> None:
        self.hint = hint
        self._title.setText(hint.title)
        self._text.setText(hint.text)
        self.button.setVisible(bool(hint.action))
        if hint.action:
            self.button.setText(self._actions[hint.action].text().replace("&", ""))
