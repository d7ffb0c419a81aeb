"""The map itself: pointing at its tiles, selecting them, and zooming."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from taxonomist.gui import words
from taxonomist.gui.session import Session
from taxonomist.gui.theme import LIGHT, colours
from taxonomist.gui.words import percent, tr
from taxonomist.gui.workbench.map_painting import Measure, Picture, title_of
from taxonomist.project.treemap import Tile, Treemap

GUIDE = tr("Click to select a class. Double-click or scroll to zoom in, and right-click to zoom out.")
_NOTCH = 120


class MapView(QWidget):
    """The picture is drawn off the UI thread. Only the outlines are painted here."""

    drawn = Signal()
    pointed = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(accessibleName=tr("Map of the taxonomy"), mouseTracking=True)
        self._session = session
        self.treemap: Treemap | None = None
        self.measure: Measure = "quality"
        self.zooms: list[tuple[int, ...]] = []
        self.tiles: list[Tile] = []
        self.picture: Picture | None = None
        self._image, self._turned = QImage(), 0
        self._hovered: Tile | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        session.class_selected.connect(self.update)

    def show_treemap(self, treemap: Treemap) -> None:
        if self.treemap and treemap.taxonomy is not self.treemap.taxonomy:
            self.zooms = [each for each in self.zooms if all(c in treemap.taxonomy for c in each)]
        self.treemap = treemap
        self.draw()

    def draw(self) -> None:
        if self.treemap:
            classes, ratio = self.zooms[-1] if self.zooms else None, self.devicePixelRatioF()
            picture = Picture(self.treemap, self.measure, self.size(), classes, colours())
            self._session.tasks.read(
                self, lambda: (picture, picture.tiles(), picture.image(ratio)), self._show
            )

    def zoom_in(self, point: QPointF) -> None:
        """One level towards the point."""
        shown = self.zooms[-1] if self.zooms else ()
        if tile := next((each for each in self._under(point) if each.classes != shown), None):
            self.zooms.append(tile.classes)
            self.draw()

    def zoom_out(self) -> None:
        del self.zooms[-1:]
        self.draw()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = colours()
        with QPainter(self) as painter:
            if not self.tiles:
                painter.setPen(look.muted)
                text = tr("There are no classes yet.") if self.picture else tr("Counting the documents…")
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)
                return
            painter.drawImage(0, 0, self._image)
            # Measured tiles are light in either look.
            for tile, width in ((self._hovered, 1), (self._selected(), 3)):
                if tile:
                    painter.setPen(QPen(QColor(LIGHT.accent), width, j=Qt.PenJoinStyle.MiterJoin))
                    painter.drawRect(QRectF(*tile.box).toRect().adjusted(width // 2, width // 2, -2, -2))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.draw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.draw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(next(reversed(self._under(event.position())), None))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            self.zoom_out()
        elif single := [each for each in self._under(event.position()) if len(each.classes) == 1]:
            self._select(single[-1])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.zoom_in(event.position())
        else:
            self.zoom_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._turned += event.angleDelta().y()
        if abs(self._turned) >= _NOTCH:
            if self._turned > 0:
                self.zoom_in(event.position())
            else:
                self.zoom_out()
            self._turned = 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Up: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Down: 1,
        }
        current = self._hovered or self._selected()
        if self.tiles and event.key() in steps:
            at = self.tiles.index(current) + steps[event.key()] if current else 0
            self._hover(self.tiles[at % len(self.tiles)])
            self._select(self.tiles[at % len(self.tiles)])
        elif current and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Plus):
            self.zoom_in(QRectF(*current.box).center())
        elif event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Minus):
            self.zoom_out()
        else:
            super().keyPressEvent(event)

    def _show(self, found: tuple[Picture, list[Tile], QImage]) -> None:
        self.picture, self.tiles, self._image = found
        self._hover(None)
        self.update()
        self.drawn.emit()

    def _under(self, point: QPointF) -> list[Tile]:
        """From the outermost inwards."""
        x, y = point.x(), point.y()
        return [t for t in self.tiles if 0 <= x - t.box.x < t.box.width and 0 <= y - t.box.y < t.box.height]

    def _select(self, tile: Tile) -> None:
        if len(tile.classes) == 1 and tile.classes[0] in self._session.project.taxonomy:
            self._session.select_class(tile.classes[0])

    def _selected(self) -> Tile | None:
        return next((each for each in self.tiles if self._session.class_id in each.classes), None)

    def _hover(self, tile: Tile | None) -> None:
        if tile is not self._hovered:
            self._hovered = tile
            self.pointed.emit(_in_words(self.picture.treemap, tile) if tile and self.picture else GUIDE)
            self.update()


def _in_words(treemap: Treemap, tile: Tile) -> str:
    classes = tile.classes
    name = treemap.taxonomy.path(classes[0]) if len(classes) == 1 else title_of(treemap, classes)
    return tr("{} · {}, {} reviewed · F1 {}").format(
        name,
        words.documents(treemap.documents(classes)),
        percent(treemap.reviewed(classes)),
        percent(treemap.quality(classes)),
    )
