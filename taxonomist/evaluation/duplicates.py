"""Near duplicates by MinHash over pairs of words, in time and memory linear in the collection."""

from collections.abc import Sequence

import numpy as np
import xxhash
from numpy.typing import NDArray

from taxonomist.core.arrays import Ints, Mask, among, run_starts
from taxonomist.features.machine import kernel
from taxonomist.features.source import Text
from taxonomist.features.words import lower, split

Sketches = NDArray[np.uint16]

HASHES = 64
_ALIKE = 0.8
"""The share of their word pairs that near duplicates have in common."""
_PAGE = 100_000
_MULTIPLIERS = np.random.default_rng(0).integers(1, 2**31, HASHES).astype(np.uint32) * np.uint32(
    2
) + np.uint32(1)


def sketch(texts: Sequence[Text]) -> Sketches:
    """A row for each text; all zeros for one without words."""
    words = split(texts)
    hashes = np.array([xxhash.xxh32_intdigest(lower(each).encode()) for each in words.spellings], np.uint64)
    sketches = np.zeros((len(texts), HASHES), np.uint16)
    _sketch(hashes[words.tokens], words.bounds[::2].copy(), _MULTIPLIERS, sketches)
    return sketches


def alike(one: Sketches, other: Sketches) -> Mask:
    return np.asarray((np.count_nonzero(one == other, axis=-1) >= _ALIKE * HASHES) & one.any(-1))


def group(sketches: Sketches, known: Ints | None = None) -> Ints:
    """For each row, the first row that it is linked to by likeness. `known` is that for the first few."""
    groups, old = np.arange(len(sketches)), 0 if known is None else len(known)
    if known is not None:
        groups[:old] = known
    for column in sketches.view(np.int64).T:
        band = column.copy()
        # Each row is compared with only the first of its bucket, however many copies there are.
        rows = np.flatnonzero(among(band, np.sort(band[old:]))) if old else np.arange(len(band))
        order = rows[np.argsort(band[rows])]
        starts = run_starts(band[order])
        first = np.repeat(np.minimum.reduceat(order, starts), np.diff(starts, append=len(order)))
        # A pair that is in one group already has nothing to add.
        wanted = (order >= old) & (groups[first] != groups[order])
        first, other = first[wanted], order[wanted]
        for start in range(0, len(first), _PAGE):
            left, right = first[start : start + _PAGE], other[start : start + _PAGE]
            linked = alike(sketches[left], sketches[right])
            _unite(groups, left[linked], right[linked])
    return groups


@kernel
def _unite(groups: Ints, left: Ints, right: Ints) -> None:
    for at in range(len(left)):
        one, other = left[at], right[at]
        while groups[one] != one:
            one = groups[one]
        while groups[other] != other:
            other = groups[other]
        groups[max(one, other)] = groups[left[at]] = groups[right[at]] = min(one, other)
    for row in range(len(groups)):
        groups[row] = groups[groups[row]]


@kernel
def _sketch(words: NDArray[np.uint64], bounds: Ints, multipliers: NDArray[np.uint32], out: Sketches) -> None:
    lowest = np.empty(HASHES, np.uint32)
    for row in range(len(out)):
        if bounds[row] == bounds[row + 1]:
            continue
        lowest.fill(0xFFFFFFFF)
        previous = np.uint64(0)
        for word in words[bounds[row] : bounds[row + 1]]:
            pair = np.uint32(
                ((previous * np.uint64(31) + word) * np.uint64(0x2545F4914F6CDD1D)) >> np.uint64(32)
            )
            for at in range(HASHES):
                lowest[at] = min(lowest[at], np.uint32(pair * multipliers[at]))
            previous = word
        for at in range(HASHES):
            out[row, at] = lowest[at] % 65521
