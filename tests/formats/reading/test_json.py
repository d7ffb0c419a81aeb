import json

import pytest

from taxonomist.core.records import Subject
from taxonomist.core.verdicts import Decision, Origin, Verdict
from tests.formats.reading.files import paths, read, records_of, titles, write

# Long enough for the blocks of a streamed file to end inside records.
MANY = [{"title": f"Title {number}", "text": "Tökéletes } , ] " * 100} for number in range(400)]


def one(tmp_path, **record):
    return records_of(tmp_path / "a.jsonl", json.dumps({"title": "T", **record}))[0]


@pytest.mark.parametrize(
    "content",
    [
        "\n\n".join(map(json.dumps, MANY)),
        json.dumps(MANY),
        json.dumps(MANY, indent=2),
        "\n".join(json.dumps(record, indent=1) for record in MANY),
        json.dumps({"response": {"count": 400, "docs": MANY}}, indent=1),
        json.dumps(MANY, ensure_ascii=False).encode("utf-16"),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_every_arrangement_gives_the_same_records(tmp_path, name, content):
    records = records_of(tmp_path / name, content)
    assert [{"title": record.title, "text": record.text} for record in records] == MANY


def test_our_own_shape(tmp_path):
    guess = [{"class": "Guess", "score": 0.9}]
    record = one(
        tmp_path, id=7, metadata={"a": [1]}, classes="A > B", rejected=["C"], suggested=guess, shelf=2
    )
    assert (record.id, record.metadata) == ("7", {"a": [1], "shelf": 2})
    assert record.decisions == [Decision("A > B"), Decision("C", Verdict.REJECTED)]


def test_the_lists_rule_and_decisions_add_the_details(tmp_path):
    checked = {"origin": "spot_check", "author": "al", "time": "1970-01-01T00:01:00Z", "probability": 0.5}
    details = [
        {"class": "Kept", "verdict": "here_only", **checked},
        {"class": "Deleted", "verdict": "confirmed"},
        {"class": "Moved", "verdict": "confirmed", "origin": "bulk"},
        {"class": "Passed", "verdict": "skipped"},
        {"class": "", "verdict": "here_only"},
    ]
    assert one(tmp_path, classes=["Kept"], rejected=["Moved"], decisions=details).decisions == [
        Decision("Kept", Verdict.HERE_ONLY, Origin.SPOT_CHECK, "al", 60.0, 0.5),
        Decision("Moved", Verdict.REJECTED),
        Decision("Passed", Verdict.SKIPPED),
    ]
    assert one(tmp_path, classes=[], decisions=details[-1:]).decisions == [Decision("", Verdict.HERE_ONLY)]


def test_other_peoples_keys(tmp_path):
    subject = {"uri": "http://example.org/1", "label": "coins"}
    record = one(tmp_path, document_id="d", abstract="Text", label="Money", subjects=[subject])
    assert (record.id, record.text, paths(record), record.metadata) == ("d", "Text", ["Money"], {})
    assert record.subjects == [Subject("subjects", "coins", "http://example.org/1")]


def test_text_is_made_safe_to_store(tmp_path):
    record = one(
        tmp_path, text="e\u0301\0\ud800", metadata={"k\0": ["\udc00", float("nan")]}, classes=["a\0"]
    )
    assert (record.text, record.metadata, paths(record)) == ("é\ufffd", {"k": ["\ufffd", None]}, ["a"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"title": "cut', "not valid JSON"),
        ("3", "not a JSON object"),
        ('{"blurb": "x"}', "its keys are blurb"),
        ('{"title": "T", "classes": [["A"]]}', '"classes" must be'),
        ('{"title": "T", "decisions": [{"class": "A", "verdict": "maybe"}]}', "unknown verdict"),
        ('{"title": "T", "decisions": [{"class": "A", "time": "Monday"}]}', "Monday"),
        ('{"title": "T", "x": ' + "[" * 100 + "]" * 100 + "}", "nested"),
        ('{"title": "T", "x": ' + "[" * 100_000, "nested"),
    ],
    ids=range(8),
)
def test_a_bad_line_costs_only_itself(tmp_path, line, cause):
    records, (problem,) = read(write(tmp_path / "a.jsonl", f'{{"title": "A"}}\n{line}\n{{"title": "B"}}'))
    assert (titles(records), problem.place) == (["A", "B"], "line 2")
    assert cause in problem.cause


def test_a_broken_member_of_a_list_costs_only_itself(tmp_path):
    content = json.dumps(MANY, indent=2).replace('"Title 200",', '"Title 200" oops')
    records, (problem,) = read(write(tmp_path / "a.json", content))
    assert (len(records), problem.place) == (399, "record 201")
