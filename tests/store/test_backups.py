import shutil
import threading
import time

import pytest

from taxonomist import (
    DamagedError,
    Progress,
    Project,
    ProjectError,
    check_project,
    list_backups,
    restore_backup,
)
from taxonomist.store import backups, shelf
from tests.building import damage_table, decided, execute


def test_closing_backs_up_a_changed_project_and_only_that(path):
    (backup,) = list_backups(path)
    assert (backup.info().documents, backup.info().confirmed) == (6, 1)
    Project(path).close()
    assert list_backups(path) == [backup]


def test_a_window_backs_up_in_the_background(project):
    project.configure(classify_automatically=False)
    project.go_live(lambda status: None)
    for _ in range(3000):
        if list_backups(project.path):
            break
        time.sleep(0.01)
    assert list_backups(project.path)[0].info().documents == 6


def test_a_decision_goes_through_while_a_backup_runs(project, monkeypatch):
    monkeypatch.setattr(backups, "_PAGES_AT_ONCE", 5)

    def decide(stage, done, total):
        if done == 10:
            other = threading.Thread(target=project.decisions.confirm, args=("Optics", ["a"]))
            other.start()
            other.join()

    assert project.back_up(Progress(decide)).info(verify=True).confirmed == 1


def test_rotation_keeps_the_newest_and_a_thinning_past(project, monkeypatch):
    store, start = shelf.Shelf(project.path, "rotation"), time.time_ns()
    store.folder.mkdir(exist_ok=True)
    for hour in range(300):
        monkeypatch.setattr(time, "time_ns", lambda hour=hour: start + hour * 3600 * 10**9)
        store.new(hour, "manual" if hour == 7 else "automatic").path.touch()
        store.rotate()
    kept = [each.revision for each in store.backups()]
    assert kept[:3] == [299, 298, 297] and 7 in kept and len(kept) < 15
    assert any(24 < 299 - hour < 200 for hour in kept)


def test_restoring_keeps_the_present_state_and_an_open_window_follows(path):
    with Project(path) as window:
        window.decisions.reject("Optics", ["a"])
        kept = restore_backup(path)
        assert window.refresh()
        assert decided(window, "a") == {"Optics": "CONFIRMED"}
        assert not window.undo_label
        window.decisions.confirm("Music", ["b"])
    assert check_project(path).confirmed == 2
    assert check_project(kept).rejected == 1


@pytest.mark.parametrize(
    "harm",
    [
        damage_table,
        lambda path: damage_table(path, "decision_rows"),
        lambda path: path.write_bytes(path.read_bytes()[:30_000]),
        lambda path: path.write_bytes(bytes(100) + path.read_bytes()[100:]),
        lambda path: path.write_bytes(b""),
    ],
)
def test_a_damaged_project_is_never_written_to_and_can_be_restored(path, harm):
    harm(path)
    damaged = path.read_bytes()
    with pytest.raises(DamagedError, match="last good backup"), Project(path) as project:
        project.classes.add("New")
    with pytest.raises(DamagedError):
        check_project(path)
    assert path.read_bytes() == damaged
    assert restore_backup(path).read_bytes() == damaged
    assert check_project(path).confirmed == 1


def test_damage_while_open_stops_the_next_write(project):
    damage_table(project.path)
    damaged = project.path.read_bytes()
    with pytest.raises(DamagedError):
        project.classes.add("New")
    project.close()
    assert project.path.read_bytes() == damaged
    assert all(each.info(verify=True) for each in list_backups(project.path))


def test_a_deleted_project_comes_back_and_a_moved_one_keeps_its_backups(path):
    moved = shutil.move(path, path.with_name("moved.taxo"))
    assert list_backups(moved) == list_backups(path) != []
    assert restore_backup(path) is None
    assert check_project(path).confirmed == 1


def test_a_damaged_backup_is_passed_over(path):
    with Project(path) as project:
        project.decisions.confirm("Optics", ["b"])
    newest = list_backups(path)[0]
    damage_table(newest.path)
    with pytest.raises(ProjectError, match="Choose another"):
        restore_backup(path, newest)
    restore_backup(path)
    assert check_project(path).confirmed == 1


def test_check_finds_what_sqlite_cannot(path):
    execute(path, "DELETE FROM contents WHERE row = 2")
    with pytest.raises(DamagedError, match="has no text"):
        check_project(path)


def test_a_backup_that_cannot_be_made_costs_no_decision(project, monkeypatch, caplog):
    monkeypatch.setenv("TAXONOMIST_BACKUPS", str(project.path / "not a folder"))
    with Project(project.path) as other:
        other.decisions.confirm("Optics", ["a"])
    assert "No backup was made" in caplog.text
    assert check_project(project.path).confirmed == 1
