import csv
import gzip
import io

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from taxonomist.core.columns import Columns
from taxonomist.core.errors import FileError
from taxonomist.core.records import Subject
from taxonomist.core.verdicts import Decision, Verdict
from taxonomist.formats.own_columns import escape_cell, unescape_cell
from taxonomist.formats.reading import preview_table
from tests.formats.reading.files import labels, paths, read, records_of, titles, write

ROWS = [
    ["ID", "Title", "Abstract", "Category", "Keywords", "Year"],
    ["1", "Die schöne Müllerin", 'Songs, "Lieder"; poems\nby Müller', "Arts > Music", "songs; mills", "1823"],
    ["2", "Lasers", "Light at the café", "Science", "", "1999"],
]


def as_csv(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, [int(cell) if cell.isdigit() else cell for cell in row])
    return path


def check(records):
    first, second = records
    assert (first.id, first.title, first.text) == tuple(ROWS[1][:3])
    assert (paths(first), labels(first)) == (["Arts > Music"], ["songs", "mills"])
    assert (second.id, second.text, second.metadata) == ("2", "Light at the café", {"Year": "1999"})


@pytest.mark.parametrize(
    "content",
    [
        as_csv(ROWS),
        as_csv(ROWS, delimiter=";").encode("cp1252"),
        as_csv(ROWS, delimiter="\t").encode("utf-16"),
        as_csv(ROWS, delimiter="|", quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
        "sep=;\n" + as_csv(ROWS, delimiter=";"),
        as_csv([["Books, 2024"], ["Subject", "Music"], [], ROWS[0], ["", ""], *ROWS[1:], []]),
        as_csv([*ROWS[:2], ROWS[0], ROWS[2]]),
        as_csv([["", *row, ""] for row in ROWS]),
        gzip.compress(as_csv(ROWS).encode(), mtime=0),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("name", ["books.csv", "books.txt"])
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, name, content):
    check(records_of(tmp_path / name, content))


def test_a_workbook_gives_whole_numbers_and_reports_sheets_of_other_things(tmp_path):
    path = workbook(tmp_path / "b.xlsx", Notes=[["Made on Monday"]], Books=[["Our books"], [], *ROWS])
    records, problems = read(path)
    check(records)
    assert records[0].place == "sheet Books, row 4"
    assert [problem.place for problem in problems] == ["sheet Notes"]
    assert preview_table(path).rows[1] == tuple(ROWS[2])


def test_a_bad_row_costs_only_itself(tmp_path):
    content = 'id,title\n1,"Never closed\n2,"Two"\n3,One, two\n4,\n5,Five\n'
    records, problems = read(write(tmp_path / "a.csv", content))
    assert titles(records) == ["Two", "Five"]
    assert [problem.place for problem in problems] == ["line 2", "line 4", "line 5"]
    assert "quotation mark" in problems[0].cause
    assert "3 cells" in problems[1].cause


def test_unquoted_text_keeps_its_commas_and_quotes(tmp_path):
    assert titles(records_of(tmp_path / "a.csv", "title\nWar, peace\nLove\n")) == ["War, peace", "Love"]
    assert titles(records_of(tmp_path / "a.tsv", 'id\ttitle\n1\t"Open\n2\t"A" b\n')) == ['"Open', '"A" b']


def test_an_accent_late_in_a_long_file_is_decoded(tmp_path):
    content = "title\n" + f"{'plain ' * 50}\n" * 1000 + "Die schöne Müllerin\n"
    assert records_of(tmp_path / "a.csv", content.encode("cp1252"))[-1].title == "Die schöne Müllerin"


@pytest.mark.parametrize("header", ["", "Nr,Blurb\n"])
def test_with_no_familiar_header_the_wordiest_column_is_the_text(tmp_path, header):
    records = records_of(tmp_path / "a.csv", header + "1,A tale of two cities\n2,On the origin of species\n")
    assert [record.text for record in records] == ["A tale of two cities", "On the origin of species"]


@pytest.mark.parametrize("row", ["{}\t<{}>\n", "{};{}\n", '"{}"\t"<{}>"\n'])
def test_an_annif_corpus_keeps_its_first_row(tmp_path, row):
    content = row.format("Coins", "http://example.org/1") + row.format("Old pots", "http://example.org/2")
    first, second = records_of(tmp_path / "a.tsv", content)
    assert (first.text, second.subjects) == ("Coins", [Subject("subjects", uri="http://example.org/2")])


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["A | B > C", "A"], ["A", "B > C"]),
        (["Physics; Optics", "Optics"], ["Physics", "Optics"]),
        (["Science > Optics; Arts > Music"], ["Science > Optics", "Arts > Music"]),
        (["Law > Crime; punishment", "Law"], ["Law > Crime; punishment"]),
        (["Fossils; early life", "Fossils; early life"], ["Fossils; early life"]),
    ],
)
def test_a_semicolon_separates_classes_unless_it_is_part_of_a_name(tmp_path, cells, first):
    content = as_csv([["title", "class"], *(["T", cell] for cell in cells)])
    assert paths(records_of(tmp_path / "a.csv", content)[0]) == first


