"""In a large project a decision shows at once, and the converged result follows."""

import numpy as np
import pytest

from taxonomist import ROOT, Progress, Verdict
from taxonomist.learning import refitting, remembered
from tests.topics import WORDS_ONLY, examples, flat, labels_of, learn, taxonomy_of, writings

TOPICS = 4
TAUGHT = examples(TOPICS, 30)
TEXTS = writings(TOPICS, 100)


@pytest.fixture(autouse=True)
def every_refit_is_slow(monkeypatch):
    monkeypatch.setattr(refitting, "_QUICK", 0)


@pytest.mark.parametrize("nested", [False, True], ids=["flat", "nested"])
def test_a_rejection_counts_at_once_and_leaves_no_trace_in_the_end(engine_for, nested):
    taxonomy = taxonomy_of({5: ROOT, 1: 5, 2: 5, 3: ROOT, 4: ROOT}) if nested else flat(TOPICS)
    taught, engine = TAUGHT + [(397, 5)] * nested, engine_for(TEXTS)
    before = learn(engine, labels_of(taxonomy, taught))
    rejected = 120 + np.argsort(-before.scores(1)[120:])[20:25]
    labels = labels_of(taxonomy, taught + [(each, 1, Verdict.REJECTED) for each in rejected])
    quick, *_, final = engine.update(labels, WORDS_ONLY, Progress(), first=1)

    assert quick.is_current(1) and quick.is_pending(1) and not quick.is_current(3) and not quick.complete
    assert (quick.scores(1)[rejected] < before.scores(1)[rejected] - 0.05).all()
    # The figures must not profit from a decision that the nudge has seen.
    held_out = quick.held_out(1)
    assert held_out.accepted[np.isin(held_out.documents, rejected)].all()
    assert final.complete and not final.is_pending(1)
    assert final.scores(1) == pytest.approx(learn(engine_for(TEXTS), labels).scores(1), abs=0.08)


@pytest.mark.parametrize("table_from", [0, 1000])
def test_remembered_scores_are_those_that_filing_gives(engine_for, monkeypatch, table_from):
    monkeypatch.setattr(remembered, "_WORTH_A_TABLE", table_from)
    engine, taxonomy = engine_for(TEXTS), flat(TOPICS)
    learn(engine, labels_of(taxonomy, TAUGHT)).scores(1)
    for model in engine.update(labels_of(taxonomy, [*TAUGHT, (201, 1)]), WORDS_ONLY, Progress(), first=1):
        filed = [
            {each.class_id: each.score for each in own.ranked}[1] for own in model.file(model.documents, 4)
        ]
        assert model.scores(1) == pytest.approx(filed, abs=1e-6)
