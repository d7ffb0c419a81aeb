import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxonomist import ExportOptions, Project, QueryError, Record, Rule
from tests.building import TREE, ids_of, import_records, read_jsonl, write_jsonl

RECORDS = [
    {"id": "a", "title": "Wheat", "text": "Wheat, wheat and whole grain.", "metadata": {"year": 1999}},
    {"id": "b", "title": "Grain prices", "text": "Wheat rose. Grain fell.", "metadata": {"year": "c2004"}},
    {"id": "c", "title": "Bread", "text": "Whole grain, whole grain.", "metadata": {"by": "Émile Wheat"}},
    {"id": "d", "title": "Straße", "text": "東京の図書館、図書", "metadata": {"by": ["Ann Lee", "Ann Roe"]}},
]


def filled(project):
    for path in TREE:
        project.classes.add_path(path)
    import_records(project, RECORDS)
    return project


@pytest.fixture
def project(empty_project):
    return filled(empty_project)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TAXONOMIST_CACHE", str(tmp_path_factory.mktemp("cache")))
        with Project.create(tmp_path_factory.mktemp("rules") / "p.taxo", words_only=True) as project:
            filled(project).classify()
            yield project


def suggested(project, filings=None):
    filings = filings or project.classifier.filings(project.documents.all(), 0)
    return [" ".join(sorted(project.taxonomy.name(each.class_id) for each in f.suggested)) for f in filings]


def as_new(project):
    return suggested(project, project.classifier.suggest([Record(**each) for each in RECORDS]))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("count(wheat) >= 3", "a"),
        ("COUNT(wheat)=1", "b c"),
        ("count(wheat) < 1", "d"),
        ("count(text:wheat) = 2", "a"),
        ("title:(count(grain) > 0 OR bread)", "b c"),
        ('count("whole grain") > 1', "c"),
        ("count(wh*) = 4", "a"),
        ("count(straße) = 1 AND count(図書) = 2", "d"),
        ("count(by:ann) = 2", "d"),
        # Three of the four have the word, so each occurrence weighs log10(4/3) = 0.125.
        ("tfidf(wheat) > 0.37 AND tf-idf(wheat) < 0,38", "a"),
        ("year >= 2000", "b"),
        ("Year<2000 wheat", "a"),
        ("year:>1000", "a b"),
        ("NOT year = 1999", "b c d"),
        ("by:(emile NEAR/0 wheat)", "c"),
        ("by:(lee NEAR/0 roe)", ""),
        ("wheat > 1999", "a"),
    ],
)
def test_counts_weights_and_numbers(library, query, found):
    assert ids_of(library, library.documents.search(query)) == found.split()


@pytest.mark.parametrize(
    ("query", "position"),
    [("count(wheat)", 12), ("count(a b) > 1", 8), ("year > 1,000", 0), (" ", 0), ("(a", 0)],
)
def test_a_malformed_rule_is_refused_at_its_fault(library, query, position):
    with pytest.raises(QueryError) as raised:
        library.rules.add("Music", Rule(query))
    assert raised.value.position == position


TERMS = [
    *["wheat", "gr*", '"whole grain"', "title:grain", "by:ann", "id:b", "c", "図書", "wheat NEAR/2 grain"],
    *["count(wheat) > 1", "tfidf(grain) >= 0.2", "tfidf(by:ann) > 1", "year > 2000"],
]
QUERIES = st.recursive(
    st.sampled_from(TERMS),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from(["AND", "OR", "AND NOT"]), inner),
    max_leaves=4,
)


@given(query=QUERIES)
def test_a_rule_means_the_same_in_a_search_on_stored_documents_and_on_new_texts(library, query):
    library.rules.set("Optics", [Rule(query)])
    found = ids_of(library, library.documents.search(query))
    assert suggested(library) == as_new(library) == ["Optics" * (each in found) for each in "abcd"]


