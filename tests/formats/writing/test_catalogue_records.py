import logging
import unicodedata
from dataclasses import replace

import pymarc
import pytest
from pymarc import Field, Indicators, Subfield

from taxonomist.core.documents import Original
from taxonomist.core.verdicts import Decision, Origin
from taxonomist.formats.writing import write_collection
from tests.formats.writing.labelled import ARTS, MAYBE_MUSIC, OPTICS, TAXONOMY, labelled, read_back

both_forms = pytest.mark.parametrize("name", ["a.mrc", "a.xml"])


def records_in(path):
    return (
        pymarc.parse_xml_to_array(str(path))
        if path.suffix == ".xml"
        else list(pymarc.MARCReader(path.read_bytes()))
    )


def lines(record, *tags):
    return [unicodedata.normalize("NFC", str(field)) for field in record.get_fields(*tags)]


def catalogued(*fields):
    record = pymarc.Record(force_utf8=True)
    record.add_field(Field("001", data="42"), field("245", "a", "Lenses"), *fields)
    return {"original": Original("marc", record.as_marc())}


def field(tag, *parts):
    return Field(tag, Indicators(" ", " "), list(map(Subfield, parts[::2], parts[1::2])))


@both_forms
def test_suggestions_are_tied_to_their_provenance(tmp_path, name):
    each = labelled(document=catalogued(field("500", "8", "7.1\\a", "a", "Note")), suggested=MAYBE_MUSIC)
    assert not write_collection([each], TAXONOMY, tmp_path / name, subject_source="local").problems
    [record] = records_in(tmp_path / name)
    assert lines(record, "650", "084") == [
        r"=084  \\$a535$2local",
        r"=084  \\$89\p$a780$2local",
        r"=650  \7$aOptics$gScience > Optics$2local$0https://example.org/optics",
        r"=650  \7$88\p$aMusic$gKäsityö, arts > Music$2local$0https://example.org/music",
    ]
    provenance = [(one.indicator1, one["8"], one["c"], len(one["d"])) for one in record.get_fields("883")]
    assert provenance == [("0", "8\\p", "0.7500", 8), ("0", "9\\p", "0.7500", 8)]


def test_a_dewey_number_confirmed_in_bulk(tmp_path):
    each = labelled(document=catalogued(), decisions=(Decision("Science > Optics", origin=Origin.BULK),))
    write_collection([each], TAXONOMY, tmp_path / "a.mrc", subject_source="ddc")
    [record] = records_in(tmp_path / "a.mrc")
    assert (record["082"]["a"], record["650"].indicator2, record["650"].get("2")) == ("535", "4", None)
    assert [one.indicator1 for one in record.get_fields("883")] == ["1", "1"]


@pytest.mark.parametrize("origin", [Origin.INDIVIDUAL, Origin.BULK])
def test_exporting_an_exported_record_adds_nothing_twice(tmp_path, origin):
    said = {"suggested": MAYBE_MUSIC, "decisions": (Decision("Science > Optics", origin=origin),)}
    write_collection([labelled(document=catalogued(), **said)], TAXONOMY, tmp_path / "a.mrc")
    again = labelled(document={"original": read_back(tmp_path / "a.mrc")[0].original}, **said)
    write_collection([again], TAXONOMY, tmp_path / "b.mrc")
    assert (tmp_path / "a.mrc").read_bytes() == (tmp_path / "b.mrc").read_bytes()


@both_forms
def test_a_document_from_elsewhere_gets_a_minimal_record(tmp_path, name):
    documents = [
        labelled(title="Len\x1dses & <b>", document={"metadata": {"year": 1999}}),
        labelled(2, "", "字" * 50_000),
    ]
    written = write_collection(documents, TAXONOMY, tmp_path / name)
    short, long = records_in(tmp_path / name)
    assert (short["001"].data, short.title, short["520"]["a"]) == ("d1", "Len ses & <b>", "How light bends.")
    assert (len(short["008"].data), short["008"].data[6:11], short.leader[9]) == (40, "s1999", "a")
    assert (long["650"]["a"], len(long["008"].data)) == ("Optics", 40)
    assert [problem.cause[-10:] for problem in written.problems] == ["records: 2", "ARC record"]


def test_a_record_too_long_for_binary_marc_is_reported(tmp_path):
    full = catalogued(*(field("500", "a", "x" * 9_975) for _ in range(10)))
    written = write_collection(
        [labelled(document=full), labelled(2, document=catalogued())], TAXONOMY, tmp_path / "a.mrc"
    )
    assert written.count == len(records_in(tmp_path / "a.mrc")) == 1
    assert "MARCXML" in written.problems[0].cause


@both_forms
@pytest.mark.parametrize(
    "source",
    ["pymarc-marc.dat", "marc4j-cyrillic_capital_e.mrc", "pymarc-regression45.dat", "pymarc-batch.xml"],
)
def test_real_records_come_back_whole(shared, tmp_path, caplog, name, source):
    caplog.set_level(logging.ERROR, "pymarc")
    path = shared / "formats" / "records" / source
    documents = [
        labelled(confirmed=(ARTS,), document={"original": each.original}) for each in read_back(path)
    ]
    assert not write_collection(documents, TAXONOMY, tmp_path / name).problems
    for before, after in zip(records_in(path), records_in(tmp_path / name), strict=True):
        exported = lines(after)
        exported.remove(r"=650  \4$aKäsityö, arts")
        assert exported == lines(before)
        assert after.leader[5:9] == before.leader[5:9]


@pytest.mark.parametrize("name", ["a.ris", "a.bib"])
def test_citations_keep_their_fields_and_gain_keywords(tmp_path, name):
    metadata = {
        "author": "Optical Society; Glass and Lens Guild",
        "year": "1999",
        "source": "Light",
        "pages": "3-9",
    }
    metadata |= {"volume": "2", "doi": "10.1000/a_b", "keywords": "glass"}
    title, text = r"50% of {R&D_ #1 $5 \x", "One.\nER  - \n@book{x,"
    each = labelled(title=title, text=text, confirmed=(OPTICS, ARTS), document={"metadata": metadata})
    write_collection([replace(each, suggested=MAYBE_MUSIC)], TAXONOMY, tmp_path / name)
    [record] = read_back(tmp_path / name)
    assert (record.id, record.title, record.text) == ("d1", title, " ".join(text.split()))
    assert [subject.label for subject in record.subjects] == ["Science > Optics", "Käsityö, arts", "glass"]
    assert all(record.metadata[key] == value for key, value in metadata.items() if key != "keywords")
    assert "Suggested, not confirmed (0.75): Käsityö, arts > Music" in (tmp_path / name).read_text("utf-8")
