import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taxonomist import CancelledError, FileError, ImportOptions, Progress, RefusedError
from taxonomist.core.documents import fingerprint
from taxonomist.project import importing
from tests.building import decided, ids_of, import_records, paths, write_jsonl


def counts(report):
    return report.added, report.updated, report.unchanged


def test_classes_are_created_and_an_inner_label_means_here_only(empty_project):
    records = [
        {"id": "a", "text": "one", "classes": ["Science"], "rejected": ["Arts"]},
        {"id": "b", "text": "two", "classes": ["Science", "science > Optics"]},
    ]
    report = import_records(empty_project, records)
    assert (report.classes, report.decisions) == (3, 4)
    assert decided(empty_project, "a") == {"Science": "HERE_ONLY", "Arts": "REJECTED"}
    assert decided(empty_project, "b") == {"Science": "HERE_ONLY", "Optics": "CONFIRMED"}
    assert not import_records(empty_project, records).problems
    empty_project.undo()
    assert (len(empty_project.documents), paths(empty_project)) == (0, [])


def test_ignoring_classes_then_importing_again_adds_the_decisions(empty_project):
    records = [{"id": "a", "text": "one", "classes": ["X"]}]
    import_records(empty_project, records, options=ImportOptions(ignore_classes=True))
    assert paths(empty_project) == []
    assert counts(import_records(empty_project, records, "elsewhere.jsonl")) == (0, 0, 1)
    assert decided(empty_project, "a") == {"X": "CONFIRMED"}


def test_a_record_with_only_an_id_adds_its_decisions(project):
    report = import_records(
        project, [{"id": "a", "classes": ["Optics"]}, {"id": "zz", "classes": ["Optics"]}], "x.jsonl"
    )
    assert decided(project, "a") == {"Optics": "CONFIRMED"}
    assert project.documents.get("a").text == "Text a"
    assert len(report.skipped) == 1


def test_a_changed_record_is_updated_and_keeps_its_decisions(project):
    project.decisions.confirm("Optics", ["a"])
    assert counts(import_records(project, [{"id": "a", "text": "New"}])) == (0, 1, 0)
    assert (project.documents.get("a").text, decided(project, "a")) == ("New", {"Optics": "CONFIRMED"})
    project.undo()
    assert project.documents.get("a").text == "Text a"


def test_an_unchanged_record_leaves_an_edit_alone(project):
    project.documents.edit("a", title="Mine")
    assert counts(import_records(project, [{"id": "a", "title": "Title a", "text": "Text a"}])) == (0, 0, 1)
    assert project.documents.get("a").title == "Mine"


def test_the_same_id_from_elsewhere_is_a_new_document_once(project):
    other = [{"id": "a", "text": "Something else"}]
    report = import_records(project, other, "other.jsonl")
    assert counts(report) == (1, 0, 0)
    assert "“a~2”" in str(report.renamed[0])
    assert project.documents.get("a").text == "Text a"
    assert counts(import_records(project, other, "other.jsonl")) == (0, 0, 1)


def test_an_id_repeated_in_one_file_overwrites_nothing(empty_project):
    records = [{"id": "a", "text": "first words"}, {"id": "a", "text": "second thing"}]
    assert counts(import_records(empty_project, records)) == (2, 0, 0)
    assert counts(import_records(empty_project, records[::-1])) == (0, 0, 2)


@pytest.mark.parametrize("batch", [1, 2000])
def test_records_without_ids_are_known_by_their_text_wherever_they_move(empty_project, monkeypatch, batch):
    monkeypatch.setattr(importing, "_BATCH_RECORDS", batch)
    old = {"title": "Editorial", "text": "on the price of wheat this year"}
    twice = {"title": "Notice", "text": "the same"}
    assert counts(import_records(empty_project, [old, twice, twice])) == (3, 0, 0)
    new = {"title": "Editorial", "text": "about something quite different"}
    assert counts(import_records(empty_project, [new, twice, old, twice])) == (1, 0, 3)
    mended = {"title": "Editorial", "text": "on the price of barley this year"}
    assert counts(import_records(empty_project, [mended, new])) == (0, 1, 1)
    assert empty_project.documents.get(1).text == mended["text"]


