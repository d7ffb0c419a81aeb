"""For any taxonomy and any decisions, the ranking, the cut-off, the figures and the export agree."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxonomist import ROOT, Class, Description, Name, Taxonomy, Tuning, Verdict
from taxonomist.core.labels import Standing
from taxonomist.learning.engine import Engine
from tests.topics import WORDS_ONLY, Shelf, examples, flat, labels_of, learn, taxonomy_of, word, writings

TEXTS = [*writings(6, 10), ("", "")]
SETTLED = (Standing.MEMBER, Standing.REJECTED, Standing.EXCLUDED)


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    """Shared between examples, so that each starts warm from an unrelated project."""
    folder = tmp_path_factory.mktemp("engine")
    return Engine(Shelf(TEXTS), folder, folder)


@st.composite
def any_labels(draw):
    classes = []
    for id_ in range(1, draw(st.integers(1, 7)) + 1):
        about = Description((Name(word(id_ - 1, 0)),), heading=draw(st.integers(0, 5)) == 5)
        tuning = Tuning(draw(st.sampled_from([None, None, None, 0.0, 0.0005, 0.3, 1.0])))
        classes.append(Class(id_, str(id_), draw(st.integers(ROOT, id_ - 1)), id_, about, tuning))
    one = st.tuples(st.integers(0, len(TEXTS) - 1), st.integers(1, len(classes)), st.sampled_from(Verdict))
    nowhere = st.tuples(st.integers(0, len(TEXTS) - 1), st.just(ROOT), st.just(Verdict.HERE_ONLY))
    return labels_of(Taxonomy(classes), draw(st.lists(one | one | nowhere, max_size=30)))


def check_suggestions(model, single_label):
    labels, taxonomy = model.labels, model.labels.taxonomy
    scores = {each: model.scores(each) for each in taxonomy}
    standings = {each: labels.standings(model.documents, each).values for each in taxonomy}
    fileable = [each for each in taxonomy if not taxonomy[each].description.heading]
    cutoffs = {each: cutoff for each in fileable if (cutoff := model.cutoff(each)) is not None}
    for document, filing in enumerate(model.file(model.documents, 3)):
        accepted = [
            c for c in cutoffs if scores[c][document] >= cutoffs[c] and standings[c][document] not in SETTLED
        ]
        specific = {
            c: scores[c][document] for c in accepted if not set(taxonomy.branch(c)[1:]) & set(accepted)
        }
        if single_label:
            best = [max(specific.values())] if specific and document not in labels.filed else []
            assert [each.score for each in filing.suggested] == best
        else:
            assert {each.class_id: each.score for each in filing.suggested} == specific
        assert all(each.class_id in fileable for each in filing.ranked)
        assert all(standings[each.class_id][document] != Standing.REJECTED for each in filing.ranked)
        for each in (filing.suggested, filing.ranked):
            assert list(each) == sorted(each, key=lambda one: -one.score)
    for each in taxonomy:
        assert ((scores[each] >= 0) & (scores[each] <= scores.get(taxonomy.parent(each), 1))).all()


def check_held_out(model):
    accepted = model.held_out_accepted()
    for each in model.labels.taxonomy:
        held_out = model.held_out(each)
        assert held_out.documents.tolist() == model.labels.decided.tolist()
        assert (
            held_out.documents[held_out.accepted].tolist()
            == accepted.documents[accepted.classes == each].tolist()
        )


@given(any_labels(), st.booleans())
def test_every_view_of_the_model_agrees(engine, labels, single_label):
    model = learn(engine, labels, replace(WORDS_ONLY, single_label=single_label))
    check_suggestions(model, single_label)
    check_held_out(model)


@given(any_labels())
def test_what_was_learnt_before_leaves_no_trace(engine, tmp_path_factory, labels):
    folder = tmp_path_factory.mktemp("fresh")
    warm, cold = learn(engine, labels), learn(Engine(Shelf(TEXTS), folder, folder), labels)
    for each in labels.taxonomy:
        assert np.abs(warm.scores(each) - cold.scores(each)).mean() < 0.03


def test_a_very_wide_class_is_learnt_through_groups_that_stay_hidden(engine_for):
    topics = 150
    taxonomy = taxonomy_of({200: ROOT, **dict.fromkeys(range(1, topics + 1), 200)})
    model = learn(engine_for(writings(topics, 6, own_words=14)), labels_of(taxonomy, examples(topics, 4)))
    unsorted = np.arange(4 * topics, 6 * topics)
    best = np.array([filing.ranked[0].class_id for filing in model.file(unsorted, 1)])
    assert np.mean(best == unsorted % topics + 1) > 0.85
    check_suggestions(model, single_label=False)
    check_held_out(model)


def test_a_text_is_filed_like_the_stored_document_that_has_it(engine):
    model = learn(engine, labels_of(flat(6), examples(6, 3)))
    for stored, new in zip(model.file(np.arange(20, 61), 3), model.file_texts(TEXTS[20:], 3), strict=True):
        for first, second in ((stored.suggested, new.suggested), (stored.ranked, new.ranked)):
            assert {each.class_id: each.score for each in first} == pytest.approx(
                {each.class_id: each.score for each in second}, abs=1e-4
            )


def test_the_best_candidates_have_no_ties(engine_for):
    model = learn(engine_for(writings(3, 200, own_words=30)), labels_of(flat(3), examples(3, 100)))
    assert len(set(np.sort(model.scores(1))[-200:].tolist())) >= 198


@pytest.mark.parametrize(
    "texts",
    [
        [],
        [("", "")],
        [("", ""), (" ", "?!")],
        [("Cats", "")],
        [("Cats", "purr"), ("Dogs", "bark"), ("", "")],
        [("a", "b")] * 50,
    ],
    ids=["nothing", "one empty", "no words", "one", "three", "all the same"],
)
@pytest.mark.parametrize("classes", [0, 1, 3])
def test_the_smallest_projects_work(engine_for, texts, classes):
    labels = labels_of(flat(classes), [(0, 1)] if texts and classes else [])
    model = learn(engine_for(texts), labels, replace(WORDS_ONLY, language=""))
    check_suggestions(model, single_label=False)
    check_held_out(model)
    assert [len(filing.ranked) for filing in model.file_texts([("Cats", ""), ("", "")], 5)] == [classes] * 2
    assert model.file_texts([], 5) == model.file(np.arange(0), 5) == []
    if texts and classes:
        assert {each for each, _ in model.word_weights(1, 0)} <= set(texts[0])
