"""Learning curves: training beside held-out scores, as the examples double."""

import math

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from taxonomist.core.methods import Method
from taxonomist.gui.painting import RIGHT, Brush
from taxonomist.gui.words import percent, tr
from taxonomist.project.values import CurvePoint

_CENTRE = Qt.AlignmentFlag.AlignCenter


class LearningCurves(QWidget):
    """A plot for each set-up, on the same scale."""

    def __init__(self) -> None:
        super().__init__()
        self.curves: dict[Method, list[CurvePoint]] = {}
        self.setAccessibleName(tr("Learning curves"))
        self.setMinimumHeight(11 * self.fontMetrics().height())

    def show_curves(self, curves: dict[Method, list[CurvePoint]]) -> None:
        self.curves = {method: curve for method, curve in curves.items() if curve[1:]}
        self.setAccessibleDescription(
            "; ".join(
                f"{method}, {each.documents}: {percent(each.training)}, {percent(each.held_out)}"
                for method, curve in self.curves.items()
                for each in curve
            )
        )
        self.setVisible(bool(self.curves))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scores = [min(each.training, each.held_out) for curve in self.curves.values() for each in curve]
        lowest = min(math.floor(5 * min(scores, default=0)) / 5, 0.8)
        width = self.width() // max(1, len(self.curves))
        with QPainter(self) as painter:
            for at, (method, curve) in enumerate(self.curves.items()):
                self._plot(painter, QRect(at * width, 0, width, self.height()), str(method), curve, lowest)

    def _plot(
        self, painter: QPainter, rect: QRect, title: str, curve: list[CurvePoint], lowest: float
    ) -> None:
        brush, line = Brush(painter, self), self.fontMetrics().height()
        look, area = brush.colours, rect.adjusted(3 * line, 2 * line, -5 * line, -2 * line - 4)
        first, last = curve[0].documents, max(curve[-1].documents, curve[0].documents + 1)

        def place(documents: int, score: float) -> QPointF:
            across = math.log(documents / first) / math.log(last / first)
            return QPointF(
                area.left() + across * area.width(),
                area.bottom() - (score - lowest) / (1 - lowest) * area.height(),
            )

        brush.text(
            QRect(rect.left(), rect.top(), rect.width() - 8, line),
            tr("Micro F1 of {}").format(title),
            look.text,
        )
        for fifth in range(round(5 * lowest), 6):
            level = round(place(first, fifth / 5).y())
            brush.rule(area.left(), area.right(), level, look.line)
            brush.text(
                QRect(rect.left(), level - line // 2, 3 * line - 8, line),
                percent(fifth / 5),
                look.muted,
                brush.small,
                RIGHT,
            )
        for each in curve:
            label = QRect(round(place(each.documents, 1).x()) - 40, area.bottom() + 4, 80, line)
            brush.text(label, f"{each.documents:,}", look.muted, brush.small, _CENTRE)
        caption = QRect(area.left(), rect.bottom() - line, area.width(), line)
        brush.text(caption, tr("decided documents"), look.muted, brush.small, _CENTRE)
        training = [place(each.documents, each.training) for each in curve]
        held_out = [place(each.documents, each.held_out) for each in curve]
        for points, name, colour, style, y in (
            (
                training,
                tr("training"),
                look.muted,
                Qt.PenStyle.DashLine,
                min(training[-1].y(), held_out[-1].y() - line),
            ),
            (held_out, tr("held out"), look.accent, Qt.PenStyle.SolidLine, held_out[-1].y()),
        ):
            painter.setPen(QPen(QColor(colour), 2, style))
            painter.drawPolyline(points)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            for point in points:
                painter.drawEllipse(point, 3, 3)
            brush.text(
                QRect(area.right() + 8, round(y) - line // 2, 5 * line, line), name, colour, brush.small
            )
