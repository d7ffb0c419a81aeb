"""Starts the window."""

import ctypes
import gc
import logging
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLibraryInfo, QLocale, QSettings, QTranslator
from PySide6.QtWidgets import QApplication

from taxonomist.gui import theme
from taxonomist.gui.errors import show_error, start_log
from taxonomist.project.project import Project
from taxonomist.project.resources import RESOURCES
from taxonomist.scratch import remove_scratch

if TYPE_CHECKING:
    from taxonomist.gui.window import Window

_M_ARENA_MAX = -8


def run(project: Path | None) -> int:
    application = QApplication(sys.argv[:1])
    start_log()
    window = start(application, project)
    sys.excepthook = lambda _kind, error, _trace: show_error(window, error)
    status = application.exec()
    if any(thread is not threading.main_thread() for thread in threading.enumerate()):
        # Every decision is stored by now. Python would wait for a compilation or a download to end.
        QSettings().sync()
        remove_scratch()
        logging.shutdown()
        os._exit(status)
    return status


def start(application: QApplication, path: Path | None) -> "Window":
    """The project is read while the window is being made."""
    prepare(application)
    reader = ThreadPoolExecutor(1, "taxonomist-window")
    opening = reader.submit(Project, path) if path else None
    reader.shutdown(wait=False)
    translate(application, QLocale(), RESOURCES / "translations")
    # Late, because these modules translate their words as they load.
    from taxonomist.gui.window import Window

    window = Window()
    window.show()
    if opening:
        window.load(opening.result)
    return window


def translate(application: QApplication, locale: QLocale, folder: Path) -> None:
    """Qt's own words are translated only where ours are, so that the window speaks one language."""
    own_words = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, place in (("taxonomist", str(folder)), ("qtbase", own_words)):
        translator = QTranslator(application)
        if not translator.load(locale, name, "_", place):
            return
        application.installTranslator(translator)


def prepare(application: QApplication) -> None:
    application.setOrganizationName("Taxonomist")
    application.setApplicationName("Taxonomist")
    application.setApplicationDisplayName("Taxonomist")
    application.setDesktopFileName("taxonomist")
    application.setWindowIcon(theme.application_icon())
    application.setStyle("Fusion")
    font = application.font()
    font.setPointSizeF(max(font.pointSizeF(), 10))
    application.setFont(font)
    theme.choose_look(theme.chosen_look())
    application.styleHints().colorSchemeChanged.connect(theme.apply_look)
    # Painting calls into Python many times, and each call may wait this long for a busy worker.
    sys.setswitchinterval(0.0002)
    if sys.platform == "linux":
        # Else each thread keeps a heap of its own, as large as it has ever been.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    # A collection stops every thread: the young generations stay small, and full ones rare.
    gc.set_threshold(15_000, 2, 2000)
