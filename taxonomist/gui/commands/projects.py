"""Making, opening and closing projects."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from taxonomist.gui.actions import WindowAction
from taxonomist.gui.dialogs import files
from taxonomist.gui.dialogs.new_project import NewProjectDialog
from taxonomist.gui.words import tr

if TYPE_CHECKING:
    from taxonomist.gui.window import Window

_Keys = QKeySequence.StandardKey


def new_project(window: "Window", sample: bool = False) -> None:
    dialog = NewProjectDialog(window, sample)
    dialog.ask(lambda: window.load(dialog.maker()))


def open_project(window: "Window") -> None:
    if path := files.choose_file(
        window, tr("Open a project"), tr("Taxonomist projects (*.taxo);;All files (*)")
    ):
        window.open_project(path)


ACTIONS = (
    WindowAction(
        "new", tr("&New project…"), "file", new_project, shortcut=_Keys.New, icon="file-plus-outline"
    ),
    WindowAction("open", tr("&Open…"), "file", open_project, shortcut=_Keys.Open, icon="folder-open-outline"),
    WindowAction(
        "sample",
        tr("Try the &sample…"),
        "file",
        lambda window: new_project(window, sample=True),
        icon="bookshelf",
    ),
    WindowAction(
        "close",
        tr("&Close project"),
        "file",
        lambda window: window.show_welcome(),
        shortcut=_Keys.Close,
        enabled=lambda window: window.session,
    ),
)
