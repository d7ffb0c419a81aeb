"""The Help menu."""

from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from taxonomist.gui.actions import WindowAction
from taxonomist.gui.dialogs.questions import message_box
from taxonomist.gui.dialogs.report import show_report
from taxonomist.gui.words import tr

if TYPE_CHECKING:
    from taxonomist.gui.window import Window


def show_help(window: "Window") -> None:
    steps = [
        tr("1. Import your documents, and add or import classes."),
        tr("2. Choose a class. Confirm or reject its candidates: the list improves with each."),
        tr("3. Export the result. Every action is stored at once, and can be undone."),
    ]
    native = QKeySequence.SequenceFormat.NativeText
    keys = [
        f"{action.shortcut().toString(native)}\t{action.text().replace('&', '')}"
        for action in window.commands.values()
        if not action.shortcut().isEmpty()
    ]
    show_report(window, tr("How it works"), "\n".join(steps), {tr("Keys"): keys})


def show_about(window: "Window") -> None:
    text = tr("Sort a collection into your own classes, from a handful of examples.")
    message_box(window, f"Taxonomist {version('taxonomist')}", text).open()


ACTIONS = (
    WindowAction(
        "help", tr("&How it works, and keys"), "help", show_help, shortcut="F1", icon="help-circle-outline"
    ),
    WindowAction("about", tr("&About Taxonomist"), "help", show_about),
)
