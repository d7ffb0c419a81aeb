"""Renaming a class in place."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractScrollArea, QLineEdit

from taxonomist.gui.session import Session
from taxonomist.gui.words import tr


class NameEditor(QLineEdit):
    """Tied to a class, not to a row, so that nothing that arrives meanwhile disturbs it."""

    def __init__(self, tree: QAbstractScrollArea, session: Session) -> None:
        super().__init__(tree.viewport())
        self._tree, self._session = tree, session
        self._class_id = 0
        self._name = ""
        self.setAccessibleName(tr("Class name"))
        self.setStyleSheet("padding: 0 3px")
        self.hide()

    def rename(self, class_id: int, rect: QRect) -> None:
        taxonomy = self._session.project.taxonomy
        self._class_id, self._name = class_id, taxonomy[class_id].description.name(taxonomy.language).text
        self.setGeometry(rect)
        self.setText(self._name)
        self.selectAll()
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._name)
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        else:
            super().keyPressEvent(event)
        # Or the tree would act on the key too.
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish()

    def _finish(self) -> None:
        class_id, name, self._class_id = self._class_id, self.text(), 0
        if class_id and name != self._name:
            self._session.write(lambda: self._session.project.classes.rename(class_id, name))
        if self.hasFocus():
            self._tree.setFocus()
        self.hide()
