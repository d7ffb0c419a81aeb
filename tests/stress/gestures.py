"""What a restless user might do to whichever control is in view. No particular pane is known here."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QHelpEvent, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QToolTip,
    QWidget,
)

from taxonomist.gui.rows import RowsView
from tests.gui.driver import CTRL, LEFT, PLAIN, SHIFT
from tests.hostile import NAMES

TEXTS = [
    *NAMES,
    "",
    " ",
    "0",
    "12",
    "Birds",
    "Science > Physics",
    "garden OR bird*",
    "title:(the",
    "year>1990",
]
_KEYS = [getattr(Qt.Key, f"Key_{name}") for name in ("Down", "Down", "Up", "Left", "Right", "End", "Space")]
_CONTROLS = (
    QAbstractButton
    | QAbstractScrollArea
    | QAbstractSlider
    | QAbstractSpinBox
    | QComboBox
    | QLineEdit
    | QTabBar
)


def controls(window):
    """The standard ones, and the product's own widgets that take the pointer."""
    return [
        each
        for each in window.findChildren(QWidget)
        if each.isVisible()
        and (isinstance(each, _CONTROLS) or "mousePressEvent" in vars(type(each)))
        and each.isEnabled()
        and each.window() is window
        and not isinstance(each.parent(), QMenuBar | QAbstractSpinBox)
    ]


def work(chance, control):
    if isinstance(control, QAbstractButton):
        if menu := getattr(control, "menu", lambda: None)():
            # A click would wait for the menu to close.
            menu.popup(control.mapToGlobal(QPoint()))
        else:
            control.click()
    elif isinstance(control, QComboBox):
        control.setCurrentIndex(chance.randrange(control.count() or 1))
        if control.count():
            control.activated.emit(control.currentIndex())
    elif isinstance(control, QTabBar):
        QTest.mouseClick(control, LEFT, PLAIN, _somewhere(chance, control))
    elif isinstance(control, QAbstractSpinBox):
        control.stepBy(chance.choice([-1000, -1, 1, 3]))
    elif isinstance(control, QAbstractSlider):
        control.setValue(chance.randint(control.minimum(), control.maximum()))
    elif isinstance(control, QLineEdit | QPlainTextEdit | QTextEdit) and not control.isReadOnly():
        control.setFocus()
        control.selectAll()
        QApplication.clipboard().setText(chance.choice(TEXTS))
        control.paste()
        if chance.random() < 0.4:
            QTest.keyClick(control, Qt.Key.Key_Return)
    else:
        _point_at(chance, control)


def choose_from(chance, menu):
    actions = [each for each in menu.actions() if each.isEnabled() and not each.isSeparator()]
    menu.close()
    if actions and (action := chance.choice(actions)).menu():
        action.menu().popup(QPoint())
    elif actions:
        action.trigger()


def open_menu():
    menu = QApplication.activePopupWidget()
    if menu and not isinstance(menu, QMenu):
        menu.close()
    return menu if isinstance(menu, QMenu) else None


def drag(chance, source, target):
    if isinstance(source, RowsView) and (carried := source.dragged()):
        point, modifier = QPointF(_somewhere(chance, target)), chance.choice([PLAIN, CTRL])
        actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            event = kind(point, actions, carried[0], LEFT, modifier)
            event.ignore()
            QApplication.sendEvent(target, event)


def markup_in(window):
    """The texts in view in which a hostile name would be obeyed as HTML."""
    texts = [QToolTip.text()]
    for each in window.findChildren(QWidget):
        texts.append(each.toolTip())
        if isinstance(each, QLabel) and each.textFormat() != Qt.TextFormat.PlainText:
            texts.append(each.text())
    documents = [each.document() for each in window.findChildren(QTextEdit)]
    texts += [each.toHtml() for each in documents + window.findChildren(QTextDocument)]
    return [text[:200] for text in texts if "<b>&amp;" in text or "<img src" in text]


def _point_at(chance, control):
    surface = control.viewport() if isinstance(control, QAbstractScrollArea) else control
    point, luck = _somewhere(chance, surface), chance.random()
    control.setFocus()
    if luck < 0.6:
        QTest.mouseClick(surface, LEFT, chance.choice([PLAIN, PLAIN, PLAIN, CTRL, SHIFT]), point)
    elif luck < 0.7:
        QTest.mouseDClick(surface, LEFT, PLAIN, point)
    elif luck < 0.8:
        QApplication.sendEvent(surface, QHelpEvent(QEvent.Type.ToolTip, point, surface.mapToGlobal(point)))
    else:
        QTest.keyClick(control, chance.choice(_KEYS), chance.choice([PLAIN, PLAIN, SHIFT]))


def _somewhere(chance, widget):
    """More often near the top, where a short list has its rows."""
    return QPoint(int(chance.random() * widget.width()), int(chance.random() ** 1.5 * widget.height()))
