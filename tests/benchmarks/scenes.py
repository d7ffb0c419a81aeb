"""What a person does in the window, for `window.py`, which runs each scene in a process of its own."""

import json
import random
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QSettings, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from taxonomist.gui.application import start
from taxonomist.gui.documents.arranging import Order
from taxonomist.gui.figures import ClassMeasures
from taxonomist.gui.preview.content import Text
from tests.benchmarks.stopwatch import Stopwatch
from tests.gui.driver import LEFT, PLAIN, SHIFT, Driver

_DRAGGED = 100_000


class Person(Driver):
    def __init__(self, path, launched):
        """Opens the project, and waits until all of it is classified."""
        super().__init__(start(QApplication.instance(), path))
        self.watch = watch = Stopwatch()
        launch = time.perf_counter() - (time.time() - launched), 0
        watch.time(
            "Start the program, to a usable window",
            lambda: None,
            lambda: self.session and self.session.document and len(self.tree.keys),
            lambda: [self.list.viewport(), self.tree.viewport()],
            launch,
        )
        self.listed, self.figures = self.list, self.find(ClassMeasures)
        watch.note_stalls("opening")
        self.time("From there until every figure is up to date", lambda: None, self.all_up_to_date)
        watch.note_stalls("catching up")

    def time(self, name, act, ready=lambda: True):
        def painted():
            return [each for each in (self.listed.viewport(), self.figures.basis) if each.isVisible()]

        self.watch.time(name, act, lambda: ready() and self.has_rows(), painted)
        self.watch.pause()

    def has_rows(self):
        rows, listed = self.listed.visible_rows(), self.listed
        return rows and all(listed.cache.get(each) for each in listed.keys[rows.start : rows.stop].tolist())

    def class_up_to_date(self):
        current = self.project.classifier.is_current(self.session.class_id)
        return current and self.listed.contents.current and self.figures.current

    def all_up_to_date(self):
        assert not self.session.status.error, self.session.status.error
        return self.session.status.up_to_date and self.project.classifier.is_current()

    def select(self, path):
        for ancestor in self.project.taxonomy.lineage(self.id(path))[:-1]:
            self.tree.expand_class(ancestor)
        click = partial(QTest.mouseClick, self.tree.viewport(), LEFT, PLAIN, self.point_at(path))
        self.time("Select a class", click, self.class_up_to_date)

    def show_all(self):
        self.press("Ctrl+1")
        self.watch.until(self.has_rows)
        self.watch.pause()

    def look_for(self, word):
        self.show_all()
        self.press("Ctrl+F")
        self.browser.search.setText(word)
        self.time("Search", partial(self.press, "Return"))

    def drag_to(self, path):
        data, point = self.listed.dragged()[0], QPointF(self.point_at(path))
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            event = kind(point, Qt.DropAction.CopyAction, data, LEFT, PLAIN)
            QApplication.sendEvent(self.tree.viewport(), event)

    def largest_classes(self, count):
        taxonomy, counts = self.project.taxonomy, self.project.labels.counts
        leaves = sorted(filter(taxonomy.is_leaf, taxonomy), key=lambda each: -counts[each])
        return [taxonomy.path(each) for each in leaves[:count]]


def wait(person, plan):
    person.watch.until(lambda: not person.session.tasks.jobs)
    person.watch.note_stalls("looking for duplicates")


def review(person, plan):
    """Known labels stand in for the person's judgement."""
    for path, members in plan["members"].items():
        person.select(path)
        for _ in range(plan["decisions"]):
            number = person.listed.current_key
            person.time(
                "Decision to new ranking and figures",
                partial(person.press, "Y" if person.listed.cache.get(number).id in members else "N"),
                lambda number=number: number not in person.listed.keys[:50] and person.class_up_to_date(),
            )
    for word in plan["words"]:
        person.look_for(word)
    person.watch.note_stalls("reviewing")


def handle_many(person, plan):
    watch, listed, session, project = person.watch, person.listed, person.session, person.project
    paths, bar, chance = person.largest_classes(3), listed.verticalScrollBar(), random.Random(0)
    watch.forget_stalls()
    for path in paths:
        person.select(path)
    for word in plan["words"]:
        person.look_for(word)
    person.show_all()
    for _ in range(10):
        person.time("Scroll to any place", partial(bar.setValue, chance.randrange(bar.maximum())))
    watch.note_stalls("browsing")
    for field in ("year", "title"):
        person.time(f"Sort by {field}", partial(person.browser.sort.choose, Order(field)))
    listed.setFocus()
    everything = len(listed.keys)
    person.time("Select all", partial(person.press, "Ctrl+A"), lambda: len(session.selection) == everything)
    watch.note_stalls("sorting and selecting all")
    listed.pick(0)
    listed.scrollTo(listed.model().index(_DRAGGED - 1, 0))
    QTest.mouseClick(listed.viewport(), LEFT, SHIFT, listed.row_rect(_DRAGGED - 1).center())
    assert len(session.selection) == _DRAGGED
    target, tree = person.id(paths[0]), person.tree
    before = tree.counts[target]
    person.time(
        "Drop 100,000 on a class", partial(person.drag_to, paths[0]), lambda: tree.counts[target] > before
    )
    person.time("Undo that", partial(person.press, "Ctrl+Z"), lambda: tree.counts[target] == before)
    watch.until(person.all_up_to_date)
    watch.note_stalls("dropping and undoing")

    def job(name, work, ready=lambda: True):
        done = []
        begin = partial(session.tasks.job, name, lambda progress: work(progress=progress), done.append)
        person.time(name, begin, lambda: done and ready())

    person.show_all()
    job(
        "Import 100 more",
        partial(project.importer.documents, plan["more"]),
        lambda: len(listed.keys) > everything,
    )
    person.time("From there until they are classified", lambda: None, person.all_up_to_date)
    watch.note_stalls("adding 100")
    with tempfile.TemporaryDirectory() as folder:
        job("Export all", partial(project.exporter.documents, Path(folder, "all.jsonl")))
        watch.note_stalls("exporting")


def read_books(person, plan):
    page, session = person.find(Text).page.viewport(), person.session
    for path in person.largest_classes(3):
        person.select(path)
        for row in range(1, 8):
            person.watch.time(
                "Preview the next book",
                partial(person.press, "Down"),
                lambda row=row: session.document and session.document.number == person.listed.keys[row],
                lambda: [page],
            )
            person.watch.pause()
    for word in plan["words"]:
        person.look_for(word)
    person.watch.note_stalls("reading")


def play(plan):
    """Leaves the project as it was."""
    QApplication([])
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, plan["settings"])
    person = Person(Path(plan["project"]), plan["launched"])
    project, last_step = person.project, person.project.undo_label
    globals()[plan["scene"]](person, plan)
    person.session.live.close()
    while project.undo_label != last_step:
        project.undo()
    person.window.close()
    return person.watch.times


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(json.dumps(play(json.loads(Path(sys.argv[1]).read_text()))))
