"""A box for typing a rule, which can point at a fault in it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from taxonomist.gui.theme import colours
from taxonomist.gui.words import tr


class QueryEdit(QPlainTextEdit):
    entered = Signal()
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__(placeholderText="(wheat OR grain) AND NOT (whole OR bread)", tabChangesFocus=True)
        self.setAccessibleName(tr("Rule"))
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 20)

    def point_at(self, position: int | None) -> None:
        """Marks the character there, or the last one."""
        text = self.toPlainText().rstrip()
        if position is None or not text:
            self.setExtraSelections([])
            return
        mark, look = QTextEdit.ExtraSelection(), QTextCharFormat()
        cursor = QTextCursor(self.document())
        # Qt counts in UTF-16.
        cursor.setPosition(len(text[: min(position, len(text) - 1)].encode("utf-16-le", "replace")) // 2)
        cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
        look.setBackground(QColor(colours().rejected))
        look.setForeground(QColor(colours().base))
        mark.cursor, mark.format = cursor, look
        self.setExtraSelections([mark])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)