def test_our_own_columns_are_taken_to_the_letter_and_suggestions_ignored(tmp_path):
    header = ["id", "title", "text", "classes", "rejected", "class_notations", "suggested", "metadata:label"]
    content = as_csv([header, ["1", "'=1+1", " x ", "A; B\nC | D", "E", "1\n2", "F", "red"]])
    (record,) = records_of(tmp_path / "a.csv", content)
    assert (record.title, record.text, record.metadata) == ("=1+1", " x ", {"label": "red"})
    assert record.decisions == [Decision("A; B"), Decision("C | D"), Decision("E", Verdict.REJECTED)]


@given(st.text("'=+-@ \ta"))
def test_the_formula_escape_is_reversible(value):
    assert unescape_cell(escape_cell(value)) == value
    assert not escape_cell(value).lstrip().startswith(tuple("=+-@"))


def test_chosen_columns_replace_the_guess(tmp_path):
    columns = Columns(id="", text=("abstract", "Keywords"), classes=())
    first, _ = records_of(tmp_path / "a.csv", as_csv(ROWS), columns)
    assert (first.id, first.decisions, first.subjects) == ("", [], [])
    assert first.text.endswith("Müller\n\nsongs; mills")
    assert first.metadata == {"ID": "1", "Category": "Arts > Music", "Year": "1823"}


def test_an_absent_column_is_an_error_that_lists_the_others(tmp_path):
    for path in write(tmp_path / "a.csv", as_csv(ROWS)), workbook(tmp_path / "a.xlsx", Books=ROWS):
        with pytest.raises(FileError, match=r'no column "Blurb".*ID, Title, Abstract'):
            read(path, columns=Columns(text=("Blurb",)))


def test_a_repeating_identifier_is_not_taken_for_the_id(tmp_path):
    records = records_of(tmp_path / "a.csv", "title,DOI\nOne,10.1000/book\nTwo,10.1000/book\n")
    assert [record.id for record in records] == ["", ""]


def test_the_preview_shows_the_guess_that_an_import_uses(tmp_path):
    path = write(tmp_path / "a.csv.gz", gzip.compress(as_csv(ROWS).encode()))
    preview = preview_table(path)
    assert (preview.header, preview.rows[0]) == (tuple(ROWS[0]), tuple(ROWS[1]))
    assert preview.columns == Columns("ID", "Title", ("Abstract",), ("Category",), (), ("Keywords",))
    assert read(path, columns=preview.columns) == read(path)
    for other in write(tmp_path / "a.txt", "Title, text and more."), tmp_path / "missing.csv", tmp_path:
        assert preview_table(other) is None


@pytest.mark.parametrize(
    "lines",
    [
        ["Owls of the north", "The last tram home", "Rye, and caraway"],
        ["b1,Owls of the north", "b2,The last tram home"],
        ["Birds,Owls of the north", "Railways,The last tram home", "Birds,Swans in winter"],
    ],
)
def test_a_list_with_no_header_keeps_its_first_row(tmp_path, lines):
    records = records_of(tmp_path / "t.csv", "\n".join(lines))
    assert (len(records), records[0].text) == (len(lines), "Owls of the north")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["Science", "Wildlife", "Birds"], ["Science > Wildlife > Birds"]),
        (["Science", "Optics|Science > Sound", ""], ["Science > Optics", "Science > Sound"]),
        (["Science", "N/A", ""], ["Science"]),
        (["Science|Arts", "Optics", ""], ["Science", "Arts"]),
        (["", "Optics", ""], ["Optics"]),
        (["""['Science > Optics', "Children's books"]""", "", ""], ["Science > Optics", "Children's books"]),
        ([r'["Caf\u00e9s; \"bars\""]', "[]", ""], ['Cafés; "bars"']),
        (["[Unsorted]", "", ""], ["[Unsorted]"]),
        (["#N/A", "", ""], []),
    ],
)
def test_classes_may_be_subdivided_listed_or_missing(tmp_path, cells, expected):
    rows = [["Title", "Category", "Sub-category", "Sub-sub-category"], ["Owls", *cells]]
    (record,) = records_of(tmp_path / "t.csv", as_csv(rows))
    assert paths(record) == expected


@pytest.mark.parametrize(
    "content",
    [
        "<html><table></table></html>",
        '<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?><Workbook/>',
    ],
)
def test_a_table_in_markup_says_how_to_save_it(tmp_path, content):
    _, (problem,) = read(write(tmp_path / "t.xls", content))
    assert "save it as xlsx" in problem.cause
