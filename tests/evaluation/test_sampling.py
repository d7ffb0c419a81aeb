import numpy as np
import pytest

from taxonomist import Table
from taxonomist.evaluation.sampling import draw
from taxonomist.evaluation.spot_check import findings


def collection(size, random):
    scores = (random.random(size) ** (size / 200)).astype(np.float32)
    return scores, scores > 0.4, np.zeros(size, bool)


@pytest.mark.parametrize("hidden", [0, 0.02], ids=["true scores", "members that the scores miss"])
def test_intervals_hold_the_truth_however_wrong_the_scores(hidden):
    random = np.random.default_rng(1)
    scores, suggested, bulk = collection(3000, random)
    belongs = random.random(len(scores)) < scores + hidden
    held = []
    for _ in range(30):
        sample = draw(np.arange(len(scores)), scores, suggested, bulk, random)
        found = findings(sample, belongs[sample.documents[:100]], Table(), 0)
        held.append(found.recall.low <= belongs[suggested].sum() / belongs.sum() <= found.recall.high)
    assert np.mean(held) >= 0.9


def test_each_document_is_drawn_as_often_as_its_stored_probability_says():
    random = np.random.default_rng(2)
    scores, suggested, bulk = collection(1000, random)
    samples = [draw(np.arange(1000), scores, suggested, bulk, random) for _ in range(60)]
    totals = [sum(scores[s.documents[at]] / s.probability(at) for at in range(50)) for s in samples]
    assert np.mean(totals) == pytest.approx(scores.sum(), rel=0.05)


def test_a_rare_class_in_a_huge_collection_is_said_to_be_beyond_a_spot_check():
    random = np.random.default_rng(3)
    scores, suggested, bulk = collection(300_000, random)
    sample = draw(np.arange(len(scores)), scores, suggested, bulk, random)
    found = findings(sample, scores[sample.documents[:200]] > 0.9, Table(), 0)
    assert not found.telling
    assert found.answers_needed is None
