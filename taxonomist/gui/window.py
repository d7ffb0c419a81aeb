"""The main window: its menus, and either the welcome screen or an open project."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QStatusBar, QToolBar, QWidget

from taxonomist.gui import recent, registry
from taxonomist.gui.commands.importing import import_paths
from taxonomist.gui.commands.safety import choose_backup
from taxonomist.gui.errors import is_error_box, show_error
from taxonomist.gui.menus import build_menus, share_out_letters
from taxonomist.gui.session import Session
from taxonomist.gui.status import StatusLine
from taxonomist.gui.tasks import Tasks
from taxonomist.gui.welcome import Welcome
from taxonomist.gui.words import menu_text, tr
from taxonomist.gui.workspace import Workspace
from taxonomist.project.project import Project


class Window(QMainWindow):
    restoring_wanted = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        self.session: Session | None = None
        self.tasks = Tasks(self, partial(show_error, self))
        self.commands: dict[str, QAction] = {}
        self._opening = False
        self._content: list[QWidget] = []
        self.restoring_wanted.connect(partial(choose_backup, self))
        self._add_actions()
        self._toolbar = self._add_toolbar()
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.resize(QSize(1280, 760).boundedTo(self.screen().availableSize() - QSize(8, 32)))
        if geometry := QSettings().value("geometry"):
            self.restoreGeometry(geometry)
        self.show_welcome()

    def open_project(self, path: Path) -> None:
        if not (self.session and self.session.project.path == path.resolve()):
            self.load(lambda: Project(path))

    def load(self, make: Callable[[], Project], then: Callable[[Session], None] = lambda _: None) -> None:
        """Opens or creates a project off the UI thread. If that fails, the one in view stays."""
        if self._opening:
            return

        def failed(error: Exception) -> None:
            self._set_opening(False)
            show_error(self, error)

        self._set_opening(True)
        self.tasks.job(tr("Opening"), lambda _: make(), lambda made: then(self._show_project(made)), failed)

    def show_welcome(self) -> None:
        self._end_session()
        self._set_content(Welcome(self.commands, self.open_project), QStatusBar())
        self.setWindowTitle("")
        self._toolbar.hide()
        self.statusBar().hide()
        self.update_actions()

    def update_actions(self) -> None:
        for topic in registry.TOPICS:
            for declared in topic.ACTIONS:
                declared.update(self.commands[declared.key], self)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session and not self.session.tasks.finish_writing(self.close):
            # A decision that fails now would otherwise be lost without a word.
            self.session.said.emit(tr("Storing your last changes before closing…"))
            event.ignore()
            return
        QSettings().setValue("geometry", self.saveGeometry())
        self._end_session()
        self.tasks.close()

    def dragEnterEvent(self, event: QDropEvent) -> None:
        paths = _local_paths(event.mimeData())
        if paths and (self.session or _is_project(paths)):
            # Never the proposed action: after a move, a file manager deletes the originals.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragEnterEvent(event)
        paths = _local_paths(event.mimeData())
        if _is_project(paths):
            self.open_project(paths[0])
        elif self.session and paths:
            # Later, so that the program that the files came from is not kept waiting.
            QTimer.singleShot(0, self.session, partial(import_paths, self.session, paths))

    def _set_content(self, centre: QWidget, status: QStatusBar) -> None:
        self.setCentralWidget(centre)
        self.setStatusBar(status)
        # Qt deletes the old ones later. If `findChildren` met one meanwhile, PySide would never free it.
        for replaced in self._content:
            replaced.setParent(None)
        self._content = [centre, status]

    def _set_opening(self, opening: bool) -> None:
        self._opening = opening
        self.setCursor(Qt.CursorShape.BusyCursor if opening else Qt.CursorShape.ArrowCursor)

    def _show_project(self, project: Project) -> Session:
        self._set_opening(False)
        self._end_session()
        session = self.session = Session(project, self, self.commands, self._menus)
        self._set_content(Workspace(session), StatusLine(session))
        self.setWindowTitle(project.path.stem)
        self._toolbar.show()
        for signal in (session.changed, session.view_changed, session.documents_selected):
            signal.connect(self.update_actions)
        self.update_actions()
        recent.remember(project.path)
        session.reopening_wanted.connect(partial(self.load, partial(Project, project.path)))
        session.focus_wanted.emit("documents")
        return session

    def _end_session(self) -> None:
        if session := self.session:
            self.session = None
            # A dialog opened while the next project was loading would wait for this one for ever.
            for dialog in self.findChildren(QDialog):
                if dialog.isVisible() and not is_error_box(dialog):
                    dialog.done(QDialog.DialogCode.Rejected)
            session.close()
            session.deleteLater()

    def _add_actions(self) -> None:
        for topic in registry.TOPICS:
            for declared in topic.ACTIONS:
                action = self.commands[declared.key] = declared.make(self)
                action.triggered.connect(lambda _=False, declared=declared: declared.trigger(self))
                action.triggered.connect(self.update_actions)
        self._menus = build_menus(self.menuBar(), self.commands)
        self._recent = QMenu(tr("Open &recent"), self)
        self._menus["file"].insertMenu(self.commands["sample"], self._recent)
        self._menus["file"].aboutToShow.connect(self._list_recent)
        for menu in self._menus.values():
            share_out_letters(menu.actions())

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent.projects():
            self._recent.addAction(menu_text(path.name), partial(self.open_project, path))
        self._recent.setEnabled(not self._recent.isEmpty())

    def _add_toolbar(self) -> QToolBar:
        toolbar = self.addToolBar(tr("Main actions"))
        toolbar.setMovable(False)
        toolbar.setIconSize(QSize(18, 18))
        toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for group in registry.TOOLBAR:
            if toolbar.actions():
                toolbar.addSeparator()
            toolbar.addActions([self.commands[key] for key in group])
        return toolbar


def _local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _is_project(paths: list[Path]) -> bool:
    return len(paths) == 1 and paths[0].suffix.lower() == ".taxo"
