import pymarc
import pytest

from taxonomist.core.documents import Original
from taxonomist.core.records import Subject
from taxonomist.formats.reading import marc
from tests.formats.reading.files import read, records_of, titles, write


def field(tag, indicators, *subfields):
    parts = [pymarc.Subfield(text[0], text[1:]) for text in subfields]
    return pymarc.Field(tag, pymarc.Indicators(*indicators), parts)


def book(title, *fields):
    fields = [pymarc.Field("001", data="n1"), field("245", "10", f"a{title} /", "cby someone."), *fields]
    return pymarc.Record(force_utf8=True, fields=fields)


def as_xml(*records):
    return b"<collection>" + b"".join(map(pymarc.record_to_xml, records)) + b"</collection>"


FULL = book(
    "Café society",
    field("082", "04", "a641.8/77"),
    field("100", "1 ", "aDoe, Jo,", "eauthor."),
    field("264", " 1", "bPress,", "c©2001."),
    field("520", "  ", "aAbout coffee."),
    field("650", " 7", "aCoffee", "xHistory.", "0(DE-588)1", "0http://example.org/1"),
    field("650", " 4", "81\\p", "aTea"),
    field("883", "0 ", "81\\p", "c0.7"),
)


@pytest.mark.parametrize("content", [FULL.as_marc(), as_xml(FULL)], ids=["binary", "xml"])
def test_both_forms_of_marc_give_the_same_without_machine_made_subjects(tmp_path, content):
    (record,) = records_of(tmp_path / "export", content)
    assert (record.id, record.title, record.text) == ("n1", "Café society", "About coffee.")
    assert (record.metadata["author"], record.metadata["year"]) == ("Doe, Jo", "2001")
    heading = Subject("650", "Coffee -- History", "http://example.org/1")
    assert record.subjects == [Subject("082", notation="641.877"), heading]
    assert b"Tea" in record.original.content


@pytest.mark.parametrize("spelling", [b"Caf\xe2e", "Café".encode()], ids=["MARC-8", "UTF-8"])
def test_a_record_that_claims_marc8_may_hold_either(tmp_path, spelling):
    raw = book("XXXXX").as_marc().replace(b"XXXXX", spelling)
    raw = raw[:9] + b" " + raw[10:]
    (record,) = records_of(tmp_path / "a.mrc", raw + b"\r\n")
    assert (record.title, record.original) == ("Café", Original("marc", raw))


def test_a_broken_record_costs_only_itself(tmp_path):
    one, two = book("One").as_marc(), book("Two").as_marc()
    records, problems = read(write(tmp_path / "a.mrc", one + one[:20] + one[30:] + two + one[:-9]))
    assert titles(records) == ["One", "Two"]
    assert [problem.place for problem in problems] == ["record 2", "record 4"]


def test_reading_in_parallel_changes_nothing(tmp_path, monkeypatch):
    path = write(tmp_path / "a.mrc", b"".join(book(f"Book {n}").as_marc() for n in range(2500)))
    serial = read(path)
    monkeypatch.setattr(marc, "_PARALLEL_FROM_BYTES", 0)
    assert read(path) == serial
    assert serial[0][-1].place == "record 2500"


def test_broken_xml_costs_only_its_record(tmp_path):
    content = as_xml(*map(book, ["A & B", "BAD", "Three\x1b", "Four"])).replace(b"BAD", b"a < b & c")
    records, problems = read(write(tmp_path / "a.xml", content[:-40]))
    assert titles(records) == ["A & B", "Three"]
    assert [problem.place for problem in problems] == ["record 2", "record 4"]


def test_no_entity_is_expanded(tmp_path):
    private = write(tmp_path / "private.txt", "private words")
    doctype = f'<?xml version="1.0"?><!DOCTYPE c [<!ENTITY e SYSTEM "{private.as_uri()}">]>'.encode()
    content = doctype + as_xml(book("HERE"), book("Two")).replace(b"HERE", b"&e;")
    records, (problem,) = read(write(tmp_path / "a.xml", content))
    assert titles(records) == ["Two"]
    assert "Entity 'e'" in problem.cause


def test_marc_inside_a_harvest(tmp_path):
    inner = [pymarc.record_to_xml(book(f"B{n} {'x' * 900}"), namespace=True).decode() for n in range(400)]
    records = "".join(f"<record><header/><metadata>{xml}</metadata></record>" for xml in inner)
    deleted = f'<record><header status="deleted"/></record><!-- {inner[0]} -->'
    content = f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{deleted}{records}</OAI-PMH>'
    found = records_of(tmp_path / "a.xml", content)
    assert [title.split()[0] for title in titles(found)] == [f"B{n}" for n in range(400)]


def test_dublin_core_in_any_holder(tmp_path):
    item = "<item><n>1</n><d:title>{}</d:title><d:subject>a; b</d:subject><d:date>1999-01</d:date></item>"
    content = f'<list xmlns:d="http://purl.org/dc/terms/">{item.format("One")}{item.format("Two")}</list>'
    first, second = records_of(tmp_path / "a.xml", content)
    assert (first.title, second.metadata) == ("One", {"year": "1999", "keywords": "a; b"})
