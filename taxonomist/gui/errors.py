"""The one handler of errors, and the log."""

import logging
import platform
import threading
import traceback
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

from taxonomist.core.errors import CancelledError, DamagedError, TaxonomistError
from taxonomist.gui.dialogs.questions import message_box
from taxonomist.gui.words import tr
from taxonomist.places import data_folder

if TYPE_CHECKING:
    from taxonomist.gui.window import Window

_log = logging.getLogger(__name__)


def details(error: BaseException) -> str:
    """Where it happened and of what kind. An exception's message may quote a document, so it is left out."""
    cause = details(error.__cause__) + "\n\n" if error.__cause__ else ""
    return f"{cause}{''.join(traceback.format_tb(error.__traceback__))}{type(error).__qualname__}"


class _WithoutText(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        return details(ei[1])


def start_log() -> None:
    folder = data_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return
    handler = RotatingFileHandler(folder / "taxonomist.log", "a", 500_000, 1, "utf-8", delay=True)
    handler.setFormatter(_WithoutText("%(asctime)s %(name)s: %(message)s"))
    logging.getLogger("taxonomist").addHandler(handler)
    threading.excepthook = lambda failure: _log.error("A thread failed", exc_info=failure.exc_value)


def show_error(parent: QWidget, error: BaseException) -> None:
    if isinstance(error, CancelledError):
        return
    if isinstance(error, DamagedError):
        title, text = tr("The project cannot be used as it is"), str(error)
    elif isinstance(error, TaxonomistError):
        title, text = tr("That could not be done"), str(error)
    else:
        _log.error("Unexpected error", exc_info=error)
        title, text = tr("Something went wrong"), tr("The decisions already stored in your project are safe.")
    # An error that repeats, as one in painting would, must not bury the window in dialogs.
    if any(box.isVisible() and box.informativeText() == text for box in parent.findChildren(QMessageBox)):
        return
    box = message_box(parent, title, text)
    box.setIcon(QMessageBox.Icon.Warning)
    box.setEscapeButton(box.addButton(QMessageBox.StandardButton.Close))
    if not isinstance(error, TaxonomistError):
        report = f"Taxonomist {version('taxonomist')}, {platform.platform()}\n{details(error)}"
        box.setDetailedText(report)
        copy = box.addButton(tr("Copy details"), QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(report))
    if isinstance(error, DamagedError) and (path := error.restorable):
        restore = box.addButton(tr("Restore a backup…"), QMessageBox.ButtonRole.AcceptRole)
        restore.clicked.connect(lambda: cast("Window", parent.window()).restoring_wanted.emit(path))
        box.setDefaultButton(restore)
    box.open()


def is_error_box(widget: QWidget) -> bool:
    return isinstance(widget, QMessageBox) and widget.icon() == QMessageBox.Icon.Warning
