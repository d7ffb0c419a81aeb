"""Works the real window at random, without waiting for its background work.

python -m tests.stress.random_actions [STEPS [SEED]]
"""

import faulthandler
import gc
import logging
import os
import random
import shutil
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import psutil
from PySide6.QtCore import QEvent, QSettings, QTimer, qInstallMessageHandler
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog, QToolTip

from taxonomist import Project, check_project
from taxonomist.gui import registry
from taxonomist.gui.application import prepare
from taxonomist.gui.rows import RowsView
from taxonomist.gui.window import Window
from tests.building import write_jsonl
from tests.gui.driver import Driver, wait_until
from tests.hostile import NAMES, add_hostile
from tests.stress import gestures

_STEPS_A_PROJECT = 500


class RestlessUser(logging.Handler):
    """`faults` counts each exception, logged error, warning from Qt and piece of obeyed markup."""

    def __init__(self, driver, folder, seed):
        super().__init__(logging.ERROR)
        self.driver, self.window, self.chance = driver, driver.window, random.Random(seed)
        # Deep, so that a typed "../x" stays inside.
        self.folder = folder / "a" / "b" / "c"
        self.faults, self.used, self.dialogs = Counter(), Counter(), Counter()
        self.keys = [each.key for topic in registry.TOPICS for each in topic.ACTIONS if each.key != "quit"]
        records = [{"title": f"{name} garden {at}", "classes": ["Arrivals"]} for at, name in enumerate(NAMES)]
        self.inputs = [write_jsonl(self.folder / "inputs" / "more.jsonl", records)]
        for name, content in {
            "outline.txt": "Science\n\tPhysics\n\tMaps\n<b>&amp;\n\t=1+1\n",
            "table.csv": "id,title,class\n1,Roses,Gardening\n2,<b>&amp;,../x\n",
            "broken.pdf": "%PDF-",
        }.items():
            self.inputs.append(self.folder / "inputs" / name)
            self.inputs[-1].write_text(content)
        self.start = self.folder / "start.taxo"
        with Project.create(self.start, words_only=True, sample=True) as project:
            add_hostile(project)
        self.colleague = shutil.copy(self.start, self.folder / "colleague.taxo")
        with Project(self.colleague, "colleague") as project:
            project.decisions.confirm("Birds", project.documents.all()[:30])

    def emit(self, record):
        self.note(record.exc_info[1] if record.exc_info else AssertionError(record.getMessage()))

    def note(self, error):
        self.faults["".join(traceback.format_exception(error, limit=-8))[-2500:]] += 1

    def _note_warning(self, _kind, _context, message):
        if not message.startswith("This plugin does not support"):
            self.faults[f"Qt: {message[:200]}\n{''.join(traceback.format_stack(limit=4)[:-1])}"] += 1

    def run(self, steps):
        with self._watching():
            for step in range(steps):
                if step % _STEPS_A_PROJECT == 0:
                    self.close_project()
                    self.path = Path(shutil.copy(self.start, self.folder / f"{step}.taxo"))
                self._step()
                QApplication.processEvents()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
                if self.chance.random() < 0.3:
                    self._pause()
                if step % 10 == 0:
                    self.faults.update(gestures.markup_in(self.window))
            self.close_project()
        for path in self.folder.glob("[0-9]*0.taxo"):
            check_project(path)

    def close_project(self):
        for _ in range(2):
            wait_until(lambda: self.window.tasks.idle and (not self.window.session or self._all_written()))
            wait_until(self._all_dismissed, 30)
            self.window.show_welcome()
        QToolTip.hideText()
        wait_until(lambda: not any(each.name == "taxonomist-live" for each in threading.enumerate()))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _all_dismissed(self):
        if shown := gestures.open_menu() or self.driver.dialog():
            shown.close()
        return not shown

    def _all_written(self):
        return self.window.session.tasks.finish_writing(lambda: None)

    def _pause(self):
        """Long enough for a dialog to fill, and often too short for a refit."""
        deadline, session = time.monotonic() + 0.15, self.window.session
        wait_until(lambda: time.monotonic() > deadline or (session or self.window).tasks.idle)

    def _step(self):
        chance, luck = self.chance, self.chance.random()
        if menu := gestures.open_menu():
            gestures.choose_from(chance, menu)
        elif modal := QApplication.activeModalWidget():
            self.dialogs[type(modal).__name__] += 1
            go = getattr(modal, "go", None)
            if luck < 0.12:
                modal.close()
            elif luck < 0.35 and go:
                go.click()
            else:
                self._work_in(modal)
        elif not self.window.session:
            self.window.open_project(self.path)
            wait_until(lambda: self.window.tasks.idle)
        elif luck < 0.3:
            self._command()
        elif luck < 0.35:
            lists = [each for each in self.window.findChildren(RowsView) if each.isVisible()]
            if self.driver.tree.isVisible():
                gestures.drag(chance, chance.choice(lists), self.driver.tree.viewport())
        elif luck < 0.55:
            if (view := chance.choice([self.driver.tree, self.driver.list])).isVisible():
                gestures.work(chance, view)
        else:
            tools = [each for each in QApplication.topLevelWidgets() if each.isVisible() and each.parent()]
            self._work_in(shown := chance.choice([self.window, *tools]))
            if luck > 0.94 and shown is not self.window:
                self.dialogs[type(shown).__name__] += 1
                shown.close()

    def _work_in(self, window):
        if controls := gestures.controls(window):
            gestures.work(self.chance, self.chance.choice(controls))

    def _command(self):
        """What has been used least is likeliest, so that actions that are seldom enabled get their turn."""
        keys = [key for key in self.keys if self.window.commands[key].isEnabled()]
        weights = [(0.2 if key in ("new", "sample", "close") else 1) / (1 + self.used[key]) for key in keys]
        (key,) = self.chance.choices(keys, weights)
        self.used[key] += 1
        self.window.commands[key].trigger()
        if key == "undo":
            self._pause()

    def _watching(self):
        def some_file(_parent, title, *_):
            projects = [self.colleague, self.path, self.inputs[0]]
            wants_project = any(".taxo" in each for each in _)
            return str(self.chance.choice(projects if wants_project else self.inputs)), title

        def target(_parent, _title, proposed, *_, **__):
            return str(self.folder / f"out {self.chance.randrange(9)}{Path(proposed).suffix}"), ""

        stack = ExitStack()
        for owner, name, stand_in in (
            (QFileDialog, "getOpenFileName", some_file),
            (QFileDialog, "getOpenFileNames", lambda *_: ([str(self.chance.choice(self.inputs))], "")),
            (QFileDialog, "getExistingDirectory", lambda *_: str(self.folder / "inputs")),
            (QFileDialog, "getSaveFileName", target),
            (QDesktopServices, "openUrl", lambda _: True),
            (sys, "excepthook", lambda _kind, error, _trace: self.note(error)),
            (sys, "unraisablehook", lambda failure: self.note(failure.exc_value)),
            (threading, "excepthook", lambda failure: self.note(failure.exc_value)),
            (logging.getLogger("taxonomist"), "handlers", [self]),
        ):
            stack.enter_context(patch.object(owner, name, stand_in))
        stack.callback(qInstallMessageHandler, qInstallMessageHandler(self._note_warning))
        QSettings().setValue("folder", str(self.folder))
        return stack


