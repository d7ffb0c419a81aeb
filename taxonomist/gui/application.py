"""Starts the window."""

import gc
import logging
import os
import sys
import threading
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QSettings, QTranslator
from PySide6.QtWidgets import QApplication

from taxonomist.gui import theme
from taxonomist.gui.errors import show_error, start_log
from taxonomist.project.resources import RESOURCES


def run(project: Path | None) -> int:
    application = QApplication(sys.argv[:1])
    prepare(application)
    translate(application, QLocale(), RESOURCES / "translations")
    start_log()
    # Late, because these modules translate their words as they load.
    from taxonomist.gui.window import Window

    window = Window()
    sys.excepthook = lambda _kind, error, _trace: show_error(window, error)
    window.show()
    if project:
        window.open_project(project)
    status = application.exec()
    if any(thread is not threading.main_thread() for thread in threading.enumerate()):
        # Every decision is stored by now. Python would wait for a compilation or a download to end.
        QSettings().sync()
        logging.shutdown()
        os._exit(status)
    return status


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
    # A full collection stops every thread, and loading a large project would set off many.
    gc.set_threshold(50_000, 20, 100)
