"""Which classes are mistaken for which. Only the pairs that occur are held."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from taxonomist.core.arrays import Ints, among, distinct, ints, join, run_starts
from taxonomist.core.decisions import Decisions
from taxonomist.core.labels import Labels
from taxonomist.core.verdicts import Origin


@dataclass(frozen=True, slots=True)
class MixUp:
    actual: int
    suggested: int
    count: int


@dataclass(frozen=True, eq=False)
class Confusion:
    """Each entry is a document that was missed for its own class and suggested for a wrong one."""

    documents: Ints
    actual: Ints
    suggested: Ints

    @cached_property
    def mix_ups(self) -> list[MixUp]:
        """The commonest first."""
        keys = np.sort(self.actual << 32 | self.suggested)
        starts = run_starts(keys)
        counts = np.diff(starts, append=len(keys))
        order = np.argsort(-counts, kind="stable")
        return [
            MixUp(key >> 32, key & 0xFFFFFFFF, count)
            for key, count in zip(keys[starts][order].tolist(), counts[order].tolist(), strict=True)
        ]

    def most_confused(self, limit: int) -> list[int]:
        """The classes of the commonest mix-ups, as many as a picture can hold."""
        chosen: set[int] = set()
        for each in self.mix_ups:
            if len(more := chosen | {each.actual, each.suggested}) > limit:
                break
            chosen = more
        return sorted(chosen)

    def between(self, actual: int, suggested: int) -> Ints:
        return distinct(self.documents[(self.actual == actual) & (self.suggested == suggested)])


def confusion(labels: Labels, accepted: Decisions) -> Confusion:
    decisions = labels.decisions
    missed = decisions[
        (decisions.verdicts > 0) & (decisions.origins != Origin.BULK) & (decisions.classes > 0)
    ]
    missed = missed[~among(missed.keys, accepted.keys)]
    passed = distinct(accepted.documents << 32 | labels.taxonomy.parents[accepted.classes])
    ends = accepted[~among(accepted.keys, passed)]
    found = labels.standings(ends.documents, ends.classes)
    wrong = ends[found.evidence & (found.signs < 0)]
    left, right = join(missed.documents, wrong.documents)
    return Confusion(ints(missed.documents[left]), ints(missed.classes[left]), ints(wrong.classes[right]))
