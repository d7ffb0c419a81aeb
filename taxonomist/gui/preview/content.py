"""A document's title, metadata and text."""

import re
from itertools import islice
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Label, Line, action_button, button, column, row, stretched
from taxonomist.gui.words import one_line, tr

_MOST_FIELDS = 100
_PAGE = 20_000
"""Characters laid out at once. A whole book would stall the window."""
_WRAPPED_LINE = re.compile(r"^(.{40,120})\n(?=([^\W\d]|\d+(?:[.,/]\d+)* ))", re.MULTILINE)


class Heading(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.title, self._source = Label(role="title", wrap=True), Line(role="caption")
        self.title.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        original = action_button(session.actions["open_original"], with_text=False)
        self.setLayout(column(self.title, stretched(row(self._source, original), 0), spacing=0))
        session.document_loaded.connect(self._show)

    def _show(self) -> None:
        if document := self._session.document:
            self.title.setText(one_line(document.title, 160) or tr("Untitled"))
            self._source.setText(" · ".join(filter(None, [document.id, Path(document.source).name])))


class Text(QWidget):
    """The text, and under it the metadata."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown = 0
        self.page = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.page.setUndoRedoEnabled(False)
        self.page.setProperty("role", "page")
        self.page.setAccessibleName(tr("The document's text"))
        self.page.document().setDocumentMargin(0)
        self.more = button(tr("Show more of the text"), self._show_more, "link")
        self.setLayout(column(self.page, self.more, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        session.document_loaded.connect(self._show)

    def _show(self) -> None:
        if self._session.document:
            self.page.clear()
            self._shown = 0
            self._show_more()
            self.page.moveCursor(QTextCursor.MoveOperation.Start)

    def _show_more(self) -> None:
        if not (document := self._session.document):
            return
        cursor = QTextCursor(self.page.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText(reflowed(document.text[self._shown : self._shown + _PAGE]), QTextCharFormat())
        self._shown += _PAGE
        self.more.setVisible(self._shown < len(document.text))
        if self._shown >= len(document.text) and document.metadata:
            name = QTextCharFormat()
            name.setFontWeight(QFont.Weight.DemiBold)
            if document.text:
                cursor.insertText("\n")
            for field, value in islice(document.metadata.items(), _MOST_FIELDS):
                line_break = "" if cursor.atStart() else "\n"
                cursor.insertText(f"{line_break}{one_line(field, 60)}:  ", name)
                cursor.insertText(one_line(_plain(value), 1000), QTextCharFormat())


def reflowed(text: str) -> str:
    """Joins the lines that a page or a mail program broke. The length stays, for the marks on words."""

    def joined(line: re.Match[str]) -> str:
        ends = line[1].endswith((".", "!", "?", ":")) and not line[2].islower()
        return line[0] if ends else f"{line[1]} "

    return _WRAPPED_LINE.sub(joined, text)


def _plain(value: Any) -> str:
    return "; ".join(map(str, value)) if isinstance(value, list) else str(value)
