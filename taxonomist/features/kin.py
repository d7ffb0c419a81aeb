"""Finds the anchor documents that share a text's rare terms: its thread, its series, its author's others.

Dense vectors keep only broad topics, and so cannot see these ties.
"""

from dataclasses import dataclass

import numpy as np

from taxonomist.core.arrays import Floats, Ints
from taxonomist.features.machine import inlined, kernel
from taxonomist.features.matrices import Columns, Sparse

_KIN = 20
_RARE = 150
"""The most anchors that a rare term occurs in."""
_SAME = 1e-4


@dataclass(frozen=True, eq=False)
class Kin:
    by_term: Sparse
    """Terms × anchors. The row of a common term is empty."""
    anchor_count: int

    @staticmethod
    def of(anchors: Sparse, width: int) -> "Kin":
        matrix = anchors.matrix(width).tocsc()
        sizes = np.diff(matrix.indptr)
        rare = sizes <= min(_RARE, len(anchors) // 20)
        kept = np.repeat(rare, sizes)
        starts = np.concatenate([[0], (sizes * rare).cumsum()])
        return Kin(Sparse(starts, matrix.indices[kept].astype(np.int32), matrix.data[kept]), len(anchors))

    def links(self, terms: Sparse) -> Sparse:
        """Texts × anchors: the likeness of the closest kin. An anchor is no kin of its own text."""
        nearest, likeness = np.zeros((len(terms), _KIN), np.int32), np.zeros((len(terms), _KIN), np.float32)
        index = self.by_term.starts, self.by_term.columns, self.by_term.values
        _find(terms.starts, terms.columns, terms.values, *index, self.anchor_count, nearest, likeness)
        return Sparse(np.arange(len(terms) + 1) * _KIN, nearest.ravel(), likeness.ravel())


@inlined
def insert(nearest: Columns, likeness: Floats, row: int, anchor: int, value: float) -> float:
    """Into one row's list, which is kept best first. Returns the value that the next one must beat."""
    place = nearest.shape[1] - 1
    while place and likeness[row, place - 1] < value:
        likeness[row, place], nearest[row, place] = likeness[row, place - 1], nearest[row, place - 1]
        place -= 1
    likeness[row, place], nearest[row, place] = value, anchor
    return float(likeness[row, nearest.shape[1] - 1])


@kernel
def _find(
    starts: Ints,
    columns: Columns,
    values: Floats,
    firsts: Ints,
    anchors: Columns,
    weights: Floats,
    anchor_count: int,
    nearest: Columns,
    likeness: Floats,
) -> None:
    sums = np.zeros(anchor_count, np.float32)
    for row in range(len(nearest)):
        own = worst = 0.0
        for at in range(starts[row], starts[row + 1]):
            first, end, value = firsts[columns[at]], firsts[columns[at] + 1], values[at]
            own += value * value * (end > first)
            for entry in range(np.uint64(first), np.uint64(end)):
                sums[np.uint32(anchors[entry])] += value * weights[entry]
        for at in range(starts[row], starts[row + 1]):
            for entry in range(np.uint64(firsts[columns[at]]), np.uint64(firsts[columns[at] + 1])):
                anchor = np.uint32(anchors[entry])
                if sums[anchor] > worst and abs(sums[anchor] - own) > _SAME * own:
                    worst = insert(nearest, likeness, row, int(anchor), sums[anchor])
                sums[anchor] = 0
