"""Export followed by import into a new project, through the public API."""

import json
from contextlib import contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taxonomist import Project
from taxonomist.core.classes import ROOT, Class, Description, Name
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.verdicts import Origin
from taxonomist.formats.taxonomies import write_taxonomy
from tests.formats.taxonomies.trees import AWKWARD, content, names, taxonomies

texts = st.lists(
    st.sampled_from([*AWKWARD, " ", "\n", "\r\n", "\r", "\t", '"', "\u2028", "\x1c", "007"])
    | st.text(max_size=8),
    max_size=4,
).map("".join)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.floats(-1e9, 1e9) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(names, inner, max_size=2),
    max_leaves=3,
)
FIELDS = (
    st.sampled_from(["title", "text", "id", "classes", "suggested", "metadata:x", "keywords", "Year"]) | names
)
ACTIONS = ["confirm", "confirm_here_only", "reject", "skip", "bulk", "no class"]
actions = st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 6), st.integers(0, 3)), max_size=8)


def records(values):
    record = {"id": names, "title": texts, "text": texts.map("word{}".format)}
    return st.lists(
        st.fixed_dictionaries({**record, "metadata": st.dictionaries(FIELDS, values, max_size=3)}),
        min_size=1,
        max_size=4,
        unique_by=lambda each: each["id"],
    )


@contextmanager
def two_projects(factory, taxonomy):
    folder = factory.mktemp("trip")
    write_taxonomy(taxonomy, folder / "start.csv")
    with Project.create(folder / "a.taxo") as first, Project.create(folder / "b.taxo") as second:
        first.editions.apply(first.editions.read(folder / "start.csv"))
        yield folder, first, second


def fill(project, folder, documents, steps):
    lines = (json.dumps({**each, "classes": []}) + "\n" for each in documents)
    (folder / "start.jsonl").write_text("".join(lines))
    assert project.importer.documents(folder / "start.jsonl").added == len(documents)
    classes, numbers = list(project.taxonomy), project.documents.all().tolist()
    for action, class_index, document_index in steps:
        class_id, chosen = classes[class_index % len(classes)], [numbers[document_index % len(numbers)]]
        if action == "no class":
            project.decisions.mark_no_class(chosen)
        elif project.taxonomy[class_id].description.heading:
            continue
        elif action == "bulk":
            project.decisions.confirm(class_id, chosen, Origin.BULK)
        else:
            getattr(project.decisions, action)(class_id, chosen)


def held(project, file, keys):
    project.exporter.documents(file)
    lines = map(json.loads, file.read_text("utf-8").splitlines())
    unordered = ("classes", "rejected", "decisions")
    return [
        {key: sorted(line[key], key=str) if key in unordered else line[key] for key in keys} for line in lines
    ]


@pytest.mark.parametrize("name", ["out.ttl", "out.csv"])
@settings(max_examples=6)
@given(taxonomy=taxonomies(uris=True))
def test_a_taxonomy_loses_nothing(tmp_path_factory, name, taxonomy):
    with two_projects(tmp_path_factory, taxonomy) as (folder, first, second):
        first.exporter.taxonomy(folder / name)
        second.editions.apply(second.editions.read(folder / name))
        assert content(second.taxonomy) == content(first.taxonomy) == content(taxonomy)


@pytest.mark.parametrize("name", ["out.ttl", "out.csv"])
@settings(max_examples=5)
@given(taxonomy=taxonomies(languages=("", "fi")))
def test_its_own_export_adds_and_moves_nothing_in_a_project(tmp_path_factory, name, taxonomy):
    with two_projects(tmp_path_factory, taxonomy) as (folder, first, _):
        first.exporter.taxonomy(folder / name)
        edition = first.editions.read(folder / name)
        assert edition.added == edition.moved == edition.renamed == edition.missing == []


def test_twins_find_themselves_in_their_own_export(tmp_path_factory):
    twins = Taxonomy(Class(n, str(n), ROOT, n, Description((Name("Other"),))) for n in (1, 2, 3))
    with two_projects(tmp_path_factory, twins) as (folder, first, _):
        assert first.editions.read(folder / "start.csv").added == []


@pytest.mark.parametrize(
    ("name", "values"),
    [("out.jsonl", json_values), ("out.csv", texts.map("x{}".format))],
    ids=["jsonl", "csv"],
)
@settings(max_examples=10)
@given(taxonomy=taxonomies(), steps=actions, data=st.data())
def test_a_collection_loses_nothing(tmp_path_factory, name, values, taxonomy, steps, data):
    keys = ["id", "title", "text", "metadata", "classes", "rejected", "decisions"]
    with two_projects(tmp_path_factory, taxonomy) as (folder, first, second):
        fill(first, folder, data.draw(records(values)), steps)
        first.exporter.documents(folder / name)
        second.editions.apply(second.editions.read(folder / "start.csv"))
        assert not second.importer.documents(folder / name).problems
        assert held(second, folder / "b.jsonl", keys) == held(first, folder / "a.jsonl", keys)
