"""A list that is only an array of numbers, so that its length costs nothing."""

from itertools import chain
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QMimeData,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QDrag, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QToolTip

from taxonomist.core.arrays import Ints, ints, run_starts
from taxonomist.gui.painting import Brush
from taxonomist.gui.words import tip

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_MOST_RANGES = 500
"""Qt would take seconds over a selection in more pieces, so only the current row stays selected."""
_Select = QItemSelectionModel.SelectionFlag


class _Rows(QAbstractTableModel):
    """Serves Qt's selection and screen readers. Painting never asks it."""

    def __init__(self, view: "RowsView") -> None:
        super().__init__(view)
        self._view = view
        self._count = 0

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        spoken = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return self._view.describe(index.row()) if spoken and index.row() < len(self._view.keys) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled

    def resize(self, count: int) -> None:
        """Not by a reset, which would lose the place that the user has scrolled to."""
        if count > self._count:
            self.beginInsertRows(_TOP, self._count, count - 1)
            self._count = count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(_TOP, count, self._count - 1)
            self._count = count
            self.endRemoveRows()


class RowsView(QTableView):
    """Subclasses paint and describe a row. Nothing here visits every selected row through Qt."""

    picked = Signal()
    """The user has changed the selection."""

    def __init__(self, name: str, lines: float) -> None:
        super().__init__()
        self.keys: Ints = ints()
        self.hovered = -1
        self._quiet = False
        self._pressed: QPoint | None = None
        self._rows = _Rows(self)
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.row_height = round(lines * self.fontMetrics().height())
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.row_height)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(self.row_height // 2)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setDragEnabled(True)

    def paint_row(self, brush: Brush, rect: QRect, row: int) -> None:
        raise NotImplementedError

    def describe(self, row: int) -> str:
        """The row in words, for screen readers and as its tooltip."""
        raise NotImplementedError

    def tip_at(self, point: QPoint, row: int) -> str:
        return self.describe(row)

    def dragged(self) -> tuple[QMimeData, str] | None:
        """What a drag of the selection carries, and its caption."""
        return None

    @property
    def current_row(self) -> int:
        return self.currentIndex().row()

    @property
    def current_key(self) -> int | None:
        return int(self.keys[self.current_row]) if self.current_row >= 0 else None

    def selected_rows(self) -> Ints:
        selection = self.selectionModel().selection()
        chosen = np.zeros(len(self.keys), np.bool_)
        for piece in map(selection.at, range(selection.count())):
            chosen[piece.top() : piece.bottom() + 1] = True
        return np.flatnonzero(chosen)

    def visible_rows(self) -> range:
        top = self.verticalOffset()
        last = (top + self.viewport().height() - 1) // self.row_height
        return range(top // self.row_height, min(last + 1, len(self.keys)))

    def row_rect(self, row: int) -> QRect:
        return QRect(
            0, row * self.row_height - self.verticalOffset(), self.viewport().width(), self.row_height
        )

    def set_keys(self, keys: Ints) -> None:
        """Whichever of the selected keys remain stay selected. `picked` is not emitted."""
        selected, current = self.keys[self.selected_rows()], self.current_key
        self._quiet = True
        self.selectionModel().clear()
        self.keys = keys
        self._rows.resize(len(keys))
        self.select_keys(selected, current)
        self.viewport().update()

    def select_keys(self, keys: Ints, current: int | None) -> None:
        """Without scrolling, and without `picked`."""
        rows = np.flatnonzero(np.isin(self.keys, keys, kind="table" if len(keys) > 1 else None))
        starts = run_starts(rows - np.arange(len(rows)))
        if len(starts) > _MOST_RANGES:
            self.select_keys(ints([] if current is None else [current]), current)
            return
        selection = QItemSelection()
        for first, last in zip(rows[starts].tolist(), rows[np.roll(starts, -1) - 1].tolist(), strict=True):
            selection.select(self._rows.index(first, 0), self._rows.index(last, 0))
        at = np.flatnonzero(self.keys == current) if current is not None else rows[:0]
        index = self._rows.index(int(next(chain(at, rows), -1)), 0)
        self._quiet = True
        self.setAutoScroll(False)
        self.selectionModel().setCurrentIndex(index, _Select.NoUpdate)
        self.selectionModel().select(selection, _Select.ClearAndSelect)
        self.setAutoScroll(True)
        self._quiet = False

    def pick(self, row: int) -> None:
        """Selects one row as the user would, and scrolls to it."""
        self.selectionModel().setCurrentIndex(self._rows.index(row, 0), _Select.ClearAndSelect)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self._tell_picked()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._tell_picked()

    def _tell_picked(self) -> None:
        if not self._quiet:
            self.picked.emit()

    def keyboardSearch(self, search: str) -> None:
        """Qt's would read every row."""

    def paintEvent(self, event: QPaintEvent) -> None:
        selected, current = self.selectionModel(), self.current_row
        with QPainter(self.viewport()) as painter:
            brush, damaged = Brush(painter, self), event.region()
            for row in self.visible_rows():
                rect = self.row_rect(row)
                if not damaged.intersects(rect):
                    continue
                chosen, look = selected.isSelected(self._rows.index(row, 0)), brush.colours
                fill = look.selected if chosen else look.hover if row == self.hovered else ""
                edge = look.accent if row == current and self.hasFocus() else ""
                if fill or edge:
                    brush.box(rect.adjusted(6, 1, -6, -1), fill, edge)
                self.paint_row(brush, rect, row)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.hover(-1)
        elif isinstance(event, QHelpEvent):
            row = self.rowAt(event.y())
            QToolTip.showText(event.globalPos(), tip(self.tip_at(event.pos(), row)) if row >= 0 else "", self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self.rowAt(point.y()) >= 0:
            self._pressed = point if event.button() == Qt.MouseButton.LeftButton else None
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed = None
        super().mouseReleaseEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        # Qt's own handler lists every selected cell before it starts a drag.
        point = event.position().toPoint()
        self.hover(self.rowAt(point.y()))
        if self._pressed is None or not event.buttons() & Qt.MouseButton.LeftButton:
            return
        if (point - self._pressed).manhattanLength() >= QApplication.startDragDistance():
            self._pressed = None
            self.start_drag()

    def start_drag(self) -> None:
        if carried := self.dragged():
            drag = QDrag(self)
            drag.setMimeData(carried[0])
            drag.setPixmap(self._caption(carried[1]))
            drag.setHotSpot(QPoint(-14, -10))
            drag.exec(Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, Qt.DropAction.MoveAction)

    def hover(self, row: int) -> None:
        if row != self.hovered:
            for each in (self.hovered, row):
                self.viewport().update(self.row_rect(each))
            self.hovered = row

    def _caption(self, text: str) -> QPixmap:
        metrics, ratio = self.fontMetrics(), self.devicePixelRatioF()
        rect = QRect(0, 0, min(metrics.horizontalAdvance(text), 280) + 22, metrics.height() + 10)
        pixmap = QPixmap(rect.size() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        with QPainter(pixmap) as painter:
            brush = Brush(painter, self)
            painter.fillRect(rect, brush.colours.accent)
            brush.text(rect.adjusted(10, 0, -10, 0), text, brush.colours.on_accent)
        return pixmap