def census():
    """What is alive while no project is open. Qt keeps a few widgets of its own, for menus and tooltips."""
    wait_until(lambda: sum(each.name.startswith("taxonomist") for each in threading.enumerate()) <= 5)
    for _ in range(2):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
    windows = [each for each in QApplication.topLevelWidgets() if isinstance(each, Window)]
    # The welcome screen's own parts do not count, since its list of recent projects grows.
    ours = [each for each in QApplication.allWidgets() if type(each).__module__.startswith("taxonomist")]
    return {
        "widgets": sum(not windows[0].centralWidget().isAncestorOf(each) for each in ours),
        "timers": sum(len(each.findChildren(QTimer)) for each in windows),
        "projects": sum(type(each) is Project for each in gc.get_objects()),
    }


def main(steps=10_000, seed=1):
    faulthandler.enable()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ.update(TAXONOMIST_DATA=folder, TAXONOMIST_BACKUPS=folder, TAXONOMIST_CACHE=folder)
        os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_CACHE=folder)
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        prepare(QApplication([]))
        user = RestlessUser(Driver(Window()), Path(folder), seed)
        at_first = census()
        for quarter in range(1, 5):
            user.run(steps // 4)
            if (alive := census()) != at_first:
                user.faults[f"A leak: {alive}, and at first {at_first}"] += 1
            megabytes = psutil.Process().memory_info().rss >> 20
            print(f"After {quarter * (steps // 4):,} steps: {megabytes} MB", flush=True)
        user.window.close()
    print(f"{len(user.used)} of {len(user.keys)} actions used. Unused:", set(user.keys) - set(user.used) or 0)
    print("Steps in dialogs:", dict(user.dialogs))
    for fault, count in user.faults.items():
        print(f"\n{count} times: {fault}")
    return f"{len(user.faults)} faults." if user.faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
