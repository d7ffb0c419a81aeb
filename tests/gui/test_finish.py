"""What holds for the whole window: names, tab order, fit, keys and translation."""

import ast
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

from PySide6.QtCore import QLocale, QPoint, QRect, QSize, Qt, QTranslator
from PySide6.QtGui import QAccessible, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QMenu,
    QMessageBox,
    QScrollArea,
    QSplitter,
    QTabBar,
    QWidget,
)

from taxonomist import Name, gui
from taxonomist.gui import registry
from taxonomist.gui.application import translate
from taxonomist.gui.dialogs import files
from taxonomist.gui.words import tr

SMALL_SCREEN = QSize(1280, 720)
OPENING_WITHOUT_DOTS = {"help", "about", "map", "all_figures", "decision_history"}


def tab_stops(shown):
    stops, each = [], shown.nextInFocusChain()
    while each is not shown:
        reachable = each.isVisible() and each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
        if reachable and each.window() is shown and not each.focusProxy():
            stops.append(each)
        each = each.nextInFocusChain()
    return stops


def goes_back(before, after):
    """Up the screen without going right, or left along a line. A pane may follow the pane on its left."""
    one, other = (QRect(each.mapToGlobal(QPoint()), each.size()) for each in (before, after))
    areas = before.window().findChildren(QScrollArea)
    if any(area.isAncestorOf(before) != area.isAncestorOf(after) for area in areas):
        return False
    above, left = other.bottom() < one.top(), other.right() < one.left()
    return other.left() < one.right() if above else left and other.top() < one.bottom()


def faults(shown):
    stops = tab_stops(shown)
    for each in stops:
        spoken = QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name)
        if not (each.accessibleName() or spoken):
            yield f"{type(each).__name__} in {type(each.parent()).__name__} has no name"
    # A message box is Qt's own, which starts the order at its default button.
    for before, after in [] if isinstance(shown, QMessageBox) else pairwise(stops):
        if goes_back(before, after):
            yield f"Tab goes back from {describe(before)} to {describe(after)}"
    for label in shown.findChildren(QLabel):
        if label.text() and label.textFormat() != Qt.TextFormat.PlainText:
            yield f"{label.text()!r} would take HTML"
    least = shown.minimumSize().expandedTo(shown.layout().totalMinimumSize()) + QSize(8, 32)
    if least.boundedTo(SMALL_SCREEN) != least:
        yield f"it needs {least}"


def describe(widget):
    return widget.accessibleName() or QWidget.property(widget, "text") or type(widget).__name__


def test_every_page_is_named_ordered_and_fits(user, tmp_path):
    found = {"welcome": list(faults(user.window))}
    user.window.resize(SMALL_SCREEN)
    user.create(tmp_path / "sample.taxo", sample=True)
    user.choose("Birds")
    for view in registry.CLASS_TABS:
        user.session.show(view, user.id("Birds"))
        user.settle()
        found[view.title] = list(faults(user.window))
    tabs = user.find(QSplitter).widget(1).findChild(QTabBar)
    assert tabs.tabRect(tabs.count() - 1).right() <= tabs.width()
    for key in ("unsorted", "health"):
        user.do(key)
        found[key] = list(faults(user.window))
    assert not {key: each for key, each in found.items() if each}


def test_every_dialog_is_named_ordered_and_fits(sample, tmp_path, monkeypatch):
    table, copy = tmp_path / "table.csv", Path(shutil.copy(sample.project.path, tmp_path / "copy.taxo"))
    table.write_text("title,class\nOwls,Birds\n", encoding="utf-8")
    chosen = {
        "import_documents": [table],
        "import_folder": tmp_path,
        "import_taxonomy": table,
        "merge_copy": copy,
    }
    for name in ("choose_file", "choose_files", "choose_folder", "choose_target"):
        monkeypatch.setattr(files, name, lambda *_: chosen.get(key))
    about = sample.project.taxonomy[sample.id("Birds")].description
    names = (
        *about.names,
        *(Name(f"Birds {code}", code) for code in ["da", "de", "es", "fi", "fr", "it", "nl", "pt", "sv"]),
    )
    sample.project.classes.describe("Birds", replace(about, names=names))
    sample.settle()
    sample.choose("Birds")
    found = {}
    for key, action in sample.window.commands.items():
        opens = action.text().endswith("…") or key in OPENING_WITHOUT_DOTS
        if opens and action.isEnabled() and (dialog := sample.do(key)):
            found[key] = list(faults(dialog))
            dialog.close()
            sample.settle()
    assert len(found) >= 30
    assert not {key: each for key, each in found.items() if each}


def test_no_two_actions_share_a_key_or_a_letter(user):
    window = user.window
    keys = [key for action in window.commands.values() for key in action.shortcuts()]
    keys += [QKeySequence.mnemonic(action.text()) for action in window.menuBar().actions()]
    assert len(keys) == len({key.toString() for key in keys}) and QKeySequence("Y") in keys
    for menu in window.menuBar().findChildren(QMenu):
        letters = [QKeySequence.mnemonic(each.text()).toString() for each in menu.actions() if each.text()]
        assert all(letters) and len(letters) == len(set(letters)), menu.title()


def test_every_string_is_extracted_and_a_translation_is_used(application, tmp_path):
    sources, tools = sorted(Path(gui.__file__).parent.rglob("*.py")), Path(sys.executable).parent
    catalogue = tmp_path / "taxonomist_de.ts"
    subprocess.run([tools / "pyside6-lupdate", *sources, "-ts", catalogue], check=True, capture_output=True)
    tree = ElementTree.parse(catalogue)
    written = {
        node.args[0].value
        for source in sources
        for node in ast.walk(ast.parse(source.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr"
        if isinstance(node.args[0], ast.Constant)
    }
    assert sorted(written - {each.text for each in tree.iter("source")}) == []
    for message in tree.iter("message"):
        message.find("translation").text = f"[{message.findtext('source')}]"
    tree.write(catalogue, "utf-8")
    subprocess.run([tools / "pyside6-lrelease", catalogue], check=True, capture_output=True)
    translate(application, QLocale("de_DE"), tmp_path)
    try:
        assert not [each for each in written if tr(each) != f"[{each}]"]
    finally:
        for each in application.findChildren(QTranslator):
            QApplication.removeTranslator(each)
