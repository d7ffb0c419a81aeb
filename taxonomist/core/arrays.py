"""Array types, and operations on sorted arrays of numbers."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.int64]
Codes = NDArray[np.int8]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]


def ints(values: ArrayLike = ()) -> Ints:
    return np.asarray(values, dtype=np.int64)


def run_starts(ordered: Ints) -> Ints:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.diff(ordered, prepend=ordered[:1] - 1))


def distinct(values: ArrayLike) -> Ints:
    """The sorted distinct values. Several times faster than `np.unique`, which hashes first."""
    return once_each(np.sort(ints(values)))


def once_each(ordered: Ints) -> Ints:
    """`distinct`, for values that are sorted already."""
    first: Mask = np.append(True, ordered[1:] != ordered[:-1])
    return ordered[first[: len(ordered)]]


def shared_start(one: Ints, other: Ints) -> int:
    """For how many places two arrays agree."""
    length = min(len(one), len(other))
    return int(np.append(one[:length] != other[:length], True).argmax())


def highest_first(scores: Floats) -> Ints:
    """The stable order of scores that are not negative."""
    # A float's bits order as it does: one plain sort of score and position is stable, and quick.
    return np.sort(-scores.view(np.int32).astype(np.int64) << 32 | np.arange(len(scores))) & 0xFFFFFFFF


def among(values: Ints, ordered: Ints) -> Mask:
    """Which of `values` are in the sorted array `ordered`."""
    if not len(ordered):
        return np.zeros(len(values), dtype=np.bool_)
    found: Mask = ordered[np.minimum(np.searchsorted(ordered, values), len(ordered) - 1)] == values
    return found


def join(values: Ints, ordered: Ints) -> tuple[Ints, Ints]:
    """Every pair of positions (i, j) with `values[i] == ordered[j]`, ordered by i."""
    first = np.searchsorted(ordered, values)
    counts = np.searchsorted(ordered, values, side="right") - first
    left = np.repeat(np.arange(len(values)), counts)
    return left, np.arange(len(left)) + (first - np.cumsum(counts) + counts)[left]
