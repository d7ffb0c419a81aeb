import pytest
from pathvalidate import is_valid_filename

from taxonomist.core.classes import ROOT, Class, Description, Name
from taxonomist.core.errors import FileError
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.formats.writing import write_collection
from tests.formats.writing.labelled import ARTS, MAYBE_MUSIC, OPTICS, TAXONOMY, files_in, labelled


def whole_file(number, path):
    return labelled(number, document={"source": str(path), "whole_file": True})


def test_each_document_is_in_the_folder_of_each_class(tmp_path):
    documents = [
        labelled(confirmed=(OPTICS, ARTS)),
        labelled(2, "Tunes", confirmed=(), suggested=MAYBE_MUSIC),
        labelled(3, "Tax", confirmed=()),
    ]
    write_collection(documents, TAXONOMY, tmp_path / "out")
    assert files_in(tmp_path / "out") == [
        "Käsityö, arts/Lenses [1].txt",
        "Science/Optics/Lenses [1].txt",
        "Suggested, not confirmed/Käsityö, arts/Music/suggested 0.75 Tunes [2].txt",
        "Tax [3].txt",
    ]
    assert (tmp_path / "out/Science/Optics/Lenses [1].txt").read_text() == "Lenses\n\nHow light bends."


def test_original_files_are_copied_and_a_lost_one_reported(tmp_path):
    sources = [
        tmp_path / "a" / "Report.pdf",
        tmp_path / "b" / "report.PDF",
        tmp_path / "c" / "Lenses [3].txt",
    ]
    for source in sources:
        source.parent.mkdir()
        source.write_text(source.parent.name)
    documents = map(whole_file, range(4), [*sources, tmp_path / "gone.pdf"])
    written = write_collection(documents, TAXONOMY, tmp_path / "out")
    assert {each.name: each.read_text()[0] for each in (tmp_path / "out/Science/Optics").iterdir()} == {
        "Report.pdf": "a",
        "report (2).PDF": "b",
        "Lenses [3] (2).txt": "c",
        "Lenses [3].txt": "L",
    }
    assert [problem.place for problem in written.problems] == ["document d3"]


def test_any_name_gets_a_safe_folder_of_its_own(tmp_path):
    names = [
        "../x",
        "..",
        ".",
        "/etc",
        "C:\\x",
        "CON",
        "nul .txt",
        "a",
        "A",
        "a.",
        "a?",
        "a*",
        "<b>&amp;",
        "~$x",
    ]
    names += ["x" * 10_000, "x" * 10_001, "字" * 300, "a\u202efdp.exe", ".hidden", "Suggested, not confirmed"]
    taxonomy = Taxonomy(
        Class(n, str(n), ROOT, n, Description((Name(name),))) for n, name in enumerate(names, 1)
    )
    documents = [labelled(n, name, confirmed=(n,)) for n, name in enumerate(names, 1)]
    write_collection(documents, taxonomy, tmp_path / "out")
    assert list(tmp_path.iterdir()) == [tmp_path / "out"]
    found = [path.split("/") for path in files_in(tmp_path / "out")]
    assert len({folder.casefold() for folder, _ in found} - {"suggested, not confirmed"}) == len(names)
    assert all(
        is_valid_filename(name) and len(name) < 100 and name[0] != "." for path in found for name in path
    )


@pytest.mark.parametrize("name", ["notes.txt", "Science/.notes", "Science/Optics/Lenses [1].txt"])
def test_overwriting_never_deletes_what_the_user_added_or_changed(tmp_path, name):
    write_collection([labelled()], TAXONOMY, tmp_path / "out")
    (tmp_path / "out" / name).write_text("mine")
    with pytest.raises(FileError, match="no export wrote"):
        write_collection([labelled(2)], TAXONOMY, tmp_path / "out", overwrite=True)
    assert (tmp_path / "out" / name).read_text() == "mine"


def test_an_empty_folder_is_used_and_someone_elses_is_not(tmp_path):
    (tmp_path / "empty").mkdir()
    write_collection([labelled()], TAXONOMY, tmp_path / "empty")
    with pytest.raises(FileError, match="no export wrote"):
        write_collection([labelled()], TAXONOMY, tmp_path, "folders", overwrite=True)
    assert files_in(tmp_path) == ["empty/Science/Optics/Lenses [1].txt"]
