"""The path score from which each class is suggested."""

from functools import cached_property

import numpy as np

from taxonomist.core.arrays import Floats, Ints, ints
from taxonomist.learning.group import Group
from taxonomist.learning.tree import Fork, Tree

_OF_QUALITY = 0.5
_LOWEST = 0.15
_INNER = 0.6
_HIGHEST = 0.9


class Cutoffs:
    """Row f holds those chosen without fold f, and the last row the real ones. Infinite: no suggestions."""

    def __init__(self, tree: Tree, groups: dict[int, Group], fold_count: int) -> None:
        self._tree, self._groups, self._runs = tree, groups, fold_count + 1
        self._by_fork: dict[int, Floats] = {}

    def of_outcomes(self, fork: Fork) -> Floats:
        """Runs × outcomes."""
        if fork.node not in self._by_fork:
            self._by_fork[fork.node] = self._choose(fork)
        return self._by_fork[fork.node]

    @cached_property
    def lowest_below(self) -> dict[int, float]:
        """By fork, the score under which nothing in its branch is accepted."""
        lowest = dict.fromkeys(self._tree.forks, np.inf)
        for fork in self._tree.forks.values():
            own = float(self.of_outcomes(fork).min())
            for node in (fork.node, *(above.node for above, _ in self._tree.path(fork.node))):
                lowest[node] = min(lowest[node], own)
        return lowest

    @cached_property
    def lowest_by_fork(self) -> tuple[Ints, Floats]:
        """The same as arrays, in the order of the forks' nodes."""
        nodes = sorted(self.lowest_below)
        return ints(nodes), np.array([self.lowest_below[node] for node in nodes], np.float32)

    def _choose(self, fork: Fork) -> Floats:
        taxonomy, count = self._tree.taxonomy, len(fork.lanes)
        cutoffs = np.full((self._runs, len(fork.outcomes)), np.inf, np.float32)
        path = self._tree.path(fork.node)
        if fork.lanes[0] < 0 or any(
            each.node not in self._groups for each in (fork, *(step[0] for step in path))
        ):
            return cutoffs
        group = self._groups[fork.node]
        quality = group.calibration.quality[:, :count]
        for above, lane in path:
            quality = quality * self._groups[above.node].calibration.quality[:, lane, None]
        # For calibrated scores, F1 peaks at a cut-off of half that peak.
        chosen = np.maximum(_OF_QUALITY * quality, _LOWEST)
        by_lane = group.calibration.examples
        examples = np.hstack([by_lane[:, :count], by_lane @ fork.beneath.T])
        for place, class_id in enumerate(fork.outcomes):
            own = taxonomy[class_id].tuning.cutoff
            if own is not None:
                cutoffs[:, place] = own
            elif examples[-1, place] and taxonomy.is_leaf(class_id):
                cutoffs[:, place] = chosen[:, place]
            elif examples[-1, place]:
                cutoffs[:, place] = self._of_inner(class_id, fork, examples[:, place])
        return cutoffs

    def _of_inner(self, class_id: int, above: Fork, examples: Floats) -> Floats | float:
        """Where people file documents on parents for good, it is lower the more often they do so here."""
        if not self._tree.shape.final:
            return _INNER
        home = self._tree.forks.get(class_id, above)
        final = np.zeros_like(examples)
        if class_id in home.stops and home.node in self._groups:
            lane = len(home.lanes) + home.stops.index(class_id)
            final = self._groups[home.node].calibration.examples[:, lane]
        share = (final + 0.5) / (examples + 0.5 * (_INNER / _LOWEST) ** 2)
        return np.minimum(_LOWEST / np.sqrt(share), _HIGHEST)
