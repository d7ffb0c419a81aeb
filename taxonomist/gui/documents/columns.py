"""The metadata columns at the right of the list."""

from collections.abc import Callable

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from taxonomist.core.documents import Metadata, field_values
from taxonomist.gui.painting import Brush
from taxonomist.gui.session import Session
from taxonomist.gui.words import one_line

_WIDEST = 120
_SHARE = 0.45
"""Of a row, the most that the columns take together."""


def paint_columns(brush: Brush, area: QRect, fields: list[str], metadata: Metadata) -> None:
    """Takes the room that they need from `area`."""
    width = min(_WIDEST, int(area.width() * _SHARE) // max(1, len(fields)))
    for field in reversed(fields):
        area.adjust(0, 0, -width, 0)
        cell = QRect(area.right() + 12, area.top(), width - 12, area.height())
        brush.text(
            cell, one_line("; ".join(field_values(metadata.get(field))), 80), brush.colours.muted, brush.small
        )


class ColumnNames(QWidget):
    """`area` gives the part of a row that its text and its columns share."""

    def __init__(self, session: Session, area: Callable[[QRect], QRect]) -> None:
        super().__init__()
        self._session, self._area = session, area
        self.setFixedHeight(self.fontMetrics().height())
        session.changed.connect(self._follow)
        session.documents_selected.connect(self.update)
        self.setHidden(not session.project.views.columns())

    def paintEvent(self, event: QPaintEvent) -> None:
        fields = self._session.project.views.columns()
        with QPainter(self) as painter:
            paint_columns(
                Brush(painter, self), self._area(self.rect()), fields, {each: each.upper() for each in fields}
            )

    def _follow(self) -> None:
        self.setVisible(bool(self._session.project.views.columns()))
        self.update()
