"""The few strokes that rows are painted with."""

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QStaticText
from PySide6.QtWidgets import QWidget

from taxonomist.gui.theme import colours, glyph
from taxonomist.gui.widgets import scaled

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ANY_WIDTH = 100_000
_KEPT_LINES = 2000
_lines: dict[tuple[str, str, int, float], tuple[QStaticText, int, int]] = {}


class Brush:
    def __init__(self, painter: QPainter, widget: QWidget) -> None:
        self._painter = painter
        self._ratio = widget.devicePixelRatioF()
        self.colours = colours()
        self.plain = widget.font()
        self.small = scaled(self.plain, 0.9)
        self.tiny = scaled(self.plain, 0.75)
        self.slanted = QFont(self.small)
        self.slanted.setItalic(True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def text(
        self, rect: QRect, text: str, colour: str, font: QFont | None = None, align: Qt.AlignmentFlag = LEFT
    ) -> None:
        font = font or self.plain
        line, width, height = self._laid_out(text, font, rect.width())
        spare = rect.width() - width
        left = rect.left() + (0 if align == LEFT else spare if align == RIGHT else spare // 2)
        self._painter.setFont(font)
        self._painter.setPen(colour)
        self._painter.drawStaticText(left, rect.top() + (rect.height() - height) // 2, line)

    def width(self, text: str, font: QFont) -> int:
        return self._laid_out(text, font, _ANY_WIDTH)[1] + 2

    def _laid_out(self, text: str, font: QFont, room: int) -> tuple[QStaticText, int, int]:
        """Laying text out is most of painting, and one paint shows much the same text as the last."""
        key = text, font.key(), room, self._ratio
        if key not in _lines:
            if len(_lines) > _KEPT_LINES:
                _lines.clear()
            metrics = QFontMetrics(font)
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
            line = QStaticText(shown)
            line.setTextFormat(Qt.TextFormat.PlainText)
            _lines[key] = line, metrics.horizontalAdvance(shown), metrics.height()
        return _lines[key]

    def box(self, rect: QRect, fill: str = "", edge: str = "", dashed: bool = False, radius: int = 6) -> None:
        self._painter.setPen(_pen(edge, dashed))
        self._painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        self._painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)

    def rule(self, left: int, right: int, y: int, colour: str, dashed: bool = False) -> None:
        self._painter.setPen(_pen(colour, dashed))
        self._painter.drawLine(QLineF(left, y + 0.5, right, y + 0.5))

    def glyph(self, rect: QRect, name: str, colour: str, size: int = 16) -> None:
        corner = rect.left() + (rect.width() - size) // 2, rect.top() + (rect.height() - size) // 2
        self._painter.drawPixmap(*corner, glyph(name, colour, size, self._ratio))


def _pen(colour: str, dashed: bool) -> QPen:
    if not colour:
        return QPen(Qt.PenStyle.NoPen)
    return QPen(QColor(colour), 1, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
