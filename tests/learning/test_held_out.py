"""The figures must not flatter the classifier."""

import numpy as np
import pytest

from taxonomist import ROOT, Progress, RefusedError, Verdict
from tests.topics import WORDS_ONLY, examples, flat, labels_of, learn, taxonomy_of, writings

TOPICS = 4


def held_out_f1(model, truth):
    accepted = model.held_out_accepted()
    said = {
        pair
        for pair in zip(accepted.documents.tolist(), accepted.classes.tolist(), strict=True)
        if pair[1] <= TOPICS
    }
    return 2 * len(said & set(truth)) / (len(said) + len(truth))


@pytest.mark.parametrize("copies", [1, 3], ids=["distinct", "duplicated"])
@pytest.mark.parametrize("nested", [False, True], ids=["one fork", "two levels"])
def test_shuffled_labels_fall_to_chance(engine_for, copies, nested):
    texts = writings(TOPICS, 100)
    classes = np.random.default_rng(0).integers(1, TOPICS + 1, len(texts)).tolist() * copies
    truth = list(enumerate(classes))
    # A document dropped on each parent gives it a classifier of its own.
    taxonomy = taxonomy_of({5: ROOT, 6: ROOT, 1: 5, 2: 5, 3: 6, 4: 6}) if nested else flat(TOPICS)
    dropped = [(len(classes), 5), (len(classes) + 1, 6)] if nested else []
    model = learn(engine_for([*texts * copies, ("x", ""), ("y", "")]), labels_of(taxonomy, truth + dropped))
    best = (
        np.argmax([model.held_out(each).scores[: len(classes)] for each in range(1, TOPICS + 1)], axis=0) + 1
    )
    assert np.mean(best == classes) == pytest.approx(1 / TOPICS, abs=0.06)
    assert held_out_f1(model, truth) < 0.43  # Accepting everything scores 0.4.
    assert (
        model.held_out(1).folds[: len(classes)].reshape(copies, -1) == model.held_out(1).folds[: len(texts)]
    ).all()


def test_the_figures_foretell_new_documents(engine_for):
    truth = examples(TOPICS, 150)
    model = learn(engine_for(writings(TOPICS, 300, own_words=3)), labels_of(flat(TOPICS), truth))
    new = np.arange(150 * TOPICS, 300 * TOPICS)
    said = [
        (each.class_id - 1 == number % TOPICS)
        for number, filing in zip(new, model.file(new, 0), strict=True)
        for each in filing.suggested
    ]
    on_new = 2 * sum(said) / (len(said) + len(new))
    assert 0.5 < on_new < 0.95
    assert held_out_f1(model, truth) == pytest.approx(on_new, abs=0.04)


def test_a_document_that_was_only_rejected_is_held_out_too(engine_for):
    decisions = [*examples(TOPICS, 10), (100, 1, Verdict.REJECTED), (101, 1, Verdict.SKIPPED)]
    held_out = learn(engine_for(writings(TOPICS, 40)), labels_of(flat(TOPICS), decisions)).held_out(1)
    assert held_out.documents[-1] == 100
    assert held_out.accepted[-1]


def test_cross_validation_leaves_the_live_model_alone(engine_for):
    engine, labels = engine_for(writings(TOPICS, 40)), labels_of(flat(TOPICS), examples(TOPICS, 30))
    live = learn(engine, labels)
    tenfold = engine.cross_validate(labels, WORDS_ONLY, 10, Progress())
    assert set(tenfold.held_out(1).folds.tolist()) == set(range(10))
    assert held_out_f1(tenfold, examples(TOPICS, 30)) > 0.9
    assert learn(engine, labels) is live
    with pytest.raises(RefusedError, match="folds"):
        engine.cross_validate(labels, WORDS_ONLY, 1, Progress())
