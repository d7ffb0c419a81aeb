"""Path scores that outlive a model: after a decision, those through unchanged forks still hold."""

import threading
import weakref
from collections.abc import Hashable

import numpy as np

from taxonomist.core.arrays import Floats, Ints
from taxonomist.core.classes import ROOT
from taxonomist.learning.group import Group
from taxonomist.learning.tree import Fork
from taxonomist.learning.walk import Walk, Walkers, any_of

_KEPT = 24
_WORTH_A_TABLE = 30_000
"""Documents. With more, the top fork is scored once for all its lanes, as every class starts there."""
_MOST_CELLS = 2**25


class Remembered:
    """For one snapshot of features."""

    def __init__(self) -> None:
        self._by_path: dict[Hashable, Floats] = {}
        self._tables: dict[bool, tuple[weakref.ref[Group], Floats]] = {}
        self._lock = threading.Lock()

    def scores(self, walk: Walk, node: int, walkers: Walkers) -> Floats:
        """The walkers must be rows of that snapshot."""
        # Several parts of the window ask at once, and one computes for all.
        with self._lock:
            return self._scores(walk, node, walkers)

    def _scores(self, walk: Walk, node: int, walkers: Walkers) -> Floats:
        if node == ROOT:
            return np.ones(len(walkers.rows), np.float32)
        by_row = self._known(walk, node, walkers)
        scores = by_row[walkers.rows]
        missing: Ints = np.flatnonzero(np.isnan(scores))
        if len(missing):
            (fork, place), others = walk.tree.above[node], walkers.take(missing)
            above = self._scores(walk, fork.node, others)
            chances = self._chances(walk, fork, fork.classifiers_of(place), others, above)
            by_row[others.rows] = scores[missing] = above * any_of(chances)
        return scores

    def _chances(self, walk: Walk, fork: Fork, lanes: Ints, walkers: Walkers, above: Floats) -> Floats:
        group, count, kind = walk.groups.get(fork.node), len(walkers.collection), walkers.folds is None
        if not (fork.node == ROOT and group and _WORTH_A_TABLE < count < _MOST_CELLS / group.lane_count):
            return walk.chances_of(fork, lanes, walkers, above)
        if kind not in self._tables or self._tables[kind][0]() is not group:
            self._tables[kind] = weakref.ref(group), np.full((group.lane_count, count), np.nan, np.float32)
        table = self._tables[kind][1]
        missing = np.flatnonzero(np.isnan(table[0, walkers.rows]))
        if len(missing):
            others = walkers.take(missing)
            table[:, others.rows] = walk.chances_of(fork, np.arange(len(table)), others, above[missing]).T
        return table[lanes][:, walkers.rows].T

    def _known(self, walk: Walk, node: int, walkers: Walkers) -> Floats:
        """By row, NaN until it has been computed."""
        groups = (walk.groups.get(fork.node) for fork, _ in walk.tree.path(node))
        key = node, walkers.folds is None, *(group and weakref.ref(group) for group in groups)
        by_row = self._by_path.pop(key, None)
        if by_row is None:
            by_row = np.full(len(walkers.collection), np.nan, np.float32)
        self._by_path[key] = by_row
        if len(self._by_path) > _KEPT:
            del self._by_path[next(iter(self._by_path))]
        return by_row
