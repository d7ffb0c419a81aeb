"""The learner's own tree: the taxonomy, with hidden nodes wherever a class has very many children."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from taxonomist.core.arrays import Floats, Ints, ints
from taxonomist.core.classes import ROOT
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.features.matrices import unit

MAX_SIBLINGS = 128
_BUCKET = 32


@dataclass(frozen=True, eq=False)
class Fork:
    """Siblings that are trained together. A node is a class's id, or negative if it is hidden."""

    node: int
    parent: int
    """The nearest class at or above the node."""
    lanes: tuple[int, ...]
    """The nodes below."""
    classes: Ints
    """The children of `parent` that those stand for."""
    lane_of: Ints
    """For each of `classes`, its lane. Ascending."""


@dataclass(frozen=True, slots=True)
class Buckets:
    """The children of one wide class, with similar ones together. Neighbouring buckets are similar too."""

    members: list[list[int]]
    decisions: int
    """How many decisions this grouping rests on."""

    def adapted(self, children: list[int], decisions: int) -> "Buckets | None":
        """For the children of today. None once so much has changed that they should be grouped afresh."""
        present, known = set(children), {each for bucket in self.members for each in bucket}
        if (
            len(present ^ known) > _BUCKET + len(known) // 10
            or not self.decisions / 2 <= decisions <= 2 * self.decisions
        ):
            return None
        new = sorted(present - known)
        kept = [[each for each in bucket if each in present] for bucket in self.members]
        added = [new[start : start + _BUCKET] for start in range(0, len(new), _BUCKET)]
        return Buckets([bucket for bucket in kept + added if bucket], self.decisions)


def bucket_similar(classes: Ints, vectors: Floats) -> list[list[int]]:
    """Halves the classes again and again, by balanced 2-means."""
    if len(classes) <= _BUCKET:
        return [classes.tolist()]
    lean = vectors @ (vectors[0] - vectors[-1])
    for _ in range(6):
        low, high = np.array_split(np.argsort(lean, kind="stable"), 2)
        lean = vectors @ (unit(vectors[high].sum(0)) - unit(vectors[low].sum(0)))
    return bucket_similar(classes[low], vectors[low]) + bucket_similar(classes[high], vectors[high])


class Tree:
    def __init__(self, taxonomy: Taxonomy, buckets: dict[int, Buckets]) -> None:
        """`buckets` holds every class with more than `MAX_SIBLINGS` children."""
        self.taxonomy = taxonomy
        self.buckets = buckets
        self.forks: dict[int, Fork] = {}
        for parent in (ROOT, *taxonomy):
            if parent in buckets:
                self._add_hidden(parent, buckets[parent].members)
            elif not taxonomy.is_leaf(parent):
                # By id, so that reordering siblings refits nothing.
                self._add(parent, parent, {child: [child] for child in sorted(taxonomy.children(parent))})

    @cached_property
    def above(self) -> dict[int, tuple[Fork, int]]:
        """By node, the fork that it hangs from, and its lane there."""
        return {node: (fork, lane) for fork in self.forks.values() for lane, node in enumerate(fork.lanes)}

    def path(self, node: int) -> list[tuple[Fork, int]]:
        """The forks and lanes from the root down to a node."""
        steps = []
        while node != ROOT:
            steps.append(self.above[node])
            node = steps[-1][0].node
        return steps[::-1]

    def _add(self, node: int, parent: int, lanes: dict[int, list[int]]) -> None:
        classes = ints([each for covered in lanes.values() for each in covered])
        lane_of = np.repeat(np.arange(len(lanes)), [len(covered) for covered in lanes.values()])
        self.forks[node] = Fork(node, parent, tuple(lanes), classes, lane_of)

    def _add_hidden(self, parent: int, buckets: list[list[int]]) -> None:
        level = [{each: [each] for each in bucket} for bucket in buckets]
        node = -(parent << 20)
        while len(level) > 1:
            hidden = []
            for lanes in level:
                node -= 1
                self._add(node, parent, lanes)
                hidden.append((node, self.forks[node].classes.tolist()))
            size = _BUCKET if len(hidden) > 2 * _BUCKET else len(hidden)
            level = [dict(hidden[start : start + size]) for start in range(0, len(hidden), size)]
        self._add(parent, parent, level[0])
