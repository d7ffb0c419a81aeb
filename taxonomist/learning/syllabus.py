"""Turns decisions into a lesson for each fork, and tells which lessons have changed."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from taxonomist.core.arrays import Codes, Ints, among, distinct, ints
from taxonomist.core.classes import ROOT
from taxonomist.core.labels import Labels, Standing
from taxonomist.core.methods import Method
from taxonomist.core.progress import Progress
from taxonomist.core.verdicts import Verdict
from taxonomist.features.collection import Features
from taxonomist.features.matrices import Rows, unit
from taxonomist.learning import names
from taxonomist.learning.buckets import Buckets, bucket_similar
from taxonomist.learning.lesson import Lesson
from taxonomist.learning.names import Names
from taxonomist.learning.toolbox.plans import Plans
from taxonomist.learning.tree import MAX_LANES, Fork, Shape

Hashes = NDArray[np.uint64]

_PLENTY = 100_000
_MANY = 20_000
_WELL_TAUGHT = 40
_THIN = 25
"""Examples a class, on average over a branch."""
_FLAT_BUDGET = 1_500_000
"""Decisions times classes, up to which a small taxonomy is trained as one fork."""
_BUDGET = 50_000
"""Documents times lanes, up to which a fork may open its classes."""


def usual_folds(labels: Labels) -> int:
    return 5 if len(labels.decided) < _MANY else 3


def folds_of(fingerprints: Ints, count: int) -> Ints:
    """From the text, so that duplicates stay together and every level of the tree has the same folds."""
    return (fingerprints & 0xFFFFFFFF) % count


class Syllabus:
    def __init__(
        self, labels: Labels, features: Features, class_names: Names, fold_count: int, method: Method
    ) -> None:
        self.plans = Plans(labels.taxonomy, method)
        self.features = features
        self.fold_count = fold_count
        self._names = class_names
        self._rows = features.rows_of(labels.decisions.documents)
        # Documents and decisions are read at different moments, so a decided document may be gone.
        usable = (self._rows >= 0) & (labels.decisions.verdicts != Verdict.SKIPPED)
        self.labels = labels if usable.all() else Labels(labels.taxonomy, labels.decisions[usable])
        self._rows = self._rows[usable]
        self._many = len(self.labels.decided) > _MANY
        # Without a sentence model, dense vectors hold nothing that many examples cannot teach.
        self.plenty = len(self.labels.decided) > (_PLENTY if features.space.recipe.model else _MANY)

    def shape(self, earlier: dict[int, Buckets], progress: Progress) -> Shape:
        taxonomy, decisions = self.labels.taxonomy, self.labels.decisions
        widths = np.bincount(taxonomy.parents[self._names.outline[1:]], minlength=len(taxonomy.first))
        dropped, final = (
            np.bincount(decisions.classes[decisions.verdicts == verdict], minlength=len(widths))
            for verdict in (Verdict.CONFIRMED, Verdict.HERE_ONLY)
        )
        inner = np.flatnonzero(widths[1:]) + 1
        # One well-taught child does not make a whole branch well taught.
        taught = np.concatenate(
            [[0], np.minimum(dropped + final, _WELL_TAUGHT)[self._names.outline].cumsum()]
        )
        first, end = taxonomy.first[inner], taxonomy.end[inner]
        few = taught[end] - taught[first] < _THIN * (end - first)
        parents = np.flatnonzero(widths)
        # By powers of two, so that a further decision seldom changes the tree.
        room = np.minimum(MAX_LANES, _BUDGET >> np.log2(self.decisions_in(parents) + 1).astype(np.int64))
        if len(taxonomy) <= MAX_LANES and len(taxonomy) * len(decisions) <= _FLAT_BUDGET:
            few[:], room[:] = True, MAX_LANES
        wide = np.flatnonzero(widths > MAX_LANES).tolist()
        buckets = {each: self._buckets(taxonomy.children(each), earlier.get(each), progress) for each in wide}
        # Documents dropped on a class can train only a classifier for that class as a whole.
        thin, final = inner[few & (dropped[inner] == 0)], inner[final[inner] > 0]
        rooms = dict(zip(parents.tolist(), room.tolist(), strict=True))
        return Shape(buckets, frozenset(thin.tolist()) - self.plans.special, rooms, frozenset(final.tolist()))

    def signature(self, fork: Fork) -> int:
        """A hash of everything that the fork's fit depends on."""
        taxonomy, (running, inherited) = self.labels.taxonomy, self._hashes
        branches = running[taxonomy.end[fork.classes]] - running[taxonomy.first[fork.classes]]
        parts = [self.features.space.generation, self.fold_count, self._many + self.plenty, fork.layout]
        parts.append(int(_mixed(branches, fork.lane_of).sum()))
        parts += [int(inherited[each]) for each in taxonomy.lineage(fork.parent)]
        for place in taxonomy.first[[each for each in (fork.node, *fork.opened) if each >= ROOT]].tolist():
            parts += np.diff(running[place : place + 2]).tolist()
        if fork.node == ROOT:
            parts.append(int(self.features.stamps.sum()))
        return hash((*parts, self.plans.signature(fork)))

    def decisions_in(self, classes: Ints) -> Ints:
        """For each class, how many decisions its branch holds."""
        taxonomy = self.labels.taxonomy
        return ints(self._running_count[taxonomy.end[classes]] - self._running_count[taxonomy.first[classes]])

    def lesson(self, fork: Fork, progress: Progress) -> Lesson:
        labels, taxonomy = self.labels, self.labels.taxonomy
        documents, which = self._touching(fork)
        filed = [labels.direct(each, Verdict.HERE_ONLY) for each in fork.stops]
        if fork.node >= ROOT:
            filed.append(labels.direct(fork.node, Verdict.CONFIRMED if fork.node else Verdict.HERE_ONLY))
        everyone = distinct(np.concatenate([documents, *filed]))
        signs = self._signs(fork, everyone, np.searchsorted(everyone, documents), which)
        signs = np.column_stack([signs, *(self._stop_signs(each, everyone) for each in fork.stops)])
        rows, width = self.features.rows_of(everyone), len(self.features.space.vocabulary)
        places = taxonomy.first[fork.classes], taxonomy.end[fork.classes]
        name_terms, name_vectors = names.of_branches(
            self.name_rows(progress), width, *places, fork.lane_of, signs.shape[1]
        )
        folds = folds_of(self.features.fingerprints[rows], self.fold_count)
        return Lesson(
            self.features.rows,
            width,
            everyone,
            rows,
            signs,
            folds,
            self.fold_count,
            name_terms,
            name_vectors,
            self.features.space.neighbourhood.spread,
            self._many,
            self.plenty,
        )

    def name_rows(self, progress: Progress) -> Rows:
        return self._names.read(self.features, progress)

    def _buckets(self, children: list[int], earlier: Buckets | None, progress: Progress) -> Buckets:
        classes = ints(sorted(children))
        evidence = int(self.decisions_in(classes).sum()) + len(classes)
        if earlier and (adapted := earlier.adapted(children, evidence)):
            return adapted
        which, found = self.labels.in_branches(classes)
        members = sparse.csr_array(
            ((found.verdicts > 0).astype(np.float32), (which, self.features.rows_of(found.documents))),
            (len(classes), len(self.features.numbers)),
        )
        own_names = self.name_rows(progress).dense[self.labels.taxonomy.first[classes]]
        return Buckets(
            bucket_similar(classes, unit(members @ self.features.rows.smoothed + own_names)), evidence
        )

    def _touching(self, fork: Fork) -> tuple[Ints, Ints]:
        """Pairs of a document and a position in `fork.classes`, where a decision singles that class out."""
        which, found = self.labels.in_branches(fork.classes)
        # A rejection further down says nothing about the class.
        telling = (found.verdicts > 0) | (found.classes == fork.classes[which])
        documents, positions = [found.documents[telling]], [which[telling]]
        for class_id, beneath in zip(fork.opened, fork.beneath, strict=True):
            rejected, lanes = (
                self.labels.direct(class_id, Verdict.REJECTED),
                np.flatnonzero(beneath[: len(fork.lanes)]),
            )
            documents.append(np.repeat(rejected, len(lanes)))
            positions.append(np.tile(lanes, len(rejected)))
        return np.concatenate(documents), np.concatenate(positions)

    def _stop_signs(self, class_id: int, documents: Ints) -> Codes:
        signs: Codes = -np.abs(self.labels.standings(documents, class_id).signs)
        signs[among(documents, self.labels.direct(class_id, Verdict.CONFIRMED))] = 0
        signs[among(documents, self.labels.direct(class_id, Verdict.HERE_ONLY))] = 1
        return signs

    def _signs(self, fork: Fork, documents: Ints, places: Ints, which: Ints) -> Codes:
        """`places` and `which` pair each document with the classes in whose branch it has a decision."""
        # A document stands alike to all the siblings that it has no decision in, so one of them is asked.
        untouched = np.zeros(len(documents), np.int64)
        clashing = which == 0
        while clashing.any():
            untouched[distinct(places[clashing])] += 1
            clashing = which == untouched[places]
        usual = self.labels.standings(documents, fork.classes[np.minimum(untouched, len(fork.classes) - 1)])
        signs = np.repeat(np.minimum(usual.signs, 0)[:, None], len(fork.lanes), axis=1)
        order = np.argsort(places, kind="stable")
        places, which = places[order], which[order]
        particular = self.labels.standings(documents[places], fork.classes[which])
        member = particular.values == Standing.MEMBER
        # A hidden node is not rejected along with one of its classes.
        if fork.lanes[0] > 0:
            signs[places, fork.lane_of[which]] = particular.signs
        signs[places[member], fork.lane_of[which[member]]] = 1
        return signs

    @cached_property
    def _hashes(self) -> tuple[Hashes, Hashes]:
        """Running sums along the outline; and by class id, the decisions that reach its descendants."""
        taxonomy, decisions = self.labels.taxonomy, self.labels.decisions
        each = _mixed(_mixed(self.features.stamps[self._rows], decisions.keys), ints(decisions.verdicts))
        by_place = _mixed(self._names.hashes, self._names.outline)
        by_place = _mixed(by_place, taxonomy.parents[self._names.outline])
        np.add.at(by_place, taxonomy.first[decisions.classes], each)
        inherited = np.zeros(len(taxonomy.first), np.uint64)
        passing = decisions.verdicts != Verdict.HERE_ONLY
        np.add.at(inherited, decisions.classes[passing], each[passing])
        return np.concatenate([np.zeros(1, np.uint64), by_place.cumsum()]), inherited

    @cached_property
    def _running_count(self) -> Ints:
        places = self.labels.taxonomy.first[self.labels.decisions.classes]
        return np.concatenate([[0], np.bincount(places, minlength=len(self._names.outline)).cumsum()])


def _mixed(first: Ints | Hashes, second: Ints) -> Hashes:
    mixed = (first.view(np.uint64) + second.view(np.uint64) * np.uint64(0x9E3779B97F4A7C15)) * np.uint64(
        0xBF58476D1CE4E5B9
    )
    return mixed ^ mixed >> np.uint64(31)
