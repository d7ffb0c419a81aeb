"""What a librarian gets from names alone and from a handful of examples."""

import numpy as np
import pytest

from taxonomist import ROOT, Class, Description, Name, Note, Verdict
from tests.topics import examples, flat, labels_of, learn, taxonomy_of, word, writings

TOPICS, EACH = 8, 60
TOPIC_OF = np.arange(TOPICS * EACH) % TOPICS


@pytest.fixture
def engine(engine_for):
    return engine_for(writings(TOPICS, EACH))


def precision_at_size(model, class_id, topic):
    return np.mean(TOPIC_OF[np.argsort(-model.scores(class_id))[:EACH]] == topic)


def test_a_class_without_examples_ranks_by_its_name_and_suggests_nothing(engine):
    model = learn(engine, labels_of(flat(TOPICS), []))
    assert precision_at_size(model, 3, 2) > 0.8
    assert model.cutoff(3) is None
    assert not any(filing.suggested for filing in model.file(model.documents, 1))


@pytest.mark.parametrize(
    "about",
    [
        Description((Name("Unheard of"),), notes=(Note(f"On {word(5, 0)} and {word(5, 2)}."),)),
        Description((Name("Unheard of"),), other_names=(Name(word(5, 0)),)),
        Description((Name(word(2, 0), "fi"), Name(word(5, 0), "en"))),
    ],
    ids=["scope note", "other name", "the documents' language"],
)
def test_all_that_describes_a_class_counts(engine, about):
    model = learn(engine, labels_of(taxonomy_of({1: ROOT}, c1=Class(1, "1", ROOT, 1, about)), []))
    assert precision_at_size(model, 1, 5) > 0.7


def test_the_first_example_of_the_first_class_is_enough(engine):
    nameless = Class(1, "1", ROOT, 1, Description((Name("Unheard of"),)))
    model = learn(engine, labels_of(taxonomy_of({1: ROOT}, c1=nameless), [(0, 1)]))
    accepted = model.scores(1) >= model.cutoff(1)
    assert precision_at_size(model, 1, 0) > 0.7
    assert accepted.sum() > 1
    assert np.mean(TOPIC_OF[accepted] == 0) > 0.7


@pytest.mark.parametrize("classes", [2, TOPICS], ids=["a quarter of the collection", "all of it"])
def test_documents_get_a_class_only_if_the_taxonomy_has_theirs(engine, classes):
    model = learn(engine, labels_of(flat(classes), examples(TOPICS, 8, range(1, classes + 1))))
    unsorted = np.arange(8 * TOPICS, TOPICS * EACH)
    said = np.array(
        [each.suggested[0].class_id - 1 if each.suggested else -1 for each in model.file(unsorted, 0)]
    )
    covered = TOPIC_OF[unsorted] < classes
    assert np.mean(said[covered] == TOPIC_OF[unsorted][covered]) > (0.9 if classes == TOPICS else 0.6)
    assert np.sum(said[~covered] >= 0) <= 0.05 * np.sum(~covered)


def test_confirming_only_the_top_of_the_ranking_leaves_the_rest_of_the_class_suggested(engine):
    ranking = np.argsort(-learn(engine, labels_of(flat(1), [(0, 1)])).scores(1))
    model = learn(engine, labels_of(flat(1), [(each, 1) for each in ranking[:20]]))
    rest = ranking[20:]
    accepted = model.scores(1)[rest] >= model.cutoff(1)
    assert accepted[TOPIC_OF[rest] == 0].mean() > 0.7
    assert accepted[TOPIC_OF[rest] != 0].mean() < 0.05


@pytest.mark.parametrize("rejected", [1, 2], ids=["the class", "its parent"])
def test_a_rejection_trains_even_where_the_document_has_no_class(engine, rejected):
    taxonomy, mixed = taxonomy_of({2: ROOT, 1: 2}), [(4, 1), (12, 1), (20, 1)]
    # The name of the class points to topic 0, and its examples to topic 4.
    before = learn(engine, labels_of(taxonomy, mixed)).scores(1)
    rejections = [(each, rejected, Verdict.REJECTED) for each in range(0, 100, TOPICS)]
    after = learn(engine, labels_of(taxonomy, mixed + rejections)).scores(1)
    others = (TOPIC_OF == 0) & (np.arange(len(TOPIC_OF)) > 100)
    ahead_before, ahead_after = (np.mean(each[others, None] > each) for each in (before, after))
    assert ahead_after < ahead_before - 0.1


def test_documents_dropped_on_a_parent_are_refined_and_do_not_count_against_its_children(engine):
    taxonomy = taxonomy_of({9: ROOT, 1: 9, 2: 9, 3: ROOT})
    dropped = [(each, 9) for each in range(40, 280) if each % TOPICS < 2]
    model = learn(engine, labels_of(taxonomy, examples(TOPICS, 4, [1, 2, 3]) + dropped))
    documents = np.array([each for each, _ in dropped])
    said = [[each.class_id for each in filing.suggested] for filing in model.file(documents, 0)]
    assert np.mean([own == [topic + 1] for own, topic in zip(said, TOPIC_OF[documents], strict=True)]) > 0.8


def test_a_first_class_does_not_claim_more_as_its_examples_grow(engine):
    def precision(count):
        model = learn(engine, labels_of(flat(TOPICS), examples(TOPICS, count, [1])))
        return np.mean(TOPIC_OF[model.scores(1) >= model.cutoff(1)] == 0)

    assert min(precision(3), precision(20)) > 0.85


def test_it_can_answer_the_parent_only(engine):
    taxonomy = taxonomy_of({3: ROOT, 1: 3, 2: 3, **dict.fromkeys(range(4, TOPICS + 1), ROOT)})
    decisions = [
        (document, id_, Verdict.HERE_ONLY if id_ == 3 else 1) for document, id_ in examples(TOPICS, 6)
    ]
    filings = learn(engine, labels_of(taxonomy, decisions)).file(np.flatnonzero(TOPIC_OF == 2)[6:], 1)
    assert np.mean([filing.ranked[0].class_id == 3 for filing in filings]) > 0.85
    assert np.mean([[each.class_id for each in filing.suggested] == [3] for filing in filings]) > 0.6


def test_the_words_that_counted_are_given_as_the_text_spells_them(engine_for):
    texts = [*writings(TOPICS, EACH), (f"{word(0, 3).upper()} unknown", f"({word(0, 4)}), {word(1, 0)}!")]
    model = learn(engine_for(texts), labels_of(flat(TOPICS), examples(TOPICS, 20)))
    weights = dict(model.word_weights(1, len(texts) - 1))
    assert weights["T0W3"] > 0 and weights["t0w4"] > 0 > weights["t1w0"]


def test_the_nearest_vectors_are_on_the_same_topic(engine):
    model = learn(engine, labels_of(flat(0), []))
    vectors = model.vectors(model.documents)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert np.mean(TOPIC_OF[np.argsort(-vectors @ vectors.T)[:, 1]] == TOPIC_OF) > 0.85


def test_a_tiny_project_forces_no_class(engine_for):
    texts = ["laser light lens", "light prism lens", "oil colour canvas", "canvas brush colour"]
    texts += ["lens light mirror", "tax law reform", "football results"]
    taught = [(0, 1), (1, 1), (2, 2), (3, 2)]
    model = learn(engine_for([("", each) for each in texts]), labels_of(flat(2), taught))
    filings = model.file(np.arange(4, 7), 0) + model.file_texts([("", "unheard of")], 0)
    assert [[each.class_id for each in filing.suggested] for filing in filings] == [[1], [], [], []]
