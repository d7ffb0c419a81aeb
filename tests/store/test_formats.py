"""A project stored in each format opens whole. Add a file to `projects/` with each new format."""

import shutil
from pathlib import Path

import pytest

from taxonomist import Origin, Project, ProjectError, check_project, list_backups
from taxonomist.store import migrations
from tests.building import decided, execute, ids_of


@pytest.mark.parametrize("version", range(1, migrations.latest_version() + 1))
def test_a_stored_project_opens_whole(version, tmp_path):
    path = shutil.copy(Path(__file__).parent / "projects" / f"format-{version}.taxo", tmp_path)
    with Project(path, author="librarian") as project:
        assert (project.settings.language, project.settings.words_only) == ("en", True)
        optics = project.taxonomy[project.taxonomy.find("Science > Physics > Optics")]
        assert (optics.description.notation, optics.description.scope_note()) == ("535", "Light.")
        assert optics.tuning.cutoff == 0.75
        assert [decided(project, id_) for id_ in "abcde"] == [
            {"Optics": "CONFIRMED", "Arts": "REJECTED"},
            {"Physics": "HERE_ONLY"},
            {"": "HERE_ONLY"},
            {"Optics": "SKIPPED"},
            {"Music": "CONFIRMED"},
        ]
        (past,) = project.decisions.history("e")
        assert (past.decision.origin, past.decision.author) == (Origin.BULK, "librarian")
        assert ids_of(project, project.documents.search("year:1999")) == ["g"]
        project.redo()
        assert decided(project, "f") == {"Biology": "CONFIRMED"}
    assert check_project(path).documents == 7


def test_a_migration_is_backed_up_first(path, monkeypatch):
    old = migrations.latest_version()
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, ("ALTER TABLE steps ADD later",)])
    with Project(path) as project:
        assert decided(project, "a") == {"Optics": "CONFIRMED"}
    backup = list_backups(path)[0]
    assert (backup.reason, execute(backup.path, "PRAGMA user_version")) == ("upgrade", [(old,)])
    assert execute(path, "PRAGMA user_version") == [(old + 1,)]


def test_a_migration_that_fails_leaves_the_project_as_it_was(path, monkeypatch):
    before = path.read_bytes()
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, ("DELETE FROM steps", "NONSENSE")])
    with pytest.raises(ProjectError):
        Project(path)
    assert path.read_bytes() == before
