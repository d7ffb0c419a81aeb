import csv
import json

import pytest

from taxonomist.core.paths import tidy_name
from taxonomist.formats.taxonomies import read_taxonomy, write_taxonomy
from tests.formats.taxonomies.trees import content, described, paths, stored


def vocabulary(shared, name, language=""):
    return read_taxonomy(shared / "formats" / "vocabularies" / name, language)


def test_every_vocabulary_has_its_count_and_its_phrase(shared):
    listed = json.loads((shared / "formats" / "expected.json").read_text("utf-8"))
    expected = [each for each in listed if each["kind"] == "vocabularies"]
    assert expected
    for each in expected:
        classes = read_taxonomy(shared / "formats" / each["file"]).classes
        names = [
            name.text for one in classes for name in (*one.description.names, *one.description.other_names)
        ]
        assert len(classes) == each["count"], each["file"]
        assert any(each["contains"] in name for name in names), each["file"]


@pytest.mark.parametrize(
    ("name", "path", "notation"),
    [
        (
            "anzsrc-for08.csv",
            "Mathematical Sciences > Pure Mathematics > Algebra and Number Theory",
            "010101",
        ),
        ("iab-Content_Taxonomy_3.1.tsv", "Attractions > Bars & Restaurants", "179"),
        ("google-taxonomy-with-ids.en-US.txt", "Animals & Pet Supplies > Pet Supplies > Bird Supplies", "3"),
        ("jskos-dfg-2024.concepts.csv", "Geistes- und Sozialwissenschaften > Geisteswissenschaften", "11"),
    ],
)
def test_tables_keep_their_hierarchy_and_notations(shared, name, path, notation):
    assert described(vocabulary(shared, name), path).notation == notation


def test_one_vocabulary_is_the_same_tree_in_every_spelling(shared):
    turtle = paths(vocabulary(shared, "annif-yso-archaeology.ttl", "fi"))
    assert turtle == paths(vocabulary(shared, "annif-yso-archaeology.rdf", "fi"))
    assert turtle == paths(vocabulary(shared, "annif-derived-xl-only.ttl", "fi"))
    narrower = vocabulary(shared, "iqvoc-derived-narrower-only.nt")
    assert paths(narrower) == paths(vocabulary(shared, "iqvoc-hobbies.nt"))
    assert sum(each.parent is not None for each in narrower.classes) == 63


def test_the_corpora_keep_their_paths(shared):
    files = list(shared.glob("corpora/*/classes.csv"))
    assert files
    for file in files:
        with file.open(encoding="utf-8", newline="") as stream:
            listed = [tidy_name(row["class"]) for row in csv.DictReader(stream)]
        assert sorted(paths(read_taxonomy(file))) == sorted(listed), file


@pytest.mark.parametrize("extension", ["ttl", "csv"])
def test_a_real_thesaurus_survives_export(shared, tmp_path, extension):
    taxonomy = stored(vocabulary(shared, "skosmos-yso.ttl", "sv"))
    write_taxonomy(taxonomy, tmp_path / f"out.{extension}")
    assert content(stored(read_taxonomy(tmp_path / f"out.{extension}"))) == content(taxonomy)
