"""The learner's own tree: flatter than the taxonomy where examples are few, deeper where it is very wide."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from taxonomist.core.arrays import Ints, Mask, ints
from taxonomist.core.classes import ROOT
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.learning.buckets import BUCKET, Buckets

MAX_LANES = 128


@dataclass(frozen=True, eq=False)
class Fork:
    """Nodes that are trained together. A node is a class's id, or negative if it is hidden."""

    node: int
    parent: int
    """The nearest class at or above the node."""
    lanes: tuple[int, ...]
    """The nodes below, each with a classifier."""
    classes: Ints
    """The classes that those stand for."""
    lane_of: Ints
    """For each of `classes`, its lane."""
    stops: tuple[int, ...]
    """Classes with one more classifier, after the lanes, for "belongs here only"."""
    opened: tuple[int, ...]
    """Classes between the parent and the lanes. Each is scored from the classifiers in its branch."""
    beneath: Mask
    """Opened classes × classifiers."""

    @property
    def outcomes(self) -> tuple[int, ...]:
        """The nodes that get their score here."""
        return self.lanes + self.opened

    def classifiers_of(self, place: int) -> Ints:
        """Those that score the outcome at that place."""
        return (
            ints([place])
            if place < len(self.lanes)
            else np.flatnonzero(self.beneath[place - len(self.lanes)])
        )

    @property
    def layout(self) -> int:
        """Equal for forks whose classifiers mean the same."""
        return hash((self.lanes, self.stops))


@dataclass(frozen=True, slots=True)
class Shape:
    """What the decisions make of the tree."""

    buckets: dict[int, Buckets]
    """For every class with more than `MAX_LANES` children."""
    thin: frozenset[int]
    """Classes with too few examples to be told as a whole, whose children may stand in for them."""
    room: dict[int, int]
    """By parent, how many lanes its fork can afford."""
    final: frozenset[int]
    """Classes that have documents of their own, beside their children's."""


class Tree:
    def __init__(self, taxonomy: Taxonomy, shape: Shape) -> None:
        self.taxonomy = taxonomy
        self.shape = shape
        self.forks: dict[int, Fork] = {}
        opened: set[int] = set()
        for parent in (ROOT, *taxonomy):
            if parent in shape.buckets:
                self._add_hidden(parent, shape.buckets[parent].members)
            elif not taxonomy.is_leaf(parent) and parent not in opened:
                opened.update(self._add_opening(parent))
        self.opened = ints(sorted(opened))

    @cached_property
    def above(self) -> dict[int, tuple[Fork, int]]:
        """By node, the fork that scores it, and its place among that fork's outcomes."""
        return {
            node: (fork, place) for fork in self.forks.values() for place, node in enumerate(fork.outcomes)
        }

    def path(self, node: int) -> list[tuple[Fork, int]]:
        """The forks and places from the root down to a node."""
        steps = []
        while node != ROOT:
            steps.append(self.above[node])
            node = steps[-1][0].node
        return steps[::-1]

    def _add(self, node: int, parent: int, lanes: dict[int, list[int]], opened: tuple[int, ...] = ()) -> None:
        classes = ints([each for covered in lanes.values() for each in covered])
        lane_of = np.repeat(np.arange(len(lanes)), [len(covered) for covered in lanes.values()])
        stops = tuple(each for each in (node, *opened) if each in self.shape.final)
        beneath = np.zeros((0, len(lanes) + len(stops)), np.bool_)
        if opened:
            beneath = self.taxonomy.within(ints([*lanes, *stops]), ints(opened)[:, None])
        self.forks[node] = Fork(node, parent, tuple(lanes), classes, lane_of, stops, opened, beneath)

    def _add_opening(self, parent: int) -> list[int]:
        # By id, so that reordering siblings refits nothing.
        waiting, opened = sorted(self.taxonomy.children(parent)), []
        lanes: dict[int, list[int]] = {}
        room = max(len(waiting), self.shape.room[parent])
        while waiting:
            class_id = waiting.pop(0)
            children = sorted(self.taxonomy.children(class_id)) if class_id in self.shape.thin else []
            if children and len(lanes) + len(waiting) + len(children) <= room:
                opened.append(class_id)
                waiting += children
            else:
                lanes[class_id] = [class_id]
        self._add(parent, parent, lanes, tuple(opened))
        return opened

    def _add_hidden(self, parent: int, buckets: list[list[int]]) -> None:
        level = [{each: [each] for each in bucket} for bucket in buckets]
        node = -(parent << 20)
        while len(level) > 1:
            hidden = []
            for lanes in level:
                # Even, since -1 and -2 have the same hash.
                node -= 2
                self._add(node, parent, lanes)
                hidden.append((node, self.forks[node].classes.tolist()))
            size = BUCKET if len(hidden) > 2 * BUCKET else len(hidden)
            level = [dict(hidden[start : start + size]) for start in range(0, len(hidden), size)]
        self._add(parent, parent, level[0])
