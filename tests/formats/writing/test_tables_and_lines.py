import csv
import json

import pytest

from taxonomist.core.verdicts import Decision, Origin, Verdict
from taxonomist.formats.tables import read_rows
from taxonomist.formats.writing import write_collection
from tests.formats.writing.labelled import ARTS, MAYBE_MUSIC, OPTICS, SCIENCE, TAXONOMY, labelled, read_back


def test_json_lines_has_its_fixed_shape(tmp_path):
    checked = Decision("Science > Optics", Verdict.CONFIRMED, Origin.SPOT_CHECK, "desk", 86400.5, 0.25)
    document = {"metadata": {"year": 1999}}
    first = labelled(
        text="a\u2028b", document=document, rejected=(ARTS,), decisions=(checked,), suggested=MAYBE_MUSIC
    )
    write_collection([first], TAXONOMY, tmp_path / "a.jsonl")
    [line] = (tmp_path / "a.jsonl").read_text("utf-8").splitlines()
    assert json.loads(line) == {
        "id": "d1",
        "title": "Lenses",
        "text": "a\u2028b",
        "metadata": {"year": 1999},
        "classes": ["Science > Optics"],
        "rejected": ["Käsityö, arts"],
        "decisions": [
            {
                "class": "Science > Optics",
                "verdict": "confirmed",
                "origin": "spot_check",
                "author": "desk",
                "time": "1970-01-02T00:00:00.500000Z",
                "probability": 0.25,
            }
        ],
        "suggested": [{"class": "Käsityö, arts > Music", "score": 0.75}],
    }


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_table_has_its_columns_line_for_line(tmp_path, name):
    document = {"metadata": {"year": 1999, "title": "Other"}}
    each = labelled(confirmed=(SCIENCE, OPTICS), document=document, suggested=MAYBE_MUSIC, ranked=MAYBE_MUSIC)
    write_collection([each], TAXONOMY, tmp_path / name, metadata_fields=["year", "title"])
    header, row = (row.cells for row in read_rows(tmp_path / name))
    assert {heading: cell.removeprefix("'") for heading, cell in zip(header, row, strict=True)} == {
        "decision_details": "",
        "id": "d1",
        "title": "Lenses",
        "text": "How light bends.",
        "classes": "Science\nScience > Optics",
        "rejected": "",
        "class_notations": "\n535",
        "class_uris": "\nhttps://example.org/optics",
        "suggested": "Käsityö, arts > Music",
        "suggested_scores": "0.7500",
        "suggested_notations": "780",
        "suggested_uris": "https://example.org/music",
        "ranked": "Käsityö, arts > Music",
        "ranked_scores": "0.7500",
        "year": "1999",
        "metadata:title": "Other",
    }


def test_csv_opens_in_excel_with_no_formula(tmp_path):
    write_collection([labelled(title="=1+1", text="@SUM(A1)")], TAXONOMY, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfid,title,")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as stream:
        assert list(csv.reader(stream))[1][1:3] == ["'=1+1", "'@SUM(A1)"]


@pytest.mark.parametrize(
    "text", ["=1+1", "{=1+1}", "007", "<r><t>x</t></r>", "<r>&</r>", "a_x0041_b", "a\x07b", "'=1"]
)
def test_text_stays_text_in_a_workbook(tmp_path, text):
    write_collection([labelled(text=text)], TAXONOMY, tmp_path / "a.xlsx")
    assert read_back(tmp_path / "a.xlsx")[0].text == text


@pytest.mark.parametrize(("name", "length"), [("a.csv", 20_000), ("a.xlsx", 16_383)])
def test_a_cell_too_long_for_excel_is_reported(tmp_path, name, length):
    written = write_collection([labelled(text="😀" * 20_000), labelled(2)], TAXONOMY, tmp_path / name)
    assert [(problem.place, "“text”" in problem.cause) for problem in written.problems] == [
        ("document d1", True)
    ]
    assert len(read_back(tmp_path / name)[0].text) == length


def test_a_long_list_of_problems_ends_with_a_count(tmp_path):
    written = write_collection([labelled(text="x" * 33_000)] * 103, TAXONOMY, tmp_path / "a.csv")
    assert (len(written.problems), written.problems[-1].place) == (101, "3 more documents")


def test_rows_that_excel_cannot_hold_go_on_in_another_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr("taxonomist.formats.writing.tables.EXCEL_ROWS", 3)
    write_collection(map(labelled, range(5)), TAXONOMY, tmp_path / "a.xlsx")
    assert len(list(read_rows(tmp_path / "a.xlsx"))) == 3
    assert [each.id for each in read_back(tmp_path / "a.xlsx")] == ["d0", "d1", "d2", "d3", "d4"]
