import gc
import logging
import threading
import time
import weakref

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QSplitter,
    QWidget,
)

from taxonomist import Project
from taxonomist.gui import errors, theme
from taxonomist.gui.status import Notice
from tests.gui.driver import wait_until


def test_a_newcomer_goes_from_the_welcome_screen_to_candidates(user, tmp_path):
    user.push("Try the sample")
    words = " ".join(label.text() for label in user.dialog().findChildren(QLabel))
    assert "downloaded once from Hugging Face" in words and "None of your text is sent" in words
    user.push("Create")
    assert user.project.path == (tmp_path / "Sample.taxo").resolve()
    user.choose("Birds")
    assert len(user.list.keys) > 200 and user.list.contents.scores is not None
    # The tests have no sentence model and no network.
    notice = user.find(Notice)
    assert notice.isVisible() and "words alone" in notice.label.text()


def test_a_new_project_takes_its_settings_and_is_listed_as_recent(user):
    dialog = user.do("new")
    dialog.file.setText("Maps")
    dialog.single_label.setChecked(True)
    dialog.sentences.setChecked(False)
    dialog.language.setCurrentText("German")
    user.push("Create")
    settings = user.project.settings
    assert (settings.language, settings.single_label, settings.words_only) == ("de", True, True)
    assert user.browser.hint.hint.action == "import_documents"
    user.do("close")
    user.push("Maps")
    assert user.project.path.name == "Maps.taxo"


def test_a_new_project_never_replaces_a_file(user, tmp_path):
    (tmp_path / "old.taxo").write_text("precious")
    dialog = user.do("new")
    dialog.file.setText("old")
    user.push("Create")
    assert "already exists" in dialog.problem.text()
    assert (tmp_path / "old.taxo").read_text() == "precious"


@pytest.mark.parametrize(("content", "cause"), [(None, "no such file"), ("", "empty"), ("x" * 200, "not a")])
def test_a_file_that_is_no_project_is_named_with_the_cause(user, tmp_path, content, cause):
    path = tmp_path / "bad.taxo"
    if content is not None:
        path.write_text(content)
    user.window.open_project(path)
    user.settle()
    assert "bad.taxo" in user.message() and cause in user.message()
    assert user.session is None
    user.push("Close")


def test_settings_propose_the_language_and_take_a_model(sample):
    dialog = sample.do("settings")
    assert dialog.language.currentText() == "Tell from the documents (English)"
    dialog.sentences.setChecked(True)
    dialog.model.setText("someone/multilingual")
    sample.push("Save")
    assert sample.project.settings.sentence_model == "someone/multilingual"


def test_sentence_vectors_show_the_time_left_and_can_be_paused(fresh, monkeypatch):
    running = threading.Event()

    def endless(progress):
        running.set()
        try:
            for done in range(1, 100_000):
                progress.report("Reading", done, 100_000)
                time.sleep(0.005)
        finally:
            running.clear()

    monkeypatch.setattr("taxonomist.gui.status._SECONDS_TO_ESTIMATE", 0.1)
    monkeypatch.setattr(fresh.project.classifier, "prepare_sentences", endless)
    fresh.press("F5")
    meter = fresh.status.sentences
    wait_until(lambda: meter.isVisible() and "min left" in meter.label.text(), 10)
    meter.stop.click()
    wait_until(lambda: fresh.status.resume.isVisible() and not running.is_set(), 10)
    fresh.status.resume.click()
    wait_until(running.is_set, 10)


def test_a_change_from_elsewhere_appears(sample):
    with Project(sample.project.path) as other:
        other.classes.add("Maps")
    wait_until(lambda: "Maps" in sample.paths(), 10)


def test_closing_cancels_jobs_but_stores_every_decision(sample):
    stopped = threading.Event()

    def endless(progress):
        try:
            while True:
                progress.report("Working")
                time.sleep(0.005)
        finally:
            stopped.set()

    sample.choose("Birds")
    path, before = sample.project.path, sample.project.info().confirmed
    sample.session.tasks.job("Working", endless, print)
    sample.press("Y Y Y")
    sample.window.close()
    assert stopped.wait(5)
    with Project(path) as project:
        assert project.info().confirmed == before + 3


def test_an_unexpected_error_is_shown_and_logged_without_document_text(fresh, tmp_path, monkeypatch):
    monkeypatch.setenv("TAXONOMIST_DATA", str(tmp_path))
    monkeypatch.setattr(logging.getLogger("taxonomist"), "handlers", [])
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    errors.start_log()
    text = "a private letter"
    fresh.session.write(lambda: {}[text])
    fresh.settle()
    assert "Something went wrong" in fresh.message() and "KeyError" in fresh.dialog().detailedText()
    fresh.push("Close")
    logging.getLogger("taxonomist").handlers[0].close()
    log = (tmp_path / "taxonomist.log").read_text()
    assert "KeyError" in log and text not in log


def test_the_look_can_be_chosen(user):
    user.do("look_dark")
    assert theme.colours() is theme.DARK and user.window.commands["look_dark"].isChecked()
    user.do("look_light")
    assert theme.colours() is theme.LIGHT and not user.window.commands["look_dark"].isChecked()


def test_the_layout_is_remembered(fresh):
    path, splitter = fresh.project.path, fresh.find(QSplitter)
    splitter.moveSplitter(splitter.sizes()[0] + 15, 1)
    moved = splitter.sizes()
    fresh.do("close")
    fresh.window.open_project(path)
    fresh.settle()
    assert fresh.find(QSplitter).sizes()[0] == pytest.approx(moved[0], abs=3)


def test_tab_runs_from_left_to_right(sample):
    sample.choose("Birds")
    splitter, panes = sample.find(QSplitter), []
    sample.tree.setFocus()
    for _ in range(10):
        focused = sample.window.focusWidget()
        panes += [at for at in range(3) if splitter.widget(at).isAncestorOf(focused)]
        sample.press("Tab")
    assert panes == sorted(panes) and set(panes) == {0, 1, 2}


@pytest.mark.parametrize("by_opening_another", [False, True])
def test_a_closed_project_leaves_the_memory(sample, tmp_path, by_opening_another):
    window, project = sample.window, weakref.ref(sample.project)
    sample.choose("Birds")

    def search_the_window(*_):
        window.findChildren(QWidget)

    if by_opening_another:
        window.load(lambda: Project.create(tmp_path / "next.taxo", words_only=True), search_the_window)
    else:
        window.show_welcome()
        search_the_window()
    sample.settle()

    def is_gone():
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        return project() is None

    wait_until(is_gone, 10)
