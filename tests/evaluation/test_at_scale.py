"""The quick ways for large projects give what the plain ways give."""

import numpy as np
import pytest

from taxonomist import Progress
from taxonomist.core import labels as labels_module
from taxonomist.core.classes import Class, Description, Name
from taxonomist.core.decisions import Decisions
from taxonomist.core.labels import Labels, Standing, Support
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.evaluation.duplicates import HASHES, group
from taxonomist.evaluation.figures import class_figures, summarise


def random_labels(chance, deep):
    taxonomy = Taxonomy(
        Class(n, f"u{n}", int(chance.integers(n)) * deep, n, Description((Name(f"c{n}"),)))
        for n in range(1, 12)
    )
    columns = (chance.integers(low, high, 150) for low, high in ((1, 80), (0, 12), (-1, 3), (0, 3)))
    return Labels(taxonomy, Decisions.make(*columns))


@pytest.mark.parametrize("seed", range(8))
def test_all_classes_at_once_count_as_each_alone(seed, monkeypatch):
    monkeypatch.setattr(labels_module, "_MANY", 1)
    monkeypatch.setattr(labels_module, "_PAIRS_AT_ONCE", 60)
    chance = np.random.default_rng(seed)
    labels, documents = random_labels(chance, deep=seed > 1), chance.permutation(np.arange(1, 90))
    accepted = Decisions.make(chance.integers(1, 90, 200), chance.integers(1, 12, 200))
    summary = summarise(labels, accepted, Progress())
    for class_id in labels.taxonomy:
        plain = labels.standings(documents, np.full_like(documents, class_id))
        quick = labels.standings(documents, class_id)
        assert (quick.values.tolist(), quick.evidence.tolist()) == (
            plain.values.tolist(),
            plain.evidence.tolist(),
        )
        count = np.bincount(plain.values[plain.evidence], minlength=len(Standing))
        negatives = count[Standing.REJECTED] + count[Standing.EXCLUDED]
        figures = summary.classes[class_id]
        assert figures.support == Support(count[Standing.MEMBER], negatives, count[Standing.PRESUMED])
        assert figures == class_figures(labels, class_id, accepted.documents[accepted.classes == class_id])


@pytest.mark.parametrize("seed", range(4))
def test_duplicates_group_alike_whether_they_come_together_or_later(seed):
    chance = np.random.default_rng(seed)
    sketches = chance.integers(1, 9999, (20, HASHES), np.uint16)[chance.integers(20, size=200)]
    sketches[chance.random(sketches.shape) < 0.12] = 0
    whole = group(sketches)
    assert 20 < len(set(whole.tolist())) < 190
    assert group(sketches, group(sketches[:150])).tolist() == whole.tolist()
    assert (whole[whole] == whole).all()
