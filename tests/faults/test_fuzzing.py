"""The parsers written here give a result or a plain refusal, whatever they are fed.

For a longer search: FUZZ_EXAMPLES=5000 pytest tests/faults/test_fuzzing.py
"""

import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taxonomist import FileError, Project, QueryError, Rule
from taxonomist.core.paths import join_path, split_path, tidy_name
from taxonomist.core.query import parse_query
from taxonomist.formats.taxonomies import parse_outline
from tests.building import fill, import_records
from tests.formats.reading.files import read, write

fuzzing = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 50)))


def soup(pieces):
    """Mostly a language's own pieces, in any order. They are separated by ¦ here."""
    own = st.sampled_from([*pieces.split("¦"), "\0", "\ufeff", "é", "²", "٣", "语", "\u202e", "\xa0", "\\"])
    return st.lists(st.one_of(own, own, own, own, st.text(max_size=3)), max_size=25).map("".join)


WORDS = soup("a¦Title¦1999¦*¦\"¦-¦.¦_¦:¦^¦,¦+¦'")
FIELDS = st.sampled_from(["", "title:", "id:", "year:", "none:", '"":'])
NUMBERS = st.sampled_from(["1", "-0.5", ",5", "1,000", "٣", "9" * 400])
QUERIES = soup(
    ' ¦ ¦ AND ¦ OR ¦NOT ¦ NEAR ¦ NEAR/0 ¦(¦)¦"¦“¦*¦:¦title:¦id:¦year¦=¦>¦<=¦-¦1¦.¦,¦'
    "count(¦tfidf(¦Text¦a¦\ud800"
) | st.recursive(
    st.builds("{}{}".format, FIELDS, WORDS)
    | st.builds('{}"{}" NEAR {}'.format, FIELDS, WORDS, WORDS)
    | st.builds("{}({}{}) >= {}".format, st.sampled_from(["count", "tfidf"]), FIELDS, WORDS, NUMBERS)
    | st.builds('year="{}" OR year<{}'.format, WORDS, NUMBERS),
    lambda inner: st.tuples(FIELDS, inner, inner).map(lambda parts: "{}({} OR NOT {})".format(*parts)),
    max_leaves=3,
)
OUTLINES = soup("\n¦\n¦\n\t¦\n  ¦\r¦# ¦## ¦- ¦• ¦├── ¦1¦2¦.¦1.1 ¦a) ¦ > ¦\\>¦---¦```¦Arts¦Maps¦ ¦\t")
TAGGED = {
    "ris": "TY  - JOUR\nTI  - First\nER  - \n",
    "nbib": "PMID- 1\nTI  - First\n\nPMID- 2\n",
    "ciw": "FN x\nVR 1.0\nPT J\nTI First\nER\n",
    "bib": "@book{a, title = {First}}\n@book{b, ",
}
TAGS = soup(
    "\n¦\r¦\nTY  - ¦\nTI  - ¦\nER  -¦\nKW  - ¦\nPY  - ¦\nDO  - ¦\nID  - ¦\nPMID- ¦\nMH  - "
    "¦\nPT ¦\nTI ¦\nER¦\nDE "
    '¦\n   ¦;¦/¦*¦ > ¦10.1000/x¦1999¦word¦\n@book{c,¦\n@string{¦title = ¦author = ¦{¦}¦"¦#¦,¦$¦ and ¦\\"¦%'
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    with fill(Project.create(tmp_path_factory.mktemp("fuzz") / "p.taxo", words_only=True)) as made:
        import_records(made, [{"title": "Text é 语", "metadata": {"year": 1999}}])
        yield made


@fuzzing
@given(QUERIES)
def test_a_search_is_refused_at_a_place_or_splits_the_collection_with_its_opposite(project, query):
    try:
        found = project.documents.search(query)
    except QueryError as error:
        assert 0 <= error.position <= len(query)
        return
    with suppress(QueryError):
        assert len(found) + len(project.documents.search(f"NOT ( {query} )")) == len(project.documents)


@fuzzing
@given(QUERIES, st.booleans())
def test_a_rule_that_is_accepted_fires_on_what_it_matches(project, query, include):
    try:
        project.rules.set("Arts", [Rule(query, include)])
    except QueryError:
        return
    (rule,), everything = project.rules.of("Arts"), project.documents.all()
    assert parse_query(rule.query) == parse_query(query)
    fired = [bool(each) for each in project.rules.fired(everything)]
    assert everything[fired].tolist() == sorted(project.documents.search(query))


@fuzzing
@given(OUTLINES)
def test_an_outline_is_refused_or_gives_a_tree_that_can_be_stored(project, text):
    try:
        classes = parse_outline(text).classes
    except FileError:
        return
    before = len(project.taxonomy)
    project.editions.apply(project.editions.outline(text, "Optics"))
    assert len(project.taxonomy) == before + len(classes)
    assert all(project.taxonomy.find(project.taxonomy.path(each)) == each for each in project.taxonomy)
    project.undo()


@fuzzing
@given(st.lists(OUTLINES.map(tidy_name).filter(bool), min_size=1, max_size=3))
def test_a_path_gives_back_its_names(names):
    assert split_path(join_path(names)) == tuple(names)


@fuzzing
@given(st.sampled_from(list(TAGGED)), TAGS)
def test_tagged_text_keeps_the_records_before_the_nonsense(project, kind, nonsense):
    records, problems = read(write(project.path.with_suffix(f".{kind}"), TAGGED[kind] + nonsense))
    if not records:
        assert "not the" in problems[0].cause and sum(each < " " for each in nonsense) > 3
    else:
        assert records[0].title == "First" and not [each for each in problems if "damaged" in each.cause]
