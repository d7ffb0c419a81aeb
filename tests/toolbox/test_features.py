import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats
from sklearn.metrics import mutual_info_score

from taxonomist import Record, Selection, TermOptions
from taxonomist.features.counters import counter_for
from taxonomist.features.selection import merits, select
from tests.building import ids_of, import_records

CHANCE = np.random.default_rng(0)
WEIGHTS = (CHANCE.random((60, 8)) * (CHANCE.random((60, 8)) < 0.4)).astype(np.float32)
SIGNS = CHANCE.choice(np.array([-1, -1, 0, 1], np.int8), (60, 3))


def by_class(measure):
    """Terms × classes, from each pair's two columns of yes and no."""
    return np.array([[measure(has[own != 0], own[own != 0] > 0) for own in SIGNS.T] for has in WEIGHTS.T > 0])


def pointwise(has, member):
    total = len(has) + 4
    return math.log2((sum(has & member) + 1) / total / ((sum(has) + 2) / total) / ((sum(member) + 2) / total))


def chi_square(has, member):
    return stats.chi2_contingency(stats.contingency.crosstab(has, member).count, correction=False).statistic


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("frequency", lambda: np.count_nonzero(WEIGHTS, axis=0)),
        ("tf-idf", lambda: WEIGHTS.sum(0)),
        ("pmi-average", lambda: np.average(by_class(pointwise), 1, (SIGNS > 0).sum(0))),
        ("pmi-maximum", lambda: by_class(pointwise).max(1)),
        ("gain", lambda: by_class(mutual_info_score).sum(1) / math.log(2)),
        ("chi-square", lambda: by_class(chi_square).max(1)),
    ],
)
def test_each_measure_agrees_with_an_independent_computation(measure, expected):
    assert merits(sparse.csr_array(WEIGHTS), SIGNS, measure) == pytest.approx(expected(), rel=1e-5)


def test_selection_by_count_and_by_threshold():
    matrix, signs = sparse.csr_array(np.triu(np.ones((4, 4), np.float32))), np.ones((4, 1), np.int8)
    assert select(matrix, signs, Selection("frequency", 1)).tolist() == [3]
    assert select(matrix, signs, Selection("frequency", threshold=2)).tolist() == [1, 2, 3]


def bag(text, title="", /, **options):
    bags = counter_for("en", TermOptions(**options)).count([(title, text)])
    return dict(zip(bags.keys.tolist(), bags.counts.tolist(), strict=True))


@given(parts=st.tuples(*[st.lists(st.sampled_from(["the", "Harvests", "wheat", "é", "12", ".", "図"]))] * 2))
def test_an_option_that_does_not_apply_changes_no_term(parts):
    title, text = map(" ".join, parts)
    assert bag(text, title, own_stop_words=("absent",)) == bag(text, title)


def test_each_switch():
    assert bag("harvests") == bag("Harvest")
    assert bag("harvests", stemming=False) != bag("harvest", stemming=False)
    assert len({min(bag(each, fold_case=False)) for each in ("aids", "Aids", "AIDS")}) == 3
    assert len(bag("red wine")) == 3 and len(bag("red wine", pairs=False)) == 2
    assert bag("the wine because", stop_words="drop") == bag("wine")
    assert len(bag("the wine", stop_words="keep")) == 3
    assert bag("red wines", own_stop_words=("Wine",)) == bag("red")


def test_zones():
    text = "Oak grows. Elm too.\r\n\r\nAsh burns. The wine fir. Yew last."
    counts = bag(text, "The wines", title=5, first_sentences=2, title_sentences=3)
    words = ["oak", "elm", "ash", "fir", "yew", "wine"]
    assert [counts[min(bag(word))] for word in words] == [2, 1, 2, 3, 1, 8]


def test_a_project_follows_its_term_options(topics):
    topics.configure(terms=TermOptions(pairs=False, own_stop_words=("violin",), stemming=False))
    terms = [each.term for each in topics.methods.telling_terms("Music", 100)]
    assert "piano" in terms and "violin" not in terms and not any(" " in each for each in terms)
    document = int(topics.documents.search("violin piano")[0])
    words = dict(topics.classifier.model().word_weights(topics.taxonomy.find("Music"), document))
    assert words["piano"] > 0 and "violin" not in words


def test_a_chosen_field_is_read_from_stored_and_new_records_and_followed(empty_project):
    project = empty_project
    records = [
        {"id": str(n), "text": f"Item {n}", "metadata": {"series": ["Nautica", "Sonata"][n % 2]}}
        for n in range(30)
    ]
    import_records(project, [each | {"classes": ["AB"[n % 2]] * (n < 20)} for n, each in enumerate(records)])
    project.configure(terms=TermOptions(fields=(("series", 3),)))
    assert all(int(each) % 2 for each in ids_of(project, project.classifier.candidates("B").documents[:5]))
    (filing,) = project.classifier.suggest([Record(text="Item", metadata={"series": "Sonata"})])
    assert filing.suggested[0].class_id == project.taxonomy.find("B")
    import_records(project, [records[28] | {"metadata": {"series": "Sonata"}}])
    assert project.classifier.filings(["28"])[0].ranked[0].class_id == project.taxonomy.find("B")
