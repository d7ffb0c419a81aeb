import json
import threading

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from taxonomist.core.exports import COLLECTION_FORMATS
from tests.gui.driver import wait_until


@pytest.fixture
def answer(monkeypatch):
    """Stands in for the system's file dialogs."""

    def with_path(path):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(path), ""))
        return path

    return with_path


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_a_tables_columns_can_be_changed_and_subjects_taken(fresh, tmp_path, answer):
    fresh.project.classes.add("Birds")
    answer(
        write(
            tmp_path / "t.csv", "id,title,remark,keywords\n1,Owls,Night hunters,Birds\n2,Trams,Rails,Cities\n"
        )
    )
    dialog = fresh.do("import_documents")
    assert dialog.table.roles["title"].currentText() == "Title"
    dialog.table.roles["remark"].setCurrentText("Title")
    assert dialog.table.roles["title"].currentText() == "Metadata"
    dialog.table.roles["title"].setCurrentText("Text")
    dialog.table.roles["keywords"].setCurrentText("Subjects")
    dialog.subjects.setChecked(True)
    fresh.push("Import")
    assert "2 documents added" in fresh.dialog().summary.text()
    assert "Cities" in fresh.dialog().details.toPlainText()
    assert fresh.titles() == ["Night hunters", "Rails"]
    assert len(fresh.project.decisions.examples("Birds")) == 1


def test_a_dropped_folder_gives_classes_and_can_be_refreshed(fresh, tmp_path, monkeypatch):
    owls = write(tmp_path / "in" / "Birds" / "owls.txt", "Owls hunt at night.")
    fresh.drop_files(tmp_path / "in")
    fresh.push("Import")
    fresh.push("Close")
    assert fresh.paths() == ["Birds"] and len(fresh.project.decisions.examples("Birds")) == 1
    write(tmp_path / "in" / "Birds" / "swans.txt", "Swans fly south.")
    assert "1 document added" in fresh.do("refresh").summary.text()
    fresh.push("Close")
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()))
    fresh.do("open_original")
    assert opened == [owls.resolve().as_posix()]


def test_an_original_that_could_run_is_not_opened(fresh, tmp_path, monkeypatch):
    fresh.project.importer.documents(original := write(tmp_path / "note.txt", "Some words."))
    original.unlink()
    try:
        original.symlink_to(write(tmp_path / "run.bat", "echo"))
    except OSError:
        pytest.skip("no symbolic links here")
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: pytest.fail("it was opened"))
    fresh.settle()
    fresh.do("open_original")
    assert "not opened from here" in fresh.message()
    fresh.push("Close")


def test_a_broken_record_is_reported_and_the_import_undone_in_one_step(fresh, tmp_path):
    fresh.drop_files(write(tmp_path / "d.jsonl", '{"title": "Owls"}\n{broken\n{"title": "Trams"}\n'))
    fresh.push("Import")
    assert "line 2" in fresh.dialog().details.toPlainText() and len(fresh.list.keys) == 2
    fresh.push("Close")
    fresh.do("undo")
    assert len(fresh.list.keys) == 0


def test_a_cancelled_import_changes_nothing(fresh, tmp_path, monkeypatch):
    release, real = threading.Event(), fresh.project.importer.documents
    monkeypatch.setattr(fresh.project.importer, "documents", lambda *given: release.wait() and real(*given))
    fresh.drop_files(write(tmp_path / "d.jsonl", '{"title": "Owls"}\n')).go.click()
    wait_until(fresh.status.job.isVisible)
    fresh.status.job.stop.click()
    release.set()
    fresh.settle()
    assert fresh.project.info().documents == 0 and "Cancelled" in fresh.status.message.text()


