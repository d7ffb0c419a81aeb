"""The suite that every classifier must pass, and what is particular to each."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from taxonomist import CancelledError, Method, Progress, Project, RefusedError, Selection
from taxonomist.core.methods import LEARNERS
from taxonomist.features.matrices import Sparse
from taxonomist.learning.group import Group
from taxonomist.learning.toolbox import likeness, linear
from taxonomist.learning.toolbox.gauge import Gauge
from taxonomist.learning.toolbox.training import Training
from taxonomist.project.workload import Workload
from tests.building import ids_of, import_records
from tests.toolbox.conftest import TOPICS, topical_records

METHODS = [
    *map(Method, LEARNERS),
    Method("neighbours", neighbours=3),
    Method(selection=Selection("chi-square", 30)),
    Method("bayes-em", selection=Selection("gain", threshold=0.2)),
]
every_method = pytest.mark.parametrize("method", METHODS, ids=str)


def scores(project, name):
    return project.classifier.model().scores(project.taxonomy.find(name))


@every_method
def test_it_ranks_suggests_explains_and_is_cached(topics, method, monkeypatch):
    topics.configure(method=method)
    ranking = topics.classifier.candidates("Music")
    assert sum(each.startswith("Music") for each in ids_of(topics, ranking.documents[:15])) >= 13
    assert np.all((ranking.scores >= 0) & (ranking.scores <= 1)) and 10 <= ranking.above_cutoff <= 20
    assert topics.figures.summary().micro.f1 > 0.8
    model, music = topics.classifier.model(), topics.taxonomy.find("Music")
    held_out = model.held_out(music)
    belongs = np.isin(held_out.documents, topics.labels.members(music))
    assert np.mean((held_out.scores - belongs) ** 2) < 0.1
    best = topics.documents.get(int(ranking.documents[0]))
    assert model.word_weights(music, best.number)[0][0] in TOPICS["Music"].split()
    stored, new = topics.classifier.filings([best.number])[0], topics.classifier.suggest([best.text])[0]
    assert new.ranked[0].class_id == music
    assert new.ranked[0].score == pytest.approx(stored.ranked[0].score, abs=0.01)
    monkeypatch.delattr(Group, "fit")
    with Project(topics.path) as again:
        assert np.array_equal(scores(again, "Music"), scores(topics, "Music"))


@every_method
def test_it_starts_from_nothing_and_from_one_class(empty_project, method):
    project = empty_project
    project.configure(method=method)
    project.classes.add("Music")
    project.classify()
    import_records(project, [*topical_records(20, 0), {"id": "blank", "title": "?"}])
    for examples in (0, 1, 6):
        if examples:
            project.decisions.confirm("Music", [f"Music-{number}" for number in range(examples)])
        ranking = project.classifier.candidates("Music")
        assert np.isfinite(ranking.scores).all() and (ranking.cutoff is None) == (not examples)
    assert sum(each.startswith("Music") for each in ids_of(project, ranking.documents[:5])) >= 4


@pytest.mark.parametrize("learner", ["standard", "linear-svm", "neighbours", "tree", "bayes"])
def test_selection_happens_inside_each_fold(empty_project, learner):
    # Chosen on all the documents, twenty of these random words would seem to tell the classes apart.
    chance = np.random.default_rng(0)
    texts = (" ".join(f"w{each}x" for each in chance.choice(600, 60)) for _ in range(80))
    import_records(
        empty_project, [{"text": text, "classes": ["AB"[at % 2]]} for at, text in enumerate(texts)]
    )
    empty_project.configure(method=Method(learner, selection=Selection("chi-square", 20)))
    class_id = empty_project.taxonomy.find("A")
    held_out = empty_project.classifier.model().held_out(class_id)
    belongs = np.isin(held_out.documents, empty_project.labels.members(class_id))
    assert np.mean(held_out.scores[belongs, None] > held_out.scores[~belongs]) < 0.68


def lesson_of(points, signs):
    from types import SimpleNamespace

    terms = Sparse.of(sparse.csr_array(np.array(points, np.float32)))
    signs = np.array(signs, np.int8)[:, None]
    return SimpleNamespace(collection=SimpleNamespace(terms=terms), width=len(points[0]), signs=signs)


def test_the_hard_margin_of_the_textbook():
    lesson = lesson_of([(1, 3), (3, 1), (5, 5)], [-1, -1, 1])
    model = linear.fit_svm(Training(lesson, Method("linear-svm", cost=1e6), None, Progress()))
    weights, bias = model.by_term[:, 0], model.biases[0]
    assert weights / -bias * 7 == pytest.approx([1, 1], abs=0.01)
    assert 2 / np.linalg.norm(weights) == pytest.approx(3 * 2**0.5, abs=0.03)


@pytest.mark.parametrize("learner", ["polynomial-svm", "rbf-svm"])
def test_a_kernel_learns_what_no_line_can(learner):
    lesson = lesson_of([(0, 0), (1, 1), (0, 1), (1, 0)], [-1, -1, 1, 1])
    model = likeness.KernelSvm.fit(Training(lesson, Method(learner, cost=100), None, Progress()))
    assert model.margins(lesson.collection)[:, 0] == pytest.approx([-1, -1, 1, 1], abs=0.05)


def test_a_kernel_on_a_sample_keeps_the_rare_class(monkeypatch):
    monkeypatch.setattr(likeness, "KERNEL_DOCUMENTS", 6)
    lesson = lesson_of([(1, 0)] * 40 + [(0, 1)], [-1] * 40 + [1])
    model = likeness.KernelSvm.fit(Training(lesson, Method("rbf-svm"), None, Progress()))
    assert np.array_equal(np.sign(model.margins(lesson.collection)), lesson.signs)


def test_neighbours_vote_by_their_summed_similarity():
    lesson = lesson_of([(1, 0), (0.6, 0.8), (0.28, 0.96), (0, 1)], [1, -1, -1, 1])
    model = likeness.Neighbours.fit(Training(lesson, Method("neighbours", neighbours=3), None, Progress()))
    assert model.margins(lesson.collection)[0, 0] == pytest.approx(2 * 1 / (1 + 0.6 + 0.28) - 1)


def test_a_learner_with_timid_margins_is_put_on_the_standard_scale():
    standard = np.random.default_rng(0).normal(-1, 0.5, 500).astype(np.float32)
    timid = standard / 6 - 0.8
    assert Gauge.matching(timid, standard, 5)(timid) == pytest.approx(standard, abs=1e-4)
    assert Gauge.matching(np.zeros(500, np.float32), standard, 5).scale == 1


def test_abstaining_suggests_nothing_inside_the_margin(topics):
    topics.configure(method=Method("linear-svm"))
    bold = topics.classifier.candidates("Music")
    topics.configure(method=Method("linear-svm", abstain=True))
    careful = topics.classifier.candidates("Music")
    assert careful.above_cutoff < bold.above_cutoff
    assert set(careful.documents[:15]) == set(bold.documents[:15])


def test_one_class_can_have_its_own_classifier_and_its_tree_becomes_rules(topics):
    standard = scores(topics, "Music")
    topics.methods.override("Music", Method("tree", pruning=2))
    tree = topics.methods.tree("Music")
    assert (tree.members, tree.documents) == (20, 60) and topics.methods.tree("Farming") is None
    matches = topics.documents.search(" OR ".join(f"({each.query})" for each in tree.rules()))
    assert set(matches) & set(topics.labels.decided) == set(
        topics.labels.members(topics.taxonomy.find("Music"))
    )
    topics.methods.override("Music", Method("tree", pruning=1000))
    assert topics.methods.tree("Music").rules() == []
    topics.methods.override("Music", None)
    assert scores(topics, "Music") == pytest.approx(standard, abs=0.05)


def test_an_inner_class_can_have_its_own_classifier(sample_project):
    sample_project.methods.override("Arts", Method("tree", pruning=1))
    assert sample_project.methods.tree("Arts").spellings


@pytest.mark.parametrize("learner", ["standard", "logistic", "tree"])
def test_a_banned_term_counts_for_nothing_in_that_class(topics, learner):
    topics.configure(method=Method(learner))
    word = topics.methods.telling_terms("Music")[0].term
    assert word in TOPICS["Music"].split()
    music, document = topics.taxonomy.find("Music"), int(topics.documents.search(word)[0])
    before = dict(topics.classifier.model().word_weights(music, document))[word]
    topics.methods.ban("Music", word.upper())
    assert not any(word in each.term.split() for each in topics.methods.telling_terms("Music", 100))
    assert abs(dict(topics.classifier.model().word_weights(music, document)).get(word, 0)) < before / 20
    topics.methods.allow("Music", word)
    assert word in [each.term for each in topics.methods.telling_terms("Music", 3)]


def test_a_slow_classifier_says_so_and_can_be_cancelled(topics):
    large = Workload(documents=500_000, decided=50_000, rivals=40, words=150)
    assert "sample of 6,000" in large.caution(Method("rbf-svm")) and not large.caution(Method())
    assert not topics.methods.workload().caution(Method("rbf-svm"))
    topics.configure(method=Method("rbf-svm"))
    progress = Progress(lambda stage, *_: stage.startswith("Learning") and progress.cancel())
    with pytest.raises(CancelledError):
        topics.classify(progress)
    assert topics.classifier.candidates("Music").above_cutoff


@pytest.mark.parametrize(
    "change", [{"learner": "magic"}, {"cost": 0}, {"gamma": float("nan")}, {"selection": Selection("gain")}]
)
def test_an_impossible_method_is_refused(empty_project, change):
    with pytest.raises(RefusedError):
        empty_project.configure(method=replace(Method("rbf-svm"), **change))
