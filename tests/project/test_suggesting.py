"""Texts and files from outside the project."""

import csv
import tracemalloc
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from taxonomist import (
    CancelledError,
    Decision,
    ExportOptions,
    FileError,
    Filing,
    Progress,
    Record,
    RefusedError,
    Rule,
    SuggestOptions,
)
from taxonomist.project import suggesting
from tests.building import read_jsonl, write_jsonl

RULES = {
    "Aviation": Rule("tfidf(garden) > 0.5 AND year >= 2010"),
    "Music": Rule("kind:thesis", include=False),
    "Birds": Rule("id:sample-01*"),
}


@pytest.fixture
def small_pages(monkeypatch):
    monkeypatch.setattr(suggesting, "_PAGE_RECORDS", 50)


def assert_alike(found, wanted):
    assert [(e["class"], e.get("rule")) for e in found] == [(e["class"], e.get("rule")) for e in wanted]
    assert [e["score"] for e in found] == pytest.approx([e["score"] for e in wanted], abs=1e-4)


@pytest.mark.parametrize("with_rules", [False, True])
def test_a_file_gets_what_its_stored_documents_get(sample_project, tmp_path, small_pages, with_rules):
    for name, rule in RULES.items() if with_rules else ():
        sample_project.rules.add(name, rule)
    stored, outside, before = tmp_path / "stored.jsonl", tmp_path / "outside.jsonl", sample_project.info()
    sample_project.exporter.documents(stored, ExportOptions(with_suggestions=True, top=3))
    written = sample_project.suggester.files(stored, outside, SuggestOptions(top=3))
    assert (written.count, written.problems, sample_project.info()) == (240, [], before)
    pairs = [
        pair for pair in zip(read_jsonl(outside), read_jsonl(stored), strict=True) if not pair[1]["decisions"]
    ]
    for found, wanted in pairs:
        assert (found["id"], found["metadata"]) == (wanted["id"], wanted["metadata"])
        assert_alike(found["suggested"], wanted["suggested"])
        assert_alike(found["ranked"], wanted["ranked"])
    fired = {each.get("rule") for found, _ in pairs for each in found["suggested"]} - {None}
    assert len(pairs) > 150 and len(fired) == 2 * with_rules


def test_an_answer_does_not_depend_on_its_company(sample_project):
    words = ["bread", "train", "café", "comet", "the", "Ünï", "鉄道", "\0", "\ud800", " ", "\n"]

    @given(st.lists(st.lists(st.sampled_from(words), max_size=6).map(" ".join), max_size=4))
    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    def check(texts):
        for text, together in zip(texts, sample_project.suggester.texts(texts), strict=True):
            alone = sample_project.suggest(unicodedata.normalize("NFD", text))
            assert [e.score for e in alone.ranked] == pytest.approx(
                [e.score for e in together.ranked], abs=1e-4
            )
            assert (together == Filing()) == (not text.replace("\0", "").strip())

    check()


def test_memory_does_not_grow_with_the_file(sample_project, tmp_path, small_pages):
    def peak(count):
        source = write_jsonl(tmp_path / f"{count}.jsonl", [{"text": "bread " + "x" * 5000}] * count)
        tracemalloc.start()
        try:
            sample_project.suggester.files(source, tmp_path / f"{count}.csv")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(1500) < 1.25 * peak(300)


def test_what_is_left_out_is_reported(sample_project, tmp_path, small_pages):
    records = [{"text": "bread", "metadata": {"shelf": "A"}}] * 60 + [
        {"text": "jam", "metadata": {"late": 1}}
    ]
    source = write_jsonl(tmp_path / "in.jsonl", [*records, {"id": "x", "classes": ["Music"]}])
    written = sample_project.suggester.files([source, tmp_path / "gone.pdf"], tmp_path / "out.csv")
    causes = " ".join(map(str, written.problems))
    assert written.count == 61 and all(word in causes for word in ("no text", "no such file", "“late”"))
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["shelf"] == "A"


def test_nothing_of_the_users_is_overwritten(sample_project, tmp_path):
    source, other = (
        write_jsonl(tmp_path / "in" / name, [{"text": "jam"}]) for name in ("a.jsonl", "b.jsonl")
    )
    content, forced = source.read_bytes(), SuggestOptions(overwrite=True, format="jsonl")
    for paths, out, options in (
        (source, source, forced),
        (source.parent, other, forced),
        (source, sample_project.path, forced),
        (source, other, None),
        (tmp_path / "gone.jsonl", other, forced),
    ):
        with pytest.raises(FileError):
            sample_project.suggester.files(paths, out, options)
    assert source.read_bytes() == other.read_bytes() == content


def test_cancelling_leaves_no_file(sample_project, tmp_path, small_pages):
    source = write_jsonl(tmp_path / "in" / "a.jsonl", [{"text": "jam"}] * 600)
    progress = Progress(lambda stage, done, _: stage == "Reading documents" and done and progress.cancel())
    with pytest.raises(CancelledError):
        sample_project.suggester.files(source, tmp_path / "in" / "out.csv", None, progress)
    assert list(source.parent.iterdir()) == [source]


def test_a_project_without_classes_refuses_files(empty_project, tmp_path):
    with pytest.raises(RefusedError, match="no classes"):
        empty_project.suggester.files(
            write_jsonl(tmp_path / "a.jsonl", [{"text": "jam"}]), tmp_path / "b.csv"
        )


def test_records_are_imported_without_a_file(empty_project):
    records = [Record("Cafe\u0301", "Coffee.", "a", decisions=[Decision("Drink")]), Record()]
    report = empty_project.importer.records(records)
    assert (report.added, report.decisions, [each.place for each in report.skipped]) == (1, 1, ["record 2"])
    assert (empty_project.documents.get("a").title, records[0].title) == ("Café", "Cafe\u0301")