def test_a_taxonomy_is_previewed_before_it_is_applied(fresh, tmp_path, answer):
    path = answer(write(tmp_path / "c.csv", "class,notation\nScience,1\nScience > Optics,1.1\n"))
    fresh.do("import_taxonomy")
    fresh.push("Apply")
    write(path, "class,notation\nScience,1\nScience > Light,1.1\n")
    fresh.drop_files(path)
    fresh.push("This is a list of classes")
    assert "Science > Optics → Science > Light" in fresh.dialog().details.toPlainText()
    fresh.push("Cancel")
    assert fresh.paths() == ["Science", "Science > Optics"]


def test_a_class_is_exported_confirmed_only_unless_asked(sample, tmp_path, answer):
    def export(path, suggestions):
        dialog = sample.do("export")
        dialog.scope.setCurrentIndex(1)
        dialog.format.setCurrentText("JSON Lines")
        dialog.suggestions.setChecked(suggestions)
        sample.settle()
        counts = dialog.counts.text()
        answer(path.with_suffix(""))
        sample.push("Export")
        return counts, [json.loads(line) for line in path.read_text("utf-8").splitlines()]

    sample.choose("Birds")
    counts, records = export(tmp_path / "a.jsonl", False)
    assert counts == "5 documents, all confirmed." and len(records) == 5
    assert not any("suggested" in each for each in records)
    counts, records = export(tmp_path / "b.jsonl", True)
    assert counts.startswith(f"{len(records)} documents: 5 confirmed") and len(records) > 5
    assert sum(bool(each["classes"]) for each in records) >= 5 and any(each["suggested"] for each in records)


def test_the_counts_of_a_training_format_are_what_it_writes(sample, tmp_path, answer):
    dialog = sample.do("export")
    dialog.format.setCurrentText("fastText")
    sample.settle()
    counts, note, path = dialog.counts.text(), dialog.note.text(), answer(tmp_path / "out.txt")
    sample.push("Export")
    sample.push("Close")
    written = len(path.read_text("utf-8").splitlines())
    assert counts == f"{written} documents, all confirmed."
    assert f"leaves out {len(sample.project.documents) - written} documents" in note


def test_a_vocabulary_and_records_are_dropped_together_and_subjects_taken_afterwards(fresh, tmp_path):
    skos = "http://www.w3.org/2004/02/skos/core#"
    vocabulary = write(tmp_path / "v.ttl", f'<urn:x:1> a <{skos}Concept>; <{skos}prefLabel> "Birds"@en .')
    records = write(tmp_path / "r.ris", "TY  - BOOK\nTI  - Owls\nKW  - Birds\nER  - \n")
    fresh.drop_files(records, vocabulary)
    fresh.push("Apply")
    fresh.push("Import")
    assert not len(fresh.project.decisions.examples("Birds"))
    fresh.push("Take matching subjects")
    fresh.push("Close")
    assert len(fresh.project.decisions.examples("Birds")) == len(fresh.project.documents) == 1


def test_every_format_is_written(sample, tmp_path, answer):
    for format in COLLECTION_FORMATS:
        path = answer(tmp_path / f"{format.key}{format.extension}")
        sample.do("export").format.setCurrentText(format.title)
        sample.settle()
        sample.push("Export")
        assert path.exists(), sample.message()
        if sample.dialog():
            sample.push("Close")
    answer(tmp_path / "classes")
    sample.do("export_taxonomy")
    sample.push("Export")
    assert "Birds" in (tmp_path / "classes.ttl").read_text("utf-8")


@pytest.mark.parametrize("choice", ["Cancel", "Replace"])
def test_a_split_export_asks_before_replacing_either_file(sample, tmp_path, answer, choice):
    old = write(tmp_path / "out-test.csv", "precious")
    answer(tmp_path / "out.csv")
    sample.do("export").split.setChecked(True)
    sample.settle()
    sample.push("Export")
    assert "out-test.csv" in sample.message()
    sample.push(choice)
    assert (old.read_text("utf-8") == "precious") == (choice == "Cancel")
    assert (tmp_path / "out-train.csv").exists() == (choice == "Replace")
