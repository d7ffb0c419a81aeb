import gzip
import shutil
import tempfile
import zipfile

import pytest

from taxonomist.core.records import Subject
from taxonomist.formats import limits
from tests.formats.reading.files import read, records_of, titles, write


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "collection"
    for name in ("Science/Optics/läser.txt", "Arts/51060", "top.txt"):
        write(root / name, f"About {name}\r\n")
    for name in (".DS_Store", "Arts/Thumbs.db", "Arts/~$draft.docx", ".git/config", "__MACOSX/top.txt"):
        write(root / name, "Not a document")
    write(root / "Science/Optics/läser.key", "<http://example.org/1>\tlasers\nlight\n")
    return root


def check(records):
    by_id = {record.id: record for record in records}
    assert {id: record.folders for id, record in by_id.items()} == {
        "top.txt": (),
        "Arts/51060": ("Arts",),
        "Science/Optics/läser.txt": ("Science", "Optics"),
    }
    laser = by_id["Science/Optics/läser.txt"]
    assert (laser.title, laser.text) == ("läser", "About Science/Optics/läser.txt")
    assert laser.subjects == [
        Subject("subjects", "lasers", "http://example.org/1"),
        Subject("subjects", "light"),
    ]


def test_a_folder_is_walked_without_its_system_files(folder):
    records, problems = read(folder)
    check(records)
    assert problems == []
    assert all(record.whole_file and record.source == str(folder / record.id) for record in records)


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_an_archive_gives_what_its_folder_would_and_leaves_nothing_behind(
    folder, tmp_path, monkeypatch, kind
):
    archive = folder.parent / shutil.make_archive(tmp_path / "packed", kind, folder)
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    records, problems = read(archive)
    check(records)
    assert problems == []
    assert all((one.source, one.place, one.whole_file) == (str(archive), one.id, False) for one in records)
    assert list((tmp_path / "scratch").iterdir()) == []


def test_links_that_loop_add_nothing(folder):
    try:
        (folder / "Arts/up").symlink_to(folder.parent, target_is_directory=True)
        (folder / "Arts/again").symlink_to(folder / "Science", target_is_directory=True)
    except OSError:
        pytest.skip("links need a privilege here")
    check(read(folder)[0])


def test_places_name_the_member_and_odd_names_stay_inside(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("../../out.txt", "Words")
        archive.writestr("in/b.jsonl.gz", gzip.compress(b'{"title": "One"}\n{oops}\n'))
    records, (problem,) = read(tmp_path)
    assert [(record.id, record.place) for record in records] == [
        ("", "in/b.jsonl.gz, line 1"),
        ("a.zip/out.txt", "out.txt"),
    ]
    assert (problem.source, problem.place) == (str(tmp_path / "a.zip"), "in/b.jsonl.gz, line 2")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.csv", None, "no such file"),
        ("empty.csv", " \n", "empty"),
        ("header.csv", "title,text\n", "no rows"),
        ("list.json", "[]", "no records"),
        ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "cannot be imported"),
        ("text.pdf", "Only words", "not the PDF file"),
        ("other.xml", "<a><b/></a>", "no MARC or Dublin Core"),
        ("cut.txt.gz", gzip.compress(b"words " * 500, mtime=0)[:-12], "damaged"),
        ("deep.gz", gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"words")))), "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_cause_and_stops_nothing(tmp_path, name, content, cause):
    bad = tmp_path / name if content is None else write(tmp_path / name, content)
    records, (problem,) = read(bad, write(tmp_path / "good.txt", "Words"))
    assert (titles(records), problem.source) == (["good"], str(bad))
    assert cause in problem.cause


def test_an_archive_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_ALLOWANCE", limits.MEGABYTE)
    content = b"a" * 3 * limits.MEGABYTE
    write(tmp_path / "a.txt.gz", gzip.compress(content))
    with zipfile.ZipFile(tmp_path / "b.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("b.txt", content)
    records, problems = read(tmp_path)
    assert records == []
    assert [problem.cause for problem in problems] == ["the unpacked size is over the limit of 1 MB"] * 2


def test_a_line_past_the_limit_is_refused_and_the_records_before_it_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_CHARACTERS", limits.MEGABYTE)
    records, (problem,) = read(write(tmp_path / "a.jsonl", '{"title": "One"}\n' + "x" * 2 * limits.MEGABYTE))
    assert (titles(records), problem.cause) == (["One"], "a line is over the limit of 1 MB")


def test_a_gzipped_text_is_named_as_it_would_be_unpacked(tmp_path):
    (record,) = records_of(tmp_path / "a.txt.gz", gzip.compress(b"Words"))
    assert (record.id, record.whole_file) == ("a.txt", False)
