"""An action is declared once: its words, key, menu, and when it is enabled."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence

from taxonomist.gui.session import Session
from taxonomist.gui.theme import icon
from taxonomist.gui.words import tip

if TYPE_CHECKING:
    from taxonomist.gui.window import Window

Menu = Literal["file", "edit", "classes", "move", "sort", "review", "view", "go", "look", "tools", "help"]


@dataclass(frozen=True)
class _Declared:
    key: str
    text: str
    menu: Menu
    _: KW_ONLY
    shortcut: str | QKeySequence.StandardKey = ""
    icon: str = ""
    short_text: str = ""
    """For a button."""
    explanation: str = ""
    local: bool = False
    """The shortcut works only in a widget that adds the action to itself."""
    role: QAction.MenuRole = QAction.MenuRole.NoRole
    """Where macOS puts it. Left to itself, Qt would guess from the English words."""

    def make(self, window: "Window") -> QAction:
        made = QAction(self.text, window)
        made.setAutoRepeat(False)
        made.setMenuRole(self.role)
        if isinstance(self.shortcut, str):
            made.setShortcut(QKeySequence(self.shortcut))
        else:
            made.setShortcuts(self.shortcut)
        if self.local:
            made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        if self.icon:
            made.setIcon(icon(self.icon))
        if self.short_text:
            made.setIconText(self.short_text)
        keys = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        made.setToolTip(tip((self.explanation or made.iconText()) + (f" ({keys})" if keys else "")))
        return made


@dataclass(frozen=True)
class Action(_Declared):
    """Something done to the open project."""

    run: Callable[[Session], object]
    _: KW_ONLY
    enabled: Callable[[Session], object] = lambda _: True
    checked: Callable[[Session], bool] | None = None
    live_text: Callable[[Session], str] | None = None

    def trigger(self, window: "Window") -> None:
        if window.session:
            self.run(window.session)

    def update(self, action: QAction, window: "Window") -> None:
        session = window.session
        action.setEnabled(bool(session and self.enabled(session)))
        if self.checked:
            action.setCheckable(True)
            action.setChecked(bool(session and self.checked(session)))
        if self.live_text:
            action.setText(self.live_text(session) if session else self.text)


@dataclass(frozen=True)
class WindowAction(_Declared):
    """Something that needs no open project."""

    run: Callable[["Window"], object]
    _: KW_ONLY
    enabled: Callable[["Window"], object] = lambda _: True
    checked: Callable[[], bool] | None = None

    def trigger(self, window: "Window") -> None:
        self.run(window)

    def update(self, action: QAction, window: "Window") -> None:
        action.setEnabled(bool(self.enabled(window)))
        if self.checked:
            action.setCheckable(True)
            action.setChecked(self.checked())


def has_class(session: Session) -> bool:
    return bool(session.class_id)


def has_classes(session: Session) -> bool:
    return bool(len(session.project.taxonomy))


def has_documents(session: Session) -> bool:
    return bool(len(session.project.documents))


def has_selection(session: Session) -> bool:
    return bool(len(session.selection))