def test_rules_work_without_examples_and_say_which_fired(project, tmp_path):
    project.rules.add("Optics", Rule("bread"), Rule("prices"))
    for name in ("Optics", "Science"):
        ranking = project.classifier.candidates(name)
        assert set(ids_of(project, ranking.documents[: ranking.above_cutoff])) == {"b", "c"}
    assert project.rules.fired(["a", "b"]) == [[], [(project.taxonomy.find("Optics"), Rule("prices"))]]
    assert project.classifier.suggest(["Rye bread"])[0].suggested[0].rule == "bread"
    for name in ("out.jsonl", "out.csv", "out.ris", "out.xml"):
        project.exporter.documents(tmp_path / name, ExportOptions(with_suggestions=True))
    line = read_jsonl(tmp_path / "out.jsonl")[1]
    assert line["suggested"] == [{"class": TREE[0], "score": 1, "rule": "prices"}]
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as rows:
        assert [row["suggested_rules"] for row in csv.DictReader(rows)] == ["", "prices", "bread", ""]
    assert all("by the rule bread" in (tmp_path / name).read_text("utf-8") for name in ("out.ris", "out.xml"))
    project.undo()
    assert suggested(project) == [""] * 4


def test_an_exclusion_covers_its_branch_and_beats_an_inclusion(project):
    project.rules.add("Optics", Rule("grain"))
    project.rules.add("Physics", Rule("bread", include=False))
    assert suggested(project) == as_new(project) == ["Optics", "Optics", "", ""]


def test_a_decision_beats_a_rule_but_the_figures_do_not_know_it(project):
    project.rules.add("Optics", Rule("grain"))
    project.decisions.reject("Optics", ["a"])
    assert suggested(project)[0] == "" and project.rules.fired(["a"]) == [[]]
    assert project.figures.of("Optics").table.false_positives == 1


def test_single_label_suggests_the_first_class_whose_rule_fires(project):
    project.configure(single_label=True)
    for name, query in (("Music", "grain"), ("Science", "wheat"), ("Acoustics", "prices")):
        project.rules.add(name, Rule(query))
    assert suggested(project) == as_new(project) == ["Science", "Acoustics", "Science", ""]


def test_rules_follow_an_edit(project):
    project.rules.add("Music", Rule("violin"))
    assert suggested(project) == [""] * 4
    project.documents.edit("d", text="A violin")
    assert suggested(project)[3] == "Music"


@pytest.mark.parametrize("single_label", [False, True])
def test_a_rule_beats_the_model_in_rankings_and_in_every_figure(sample_project, single_label):
    project = sample_project
    filed = project.labels.decisions.documents[project.labels.decisions.verdicts > 0]
    project.documents.remove(filed[1:][np.diff(filed) == 0])
    project.configure(single_label=single_label)
    before = project.classifier.candidates("Arts")
    assert project.figures.of("Arts").table.true_positives and before.above_cutoff
    project.rules.add("Arts", Rule("year > 0", include=False))
    project.rules.add("Transport", Rule("year > 0"))
    assert not project.classifier.candidates("Arts").above_cutoff
    for name, recall in (("Arts", 0), ("Music", 0), ("Transport", 1)):
        class_id = project.taxonomy.find(name)
        table = project.figures.of(name).table
        assert table.recall == recall and table == project.figures.summary().classes[class_id].table
        assert project.figures.cross_validate(2).pooled.classes[class_id].table.recall == recall


def test_included_documents_keep_the_classifiers_order(sample_project):
    before = sample_project.classifier.candidates("Music").documents
    sample_project.rules.add("Music", Rule("kind:book"))
    books = sample_project.documents.search("kind:book", before)
    assert np.array_equal(sample_project.classifier.candidates("Music").documents[: len(books)], books)


def test_a_labelled_file_is_judged_with_its_metadata(project, tmp_path):
    project.rules.add("Music", Rule("shelf:M7"))
    records = [
        {"text": f"New {n}", "metadata": {"shelf": "M7"}, "classes": ["Arts > Music"]} for n in range(5)
    ]
    assert project.figures.against(write_jsonl(tmp_path / "test.jsonl", records))[0].micro.recall == 1


def test_a_trial_gives_precision_and_recall(project):
    project.decisions.confirm("Optics", ["a", "d"])
    project.decisions.reject("Optics", ["b", "c"])
    table = project.rules.try_out("Optics", Rule("grain")).table
    assert (table.precision, table.recall) == (1 / 3, 1 / 2)
    table = project.rules.try_out("Optics", Rule("grain", include=False)).table
    assert (table.precision, table.recall) == (2 / 3, 1)
