"""Documents on which two sides differ, each with a choice between them."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QBoxLayout

from taxonomist.core.arrays import Ints
from taxonomist.gui.painting import Brush
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import STRETCH, Label, button, row
from taxonomist.gui.words import one_line, tr
from taxonomist.gui.workbench.lists import DocumentRows

_OPTION_WIDTH = 104


class SettlingList(DocumentRows):
    """`options` holds a caption for each choice, and `allows` tells whether a row can take one."""

    def __init__(
        self,
        session: Session,
        documents: Ints,
        sides: Callable[[int], tuple[str, str]],
        options: Mapping[str, str],
        choices: list[str],
        allows: Callable[[int, str], bool] = lambda _row, _choice: True,
    ) -> None:
        super().__init__(session, tr("Documents to settle"), 3.7)
        self._documents, self._sides, self._options, self._allows = documents, sides, options, allows
        self.choices = choices
        self.set_keys(np.arange(len(documents)))

    def for_all(self) -> QBoxLayout:
        buttons = (
            button(text, partial(self.choose, range(len(self.keys)), key))
            for key, text in self._options.items()
        )
        return row(STRETCH, Label(tr("For all, keep"), "muted"), *buttons)

    def choose(self, rows: Iterable[int], choice: str) -> None:
        for each in rows:
            if self._allows(each, choice):
                self.choices[each] = choice
        self.viewport().update()

    def documents_in(self, start: int, stop: int) -> Ints:
        return self._documents[start:stop]

    def describe(self, row: int) -> str:
        number = int(self._documents[row])
        document, kept = self.cache.get(number), tr("Kept: {}").format(self._options[self.choices[row]])
        return "\n".join(
            [self.cache.title(number), document.beginning if document else "", *self._sides(row), kept]
        )

    def option_rect(self, row: int, at: int) -> QRect:
        rect = self.row_rect(row)
        left = rect.right() - 14 - (len(self._options) - at) * _OPTION_WIDTH
        return QRect(left, rect.center().y() - 14, _OPTION_WIDTH - 4, 28)

    def paint_row(self, brush: Brush, rect: QRect, row: int) -> None:
        look, line = brush.colours, (rect.height() - 10) // 3
        area = QRect(18, rect.top() + 5, self.option_rect(row, 0).left() - 30, line)
        brush.text(area, self.cache.title(int(self._documents[row])), look.text)
        for at, side in enumerate(self._sides(row), 1):
            brush.text(area.translated(0, at * line), one_line(side), look.muted, brush.small)
        for at, (key, text) in enumerate(self._options.items()):
            if self._allows(row, key):
                box, chosen = self.option_rect(row, at), key == self.choices[row]
                ink = look.accent if chosen else look.muted
                brush.box(box, look.base, look.accent if chosen else look.line)
                brush.glyph(
                    QRect(box.left() + 4, box.top(), 20, box.height()),
                    "radiobox-marked" if chosen else "radiobox-blank",
                    ink,
                )
                brush.text(box.adjusted(26, 0, -2, 0), text, ink, brush.small)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        row = self.rowAt(point.y())
        for at, key in enumerate(self._options):
            if row >= 0 and self.option_rect(row, at).contains(point):
                self.choose([row], key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Space: 1}
        if event.key() not in steps or self.current_row < 0:
            super().keyPressEvent(event)
            return
        keys = [each for each in self._options if self._allows(self.current_row, each)]
        at = keys.index(self.choices[self.current_row]) + steps[event.key()]
        self.choose(self.selected_rows().tolist(), keys[at % len(keys)])
