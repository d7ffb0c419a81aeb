"""Whatever becomes of the cache, the results are those of a fresh start."""

import importlib.util
import shutil
import sys

import numpy as np
import pytest

from taxonomist import Project
from tests.building import execute, import_records
from tests.faults.hub import model_in


@pytest.fixture
def path(tmp_path):
    with Project.create(tmp_path / "one.taxo", language="en", sample=True) as project:
        project.configure(sentence_model=str(model_in(tmp_path / "model")))
    return project.path


def scores(project):
    project.classify()
    assert project.classifier.model().uses_sentences
    return project.classifier.model().scores(project.taxonomy.find("Birds"))


def reopened(path):
    with Project(path) as project:
        return scores(project)


def garble(content):
    middle = len(content) // 2
    return content[:middle] + b"\x7f" * 64 + content[middle + 64 :]


@pytest.mark.parametrize("harm", [lambda _: b"", lambda content: content[: len(content) // 2], garble])
def test_every_file_damaged(path, private_cache, harm):
    sound = reopened(path)
    files = [each for each in private_cache.rglob("*") if each.is_file()]
    for each in files:
        each.write_bytes(harm(each.read_bytes()))
    assert len(files) >= 4 and np.allclose(reopened(path), sound, atol=1e-4)


@pytest.mark.parametrize("value", ["zeroblob(16)", "x'ffffffffffffffffffffffffffffffff'", "x'003c'", "NULL"])
def test_vectors_damaged_where_sqlite_cannot_tell(path, private_cache, value):
    sound = reopened(path)
    shutil.rmtree(private_cache / "projects")
    (store,) = (private_cache / "sentences").iterdir()
    execute(store, f"UPDATE vectors SET vector = {value} WHERE fingerprint % 5 = 0")
    assert np.allclose(reopened(path), sound, atol=1e-4)


def test_deleted_while_the_project_is_open(path, private_cache):
    with Project(path) as project:
        scores(project)
        shutil.rmtree(private_cache)
        project.decisions.confirm("Birds", project.documents.unsorted()[:3])
        went_on = scores(project)
    shutil.rmtree(private_cache)
    assert np.allclose(reopened(path), went_on, atol=0.02)


def test_copies_that_diverge_and_take_turns_with_one_cache(path, tmp_path, private_cache):
    """They have the same id and revision, and the same numbers stand for other documents."""
    copies = [path, shutil.copy(path, tmp_path / "two.taxo")]
    for at, copy in enumerate(copies):
        with Project(copy) as project:
            import_records(project, [{"text": f"{('birds', 'music')[at]} of the {n}"} for n in range(40)])
            project.decisions.confirm("Birds", project.documents.unsorted()[at::40])
    shared = [reopened(copy) for copy in copies * 2]
    for at, copy in enumerate(copies):
        shutil.rmtree(private_cache)
        alone = reopened(copy)
        assert np.allclose(shared[at], alone, atol=0.02) and np.allclose(shared[at + 2], alone, atol=0.02)
    assert not np.allclose(shared[0], shared[1], atol=0.1)


def test_a_cache_that_is_older_than_the_project(path, tmp_path, private_cache):
    stale = reopened(path)
    shutil.copytree(private_cache, tmp_path / "old")
    with Project(path) as project:
        project.decisions.reject("Birds", project.classifier.candidates("Birds").documents[:9])
        current = scores(project)
    shutil.copytree(tmp_path / "old", private_cache, dirs_exist_ok=True)
    assert np.allclose(reopened(path), current, atol=0.02) and not np.allclose(stale, current, atol=0.1)


def test_a_damaged_kernel_is_compiled_again_and_never_run(tmp_path, monkeypatch):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path / "compiled"))
    source = tmp_path / "doubling.py"
    source.write_text("from taxonomist.features.machine import kernel\n@kernel\ndef twice(x): return 2 * x\n")

    def was_cached():
        spec = importlib.util.spec_from_file_location("doubling", source)
        monkeypatch.setitem(sys.modules, "doubling", module := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(module)
        assert module.twice(21) == 42
        return bool(module.twice.stats.cache_hits)

    assert [was_cached(), was_cached()] == [False, True]
    for pattern in ("*.nbc", "*.nbi"):
        (file,) = (tmp_path / "compiled").rglob(pattern)
        file.write_bytes(garble(file.read_bytes()))
        assert [was_cached(), was_cached()] == [False, True]
