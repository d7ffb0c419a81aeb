"""A forecast for the whole collection from the decided documents, for want of a spot check.

A review picks documents by their score. That distorts how many there are at each score, and so precision
and recall, but less what share of those at one score belong. That share is applied to the undecided ones.
"""

from dataclasses import dataclass

import numpy as np

from taxonomist.core.arrays import Floats, Mask
from taxonomist.evaluation.curve import Curve
from taxonomist.evaluation.figures import ENOUGH_EXAMPLES

_FIRMNESS = np.array([8.0, 1.0])
"""How firmly the slope and the offset are held to the scores as they are."""
_ANCHORS = 100


@dataclass(frozen=True, eq=False)
class Projection:
    known: Curve
    scores: Floats
    """Of all the other documents."""
    chances: Floats

    def measures_at(self, cutoff: float) -> tuple[float | None, float]:
        """Precision and recall."""
        known, above = self.known.table_at(cutoff), self.scores >= cutoff
        right = known.true_positives + float(self.chances[above].sum())
        claimed = known.true_positives + known.false_positives + int(above.sum())
        return right / claimed if claimed else None, right / (known.positives + float(self.chances.sum()))


def project(curve: Curve, certain: Mask, scores: Floats) -> Projection | None:
    """`certain` marks the documents of the curve that are not among those with `scores`."""
    if min(curve.belongs.sum(), (~curve.belongs).sum()) < ENOUGH_EXAMPLES:
        return None
    return Projection(curve[certain], scores, chances_of(curve, scores))


def chances_of(curve: Curve, scores: Floats) -> Floats:
    """For the scores of all the undecided documents: how often decided ones with such scores belong."""
    # A rule gives 0 or 1 however good it is, so what it catches is counted apart.
    chances = _regressed(curve[(curve.scores > 0) & (curve.scores < 1)], scores)
    for ruled in (0, 1):
        caught = curve.belongs[curve.scores == ruled]
        chances[scores == ruled] = (caught.sum() + ruled) / (len(caught) + 1)
    return chances


def _regressed(curve: Curve, scores: Floats) -> Floats:
    # A review from the top meets no low scores, and a line through the high ones can be far off down there.
    # So some undecided documents take part, each belonging as much as its score says.
    anchors = np.quantile(scores, (np.arange(_ANCHORS) + 0.5) / _ANCHORS) if len(scores) else scores
    odds, belongs = _inputs(np.append(curve.scores, anchors)), np.append(curve.belongs, anchors)
    fitted = np.array([1.0, 0.0])
    for _ in range(25):
        chances = _chances(odds @ fitted)
        gradient = (chances - belongs) @ odds + _FIRMNESS * (fitted - [1, 0])
        step = np.linalg.solve((odds.T * (chances * (1 - chances))) @ odds + np.diag(_FIRMNESS), gradient)
        fitted -= step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-3:
            break
    return _chances(_inputs(scores) @ fitted)


def _inputs(scores: Floats) -> Floats:
    scores = np.clip(scores, 1e-7, 1 - 1e-4)
    return np.column_stack([np.log(scores / (1 - scores)), np.ones_like(scores)])


def _chances(odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.maximum(odds, -60))), np.float32)
