"""Short messages and questions."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget

from taxonomist.gui.words import menu_text, tr


def message_box(parent: QWidget, title: str, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(title)
    box.setInformativeText(text)
    for label in box.findChildren(QLabel):
        label.setTextFormat(Qt.TextFormat.PlainText)
    return box


def ask(
    parent: QWidget,
    question: str,
    text: str,
    choices: Mapping[str, Callable[[], object]],
    cautious: bool = False,
) -> None:
    """Enter takes the first choice or, if `cautious`, cancels."""
    box = message_box(parent, question, text)
    buttons = [box.addButton(menu_text(name), QMessageBox.ButtonRole.AcceptRole) for name in choices]
    for each, choice in zip(buttons, choices.values(), strict=True):
        each.clicked.connect(lambda _=False, choice=choice: choice())
    cancel = box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(cancel if cautious else buttons[0])
    box.open()
