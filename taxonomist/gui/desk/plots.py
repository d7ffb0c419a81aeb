"""The precision-recall curve and the histogram of scores. The cut-off can be dragged on either."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from taxonomist.gui import words
from taxonomist.gui.desk.state import Desk, Plotted
from taxonomist.gui.painting import LEFT, RIGHT, Brush
from taxonomist.gui.words import tip, tr
from taxonomist.project.values import BINS, ENOUGH_EXAMPLES

_CENTRE = Qt.AlignmentFlag.AlignCenter
_STEPS = {Qt.Key.Key_Up: 0.01, Qt.Key.Key_Down: -0.01, Qt.Key.Key_PageUp: 0.1, Qt.Key.Key_PageDown: -0.1}


class _Plot(QWidget):
    """Subclasses draw in `area`, and say which cut-off a point stands for."""

    def __init__(self, desk: Desk, name: str, rightwards: float) -> None:
        super().__init__()
        self._desk = desk
        self._steps = _STEPS | {Qt.Key.Key_Right: rightwards, Qt.Key.Key_Left: -rightwards}
        self.setAccessibleName(name)
        self.setToolTip(tip(tr("{}. Drag the cut-off, or use the arrow keys.").format(name)))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        desk.changed.connect(self.update)

    @property
    def area(self) -> QRect:
        return self.rect().adjusted(6, 6, -6, -self.fontMetrics().height())

    @property
    def _plotted(self) -> Plotted | None:
        plotted = self._desk.plotted
        return (
            plotted
            if plotted and plotted.table.positives >= ENOUGH_EXAMPLES and plotted.table.negatives
            else None
        )

    def draw(self, painter: QPainter, brush: Brush, plotted: Plotted) -> None:
        raise NotImplementedError

    def cutoff_at(self, x: float, y: float, plotted: Plotted) -> float:
        """`x` and `y` run from 0 to 1, rightwards and upwards."""
        raise NotImplementedError

    def place(self, x: float, y: float) -> QPointF:
        area = QRectF(self.area)
        return QPointF(area.left() + x * area.width(), area.bottom() - y * area.height())

    def strip(self, at_top: bool) -> QRect:
        """Room for a line of text just inside the area."""
        area, height = self.area, self.fontMetrics().height()
        return QRect(
            area.left() + 4, area.top() if at_top else area.bottom() - height, area.width() - 8, height
        )

    def caption(self, brush: Brush, left: str, right: str) -> None:
        rect = QRect(self.area.left(), self.area.bottom() + 2, self.area.width(), self.fontMetrics().height())
        brush.text(rect, left, brush.colours.suggested, brush.tiny, LEFT)
        brush.text(rect, right, brush.colours.muted, brush.tiny, RIGHT)

    def cutoff_text(self) -> str:
        cutoff = self._desk.cutoff
        return "" if cutoff is None else tr("cut-off {}").format(words.score(cutoff))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            brush = Brush(painter, self)
            look = brush.colours
            brush.box(self.area, look.window, look.accent if self.hasFocus() else look.line, radius=3)
            if plotted := self._plotted:
                self.draw(painter, brush, plotted)
            else:
                brush.text(self.area, tr("Too few decisions"), look.muted, brush.tiny, _CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (plotted := self._plotted) and event.buttons() & Qt.MouseButton.LeftButton:
            area, point = QRectF(self.area), event.position()
            x, y = (point.x() - area.left()) / area.width(), (area.bottom() - point.y()) / area.height()
            self._desk.try_cutoff(self.cutoff_at(x, y, plotted))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._desk.store()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, cutoff = self._steps.get(Qt.Key(event.key())), self._desk.cutoff
        if step and cutoff and self._plotted:
            self._desk.try_cutoff(max(cutoff + step, min(cutoff, 0.01)), store_soon=True)
        else:
            super().keyPressEvent(event)


class CurvePlot(_Plot):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("Precision against recall, on the decided documents"), -0.01)

    def draw(self, painter: QPainter, brush: Brush, plotted: Plotted) -> None:
        look, table = brush.colours, self._desk.table
        brush.text(self.strip(at_top=False), tr("↑ precision"), look.muted, brush.tiny)
        self.caption(brush, self.cutoff_text(), tr("recall →"))
        _, precision, recall = (each.tolist() for each in plotted.points)
        painter.setPen(QPen(QColor(look.accent), 1.6))
        painter.drawPolyline([self.place(0, precision[0]), *map(self.place, recall, precision)])
        painter.setPen(QPen(QColor(look.base), 1.5))
        painter.setBrush(QColor(look.suggested))
        painter.drawEllipse(
            self.place(table.recall or 0, precision[0] if table.precision is None else table.precision),
            5.5,
            5.5,
        )

    def cutoff_at(self, x: float, y: float, plotted: Plotted) -> float:
        cutoffs, precision, recall = plotted.points
        # Sideways counts most, so that a drag along the top moves smoothly.
        return float(cutoffs[np.argmin((recall - x) ** 2 + 0.1 * (precision - y) ** 2)])


class Histogram(_Plot):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("The scores of the decided documents"), 0.01)

    def draw(self, painter: QPainter, brush: Brush, plotted: Plotted) -> None:
        look = brush.colours
        sides = (look.confirmed, 0.38, tr("examples")), (look.rejected, -0.38, tr("others"))
        for counts, (colour, reach, name) in zip(plotted.histogram, sides, strict=True):
            # Square roots, or the thousands of clear negatives would flatten everything else.
            for at, height in enumerate(np.sqrt(counts / max(counts.max(), 1)).tolist()):
                bar = QRectF(
                    self.place((at + 0.1) / BINS, 0.5), self.place((at + 0.9) / BINS, 0.5 + reach * height)
                )
                painter.fillRect(bar.normalized(), QColor(colour))
            brush.text(self.strip(at_top=reach > 0), name, colour, brush.tiny, _CENTRE)
        brush.rule(self.area.left(), self.area.right(), round(self.place(0, 0.5).y()), look.faint)
        self.caption(brush, self.cutoff_text(), tr("score →"))
        if cutoff := self._desk.cutoff:
            painter.setPen(QPen(QColor(look.suggested), 2, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(self.place(cutoff, 0), self.place(cutoff, 1)))

    def cutoff_at(self, x: float, y: float, plotted: Plotted) -> float:
        return max(x, 0.005)