def test_an_import_never_overrides_or_restores_a_decision(project):
    records = [{"id": id_, "classes": ["Optics"]} for id_ in "ab"]
    project.decisions.reject("Physics", ["a"])
    assert "clashes with a decision" in str(import_records(project, records, "x.jsonl").clashes[0])
    project.decisions.move(["b"], "Optics", "Music")
    assert len(import_records(project, records, "x.jsonl").clashes) == 2
    assert (decided(project, "a"), decided(project, "b")) == ({"Physics": "REJECTED"}, {"Music": "CONFIRMED"})


def test_single_label_reports_a_record_with_several(project):
    project.configure(single_label=True)
    report = import_records(project, [{"id": "a", "classes": ["Optics", "Music"]}], "x.jsonl")
    assert "several classes" in str(report.clashes[0])
    assert decided(project, "a") == {}


def test_subjects_are_matched_and_never_guessed(project, tmp_path):
    project.classes.add("Optics", "Arts")
    file = tmp_path / "x.ris"
    file.write_text("TY  - JOUR\nID  - r\nTI  - T\nKW  - music\nKW  - Optics\nKW  - Cookery\nER  - \n")
    assert project.importer.documents(file).other_subject_fields == {"keywords": 3}
    report = project.importer.documents(file, ImportOptions(subject_fields=("keywords",)))
    assert decided(project, len(project.documents)) == {"Music": "CONFIRMED"}
    assert [each.cause for each in report.unmatched] == [
        "“Optics” matches 2 classes",
        "“Cookery” matches no class",
    ]


def test_subfolders_become_classes_and_refresh_picks_up_new_files(empty_project, tmp_path):
    (tmp_path / "in" / "Law" / "Tax").mkdir(parents=True)
    (tmp_path / "in" / "Law" / "Tax" / "one.txt").write_text("Income tax")
    empty_project.importer.documents(tmp_path / "in")
    (tmp_path / "in" / "Law" / "Tax" / "two.txt").write_text("Sales tax")
    assert counts(empty_project.importer.refresh()) == (1, 0, 1)
    assert len(empty_project.decisions.examples("Law > Tax")) == 2


@pytest.mark.parametrize("content", [None, b"", b"{not json\n", b"\x00\x01\x02\xff" * 50])
def test_a_bad_file_is_named_and_changes_nothing(project, tmp_path, content):
    file, before = tmp_path / "bad.jsonl", (project.info(), project.undo_label)
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(FileError, match=r"bad\.jsonl"):
        project.importer.documents(file)
    assert (project.info(), project.undo_label) == before


def during_import(project, monkeypatch, file, act):
    """Imports ten records in batches of two, calling `act` with the job's progress after the second."""
    monkeypatch.setattr(importing, "_BATCH_RECORDS", 2)
    batches, progress = importing._batches, Progress()

    def interrupted(*arguments):
        for at, batch in enumerate(batches(*arguments)):
            if at == 2:
                act(progress)
            yield batch

    monkeypatch.setattr(importing, "_batches", interrupted)
    write_jsonl(file, [{"id": f"n{at}", "text": "zebra", "classes": ["New"]} for at in range(10)])
    try:
        return project.importer.documents(file, progress=progress)
    finally:
        monkeypatch.setattr(importing, "_batches", batches)


def test_a_cancelled_import_leaves_nothing(project, tmp_path, monkeypatch):
    before = project.info()
    with pytest.raises(CancelledError):
        during_import(project, monkeypatch, tmp_path / "x.jsonl", Progress.cancel)
    assert project.info() == before
    assert import_records(project, [{"id": "n1", "text": "okapi"}], "y.jsonl").added == 1
    with closing(sqlite3.connect(project.path)) as connection:
        assert connection.execute("SELECT count(*) FROM contents").fetchone() == (7,)
        assert connection.execute("SELECT count(*) FROM search('zebra')").fetchone() == (0,)


