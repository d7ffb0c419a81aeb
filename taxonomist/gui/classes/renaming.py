"""Renaming in place."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractScrollArea, QLineEdit

from taxonomist.gui.session import Session
from taxonomist.gui.words import tr


class InPlaceEditor(QLineEdit):
    """Tied to what it renames, not to a row, so that nothing that arrives meanwhile disturbs it."""

    def __init__(self, rows: QAbstractScrollArea, title: str) -> None:
        super().__init__(rows.viewport())
        self._rows = rows
        self._store: Callable[[str], object] | None = None
        self._name = ""
        self.setAccessibleName(title)
        self.setStyleSheet("padding: 0 3px")
        self.hide()

    def edit(self, name: str, rect: QRect, store: Callable[[str], object]) -> None:
        self._name, self._store = name, store
        self.setGeometry(rect)
        self.setText(name)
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
        # Or the list would act on the key too.
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish()

    def _finish(self) -> None:
        store, self._store = self._store, None
        if store and self.text() != self._name:
            store(self.text())
        if self.window().focusWidget() is self:
            self._rows.setFocus()
        self.hide()


class NameEditor(InPlaceEditor):
    def __init__(self, tree: QAbstractScrollArea, session: Session) -> None:
        super().__init__(tree, tr("Class name"))
        self._session = session

    def rename(self, class_id: int, rect: QRect) -> None:
        session, taxonomy = self._session, self._session.project.taxonomy
        self.edit(
            taxonomy[class_id].description.name(taxonomy.language).text,
            rect,
            lambda name: session.write(lambda: session.project.classes.rename(class_id, name)),
        )
