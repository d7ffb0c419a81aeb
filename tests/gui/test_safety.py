"""What the window does when the project's file is in trouble, or somebody else is at work on it."""

import logging
import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QGuiApplication

from taxonomist import Project, check_project, cli, list_backups
from taxonomist.gui import errors
from taxonomist.gui.alerts import FileWarning
from taxonomist.gui.window import Window
from taxonomist.store import database
from tests.building import damage_table, fill
from tests.gui.driver import Driver, wait_until

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file in its place")


@pytest.fixture
def small(user, tmp_path, monkeypatch):
    """The window on a class of a tiny project, quick to notice changes and to give up on a lock."""
    monkeypatch.setattr("taxonomist.gui.session._POLL_MILLISECONDS", 30)
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.3)
    user.window.load(lambda: fill(Project.create(tmp_path / "small.taxo", words_only=True)))
    user.settle()
    user.choose("Arts")
    return user


def warning(user):
    bar = user.find(FileWarning)
    return bar.label.text() if bar.isVisible() else ""


def is_refused(user, cause):
    before = user.titles(), user.window.commands["undo"].text(), user.status.message.text()
    user.keys("Y")
    assert cause in user.message()
    user.push("Close")
    assert (user.titles(), user.window.commands["undo"].text(), user.status.message.text()) == before
    assert not len(user.project.labels.decisions)


def test_a_backup_is_made_listed_and_restored_and_the_restore_can_be_taken_back(small):
    small.keys("Y")
    small.do("back_up")
    assert "Backed up" in small.status.message.text()
    small.keys("Y")
    for reason, confirmed in (("by hand", 1), ("before a restore", 2)):
        table = small.do("restore").table
        item = next(each for each in table.items_in_order() if each.text(5) == reason)
        assert [item.text(at) for at in range(1, 5)] == ["6", "7", str(confirmed), "0"]
        table.setCurrentItem(item)
        small.push("Restore")
        assert small.project.info().confirmed == confirmed
        assert "now a backup too" in small.status.message.text()


@pytest.mark.parametrize("harm", [lambda path: path.write_bytes(b"\0" * 9000), lambda path: path.unlink()])
def test_opening_a_damaged_or_lost_project_offers_its_last_good_backup(user, tmp_path, harm):
    path = tmp_path / "harmed.taxo"
    with fill(Project.create(path, words_only=True)) as project:
        project.back_up()
        project.decisions.confirm("Arts", ["a"])
        damage_table(project.back_up().path)
    harm(path)
    user.window.open_project(path)
    user.settle()
    assert "last good backup" in user.message()
    user.push("Restore")
    assert user.dialog().table.current_row == 1
    user.push("Restore")
    assert (user.project.info().documents, user.project.info().confirmed) == (6, 0)


def test_damage_found_while_open_stays_in_view_until_a_backup_is_restored(small):
    small.do("back_up")
    damage_table(path := small.project.path, "fields")
    harmed = path.read_bytes()
    is_refused(small, "damaged")
    wait_until(lambda: "damaged" in warning(small), 10)
    small.push("Restore")
    small.push("Restore")
    assert not warning(small) and check_project(path).documents == 6
    assert [each.read_bytes() for each in path.parent.glob("*damaged*")] == [harmed]


@posix
def test_a_project_that_vanishes_is_said_to_be_gone_until_it_returns(small, tmp_path):
    away = small.project.path.rename(tmp_path / "away")
    wait_until(lambda: "no longer be reached" in warning(small), 10)
    is_refused(small, "no longer be reached")
    away.rename(small.project.path)
    wait_until(lambda: not warning(small), 10)
    small.keys("Y")
    assert check_project(small.project.path).confirmed == 1


@posix
def test_a_project_replaced_by_a_sync_program_can_be_opened_again(small, tmp_path):
    shutil.copy(small.project.path, tmp_path / "copy").replace(small.project.path)
    wait_until(lambda: "replaced" in warning(small), 10)
    is_refused(small, "replaced")
    small.push("Open again")
    small.choose("Arts")
    small.keys("Y")
    assert not warning(small) and check_project(small.project.path).confirmed == 1


