"""The first screen."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QWidget

from taxonomist.gui import recent
from taxonomist.gui.theme import application_icon
from taxonomist.gui.widgets import STRETCH, Label, Line, button, column, framed, row, stretched
from taxonomist.gui.words import one_line, tr


class Welcome(QWidget):
    def __init__(self, actions: Mapping[str, QAction], open_project: Callable[[Path], None]) -> None:
        super().__init__()
        logo = QLabel()
        logo.setPixmap(application_icon().pixmap(QSize(72, 72), self.devicePixelRatioF()))
        motto = Label(tr("Sort a collection into your own classes, from a handful of examples."), "muted")
        name = column(STRETCH, Label("Taxonomist", "display"), motto, STRETCH, spacing=0)
        content = column(row(logo, name, STRETCH, spacing=16), 20)
        for key, text in (
            ("sample", tr("Try the sample: a small catalogue, ready to review")),
            ("new", tr("Start a new project")),
            ("open", tr("Open a project")),
        ):
            choice = button(text, actions[key].trigger, "card")
            choice.setText(f"  {text}")
            choice.setIcon(actions[key].icon())
            choice.setIconSize(QSize(18, 18))
            choice.setAutoDefault(True)
            content.addWidget(choice)
        if paths := recent.projects():
            content.addSpacing(16)
            content.addWidget(Label(tr("Recent projects"), "section"))
        for path in paths:
            link = button(one_line(path.stem, 40), partial(open_project, path), "link")
            link.setAutoDefault(True)
            content.addLayout(stretched(row(link, Line(str(path.parent), "caption")), 1))
        content.addSpacing(16)
        content.addWidget(Label(tr("Your documents never leave this computer."), "caption"))
        self.setLayout(column(STRETCH, row(STRETCH, framed(content), STRETCH), 40, STRETCH))
