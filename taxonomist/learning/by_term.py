"""Margins of a few texts, from the weights of their own terms alone."""

import numpy as np
from numpy.typing import NDArray

from taxonomist.core.arrays import Floats, Ints
from taxonomist.features.machine import kernel
from taxonomist.features.matrices import Columns, Sparse
from taxonomist.learning.lanes import WIDTH
from taxonomist.learning.solver import margins_of

_TERMS_PER_TEXT = 600
"""Picking out one text's weights costs about as much as laying out those of this many terms."""


def are_few(rows: Ints, terms: Columns) -> bool:
    return len(rows) * _TERMS_PER_TEXT <= len(terms)


class WeightsByTerm:
    """Gives the very same numbers as the whole matrix of weights would."""

    def __init__(self, terms: Columns, places: NDArray[np.uint32], values: Floats, dense: Floats) -> None:
        """`places` are those of `values` in a matrix of terms × lanes."""
        self._dense = dense
        bounds = np.searchsorted(places, np.arange(len(terms) + 1) * dense.shape[1]).astype(np.uint32)
        order = np.argsort(terms).astype(np.int32)
        self._parts = terms[order], order, bounds, places, values

    def margins(self, terms: Sparse, dense: Floats, rows: Ints) -> Floats:
        # Each entry of the texts becomes a term of its own, with its own row of weights.
        starts = np.zeros(len(rows) + 1, np.int64)
        np.cumsum(terms.starts[rows + 1] - terms.starts[rows], out=starts[1:])
        count, (dimensions, lanes) = int(starts[-1]), self._dense.shape
        weights = np.zeros((count + dimensions + WIDTH, lanes), np.float32)[: count + dimensions]
        weights[count:] = self._dense
        own = Sparse(starts, np.arange(count, dtype=np.int32), np.empty(count, np.float32))
        _pick(terms.starts, terms.columns, terms.values, rows, *self._parts, own.values, weights)
        return margins_of(own, dense[rows], np.arange(len(rows)), own.columns, weights)


@kernel
def _pick(
    starts: Ints,
    columns: Columns,
    values: Floats,
    rows: Ints,
    ordered: Columns,
    order: Columns,
    bounds: NDArray[np.uint32],
    places: NDArray[np.uint32],
    kept: Floats,
    own_values: Floats,
    weights: Floats,
) -> None:
    entry = 0
    for row in rows:
        for at in range(starts[row], starts[row + 1]):
            own_values[entry] = values[at]
            low, size = 0, len(ordered)
            while size > 1:
                half = size // 2
                low += half * (ordered[low + half] <= columns[at])
                size -= half
            if size and ordered[low] == columns[at]:
                term = order[low]
                for each in range(bounds[term], bounds[term + 1]):
                    weights[entry, places[each] - term * weights.shape[1]] = kept[each]
            entry += 1
