import shutil

import pytest

from taxonomist import DamagedError, Project, ProjectError, RefusedError
from tests.building import decided, execute


def test_every_action_is_in_the_one_file_at_once(project, tmp_path):
    project.decisions.confirm("Optics", ["a"])
    with Project(shutil.copy(project.path, tmp_path / "copy.taxo")) as copy:
        assert decided(copy, "a") == {"Optics": "CONFIRMED"}
        assert copy.taxonomy[1].uid == project.taxonomy[1].uid


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "a folder"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_text("id,title\n" * 99), "not a Taxonomist project"),
        (lambda path: execute(path, "CREATE TABLE other (x)"), "not a Taxonomist project"),
    ],
)
def test_what_is_no_project_is_refused_untouched(tmp_path, make, cause):
    path = tmp_path / "odd.taxo"
    make(path)
    before = path.is_file() and path.read_bytes()
    with pytest.raises(ProjectError, match=rf"odd\.taxo: .*{cause}"):
        Project(path)
    assert (path.is_file() and path.read_bytes()) == before


def test_a_newer_format_is_refused_untouched(project):
    execute(project.path, "PRAGMA user_version = 999")
    before = project.path.read_bytes()
    with pytest.raises(ProjectError, match="newer version"):
        Project(project.path)
    assert project.path.read_bytes() == before


def test_creating_never_overwrites(project):
    with pytest.raises(ProjectError, match="already exists"):
        Project.create(project.path)
    assert project.info().documents == 6


def test_a_new_project_has_nothing_to_undo(sample_project):
    with pytest.raises(RefusedError, match="nothing to undo"):
        sample_project.undo()


def test_two_at_once_see_each_other_and_never_undo_each_other(project):
    changes = []
    project.subscribe(changes.append)
    project.decisions.confirm("Optics", ["a"])
    with Project(project.path) as other:
        other.decisions.reject("Optics", ["b"])
        other.classes.delete("Arts")
    assert project.refresh() == changes[-1]
    assert (decided(project, "b"), len(project.taxonomy)) == ({"Optics": "REJECTED"}, 5)
    with pytest.raises(RefusedError, match="did that elsewhere"):
        project.undo()


def test_an_action_meets_the_other_programs_latest_decisions(project):
    with Project(project.path, author="colleague") as other:
        other.decisions.reject("Physics", ["a"])
    assert project.decisions.confirm("Optics", ["a"]).note
    project.undo()
    with Project(project.path) as reopened, pytest.raises(RefusedError, match="colleague"):
        reopened.undo()


@pytest.mark.parametrize(
    "statement",
    [
        "CREATE TRIGGER t AFTER INSERT ON steps BEGIN DELETE FROM decision_rows; END",
        "DROP VIEW decisions",
        "UPDATE class_rows SET parent = id",
        "UPDATE class_rows SET description = '{\"names\": []}'",
        "UPDATE class_rows SET id = 1 << 40 WHERE id = 5",
        "UPDATE decision_rows SET class = 99",
        "UPDATE decision_rows SET document = 'x'",
        "UPDATE preference_rows SET value = '['",
    ],
)
def test_a_project_altered_by_hand_is_refused(path, statement):
    execute(path, statement)
    with pytest.raises(DamagedError, match="damaged"):
        Project(path)
