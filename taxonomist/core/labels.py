"""What decisions imply. Training, figures, counts and exports all read them through `Labels`."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from taxonomist.core.arrays import Codes, Ints, Mask, among, distinct, ints, join, run_starts
from taxonomist.core.classes import ROOT
from taxonomist.core.decisions import Decisions
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.verdicts import Origin, Verdict


class Standing(IntEnum):
    """How a document stands to a class. Where its decisions say several things, the highest holds."""

    UNKNOWN = 0
    PRESUMED = 1
    """Confirmed only outside the branch: a negative, and still a candidate."""
    EXCLUDED = 2
    """Marked "here only" on an ancestor, or "no class": a negative."""
    WAITING = 3
    """Dropped on an ancestor: a candidate that counts neither for nor against."""
    REJECTED = 4
    """Rejected for the class or an ancestor: a negative."""
    MEMBER = 5
    """Confirmed for the class or a descendant."""


_SIGNS = np.array([0, -1, -1, 0, -1, 1], dtype=np.int8)


@dataclass(frozen=True, eq=False)
class Standings:
    values: Codes
    evidence: Mask
    """False where the standing rests on bulk decisions alone, so that figures must leave it out."""

    @property
    def signs(self) -> Codes:
        """+1 for, -1 against, 0 neither."""
        return _SIGNS[self.values]


@dataclass(frozen=True, slots=True)
class Support:
    """How much evidence a class's figures rest on."""

    positives: int
    decided_negatives: int
    presumed_negatives: int


class Labels:
    """Decisions read against a taxonomy. Arrays of documents come back sorted and distinct."""

    def __init__(self, taxonomy: Taxonomy, decisions: Decisions) -> None:
        self.taxonomy = taxonomy
        self.decisions = decisions

    @cached_property
    def decided(self) -> Ints:
        """Documents with any decision. No others train a class or count in its figures."""
        return distinct(self.decisions.documents[self.decisions.verdicts != Verdict.SKIPPED])

    @cached_property
    def filed(self) -> Ints:
        """Documents confirmed somewhere, or marked "no class". The others are unsorted."""
        return distinct(self.decisions.documents[self.decisions.verdicts > 0])

    def standings(self, documents: Ints, classes: Ints | int) -> Standings:
        """The standing of each document to one class, or to the class at the same position."""
        asked, entry = join(documents, self.decisions.documents)
        class_id = classes[asked] if isinstance(classes, np.ndarray) else classes
        decided, verdict = self.decisions.classes[entry], self.decisions.verdicts[entry]
        above, below = self.taxonomy.within(class_id, decided), self.taxonomy.within(decided, class_id)
        confirmed = np.where(
            above, np.where(verdict == Verdict.CONFIRMED, Standing.WAITING, Standing.EXCLUDED), 1
        )
        standing = np.where(
            verdict > 0,
            np.where(below, Standing.MEMBER, confirmed),
            ((verdict < 0) & above) * Standing.REJECTED,
        )
        # The low bit makes a decision that is evidence win over an equal one that is not.
        codes = np.zeros(len(documents), dtype=np.int8)
        if len(asked):
            starts = run_starts(asked)
            ranked = 2 * standing + (self.decisions.origins[entry] != Origin.BULK)
            codes[asked[starts]] = np.maximum.reduceat(ranked, starts)
        return Standings((codes >> 1).astype(np.int8), (codes & 1).astype(np.bool_))

    def direct(self, class_id: int, verdict: Verdict) -> Ints:
        """Documents with exactly this verdict on exactly this class."""
        entries = self._entries(class_id, self.taxonomy.first[class_id] + 1)
        return ints(self.decisions.documents[entries[self.decisions.verdicts[entries] == verdict]])

    def members(self, class_id: int) -> Ints:
        """The examples of a class, its descendants' included."""
        entries = self._entries(class_id, self.taxonomy.end[class_id])
        return distinct(self.decisions.documents[entries[self.decisions.verdicts[entries] > 0]])

    def in_branches(self, classes: Ints) -> tuple[Ints, Decisions]:
        """Every decision in the branch of one of `classes`, and that class's position. Not sorted."""
        order, starts = self._by_class
        first, end = starts[self.taxonomy.first[classes]], starts[self.taxonomy.end[classes]]
        which = np.repeat(np.arange(len(classes)), end - first)
        return which, self.decisions[order[np.arange(len(which)) + (end - np.cumsum(end - first))[which]]]

    def having(self, class_id: int, *standings: Standing) -> Ints:
        """Documents with one of these standings. Not for `UNKNOWN` or `PRESUMED`: ask `standings`."""
        documents = self._touching(class_id)
        return documents[np.isin(self.standings(documents, class_id).values, standings)]

    def settled(self, class_id: int) -> Ints:
        """Documents that are no longer candidates for the class."""
        return self.having(class_id, Standing.MEMBER, Standing.REJECTED, Standing.EXCLUDED)

    def support(self, class_id: int) -> Support:
        documents = self._touching(class_id)
        found = self.standings(documents, class_id)
        count = np.bincount(found.values[found.evidence], minlength=len(Standing)).tolist()
        elsewhere = len(self._filed_as_evidence) - int(among(documents, self._filed_as_evidence).sum())
        return Support(
            count[Standing.MEMBER],
            count[Standing.REJECTED] + count[Standing.EXCLUDED],
            count[Standing.PRESUMED] + elsewhere,
        )

    @cached_property
    def memberships(self) -> Decisions:
        """Every pair of a document and a class that it is a member of, ancestors included."""
        confirmed = self.decisions[self.decisions.verdicts > 0]
        return Decisions.make(*self.taxonomy.with_ancestors(confirmed.documents, confirmed.classes))

    @cached_property
    def counts(self) -> Ints:
        """By class id, the number of its members."""
        return np.bincount(self.memberships.classes, minlength=len(self.taxonomy.first))

    @cached_property
    def _filed_as_evidence(self) -> Ints:
        decisions = self.decisions
        return distinct(decisions.documents[(decisions.verdicts > 0) & (decisions.origins != Origin.BULK)])

    @cached_property
    def _by_class(self) -> tuple[Ints, Ints]:
        places = self.taxonomy.first[self.decisions.classes]
        # In 16 bits numpy sorts by radix.
        order = np.argsort(places.astype(np.min_scalar_type(len(self.taxonomy))), kind="stable")
        return order, np.concatenate([[0], np.bincount(places, minlength=len(self.taxonomy) + 1).cumsum()])

    def _entries(self, class_id: int, end: int) -> Ints:
        order, starts = self._by_class
        return order[starts[self.taxonomy.first[class_id]] : starts[end]]

    def _touching(self, class_id: int) -> Ints:
        """Documents with a decision in the class's branch or on an ancestor."""
        ancestors = [ROOT, *self.taxonomy.lineage(class_id)][:-1]
        entries = [self._entries(each, self.taxonomy.first[each] + 1) for each in ancestors]
        entries.append(self._entries(class_id, self.taxonomy.end[class_id]))
        return distinct(self.decisions.documents[ints(np.concatenate(entries))])
