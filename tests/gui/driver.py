"""Works the real window with keys and clicks, for the tests, the benchmark and the screenshots."""

import time

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QMessageBox

from taxonomist import Project
from taxonomist.gui.classes.tree import ClassTree
from taxonomist.gui.documents.browser import Browser

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
CTRL = Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier


def wait_until(condition, seconds=120):
    """Generous, since the very first test compiles the solver."""
    deadline = time.monotonic() + seconds
    while True:
        QApplication.processEvents()
        if condition():
            return
        assert time.monotonic() < deadline, "the window never got there"
        time.sleep(0.002)


class Driver:
    def __init__(self, window):
        self.window = window
        window.show()
        self.activate()

    def activate(self):
        self.window.activateWindow()
        wait_until(lambda: QApplication.activeWindow() is self.window, 10)

    def find(self, kind):
        return self.window.centralWidget().findChild(kind)

    session = property(lambda self: self.window.session)
    project = property(lambda self: self.session.project)
    tree = property(lambda self: self.find(ClassTree))
    browser = property(lambda self: self.find(Browser))
    list = property(lambda self: self.browser.list)
    status = property(lambda self: self.window.statusBar())

    def create(self, path, **settings):
        self.window.load(lambda: Project.create(path, **{"words_only": True} | settings))
        self.settle()

    def settle(self, classified=True):
        def quiet():
            if not self.window.tasks.idle or not self.session:
                return self.window.tasks.idle
            status = self.session.live.status
            busy = classified and (
                status.classifying or status.sentences or status is not self.session.status
            )
            if classified and self.project.settings.classify_automatically and not status.error:
                busy = busy or not status.up_to_date
            return self.session.tasks.idle and not busy

        for _ in range(3):
            wait_until(quiet)
        if not self.dialog():
            self.activate()

    def dialog(self):
        return next((each for each in self.window.findChildren(QDialog)[::-1] if each.isVisible()), None)

    def message(self):
        box = self.dialog()
        return f"{box.text()} {box.informativeText()}" if isinstance(box, QMessageBox) else ""

    def do(self, key):
        assert self.window.commands[key].isEnabled()
        self.window.commands[key].trigger()
        self.settle()
        return self.dialog()

    def press(self, keys):
        """Sends keys to whatever has the focus, and does not wait."""
        for combination in (QKeySequence(each)[0] for each in keys.split()):
            target = (self.dialog() or self.window).focusWidget()
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())

    def keys(self, keys):
        self.press(keys)
        self.settle()

    def type(self, text):
        for character in text:
            QTest.keyClicks((self.dialog() or self.window).focusWidget(), character)

    def push(self, text):
        buttons = (self.dialog() or self.window).findChildren(QAbstractButton)
        QTest.mouseClick(
            next(b for b in buttons if b.isVisible() and b.text().strip().startswith(text)), LEFT
        )
        self.settle()

    def id(self, name):
        return self.project.taxonomy.find(name)

    def point_at(self, name, height=0.5):
        row = self.tree.keys.tolist().index(self.id(name))
        self.tree.scrollTo(self.tree.model().index(row, 0))
        rect = self.tree.row_rect(row)
        return QPoint(rect.center().x(), rect.top() + int(height * rect.height()))

    def choose(self, name):
        QTest.mouseClick(self.tree.viewport(), LEFT, PLAIN, self.point_at(name))
        self.settle()

    def click_row(self, row, modifier=PLAIN):
        QTest.mouseClick(self.list.viewport(), LEFT, modifier, self.list.row_rect(row).center())
        self.settle()

    def search(self, query):
        self.keys("Ctrl+F")
        self.type(query)
        self.keys("Return")

    def titles(self):
        return [row.title for row in self.project.documents.rows(self.list.keys)]

    def paths(self):
        return [self.project.taxonomy.path(each) for each in self.tree.keys.tolist()]

    def drop(self, data, widget, point, modifier=PLAIN):
        """Whether it was accepted."""
        actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            event = kind(QPointF(point), actions, data, LEFT, modifier)
            event.ignore()
            QApplication.sendEvent(widget, event)
        self.settle()
        return event.isAccepted()

    def drag(self, source, name, height=0.5, modifier=PLAIN):
        return self.drop(source.dragged()[0], self.tree.viewport(), self.point_at(name, height), modifier)

    def drop_files(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        self.drop(data, self.window, QPoint(600, 300))
        return self.dialog()
