"""A class's tab that reads only while it is in view."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from taxonomist.gui.session import Session


class ClassPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def fetch(self, class_id: int) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if self.isVisible() and self.session.class_id in self.session.project.taxonomy:
            self.fetch(self.session.class_id)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
