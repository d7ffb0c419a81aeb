"""The end of the File menu."""

from PySide6.QtGui import QAction

from taxonomist.gui.actions import WindowAction
from taxonomist.gui.words import tr

ACTIONS = (
    WindowAction(
        "quit",
        tr("&Quit"),
        "file",
        lambda window: window.close(),
        shortcut="Ctrl+Q",
        role=QAction.MenuRole.QuitRole,
    ),
)
