"""After each fault the message is plain, and memory shows exactly what the file holds."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from taxonomist import Project, ProjectError, check_project
from taxonomist.store import database
from tests.building import decided, import_records

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file in its place")


def refuses(project, cause):
    changes, label = [], project.undo_label
    project.subscribe(changes.append)
    with pytest.raises(ProjectError, match=cause):
        project.decisions.confirm("Optics", project.documents.all())
    assert (len(project.labels.decisions), changes, project.undo_label) == (0, [], label)


def set_pragma(project, pragma):
    project._store.database.connection.execute(f"PRAGMA {pragma}")


def test_a_full_disk(project):
    import_records(project, [{"text": f"text {at}"} for at in range(900)], "more.jsonl")
    set_pragma(project, "max_page_count = 1")
    refuses(project, "disk is full")
    with pytest.raises(ProjectError, match="disk is full"):
        import_records(project, [{"text": f"{at} " * 999} for at in range(99)], "large.jsonl")
    set_pragma(project, "max_page_count = 999999")
    project.decisions.confirm("Optics", ["a"])
    assert (check_project(project.path).documents, project.info().confirmed) == (906, 1)


@posix
def test_a_disk_that_fills_while_committing(project):
    import resource

    import_records(project, [{"text": f"text {at}"} for at in range(900)], "more.jsonl")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (project.path.stat().st_size, limits[1]))
    try:
        refuses(project, "disk is full")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert check_project(project.path).confirmed == 0


def test_a_read_only_project_can_be_read_classified_and_exported(project, tmp_path):
    set_pragma(project, "query_only = ON")
    refuses(project, "read-only")
    assert len(project.classifier.candidates("Optics").documents) == 6
    assert project.exporter.documents(tmp_path / "out.jsonl").count == 6


@posix
def test_a_project_that_vanishes_and_returns(project, tmp_path):
    away = project.path.rename(tmp_path / "away")
    refuses(project, "no longer be reached")
    away.rename(project.path)
    project.decisions.confirm("Optics", ["a"])
    assert check_project(project.path).confirmed == 1


@posix
def test_a_project_replaced_by_a_sync_program(project, tmp_path):
    shutil.copy(project.path, tmp_path / "copy").replace(project.path)
    refuses(project, "replaced")


@pytest.mark.parametrize("lock", ["BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM steps"])
def test_a_locked_project(project, monkeypatch, lock):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with Project(project.path) as patient:
        with closing(sqlite3.connect(project.path, isolation_level=None)) as other:
            other.executescript(lock)
            refuses(patient, "another program is using it")
        patient.decisions.confirm("Optics", ["a"])
        assert decided(patient, "a") == {"Optics": "CONFIRMED"}
