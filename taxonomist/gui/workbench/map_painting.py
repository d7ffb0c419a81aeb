"""Paints the treemap: on screen, or into a PNG or SVG file. Safe off the UI thread."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from taxonomist.core.errors import FileError
from taxonomist.gui.theme import LIGHT, Colours
from taxonomist.gui.words import one_line, percent, tr
from taxonomist.project.treemap import TITLE_HEIGHT, Tile, Treemap, write_picture

Measure = Literal["quality", "reviewed"]
MEASURES: dict[Measure, str] = {"quality": tr("Quality (F1)"), "reviewed": tr("Share reviewed")}
_LEGEND_HEIGHT = 30
# Orange to blue, which colour-blind readers can tell apart too.
_RAMP = ("#e9935a", "#f4c795", "#e9e6d4", "#a9cbe4", "#6ba3d6")
_INK = "#161b24"
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True, eq=False)
class Picture:
    treemap: Treemap
    measure: Measure
    size: QSize
    classes: Sequence[int] | None = None
    """The siblings zoomed into."""
    look: Colours = LIGHT

    def tiles(self) -> list[Tile]:
        return self.treemap.tiles(self.size.width(), self.size.height() - _LEGEND_HEIGHT, self.classes)

    def image(self, ratio: float) -> QImage:
        image = QImage(self.size * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as painter:
            self._paint(painter)
        return image

    def save(self, path: Path, overwrite: bool) -> None:
        content = QBuffer()
        content.open(QBuffer.OpenModeFlag.WriteOnly)
        if path.suffix.lower() == ".svg":
            drawing = QSvgGenerator()
            drawing.setOutputDevice(content)
            drawing.setResolution(96)
            drawing.setSize(self.size)
            drawing.setViewBox(QRect(0, 0, self.size.width(), self.size.height()))
            drawing.setTitle(tr("Map of the taxonomy"))
            with QPainter(drawing) as painter:
                self._paint(painter)
        elif path.suffix.lower() == ".png":
            QImageWriter(content, b"png").write(self.image(2))
        else:
            raise FileError(f"{path}: a map is saved as .png or .svg.")
        write_picture(path, bytes(content.data().data()), overwrite)

    def _paint(self, painter: QPainter) -> None:
        painter.fillRect(QRect(0, 0, self.size.width(), self.size.height()), self.look.base)
        plain = QFont(QGuiApplication.font().family())
        plain.setPixelSize(12)
        bold = QFont(plain)
        bold.setWeight(QFont.Weight.DemiBold)
        for tile in self.tiles():
            value, rect = getattr(self.treemap, self.measure)(tile.classes), QRectF(*tile.box).toRect()
            fill, ink = (self.look.line, self.look.muted) if value is None else (_shade(value), _INK)
            if tile.opened:
                painter.fillRect(rect.adjusted(1, 1, -1, -1), self.look.base)
                rect.setHeight(int(TITLE_HEIGHT))
                painter.fillRect(rect.adjusted(2, 1, -3, -1), fill)
            else:
                painter.fillRect(rect.adjusted(0, 0, -1, -1), fill)
            if rect.width() > 36 and rect.height() > 15:
                painter.setPen(ink)
                painter.setFont(bold if tile.opened else plain)
                self._label(painter, rect, tile, value)
        painter.setFont(plain)
        self._legend(painter)

    def _label(self, painter: QPainter, rect: QRect, tile: Tile, value: float | None) -> None:
        figures = f"{self.treemap.documents(tile.classes):,}" + (
            "" if value is None else f" · {percent(value)}"
        )
        name, metrics = title_of(self.treemap, tile.classes), painter.fontMetrics()
        width, room = rect.width() - 9, rect.height() // 16
        lines = [f"{name}  {figures}"] if tile.opened else _wrapped(name, metrics, width, max(1, room - 1))
        if len(lines) < room and metrics.horizontalAdvance(figures) <= width:
            lines.append(figures)
        for at, line in enumerate(lines):
            area = QRect(rect.left() + 5, rect.top() + 1 + 15 * at, width, 16)
            painter.drawText(area, _LEFT, metrics.elidedText(line, Qt.TextElideMode.ElideRight, width))

    def _legend(self, painter: QPainter) -> None:
        steps = [(percent(at / 4), _shade(at / 4)) for at in range(5)]
        entries = [(f"{MEASURES[self.measure]}:", ""), *steps, (tr("too little to tell"), self.look.line)]
        left, top = 4, self.size.height() - _LEGEND_HEIGHT + 9
        painter.setPen(self.look.muted)
        for text, colour in [*entries, (tr("Size: examples and suggested documents"), "")]:
            if colour:
                painter.fillRect(left, top, 14, 14, colour)
                left += 18
            width = painter.fontMetrics().horizontalAdvance(text) + 14
            painter.drawText(QRect(left, top, width, 14), _LEFT, text)
            left += width


def save_without_window(
    treemap: Treemap, measure: Measure, classes: Sequence[int] | None, path: Path, overwrite: bool
) -> None:
    # Fonts need an application, and on Linux only the offscreen kind starts without a display.
    if not QGuiApplication.instance():
        QGuiApplication(["taxonomist", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    Picture(treemap, measure, QSize(1400, 900), classes).save(path, overwrite)


def title_of(treemap: Treemap, classes: Sequence[int]) -> str:
    return (
        one_line(treemap.taxonomy.name(classes[0]), 120)
        if len(classes) == 1
        else tr("{:,} smaller classes").format(len(classes))
    )


def _wrapped(text: str, metrics: QFontMetrics, width: int, most: int) -> list[str]:
    """The last line takes whatever is left."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or metrics.horizontalAdvance(f"{lines[-1]} {word}") <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _shade(value: float) -> str:
    at = min(int(value * (len(_RAMP) - 1)), len(_RAMP) - 2)
    share, low, high = value * (len(_RAMP) - 1) - at, QColor(_RAMP[at]), QColor(_RAMP[at + 1])
    channels = ((each.red(), each.green(), each.blue()) for each in (low, high))
    red, green, blue = (round(a + share * (b - a)) for a, b in zip(*channels, strict=True))
    return QColor(red, green, blue).name()
