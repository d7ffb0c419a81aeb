"""Times the real window, from an input event to the paint that shows its result.

Run: python -m tests.benchmarks.window [COLLECTION] [--examples N | --all] [--decisions N] [--sentences]
Without a screen, put `xvfb-run -a` in front. Known labels stand in for the person at the keyboard.
"""

import argparse
import gc
import tempfile
import time
from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from taxonomist.gui.application import prepare
from taxonomist.gui.figures import ClassMeasures
from taxonomist.gui.window import Window
from tests.benchmarks.corpora import Corpus, confirm
from tests.gui.driver import LEFT, PLAIN, Driver

_CLASSES = 10
_READING_SECONDS = 0.4


class Stopwatch(QObject):
    """Also keeps a heartbeat, whose gaps are the event loop's stalls."""

    def __init__(self):
        super().__init__()
        self.beats = [time.perf_counter()]
        self._unpainted = set()
        self._heart = QTimer(self, interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._heart.timeout.connect(lambda: self.beats.append(time.perf_counter()))
        self._heart.start()

    def until(self, condition):
        deadline = time.perf_counter() + 1800
        while not condition():
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            assert time.perf_counter() < deadline, "the window never got there"

    def pause(self, seconds):
        end = time.perf_counter() + seconds
        self.until(lambda: time.perf_counter() > end)

    def time(self, act, ready, widgets):
        """Until the result is there, and each of the widgets has been painted with it."""
        start = time.perf_counter()
        act()
        self.until(ready)
        self._unpainted = set(widgets())
        for widget in self._unpainted:
            widget.installEventFilter(self)
            widget.update()
        self.until(lambda: not self._unpainted)
        elapsed = time.perf_counter() - start
        self.pause(_READING_SECONDS)
        return elapsed

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self._unpainted.discard(watched)
        return False

    def stalls(self):
        gaps = [later - earlier for earlier, later in pairwise(self.beats)]
        self.beats = self.beats[-1:]
        return gaps


def review(user, watch, corpus, paths, truth, decisions):
    times = {"Select a class": [], "Decision to new ranking and figures": [], "Search": []}
    selecting, deciding, searching = times.values()
    figures, listed, project = user.find(ClassMeasures), user.list, user.project

    def painted():
        return listed.viewport(), figures.basis

    def has_rows():
        rows = listed.visible_rows()
        return rows and all(listed.cache.get(each) for each in listed.keys[rows.start : rows.stop].tolist())

    def up_to_date():
        current = project.classifier.is_current(user.session.class_id)
        return current and listed.contents.current and figures.current and has_rows()

    for path in paths:
        for ancestor in project.taxonomy.lineage(user.id(path))[:-1]:
            user.tree.expand_class(ancestor)
        point = user.point_at(path)
        click = partial(QTest.mouseClick, user.tree.viewport(), LEFT, PLAIN, point)
        selecting.append(watch.time(click, up_to_date, painted))
        for _ in range(decisions // _CLASSES):
            number = listed.current_key
            right = any(
                f"{each} > ".startswith(f"{path} > ") for each in truth[project.documents.get(number).id]
            )
            deciding.append(
                watch.time(
                    partial(user.press, "Y" if right else "N"),
                    lambda number=number: number not in listed.keys[:50] and up_to_date(),
                    painted,
                )
            )
    for path in paths:
        user.press("Ctrl+1")
        watch.pause(_READING_SECONDS)
        user.press("Ctrl+F")
        titles = (record["title"].split() for record in corpus.by_class[path])
        user.browser.search.setText(next(w for title in titles for w in title if len(w) > 4 and w.isalpha()))
        searching.append(watch.time(partial(user.press, "Return"), has_rows, lambda: [listed.viewport()]))
    return times


def show(name, seconds):
    median, high, most = 1000 * np.percentile(seconds, [50, 95, 100])
    print(f"| {name} | {len(seconds):,} | {median:.0f} | {high:.0f} | {most:.0f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", nargs="?", default="newsgroups")
    parser.add_argument("--examples", type=int, default=95, help="confirmed in each class beforehand")
    parser.add_argument("--all", action="store_true", help="confirm all of train beforehand")
    parser.add_argument("--decisions", type=int, default=100)
    parser.add_argument("--sentences", action="store_true", help="with sentence vectors")
    options = parser.parse_args()
    corpus = Corpus(options.collection)
    truth = {record["id"]: record["classes"] for record in corpus.train + corpus.test}
    paths = sorted(corpus.by_class, key=lambda path: -len(corpus.by_class[path]))[:_CLASSES]
    with (
        tempfile.TemporaryDirectory() as settings,
        corpus.project(words_only=not options.sentences) as project,
    ):
        confirm(project, corpus.train if options.all else corpus.draw(options.examples, 0))
        project.classify()
        print(f"{corpus.name}: {project.info()}")
        application = QApplication([])
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
        prepare(application)
        user = Driver(Window())
        # The benchmark's own records must not lengthen the window's garbage collections.
        gc.freeze()
        watch = Stopwatch()
        opening = watch.time(
            partial(user.window.open_project, project.path),
            lambda: user.session and user.session.document and len(user.tree.keys),
            lambda: [user.list.viewport(), user.tree.viewport()],
        )
        watch.until(lambda: user.session.status.up_to_date)
        opening_stalls = watch.stalls()
        times = review(user, watch, corpus, paths, truth, options.decisions)
        print(
            "| Milliseconds | Times | Median | 95th percentile | Longest |\n| --- | --- | --- | --- | --- |"
        )
        show("Open the project, in a running window", [opening])
        for name, seconds in times.items():
            show(name, seconds)
        show("Gaps in the event loop, opening", opening_stalls)
        show("Gaps in the event loop, reviewing", watch.stalls())
        user.window.close()


if __name__ == "__main__":
    main()
