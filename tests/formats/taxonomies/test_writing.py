import csv
from dataclasses import replace

import pytest
from hypothesis import given, settings
from pyoxigraph import parse

from taxonomist.core.classes import ROOT, Class, Description, Link, Name, class_uri
from taxonomist.core.errors import FileError, RefusedError
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.formats.taxonomies import TAXONOMY_FORMATS, parse_outline, read_taxonomy, write_taxonomy
from tests.formats.taxonomies.trees import content, paths, stored, taxonomies


def there_and_back(factory, taxonomy, name):
    file = factory.getbasetemp() / name
    write_taxonomy(taxonomy, file, overwrite=True)
    return stored(read_taxonomy(file))


def flat(*descriptions):
    return Taxonomy(Class(n, f"uid{n}", ROOT, n, about) for n, about in enumerate(descriptions, 1))


def said(file):
    return [
        (one.subject.value, one.predicate.value.rpartition("#")[2], one.object) for one in parse(path=file)
    ]


@pytest.mark.parametrize("extension", ["ttl", "rdf", "nt", "jsonld"])
@settings(max_examples=15)
@given(taxonomy=taxonomies(uris=True))
def test_skos_loses_nothing(tmp_path_factory, extension, taxonomy):
    assert content(there_and_back(tmp_path_factory, taxonomy, f"t.{extension}")) == content(taxonomy)


@given(taxonomies(languages=("", "en", "pt-br")))
def test_csv_loses_nothing(tmp_path_factory, taxonomy):
    assert content(there_and_back(tmp_path_factory, taxonomy, "t.csv")) == content(taxonomy)


@given(taxonomies())
def test_an_outline_keeps_the_paths(tmp_path_factory, taxonomy):
    plain = Taxonomy(
        replace(taxonomy[each], description=replace(taxonomy[each].description, notation=""))
        for each in taxonomy
    )
    back = there_and_back(tmp_path_factory, plain, "t.txt")
    assert list(map(back.path, back)) == list(map(plain.path, plain))


@pytest.mark.parametrize("name", ["t.csv", "t.ttl"])
def test_twins_keep_their_paths_after_they_were_reordered(tmp_path_factory, name):
    twins = (Class(n, str(n), ROOT, -n, Description((Name("Other"),), notation=f"n{n}")) for n in (1, 2, 3))
    back = there_and_back(tmp_path_factory, Taxonomy(twins), name)
    assert [back.path(back.find(f"n{n}")) for n in (1, 2, 3)] == ["Other", "Other (2)", "Other (3)"]


def test_an_outline_shows_notations(tmp_path):
    write_taxonomy(stored(parse_outline("5 Science\n53 Physics")), tmp_path / "t.txt")
    assert (tmp_path / "t.txt").read_text() == "5 Science\n\t53 Physics\n"


def test_skos_has_language_tags_minted_uris_and_links_both_ways(tmp_path):
    taxonomy = stored(parse_outline("Arts\n Music"))
    write_taxonomy(taxonomy, tmp_path / "t.ttl", default_language="cy")
    arts, music = (class_uri(taxonomy[each]) for each in taxonomy)
    statements = said(tmp_path / "t.ttl")
    links = {(subject, name, value.value) for subject, name, value in statements}
    assert {(arts, "narrower", music), (music, "broader", arts)} <= links
    assert {value.language for _, name, value in statements if name == "prefLabel"} == {"cy"}
    assert arts.startswith("urn:uuid:")
    assert class_uri(replace(taxonomy[1], id=9, description=Description((Name("Renamed"),)))) == arts


def test_skos_stays_valid_after_edits(tmp_path):
    links = (Link("related", "deleted-uid"), Link("broader", "uid1"))
    about = Description((Name("A\x01"), Name("B", "en")), (Name("B"),), uri="http://x.org/a b", links=links)
    write_taxonomy(flat(about), tmp_path / "t.rdf")
    statements = [
        (name, str(value))
        for subject, name, value in said(tmp_path / "t.rdf")
        if subject == "http://x.org/a%20b"
    ]
    assert [value for name, value in statements if name == "prefLabel"] == ['"A "', '"B"@en']
    assert not {"related", "broader", "altLabel"} & {name for name, _ in statements}


def test_two_classes_with_one_uri_are_not_merged(tmp_path):
    taxonomy = flat(*(Description((Name(name),), uri="http://x.org/1") for name in "AB"))
    with pytest.raises(RefusedError, match="same URI"):
        write_taxonomy(taxonomy, tmp_path / "t.ttl")
    assert not list(tmp_path.iterdir())


def test_csv_has_the_path_and_no_formula(tmp_path):
    write_taxonomy(stored(parse_outline("=1+1\nArts\n Music")), tmp_path / "t.csv")
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as stream:
        assert [row["class"] for row in csv.DictReader(stream)] == ["'=1+1", "Arts", "Arts > Music"]


@pytest.mark.parametrize("format", TAXONOMY_FORMATS, ids=lambda format: format.key)
def test_every_format_reads_back_and_never_overwrites_unasked(tmp_path, format):
    file = tmp_path / f"t{format.extension}"
    taxonomy = stored(parse_outline("Käsityö\nMusic"))
    write_taxonomy(taxonomy, file, format=format.key)
    with pytest.raises(FileError, match="already exists"):
        write_taxonomy(Taxonomy(), file, format=format.key)
    assert paths(read_taxonomy(file)) == ["Käsityö", "Music"]


def test_an_unknown_extension_lists_the_known(tmp_path):
    with pytest.raises(FileError, match=r"t\.doc.*\.ttl, \.rdf"):
        write_taxonomy(Taxonomy(), tmp_path / "t.doc")