def test_an_import_is_hidden_and_blocks_no_decision_until_it_ends(project, tmp_path, monkeypatch):
    def decide(_):
        assert ids_of(project, project.documents.search("zebra")) == []
        project.decisions.confirm(project.classes.add("Meanwhile"), ["a"])

    assert during_import(project, monkeypatch, tmp_path / "x.jsonl", decide).added == 10
    project.undo()
    assert (len(project.documents), decided(project, "a")) == (6, {"Meanwhile": "CONFIRMED"})


def test_an_import_gives_up_if_the_documents_change_under_it(project, tmp_path, monkeypatch):
    with pytest.raises(RefusedError, match="changed meanwhile"):
        during_import(project, monkeypatch, tmp_path / "x.jsonl", lambda _: project.documents.remove(["a"]))
    assert len(project.documents) == 5


@given(st.text(" \n\t\r\xa0\u2003\x1cab\xad", max_size=12))
@settings(derandomize=True, max_examples=300)
def test_a_fingerprint_ignores_spacing_alone(text):
    assert fingerprint("t", text) == fingerprint("t", "\t".join(text.split()))
    assert fingerprint("t", text) != fingerprint("t", text + "c")


@pytest.mark.parametrize(
    ("text", "title", "same"),
    [
        ("No abstract", "", True),
        ("No abstract", "OWLS: a guide", True),
        ("No abstract", "Trams", False),
        ("How nine species hunt and nest through the long winter", "Night birds", True),
    ],
)
def test_an_id_and_a_text_tell_a_document_under_another_title(empty_project, text, title, same):
    first = [{"id": "a", "title": "Owls", "text": text}]
    import_records(empty_project, first)
    other = {"id": "a", "title": title, "text": text, "metadata": {"year": 1999}, "classes": ["X"]}
    assert import_records(empty_project, [other], "elsewhere.jsonl").added == (not same)
    assert decided(empty_project, "a") == ({"X": "CONFIRMED"} if same else {})
    assert empty_project.documents.get("a").title == "Owls"
    assert counts(import_records(empty_project, first, "copy.jsonl")) == (0, 0, 1)


def test_a_record_is_updated_though_another_file_uses_its_id(empty_project):
    for name, text in [("x.jsonl", "owls"), ("y.jsonl", "trams"), ("x.jsonl", "rye"), ("y.jsonl", "ships")]:
        import_records(empty_project, [{"id": "1", "text": text}], name)
    assert [empty_project.documents.get(id_).text for id_ in ("1", "1~2")] == ["rye", "ships"]
    assert len(empty_project.documents) == 2


def test_a_path_may_be_written_as_in_the_taxonomy_file(project):
    written = ["Science / Physics / Optics", "science::physics::optics", "Input/output"]
    import_records(
        project, [{"id": id_, "classes": [path]} for id_, path in zip("abc", written, strict=True)]
    )
    assert [[*decided(project, id_)] for id_ in "abc"] == [["Optics"], ["Optics"], ["Input/output"]]


def test_single_label_tells_a_contradiction_from_several_classes(project):
    project.configure(single_label=True)
    report = import_records(project, [{"id": "a", "classes": ["Optics"], "rejected": ["Science"]}], "x.jsonl")
    assert {clash.cause.partition(": ")[2] for clash in report.clashes} == {"the record contradicts itself"}


@pytest.mark.parametrize("extension", ["bib", "ris", "mrc", "xml"])
def test_an_export_that_changes_punctuation_comes_back_as_the_same_documents(
    empty_project, tmp_path, extension
):
    records = [
        {"id": "a", "title": "Owls", "text": "Night birds -- and their nests /"},
        {"id": "b", "title": "Trams 1900--1950 :"},
        {"id": "c", "text": "Rye and caraway"},
    ]
    import_records(empty_project, records)
    empty_project.exporter.documents(tmp_path / f"out.{extension}")
    assert empty_project.importer.documents([tmp_path / f"out.{extension}"]).added == 0
    assert empty_project.documents.get("a").text == records[0]["text"]
