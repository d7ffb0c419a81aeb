"""The Help menu."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from taxonomist.gui.actions import WindowAction
from taxonomist.gui.dialogs.questions import message_box
from taxonomist.gui.dialogs.report import show_report
from taxonomist.gui.words import tr

if TYPE_CHECKING:
    from taxonomist.gui.window import Window


def show_help(window: "Window") -> None:
    steps = [
        tr("1. Import your documents, and add, import or discover classes."),
        tr("2. Choose a class. Confirm or reject its candidates: the list improves with each."),
        tr("3. Export the result. Every action is stored at once, and can be undone."),
    ]
    native = QKeySequence.SequenceFormat.NativeText
    keys = {
        _plain(menu): [
            f"{action.shortcut().toString(native)}\t{name}"
            for name, action in _items(menu)
            if not action.shortcut().isEmpty()
        ]
        for menu in window.menuBar().actions()
    }
    show_report(window, tr("How it works"), "\n".join(steps), keys)


def _plain(action: QAction) -> str:
    return action.text().replace("&", "")


def _items(opener: QAction, above: str = "") -> Iterator[tuple[str, QAction]]:
    menu = QMenu.menuInAction(opener)
    if not menu:
        return
    for action in menu.actions():
        yield above + _plain(action), action
        yield from _items(action, f"{_plain(action)} › ")


def show_about(window: "Window") -> None:
    text = tr("Sort a collection into your own classes, from a handful of examples.")
    message_box(window, f"Taxonomist {version('taxonomist')}", text).open()


ACTIONS = (
    WindowAction(
        "help", tr("&How it works, and keys"), "help", show_help, shortcut="F1", icon="help-circle-outline"
    ),
    WindowAction("about", tr("&About Taxonomist"), "help", show_about, role=QAction.MenuRole.AboutRole),
)
