"""Work is in proportion to what has changed, also after reopening."""

import threading
import time

import pytest

from taxonomist import Project
from taxonomist.core.overlapping import one_ahead
from taxonomist.store import documents as stored
from tests.building import execute, fill, ids_of, import_records

TEXT = "Lenses and mirrors gather the light of faint stars, and bring it to one focus for the eye."


@pytest.fixture
def rows_read(monkeypatch):
    """How many texts each read of the store asked for."""
    counts, select = [], stored._select

    def counting(connection, columns, rows, *more, **named):
        counts.append(len(rows) * ("text" in columns))
        return select(connection, columns, rows, *more, **named)

    monkeypatch.setattr(stored, "_select", counting)
    return counts


def twins(project):
    return [
        ids_of(project, group) for group in project.duplicates.groups() if "one" in ids_of(project, group)
    ]


def test_only_new_documents_are_read_and_none_after_reopening(sample_project, rows_read):
    project = sample_project
    project.classify()
    project.duplicates.groups()
    rows_read.clear()
    import_records(project, [{"id": "one", "text": TEXT}, {"id": "two", "text": TEXT.upper()}])
    project.classify()
    assert twins(project) == [["one", "two"]]
    assert sum(rows_read) == 2 + 2
    rows_read.clear()
    with Project(project.path) as reopened:
        reopened.classify()
        assert twins(reopened) == [["one", "two"]]
        assert reopened.classifier.filings(["one"]) == project.classifier.filings(["one"])
    assert sum(rows_read) == 0


def test_kept_duplicates_follow_edits_and_removals(empty_project):
    project = fill(empty_project)
    import_records(project, [{"id": each, "text": TEXT} for each in ("one", "two", "three")])
    assert twins(project) == [["one", "two", "three"]]
    project.documents.remove(["a"])
    project.documents.edit("two", text="Something else altogether.")
    with Project(project.path) as reopened:
        assert twins(reopened) == [["one", "three"]]


def test_the_quick_counts_are_those_of_the_rows(empty_project):
    project = fill(empty_project)
    project.decisions.confirm("Optics", ["a", "b", "c"])
    project.decisions.reject("Optics", ["b", "d"])
    project.decisions.skip("Music", ["a"])
    project.decisions.mark_no_class(["e"])
    project.documents.edit("a", title="Another")
    project.documents.remove(["c", "d"])
    project.classes.delete(["Biology"])
    sources = ("documents", "classes", "decisions WHERE verdict > 0 AND class", "decisions WHERE verdict < 0")
    for _ in range(8):
        info = project.info()
        expected = [execute(project.path, f"SELECT count(*) FROM {each}")[0][0] for each in sources]
        assert [info.documents, info.classes, info.confirmed, info.rejected] == expected
        project.undo()


def test_work_that_runs_ahead_stops_at_its_first_failure():
    begun, threads = [], threading.active_count()

    def work(item):
        begun.append(item)
        time.sleep(0.001)
        return 6 // (2 - item)

    results = one_ahead(work, range(5))
    assert [next(results), next(results)] == [3, 6]
    with pytest.raises(ZeroDivisionError):
        next(results)
    assert begun == [0, 1, 2]
    assert threading.active_count() <= threads
