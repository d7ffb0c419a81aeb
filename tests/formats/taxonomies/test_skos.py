import json

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxonomist.core.classes import Link, Name
from taxonomist.core.errors import FileError
from tests.formats.taxonomies.trees import described, paths, read

SKOS = "http://www.w3.org/2004/02/skos/core#"
PREFIXES = f"""@prefix : <http://x.org/> . @prefix s: <{SKOS}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""


def turtle(folder, text, language=""):
    return read(folder, "v.ttl", PREFIXES + text, language)


def rdf_xml(label, doctype="", encoding="utf-8"):
    return f"""<?xml version="1.0" encoding="{encoding}"?>{doctype}
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="{SKOS}">
    <s:Concept rdf:about="#a"><s:prefLabel>{label}</s:prefLabel></s:Concept></rdf:RDF>""".encode(encoding)


def test_concepts_need_not_be_typed_or_linked_both_ways(tmp_path):
    vocabulary = turtle(
        tmp_path,
        """:Topic rdfs:subClassOf s:Concept . :scheme s:prefLabel "Scheme" ; s:hasTopConcept :a .
        :a s:prefLabel "A" ; s:narrower :b, :undescribed . :b a :Topic ; rdfs:label "B" .
        :c s:prefLabel "C" ; s:broader :b .
        :group a s:Collection ; s:prefLabel "Group" ; s:inScheme :scheme .""",
    )
    assert paths(vocabulary) == ["A", "A > B", "A > B > C"]


def test_a_hierarchy_of_transitive_links_alone(tmp_path):
    text = ':a s:prefLabel "A" . :b s:prefLabel "B" ; s:broaderTransitive :a . '
    vocabulary = turtle(tmp_path, text + ':c s:prefLabel "C" ; s:broaderTransitive :a, :b .')
    assert paths(vocabulary) == ["A", "A > B", "A > B > C"]
    assert not described(vocabulary, "C").links


@pytest.mark.parametrize("mark", ["owl:deprecated true", ':status "Deprecated"', "a :DeprecatedConcept"])
def test_children_of_a_deprecated_concept_move_up(tmp_path, mark):
    vocabulary = turtle(
        tmp_path,
        f""":a s:prefLabel "A" ; owl:deprecated false ; s:related :b .
        :b s:prefLabel "B" ; s:broader :a ; {mark} .
        :c s:prefLabel "C" ; s:broader :b .""",
    )
    assert paths(vocabulary) == ["A", "A > C"]
    assert not described(vocabulary, "A").links
    assert vocabulary.remarks == ["Deprecated concepts, left out: 1 (“B”)."]


def test_languages(tmp_path):
    text = """:a a s:Concept ; s:prefLabel "kissa"@fi, "cat"@en-GB, "katt"@sv, "puss"@en-GB .
    :b a s:Concept ; s:prefLabel "hund"@sv, "koira"@fi . :c a s:Concept ; s:prefLabel "lintu"@fi, "bird" ."""
    assert paths(turtle(tmp_path, text)) == ["kissa", "koira", "lintu"]
    english = turtle(tmp_path, text, "en")
    assert paths(english) == ["cat", "koira", "bird"]
    assert described(english, "bird").names == (Name("bird", "en"), Name("lintu", "fi"))
    assert described(english, "cat").other_names == (Name("puss", "en-gb"),)
    assert any("no name in en" in remark for remark in english.remarks)


def test_a_jumbled_file_is_sorted_by_notation(tmp_path):
    text = "".join(f':c{n} s:prefLabel "C{n}" ; s:notation "{n}" ; s:broader :a .' for n in (10, 2, 9))
    assert paths(turtle(tmp_path, text + ':a s:prefLabel "A" .')) == ["A", "A > C2", "A > C9", "A > C10"]


def test_a_parent_outside_the_file_is_kept_as_a_link(tmp_path):
    vocabulary = turtle(tmp_path, ':a s:prefLabel "A" ; s:broader :elsewhere .')
    assert described(vocabulary, "A").links == (Link("broader", "http://x.org/elsewhere"),)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5))))
def test_any_graph_becomes_a_tree_that_loses_only_links_in_cycles(tmp_path_factory, edges):
    text = "".join(f':{n} a s:Concept ; s:prefLabel "c{n}" .' for n in range(6))
    text += "".join(f":{child} s:broader :{parent} ." for child, parent in edges)
    classes = turtle(tmp_path_factory.getbasetemp(), text).classes
    kept = nx.DiGraph()
    for each in classes:
        assert each.parent is None or int(each.parent[-1]) in kept
        kept.add_node(int(each.key[-1]))
        kept.add_edges_from((int(each.key[-1]), int(parent[-1])) for parent in filter(None, [each.parent]))
    kept.add_edges_from(
        (int(each.key[-1]), int(link.target[-1])) for each in classes for link in each.description.links
    )
    assert len(classes) == 6
    assert nx.is_directed_acyclic_graph(kept)
    assert set(kept.edges) <= set(edges)
    assert all(
        nx.has_path(nx.DiGraph(edges), parent, child) for child, parent in set(edges) - set(kept.edges)
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1", "iso-8859-2"])
def test_xml_in_its_declared_encoding_under_any_name(tmp_path, encoding):
    label = "Łódź" if encoding.endswith("2") else "Þórshöfn"
    vocabulary = read(tmp_path, "v.txt", rdf_xml(label, encoding=encoding))
    assert paths(vocabulary) == [label]
    assert tmp_path.name not in vocabulary.classes[0].description.uri


def test_internal_entities_are_expanded_and_external_ones_refused(tmp_path):
    assert paths(read(tmp_path, "v.rdf", rdf_xml("&e;", '<!DOCTYPE r [<!ENTITY e "Arts">]>'))) == ["Arts"]
    (tmp_path / "other.txt").write_text("private")
    doctype = f'<!DOCTYPE r [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(FileError, match="XML") as refusal:
        read(tmp_path, "v.rdf", rdf_xml("&e;", doctype))
    assert "private" not in str(refusal.value)


GROWING = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("v.ttl", PREFIXES + ':a s:prefLabel "A', "not valid Turtle.*line 3"),
        ("v.ttl", PREFIXES + ":a :b :c .", "no SKOS concepts"),
        ("v.ttl", PREFIXES + ":a a s:Concept ; owl:deprecated true .", "no classes"),
        ("v.xml", "<collection><record/></collection>", "not SKOS"),
        ("v.rdf", rdf_xml("A")[:-20], "not well-formed XML"),
        ("v.rdf", rdf_xml("&e9;", f'<!DOCTYPE r [<!ENTITY e0 "ha">{GROWING}]>'), "not well-formed XML"),
        ("v.jsonld", json.dumps({"@context": "context.jsonld", "@id": "a"}), "nothing is fetched"),
        ("v.jsonld", '{"a":' * 500 + "1" + "}" * 500, "nested deeper"),
        ("v.jsonld", "[" * 100_000, "nested deeper"),
        ("v.json", '{"a": ', "not valid JSON"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, name, content, cause):
    with pytest.raises(FileError, match=f"{name}: .*{cause}"):
        read(tmp_path, name, content)
