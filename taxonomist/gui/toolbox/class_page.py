"""A class's tab that reads only while it is in view."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from taxonomist.gui.session import Session


class ClassPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        session.focus_wanted.connect(self._take_focus)

    def _take_focus(self, part: str) -> None:
        if part == "page" and self.isVisible():
            self.setFocus()

    def fetch(self, class_id: int) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if self.isVisible() and self.session.class_id in self.session.project.taxonomy:
            self.fetch(self.session.class_id)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
