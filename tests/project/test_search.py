import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taxonomist import Project, QueryError
from tests.building import ids_of, import_records

RECORDS = [
    {
        "id": "a",
        "title": "Wheat harvest",
        "text": "Whole grain bread from the café.",
        "metadata": {"year": 1999},
    },
    {"id": "b", "title": "grain prices", "text": "Wheat futures rose in 1999.", "metadata": {"year": 200}},
    {
        "id": "c:1",
        "title": "Bread",
        "text": "A grain of whole truth.",
        "metadata": {"First author": "Ørn, Émile"},
    },
    {"id": "d", "title": "東京の図書館", "text": "", "metadata": {"note": "Émile 1999"}},
]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with Project.create(tmp_path_factory.mktemp("search") / "p.taxo", words_only=True) as project:
        import_records(project, RECORDS)
        yield project


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("", "a b c:1 d"),
        ("WHEAT grain", "a b"),
        ('"whole grain"', "a"),
        ("“whole grain”", "a"),
        ("harvest OR truth", "a c:1"),
        ("NOT wheat", "c:1 d"),
        ("(wheat OR grain) AND NOT (whole OR bread)", "b"),
        ("title:wheat", "a"),
        ("Title:(bread OR prices)", "b c:1"),
        ("fut*", "b"),
        ("cafe", "a"),
        ("wheat & bread", "a"),
        ("year:1999", "a"),
        ('"first author":emile', "c:1"),
        ("id:c:1", "c:1"),
        ("c:1", "c:1"),
        ("Wheat: harvest", "a"),
        ("grain NEAR/1 whole", "a c:1"),
        ("grain NEAR/0 whole", "a"),
        ("図書", "d"),
        ("'; DROP TABLE steps; --", ""),
    ],
)
def test_search(library, query, found):
    assert ids_of(library, library.documents.search(query)) == found.split()


@pytest.mark.parametrize(
    ("query", "position"), [("(a", 0), ("a)", 1), ('a "b', 2), ("a AND", 5), ("(" * 99, 33)]
)
def test_a_malformed_search_points_at_the_fault(library, query, position):
    with pytest.raises(QueryError) as raised:
        library.documents.search(query)
    assert raised.value.position == position


@settings(max_examples=300)
@given(
    pieces=st.lists(
        st.sampled_from([*'()"*:^-{ \0é', "AND", "OR", "NOT", "NEAR", "title:", "year:", "grain"])
    )
)
def test_any_search_has_a_complement_or_a_plain_error(library, pieces):
    query = "".join(pieces)
    with contextlib.suppress(QueryError):
        found, others = library.documents.search(query), library.documents.search(f"NOT ({query} )")
        assert len(found) + len(others) == len(RECORDS)


def test_sorting_is_natural_with_empty_values_last(library):
    everything = library.documents.all()
    assert ids_of(library, library.documents.sort(everything, "title")) == ["c:1", "b", "a", "d"]
    assert ids_of(library, library.documents.sort(everything, "year"))[:2] == ["b", "a"]
    assert ids_of(library, library.documents.sort(everything, "year", descending=True))[:2] == ["a", "b"]


def test_search_follows_edits_removals_and_their_undo(project):
    project.documents.edit("a", text="zebra")
    project.documents.remove(["b"])
    assert ids_of(project, project.documents.search("zebra OR b")) == ["a"]
    project.undo()
    project.undo()
    assert ids_of(project, project.documents.search("zebra OR b")) == ["b"]
