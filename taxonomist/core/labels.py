"""What decisions imply. Training, figures, counts and exports all read them through `Labels`."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from taxonomist.core.arrays import Codes, Ints, Mask, distinct, ints, join, once_each, run_starts
from taxonomist.core.classes import ROOT
from taxonomist.core.decisions import Decisions
from taxonomist.core.progress import Progress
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


_MANY = 5000
_FILED_EVIDENCE = 2 * Standing.PRESUMED + 1
_PAIRS_AT_ONCE = 100_000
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
        return once_each(self.decisions.documents[self.decisions.verdicts != Verdict.SKIPPED])

    @cached_property
    def filed(self) -> Ints:
        """Documents confirmed somewhere, or marked "no class". The others are unsorted."""
        return once_each(self.decisions.documents[self.decisions.verdicts > 0])

    def standings(self, documents: Ints, classes: Ints | int) -> Standings:
        """The standing of each document to one class, or to the class at the same position."""
        if isinstance(classes, np.ndarray) or len(documents) < _MANY:
            codes = self._codes(documents, classes)
        else:
            # Most documents have no decision near the class, and stand to it as to any other.
            near, by_number = self._touching(classes), self._codes_elsewhere.copy()
            by_number[near] = self._codes(near, classes)
            codes = by_number.take(documents, mode="clip")
        return Standings((codes >> 1).astype(np.int8), (codes & 1).astype(np.bool_))

    def _codes(self, documents: Ints, classes: Ints | int) -> Codes:
        """Twice the standing, plus one for evidence."""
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
        return codes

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
        which, entries = self._between(self.taxonomy.first[classes], self.taxonomy.end[classes])
        return which, self.decisions[entries]

    def having(self, class_id: int, *standings: Standing) -> Ints:
        """Documents with one of these standings. Not for `UNKNOWN` or `PRESUMED`: ask `standings`."""
        documents = self._touching(class_id)
        return documents[np.isin(self.standings(documents, class_id).values, standings)]

    def settled(self, class_id: int) -> Ints:
        """Documents that are no longer candidates for the class."""
        return self.having(class_id, Standing.MEMBER, Standing.REJECTED, Standing.EXCLUDED)

    def support(self, class_id: int) -> Support:
        return self.supports(ints([class_id]))[0]

    def supports(self, classes: Ints, progress: Progress | None = None) -> list[Support]:
        first, starts = self.taxonomy.first, self._by_class[1]
        which, above = self._above(classes)
        sizes = np.bincount(which, np.diff(starts)[first[above]], len(classes))
        sizes = sizes + starts[self.taxonomy.end[classes]] - starts[first[classes]]
        found = []
        for some in np.split(classes, run_starts(ints(sizes.cumsum() // _PAIRS_AT_ONCE))[1:]):
            if progress:
                progress.check()
            found += self._supports(some)
        return found

    def _supports(self, classes: Ints) -> list[Support]:
        documents, which = self._near(classes)
        codes, kinds = self._codes(documents, classes[which]), 2 * len(Standing)
        count = np.bincount(which * kinds + codes, minlength=len(classes) * kinds).reshape(-1, kinds).T[1::2]
        near = np.bincount(which[self._codes_elsewhere[documents] == _FILED_EVIDENCE], minlength=len(classes))
        columns = (
            count[Standing.MEMBER],
            count[Standing.REJECTED] + count[Standing.EXCLUDED],
            count[Standing.PRESUMED] + np.count_nonzero(self._codes_elsewhere == _FILED_EVIDENCE) - near,
        )
        return list(map(Support, *(column.tolist() for column in columns)))

    @cached_property
    def memberships(self) -> Decisions:
        """Every pair of a document and a class that it is a member of, ancestors included."""
        confirmed = self.decisions[self.decisions.verdicts > 0]
        return Decisions.make(*self.taxonomy.with_ancestors(confirmed.documents, confirmed.classes))

    @cached_property
    def counts(self) -> Ints:
        """By class id, the number of its members."""
        confirmed = self.decisions.verdicts > 0
        documents, classes = self.decisions.documents[confirmed], self.decisions.classes[confirmed]
        if self.taxonomy.parents.any():
            documents, classes = self.taxonomy.with_ancestors(documents, classes)
            classes = distinct(documents << 32 | classes) & 0xFFFFFFFF
        counts = np.bincount(classes, minlength=len(self.taxonomy.first))
        counts[ROOT] = 0
        return counts

    @cached_property
    def _codes_elsewhere(self) -> Codes:
        """By document number, its code for a class that none of its decisions is near. The last is 0."""
        decisions = self.decisions
        filed, evidence = decisions.verdicts > 0, decisions.origins != Origin.BULK
        codes = np.zeros(decisions.documents[-1:].sum() + 2, np.int8)
        for code, having in enumerate((evidence & ~filed, filed & ~evidence, filed & evidence), 1):
            codes[decisions.documents[having]] = code
        return codes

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
        return self._near(ints([class_id]))[0]

    def _near(self, classes: Ints) -> tuple[Ints, Ints]:
        """The same for several classes, sorted by document, each with its class's position."""
        which, above = self._above(classes)
        first, end = self.taxonomy.first, self.taxonomy.end
        span, entries = self._between(
            np.append(first[classes], first[above]), np.append(end[classes], first[above] + 1)
        )
        pairs = distinct(
            self.decisions.documents[entries] << 32 | np.append(np.arange(len(classes)), which)[span]
        )
        return pairs >> 32, pairs & 0xFFFFFFFF

    def _above(self, classes: Ints) -> tuple[Ints, Ints]:
        """Positions in `classes`, each paired with every ancestor, `ROOT` included."""
        which, above = self.taxonomy.with_ancestors(np.arange(len(classes)), self.taxonomy.parents[classes])
        real = np.flatnonzero(classes != ROOT)
        return np.append(which, real), np.append(above, np.full_like(real, ROOT))

    def _between(self, first: Ints, end: Ints) -> tuple[Ints, Ints]:
        """The decisions on these spans of the outline: the span of each, and its entry."""
        order, starts = self._by_class
        first, end = starts[first], starts[end]
        which = np.repeat(np.arange(len(first)), end - first)
        return which, order[np.arange(len(which)) + (end - np.cumsum(end - first))[which]]