def test_a_project_that_turns_read_only(small, monkeypatch):
    # Permissions do not bind the administrator, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda path, mode: path != small.project.path)
    wait_until(lambda: "read-only" in warning(small), 10)
    is_refused(small, "read-only")


@posix
def test_a_disk_that_fills(small):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (6000, limits[1]))
    try:
        small.press("Y")
        wait_until(small.message, 10)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "disk is full" in small.message()
    small.push("Close")
    assert len(small.titles()) == 6 and check_project(small.project.path).confirmed == 0


def test_backups_that_fail_are_told_of_and_cost_no_decision(user, tmp_path, monkeypatch):
    (tmp_path / "in the way").touch()
    monkeypatch.setenv("TAXONOMIST_BACKUPS", str(tmp_path / "in the way"))
    user.window.load(lambda: fill(Project.create(tmp_path / "p.taxo", words_only=True)))
    user.settle()
    wait_until(lambda: "No backup could be made" in warning(user), 10)
    (tmp_path / "in the way").unlink()
    user.choose("Arts")
    user.keys("Y")
    wait_until(lambda: not warning(user), 10)
    assert list_backups(user.project.path)[0].info().confirmed == 1


@pytest.mark.parametrize("leave", ["quit", "close"])
def test_a_decision_that_fails_while_leaving_is_told_of(small, leave):
    with closing(sqlite3.connect(small.project.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        small.press("Y")
        small.window.commands[leave].trigger()
        wait_until(small.message, 10)
    assert "another program is using it" in small.message() and small.window.isVisible()
    small.push("Close")


def test_closing_waits_for_a_slow_decision_without_freezing(small, monkeypatch):
    monkeypatch.setattr("taxonomist.gui.tasks._WRITING_SECONDS", 0.01)
    path, free = small.project.path, threading.Event()
    small.session.tasks.write(free.wait)
    small.press("Y")
    assert not small.window.close()
    free.set()
    wait_until(lambda: not small.window.isVisible(), 10)
    assert check_project(path).confirmed == 1


def test_two_windows_and_the_command_line_share_a_project(small, application):
    path, second = small.project.path, Driver(Window())
    second.window.open_project(path)
    second.settle()
    second.choose("Arts")
    second.keys("Y")
    wait_until(lambda: len(small.titles()) == 5, 10)
    assert second.window.commands["undo"].isEnabled() and not small.window.commands["undo"].isEnabled()
    assert cli.run(["assign", str(path), "Arts", *"abcdef"]) == 0
    wait_until(lambda: not small.titles() and not second.window.commands["undo"].isEnabled(), 10)
    second.window.close()
    second.window.deleteLater()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_a_dialog_does_not_outlive_its_project(small, tmp_path):
    small.window.load(lambda: Project.create(tmp_path / "next.taxo", words_only=True))
    small.window.commands["add_class"].trigger()
    assert small.dialog()
    small.settle()
    assert small.project.path.name == "next.taxo" and not small.dialog()


class Panic(BaseException):
    """As a Rust library raises."""


def test_work_that_dies_is_logged_without_text_and_the_project_stays_usable(small, tmp_path, monkeypatch):
    def die(*_):
        raise Panic(small.project.documents.get("a").text)

    monkeypatch.setenv("TAXONOMIST_DATA", str(tmp_path))
    monkeypatch.setattr(logging.getLogger("taxonomist"), "handlers", [])
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    errors.start_log()
    small.session.write(die)
    small.settle()
    small.push("Copy details")
    copied = QGuiApplication.clipboard().text()
    with monkeypatch.context() as patched:
        patched.setattr(small.project.classifier, "update", die)
        small.do("classify")
        assert "unexpectedly" in small.session.status.error
    (thread := threading.Thread(target=die)).start()
    thread.join()
    small.keys("Y")
    wait_until(lambda: small.session.status.up_to_date and not small.session.status.error)
    logging.getLogger("taxonomist").handlers[0].close()
    log = (tmp_path / "taxonomist.log").read_text()
    assert log.count("\nPanic") == 3 and "Panic" in copied and "Text a" not in log + copied
    assert small.project.info().confirmed == 1
