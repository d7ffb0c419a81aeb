"""Near duplicates by MinHash over pairs of words, in time and memory linear in the collection."""

from collections.abc import Sequence

import numpy as np
import xxhash
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from taxonomist.core.arrays import Ints, Mask, ints, run_starts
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


def group(sketches: Sketches) -> Ints:
    """For each row, a number that it shares with the rows that it is linked to by likeness."""
    firsts, others = [ints()], [ints()]
    for band in sketches.view(np.int64).T:
        # Each row is compared with only the first of its bucket, however many copies there are.
        order = np.argsort(band)
        starts = run_starts(band[order])
        first = np.repeat(np.minimum.reduceat(order, starts), np.diff(starts, append=len(order)))
        first, other = first[first != order], order[first != order]
        for start in range(0, len(first), _PAGE):
            left, right = first[start : start + _PAGE], other[start : start + _PAGE]
            linked = alike(sketches[left], sketches[right])
            firsts.append(left[linked])
            others.append(right[linked])
    links = np.concatenate(firsts), np.concatenate(others)
    graph = sparse.csr_matrix((np.ones(len(links[0])), links), (len(sketches), len(sketches)))
    return ints(connected_components(graph, directed=False)[1])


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
