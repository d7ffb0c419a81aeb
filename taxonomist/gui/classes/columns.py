"""The tree's columns of figures, and their headings."""

from PySide6.QtCore import QEvent, QObject, QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from taxonomist.gui.painting import RIGHT, Brush
from taxonomist.gui.words import percent, tip, tr
from taxonomist.project.values import ClassFigures


def _cells(brush: Brush, rect: QRect) -> list[QRect]:
    """Precision, recall, F1 and the number of examples."""
    width, last = brush.width("100%", brush.small) + 3, brush.width("00,000", brush.small) + 5
    right = rect.right() - 13 - last
    cells = [QRect(right - at * width, rect.top(), width, rect.height()) for at in (3, 2, 1)]
    return [*cells, QRect(right - width, rect.top(), last + width, rect.height())]


def paint_figures(brush: Brush, rect: QRect, count: int, figures: ClassFigures | None, fresh: bool) -> int:
    """Returns how far the name may reach. Figures that are out of date are pale and slanted."""
    cells, look = _cells(brush, rect), brush.colours
    brush.text(cells[3], f"{count:,}", look.text if count else look.faint, brush.small, RIGHT)
    if not (figures and count):
        return cells[2].right()
    colour, font = (look.muted, brush.small) if fresh else (look.faint, brush.slanted)
    if needed := figures.examples_needed:
        text = tr("needs {} more").format(needed)
        brush.text(cells[0].united(cells[2]), text, colour, font, RIGHT)
        return max(cells[0].left(), cells[2].right() - brush.width(text, font)) - 4
    measures = figures.measures
    for cell, value in zip(cells, (measures.precision, measures.recall, measures.f1), strict=False):
        brush.text(cell, percent(value), colour, font, RIGHT)
    return cells[0].left() - 2


class ColumnHeadings(QWidget):
    def __init__(self, tree: QAbstractScrollArea) -> None:
        super().__init__()
        self._rows = tree.viewport()
        self._rows.installEventFilter(self)
        self.setFixedHeight(self.fontMetrics().height())
        self.setToolTip(
            tip(tr("Precision, recall and F1 on the decided documents, and the number of examples."))
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.update()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            brush = Brush(painter, self)
            cells = _cells(brush, QRect(0, 0, self._rows.width(), self.height()))
            for cell, text in zip(cells, (tr("Prec."), tr("Rec."), tr("F1"), tr("Ex.")), strict=True):
                brush.text(cell, text, brush.colours.muted, brush.tiny, RIGHT)
