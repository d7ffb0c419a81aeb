"""How much of the collection the taxonomy covers, and so whether a document belongs in any class at all.

Examples are no random sample: five classes may hold every example and a quarter of the collection.
"""

import numpy as np

from taxonomist.core.arrays import Floats, Ints

NO_BAR = -10.0
_STEEPNESS = 10.0
_CLEAR_MARGIN = -0.2
_DOUBT = 4.0
_HIGHEST_BAR = -0.1
_GENEROSITY = 1.0
_ENOUGH_UNSORTED = 10


def fit_bars(decided: Floats, folds: Ints, fold_count: int, unsorted: Floats) -> Floats:
    """By run, the best margin that a document needs. From those of decided and of unsorted documents.

    If clear cases are half as common among the unsorted documents as among the decided ones, then about
    half of the unsorted ones are of another kind: the half with the lowest margins.
    """
    if len(unsorted) < _ENOUGH_UNSORTED:
        return np.full(fold_count + 1, NO_BAR, np.float32)
    kept = np.arange(fold_count + 1)[:, None] != folds
    expected = (kept @ passing(decided, _CLEAR_MARGIN) + _DOUBT / 2) / (kept.sum(1) + _DOUBT)
    covered = _GENEROSITY * passing(unsorted, _CLEAR_MARGIN).mean() / expected
    bars = np.minimum(np.quantile(unsorted, np.clip(1 - covered, 0, 1)), _HIGHEST_BAR)
    return np.where(covered < 1, bars, NO_BAR).astype(np.float32)


def passing(best_margins: Floats, bars: Floats | float) -> Floats:
    return np.asarray(1 / (1 + np.exp(np.minimum(_STEEPNESS * (bars - best_margins), 20))), np.float32)
