"""Spherical k-means over documents' dense vectors. Seeded: the same vectors give the same groups."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from taxonomist.core.arrays import Floats, Ints
from taxonomist.core.progress import Progress
from taxonomist.features.matrices import unit

SAMPLE = 20_000
"""Centres are found from at most this many documents."""
_TRIAL_SAMPLE = 4000
_TRIALS = 6
_ROUNDS = 25
_SETTLED = 0.003
"""The share of documents that may still change group when the search stops."""
_SHRINKAGE = 0.5
_COUNTS = (2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 25)
_SMALLEST_MEAN_SIZE = 6
_NEARLY_AS_CLEAR = 0.95


def spread(count: int, most: int) -> Ints:
    """At most `most` positions below `count`, drawn at random and sorted."""
    return np.arange(count) if count <= most else np.sort(np.random.default_rng(0).choice(count, most, False))


@dataclass(frozen=True, eq=False)
class Clusters:
    lens: Floats
    """Shrinks the directions in which documents vary inside a group, such as style and length."""
    centres: Floats

    def likeness(self, vectors: Floats) -> Floats:
        """Documents × groups."""
        return unit(vectors @ self.lens) @ self.centres.T


def cluster(vectors: Floats, count: int | None, most: int, progress: Progress) -> Clusters:
    """With no `count`, as many groups as the documents most clearly fall into, up to `most`."""
    random = np.random.default_rng(0)
    few = vectors[spread(len(vectors), max(_TRIAL_SAMPLE, 20 * (count or 0)))]
    count = min(count or _clearest_count(few, most, random, progress), len(few))
    trials = [_settle(few, _seeds(few, count, random), progress) for _ in range(_TRIALS)]
    best = max(trials, key=lambda centres: float((few @ centres.T).max(1).sum()))
    groups = (vectors @ _settle(vectors, best, progress).T).argmax(1)
    sums, sizes = _sums_by_group(vectors, groups, count), np.bincount(groups, minlength=count)
    squares, axes = np.linalg.eigh(vectors.T @ vectors - sums.T @ (sums / np.maximum(sizes, 1)[:, None]))
    lens = np.asarray(axes / np.sqrt(np.abs(squares) + _SHRINKAGE * squares.mean() + 1e-3), np.float32)
    return Clusters(lens, _settle(unit(vectors @ lens), unit(sums @ lens), progress))


def _sums_by_group(vectors: Floats, groups: Ints, count: int) -> Floats:
    members = sparse.csc_array(
        (np.ones(len(groups), np.float32), groups, np.arange(len(groups) + 1)), (count, len(groups))
    )
    return np.asarray(members @ vectors, np.float32)


def two_topics(vectors: Floats) -> tuple[float, int]:
    """Cuts the documents in two. Gives the likeness across the cut as a share of that within the looser
    half, which is near 0 for unrelated topics; and the size of the smaller half."""
    centred = vectors - vectors.mean(0)
    along = centred @ centred[np.einsum("ij,ij->i", centred, centred).argmax()]
    for _ in range(6):
        along = centred @ unit(along @ centred)
    side = along > 0
    for _ in range(3):
        side = vectors @ (unit(side @ vectors) - unit(~side @ vectors)) > 0
    sizes, sums = np.array([side.sum(), (~side).sum()]), np.array([side @ vectors, ~side @ vectors])
    if sizes.min() < 2:
        return 1.0, int(sizes.min())
    within = float((((sums**2).sum(1) - sizes) / (sizes * (sizes - 1))).min())
    across = float(sums[0] @ sums[1] / sizes.prod())
    return across / within if within > 0.1 else 1.0, int(sizes.min())


def _seeds(vectors: Floats, count: int, random: np.random.Generator) -> Floats:
    """Greedy k-means++: of a few documents far from the seeds so far, the one that helps most."""
    chosen = [int(random.integers(len(vectors)))]
    nearest = vectors @ vectors[chosen[0]]
    for _ in range(count - 1):
        weights = np.cumsum(np.maximum(1 - nearest, 1e-6) ** 2, dtype=np.float64)
        tried = np.searchsorted(weights, random.random(8) * weights[-1])
        likeness = np.maximum(vectors[tried] @ vectors.T, nearest)
        best = int(likeness.sum(1).argmax())
        chosen.append(int(tried[best]))
        nearest = likeness[best]
    return vectors[chosen]


def _settle(vectors: Floats, centres: Floats, progress: Progress) -> Floats:
    groups = np.full(len(vectors), -1)
    for _ in range(_ROUNDS):
        progress.check()
        before, groups = groups, (vectors @ centres.T).argmax(1)
        centres = unit(_sums_by_group(vectors, groups, len(centres)))
        if np.mean(before != groups) <= _SETTLED:
            break
    return centres


def _clearest_count(vectors: Floats, most: int, random: np.random.Generator, progress: Progress) -> int:
    """The fewest groups whose silhouette is nearly the best."""
    counts = [each for each in _COUNTS if each == 2 or each <= min(most, len(vectors) / _SMALLEST_MEAN_SIZE)]
    clarity = np.array(
        [_silhouette(vectors, _settle(vectors, _seeds(vectors, each, random), progress)) for each in counts]
    )
    return counts[int(np.argmax(clarity >= _NEARLY_AS_CLEAR * clarity.max()))]


def _silhouette(vectors: Floats, centres: Floats) -> float:
    """With cosine distance, a document's mean distance to a group needs only the group's sum."""
    groups, rows = (vectors @ centres.T).argmax(1), np.arange(len(vectors))
    sizes = np.bincount(groups, minlength=len(centres))
    totals = sizes - vectors @ _sums_by_group(vectors, groups, len(centres)).T
    own = totals[rows, groups] / np.maximum(sizes[groups] - 1, 1)
    totals[rows, groups] = totals[:, sizes == 0] = 2 * len(vectors)
    other = (totals / np.maximum(sizes, 1)).min(1)
    return float(np.mean((other - own) / np.maximum(np.maximum(own, other), 1e-6) * (sizes[groups] > 1)))
