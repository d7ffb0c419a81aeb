import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.reading.files import labels, read, records_of, titles, write

SAMPLES = {
    "a.ris": "1.\nTY  - JOUR\nTI  - Müller's\n  mills\nAU  - Doe, J.\nPY  - 2001//\nAB  - 50% & more\n"
    "KW  - water\nwind\nID  - 3\nDO  - https://doi.org/10.1000/x\nER  - \n",
    "a.nbib": "PMID- 10\nTI  - Müller's\n      mills\nFAU - Doe, J.\nDP  - 2001 Feb\nAB  - 50% & more\n"
    "MH  - *water/history\nOT  - wind\nAID - 10.1000/x [doi]\n",
    "a.ciw": "FN Export\nVR 1.0\nPT J\nAU Doe, J.\nTI Müller's\n   mills\nDE water;\n   wind\nAB 50% & more\n"
    "PY 2001\nDI 10.1000/x\nER\n\nEF",
    "a.bib": '@string{m = "mills"}\n@article{key,\n title = {M{\\"u}ller\'s } # m,'
    ' author = "Doe, J.", year = 2001,\n'
    " abstract = {50% \\& \\texttt{more}}, keywords = {water}, keywords = {wind}, doi = {10.1000/x}}\n",
    "a.json": json.dumps(
        [
            {
                "title": "Müller's <i>mills</i>",
                "author": [{"family": "Doe", "given": "J."}],
                "issued": {"date-parts": [[2001, 2]]},
                "abstract": "50% & more",
                "keyword": "water, wind",
                "DOI": "10.1000/x",
            }
        ]
    ),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_record_even_in_files_joined_together(tmp_path, name):
    records = records_of(tmp_path / "export.txt", f"\ufeff{SAMPLES[name]}\n".replace("\n", "\r\n") * 2)
    assert len(records) == 2
    for record in records:
        assert (record.title, record.text, labels(record)) == (
            "Müller's mills",
            "50% & more",
            ["water", "wind"],
        )
        assert [record.metadata[key] for key in ("author", "year", "doi")] == ["Doe, J.", "2001", "10.1000/x"]
        assert record.id == {"a.nbib": "10", "a.bib": "key"}.get(name, "10.1000/x")


def test_ris_records_that_lack_their_end_are_kept_apart(tmp_path):
    content = "TY  - JOUR\nTI  - One\nTY  - JOUR\nAU  - Doe\nER  -\nTY  - BOOK\nTI  - Three"
    records, (problem,) = read(write(tmp_path / "a.ris", content))
    assert (titles(records), problem.place) == (["One", "Three"], "line 3")


def test_a_broken_bibtex_entry_costs_only_itself(tmp_path):
    content = "@book{a, title={One}}\n@book{b, title={Two\n% @book{c, title={Out}}\n@book{d, title={Four}}"
    records, (problem,) = read(write(tmp_path / "a.bib", content))
    assert (titles(records), problem.place) == (["One", "Four"], "line 2")


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "a.bib"])
@settings(max_examples=25)
@given(st.data())
def test_a_damaged_file_gives_records_or_causes_and_never_trips_the_parser(tmp_path_factory, name, data):
    text = SAMPLES[name]
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    damaged = text[:start] + data.draw(st.text('TYERPMID -\n\r{}[]",:é', max_size=12)) + text[end:]
    records, problems = read(write(tmp_path_factory.mktemp("fuzz") / name, damaged))
    assert records or problems
    assert not [problem for problem in problems if "it is damaged (" in problem.cause]


def test_pubmed_that_has_passed_through_a_word_processor(tmp_path):
    (record,) = records_of(tmp_path / "a.txt", "PMID– 123\nTI\xa0\xa0-\xa0Bird song\nAB  – At dawn.\n")
    assert (record.id, record.title, record.text) == ("123", "Bird song", "At dawn.")


def test_a_remark_after_a_bibtex_field_does_not_cost_the_next(tmp_path):
    (record,) = records_of(tmp_path / "a.bib", "@book{a,\n year = 2004, % checked\n title = {Bird song}\n}\n")
    assert record.title == "Bird song"
