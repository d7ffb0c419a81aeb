import gzip
import json
import tracemalloc
from pathlib import Path

import pytest

from taxonomist.core.errors import CancelledError, FileError, RefusedError
from taxonomist.formats.writing import COLLECTION_FORMATS, format_for, write_collection
from taxonomist.scratch import remove_scratch
from tests.formats.writing.labelled import MAYBE_MUSIC, TAXONOMY, labelled, read_back

every_format = pytest.mark.parametrize("format", COLLECTION_FORMATS, ids=lambda format: format.key)


def snapshot(folder):
    return {each: each.is_file() and each.read_bytes() for each in folder.rglob("*")}


@every_format
def test_an_export_never_overwrites_unasked(tmp_path, format):
    out = tmp_path / f"out{format.extension}"
    assert write_collection([labelled()], TAXONOMY, out, format.key).count == 1
    before = snapshot(tmp_path)
    with pytest.raises(FileError, match="already exists"):
        write_collection([labelled(2, "Prisms")], TAXONOMY, out, format.key)
    assert snapshot(tmp_path) == before
    write_collection([labelled(2, "Prisms")], TAXONOMY, out, format.key, overwrite=True)
    assert snapshot(tmp_path) != before
    assert list(tmp_path.iterdir()) == [out]


@every_format
@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_cancelled_export_changes_nothing(tmp_path, format):
    def cancelled():
        yield labelled(2)
        raise CancelledError

    out = tmp_path / f"out{format.extension}"
    with pytest.raises(CancelledError):
        write_collection(cancelled(), TAXONOMY, out, format.key)
    assert not snapshot(tmp_path)
    write_collection([labelled()], TAXONOMY, out, format.key)
    before = snapshot(tmp_path)
    with pytest.raises(CancelledError):
        write_collection(cancelled(), TAXONOMY, out, format.key, overwrite=True)
    assert snapshot(tmp_path) == before


@every_format
def test_a_suggestion_is_refused_or_never_comes_back_as_a_class(tmp_path, format):
    out = tmp_path / f"out{format.extension}"
    documents = [labelled(suggested=MAYBE_MUSIC, ranked=MAYBE_MUSIC)]
    if not format.suggestions:
        with pytest.raises(RefusedError, match="cannot mark"):
            write_collection(documents, TAXONOMY, out, format.key)
        assert not snapshot(tmp_path)
        return
    write_collection(documents, TAXONOMY, out, format.key)
    classes = repr([(each.decisions, each.subjects, each.folders) for each in read_back(out)])
    assert "Optics" in classes
    assert "music" not in classes.lower()
    assert "780" not in classes


@every_format
def test_an_empty_export_is_written(tmp_path, format):
    out = tmp_path / f"out{format.extension}"
    assert write_collection([], TAXONOMY, out, format.key).count == 0
    assert out.exists()


@pytest.mark.parametrize("key", ["csv", "xlsx", "jsonl", "marcxml"])
def test_memory_does_not_grow_with_the_collection(tmp_path, key):
    def peak(count):
        documents = (labelled(number, text=f"{number} word" * 200) for number in range(count))
        tracemalloc.start()
        write_collection(documents, TAXONOMY, tmp_path / "out", key, overwrite=True)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(600) < peak(100) + 200_000


def test_the_extension_tells_the_format():
    names = ["a.JSONL", "a.b.jsonl.gz", "a.csv", "a.tsv", "a.mrc", "a"]
    keys = ["jsonl", "jsonl", "csv", "annif-tsv", "marc", "folders"]
    assert [format_for(Path(name)) for name in names] == keys
    for name in ("a.docx", "a.gz", "a.xlsx.gz"):
        with pytest.raises(FileError, match=r"\.csv, \.xlsx, \.jsonl"):
            format_for(Path(name))


def test_a_name_ending_in_gz_is_compressed(tmp_path):
    write_collection([labelled()], TAXONOMY, tmp_path / "a.jsonl.gz")
    assert json.loads(gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes()))["title"] == "Lenses"


def test_a_place_that_cannot_take_the_export_is_named(tmp_path):
    (tmp_path / "folder.csv").mkdir()
    (tmp_path / "file").touch()
    causes = {"no/a.csv": "does not exist", "folder.csv": "not an ordinary file", "file": "is a file"}
    for name, cause in causes.items():
        with pytest.raises(FileError, match=cause):
            write_collection([], TAXONOMY, tmp_path / name, overwrite=True)


def test_a_full_disk_is_a_plain_error_that_leaves_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(FileError, match=r"a\.csv: cannot be written \(No space"):
        write_collection([labelled()], TAXONOMY, tmp_path / "a.csv")
    assert not snapshot(tmp_path)


@every_format
def test_an_exit_in_mid_export_leaves_nothing(tmp_path, format):
    def interrupted():
        yield labelled()
        remove_scratch()
        left.extend(tmp_path.iterdir())
        raise CancelledError

    left = []
    with pytest.raises(CancelledError):
        write_collection(interrupted(), TAXONOMY, tmp_path / f"out{format.extension}", format.key)
    assert not left
