"""What an empty pane says."""

from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from taxonomist.gui.widgets import STRETCH, Label, button, column, empty, row


@dataclass(frozen=True, slots=True)
class Hint:
    title: str = ""
    text: str = ""
    action: str = ""
    """The key of the action to offer as a button."""
    others: tuple[str, ...] = ()
    """Those to offer as links under it."""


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
        self._others = column(spacing=0)
        parts = (STRETCH, self._title, self._text, 6, offer, row(STRETCH, self._others, STRETCH), STRETCH)
        self.setLayout(column(*parts, margins=(28, 8, 28, 28)))
        self.button.hide()

    def show_hint(self, hint: Hint) -> None:
        if hint.others != self.hint.others:
            empty(self._others)
            for key in hint.others:
                link = button(self._caption(key), self._actions[key].trigger, "link")
                self._others.addWidget(link, 0, Qt.AlignmentFlag.AlignHCenter)
        self.hint = hint
        self._title.setText(hint.title)
        self._text.setText(hint.text)
        self.button.setVisible(bool(hint.action))
        if hint.action:
            self.button.setText(self._caption(hint.action))

    def _caption(self, key: str) -> str:
        return self._actions[key].text().replace("&", "")
