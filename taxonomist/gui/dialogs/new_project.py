"""Where a new project goes, and how it learns."""

import os
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from taxonomist.core.settings import Settings
from taxonomist.gui.dialogs import files
from taxonomist.gui.dialogs.settings import LearningDialog
from taxonomist.gui.widgets import Label, button, row
from taxonomist.gui.words import tr
from taxonomist.project.project import Project

_EXTENSION = ".taxo"


class NewProjectDialog(LearningDialog):
    def __init__(self, parent: QWidget, sample: bool) -> None:
        super().__init__(parent, tr("Try the sample") if sample else tr("New project"), tr("Create"))
        self._sample = sample
        about = tr("A project is one file. Every action is stored in it at once, so there is no Save.")
        if sample:
            about = (
                tr("Your own copy of a small invented catalogue, written by a language model.") + " " + about
            )
        self.body.insertWidget(0, Label(about, "muted", wrap=True))
        self.file = QLineEdit(str(_free_name(tr("Sample") if sample else tr("My collection"))))
        self.add_field(tr("File"), self.file, row(self.file, button(tr("Choose…"), self._browse)))
        self.add_learning(Settings())
        self.setMinimumWidth(580)

    def path(self) -> Path:
        typed = Path(files.with_extension(self.file.text().strip(), _EXTENSION))
        return files.last_folder() / os.path.expanduser(typed)  # noqa: PTH111 (pathlib's raises on "~name")

    def objection(self) -> str:
        if not self.file.text().strip():
            return tr("Give the project's file a name.")
        if os.path.lexists(self.path()):
            return tr("{} already exists. Choose another name.").format(self.path())
        return ""

    def maker(self) -> Callable[[], Project]:
        return partial(Project.create, self.path(), sample=self._sample, **self.values())

    def _browse(self) -> None:
        if path := files.choose_target(
            self, tr("New project"), self.path(), tr("Taxonomist project"), _EXTENSION
        ):
            self.file.setText(str(path))


def _free_name(stem: str) -> Path:
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(path for name in names if not (path := files.last_folder() / (name + _EXTENSION)).exists())
