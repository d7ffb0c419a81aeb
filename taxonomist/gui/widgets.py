"""Small parts that every pane uses. Labels made here never take text for HTML."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QFormLayout,
    QFrame,
    QLabel,
    QLayout,
    QLayoutItem,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from taxonomist.gui.theme import icon
from taxonomist.gui.words import menu_text, tip

STRETCH = None
_W = TypeVar("_W", bound=QWidget)
_SCALES = {"display": 2.2, "figure": 1.7, "title": 1.3, "caption": 0.9, "section": 0.9}
_BOLD = ("display", "figure", "title", "section", "strong")


def scaled(font: QFont, scale: float, bold: bool = False) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


def called(name: str, widget: _W) -> _W:
    """Gives it the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


class Label(QLabel):
    """`role` picks the size here, and the colour in the style sheet."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.setProperty("role", role)
        self.setFont(scaled(self.font(), _SCALES.get(role, 1), role in _BOLD))

    def minimumSizeHint(self) -> QSize:
        # Or one long word would widen the pane.
        size = super().minimumSizeHint()
        return QSize(min(size.width(), 40), size.height()) if self.wordWrap() else size


class Line(Label):
    """One line that ends in … where there is no room, with the whole as its tooltip."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text[:1000].split()))
        self.setToolTip(tip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shown)


def button(text: str, press: Callable[[], object], role: str = "", icon_name: str = "") -> QPushButton:
    made = QPushButton(menu_text(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    if icon_name:
        made.setIcon(icon(icon_name))
    made.clicked.connect(lambda: press())
    return made


def icon_button(icon_name: str, name: str, press: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(icon_name))
    made.setAccessibleName(name)
    made.setToolTip(tip(name))
    made.clicked.connect(lambda: press())
    return made


def action_button(action: QAction, with_text: bool = True) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setIconSize(QSize(18, 18))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAccessibleName(action.iconText())
    if with_text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def action_link(action: QAction) -> QPushButton:
    made = button(action.iconText(), action.trigger, "link")
    made.setFont(scaled(made.font(), _SCALES["caption"]))
    made.setToolTip(action.toolTip())
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    action.enabledChanged.connect(made.setEnabled)
    made.setEnabled(action.isEnabled())
    return made


def search_box(name: str) -> QLineEdit:
    box = QLineEdit(placeholderText=name, clearButtonEnabled=True)
    box.setAccessibleName(name)
    box.addAction(icon("magnify"), QLineEdit.ActionPosition.LeadingPosition).setText(name)
    return box


Item = QWidget | QLayout | int | None
Margins = tuple[int, int, int, int]


def row(*items: Item, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    """A number is a gap, and `STRETCH` takes the room that is left."""
    return _box(QBoxLayout.Direction.LeftToRight, items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, spacing, margins)


def stretched(layout: QBoxLayout, *positions: int) -> QBoxLayout:
    for position in positions:
        layout.setStretch(position, 1)
    return layout


def framed(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def order_tabs(parent: QWidget) -> None:
    """Makes Tab follow the layout, whatever order its parts were made in."""
    own = (each for each in _laid_out(parent.layout()) if each.window() is parent.window())
    stops = [each for each in own if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
    for before, after in pairwise(stops):
        QWidget.setTabOrder(before, after)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    if not layout:
        return
    for item in _items(layout):
        if widget := item.widget():
            yield widget
            if isinstance(widget, QAbstractItemView):
                yield from widget.viewport().findChildren(QWidget)
            inner = widget.widget() if isinstance(widget, QScrollArea) else widget
            yield from _laid_out(inner.layout() if inner else None)
        else:
            yield from _laid_out(item.layout())


def _items(layout: QLayout) -> Iterator[QLayoutItem]:
    if isinstance(layout, QFormLayout):
        # A form counts its items in the order that they were added.
        found = (layout.itemAt(at, role) for at in range(layout.rowCount()) for role in QFormLayout.ItemRole)
    else:
        found = (layout.itemAt(at) for at in range(layout.count()))
    return filter(None, found)


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item, ...], spacing: int, margins: Margins
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
