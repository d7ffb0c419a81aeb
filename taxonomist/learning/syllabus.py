"""Turns decisions into a lesson for each fork, and tells which lessons have changed."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from taxonomist.core.arrays import Codes, Floats, Ints, Mask, among, distinct, ints
from taxonomist.core.classes import ROOT
from taxonomist.core.labels import Labels, Standing
from taxonomist.core.progress import Progress
from taxonomist.core.verdicts import Verdict
from taxonomist.features.collection import Features
from taxonomist.features.matrices import Rows, unit
from taxonomist.learning import names
from taxonomist.learning.lesson import Lesson
from taxonomist.learning.names import Names
from taxonomist.learning.tree import Fork

Hashes = NDArray[np.uint64]

_PLENTY = 100_000
_MANY = 20_000
_OUTSIDERS = 200
"""A fork with fewer documents than this also learns from as many that are filed elsewhere."""


def usual_folds(labels: Labels) -> int:
    return 5 if len(labels.decided) < _MANY else 3


def folds_of(fingerprints: Ints, count: int) -> Ints:
    """From the text, so that duplicates stay together and every level of the tree has the same folds."""
    return (fingerprints & 0xFFFFFFFF) % count


class Syllabus:
    def __init__(self, labels: Labels, features: Features, class_names: Names, fold_count: int) -> None:
        self.features = features
        self.fold_count = fold_count
        self._names = class_names
        self._rows = features.rows_of(labels.decisions.documents)
        # Documents and decisions are read at different moments, so a decided document may be gone.
        usable = (self._rows >= 0) & (labels.decisions.verdicts != Verdict.SKIPPED)
        self.labels = labels if usable.all() else Labels(labels.taxonomy, labels.decisions[usable])
        self._rows = self._rows[usable]
        self._plenty = len(self.labels.decided) > _PLENTY

    def signature(self, fork: Fork) -> int:
        """A hash of everything that the fork's fit depends on."""
        taxonomy, (running, inherited, _) = self.labels.taxonomy, self._hashes
        branches = running[taxonomy.end[fork.classes]] - running[taxonomy.first[fork.classes]]
        parts = [self.features.space.generation, self.fold_count, int(self._plenty), hash(fork.lanes)]
        parts.append(int(_mixed(branches, fork.lane_of).sum()))
        parts += [int(inherited[each]) for each in taxonomy.lineage(fork.parent)]
        if fork.node == fork.parent:
            place = taxonomy.first[fork.parent]
            parts.append(int(running[place + 1]) - int(running[place]))
        if fork.node == ROOT:
            parts.append(int(self.features.stamps.sum()))
        elif self.decisions_in(fork.classes).sum() < _OUTSIDERS:
            parts.append(self._outsiders[1])
        return hash(tuple(parts))

    def decisions_in(self, classes: Ints) -> Ints:
        """For each class, how many decisions its branch holds."""
        taxonomy = self.labels.taxonomy
        return ints(self._running_count[taxonomy.end[classes]] - self._running_count[taxonomy.first[classes]])

    def lesson(self, fork: Fork, progress: Progress) -> tuple[Lesson, Mask]:
        """And which of its documents are the fork's own. A last extra lane stands for "the parent only"."""
        labels, taxonomy = self.labels, self.labels.taxonomy
        which, found = labels.in_branches(fork.classes)
        # A rejection further down says nothing about the class.
        telling = (found.verdicts > 0) | (found.classes == fork.classes[which])
        documents, which = found.documents[telling], which[telling]
        final, dropped = (
            labels.direct(fork.parent, verdict) if fork.node == fork.parent else ints()
            for verdict in (Verdict.HERE_ONLY, Verdict.CONFIRMED)
        )
        own = everyone = distinct(np.concatenate([documents, final, dropped]))
        if fork.node != ROOT and self.decisions_in(fork.classes).sum() < _OUTSIDERS:
            everyone = distinct(np.concatenate([own, self._outsiders[0]]))
        signs = self._signs(fork, everyone, np.searchsorted(everyone, documents), which)
        if len(final) and fork.parent != ROOT:
            standings = labels.standings(everyone, fork.parent)
            here = np.where(among(everyone, dropped), 0, -np.abs(standings.signs))
            signs = np.column_stack([signs, np.where(among(everyone, final), 1, here).astype(np.int8)])
        rows, width = self.features.rows_of(everyone), len(self.features.space.vocabulary)
        places = taxonomy.first[fork.classes], taxonomy.end[fork.classes]
        name_terms, name_vectors = names.of_branches(
            self.name_rows(progress), width, *places, fork.lane_of, signs.shape[1]
        )
        folds = folds_of(self.features.fingerprints[rows], self.fold_count)
        lesson = Lesson(
            self.features.rows,
            width,
            everyone,
            rows,
            signs,
            folds,
            self.fold_count,
            name_terms,
            name_vectors,
            self._plenty,
        )
        return lesson, among(everyone, own)

    def name_rows(self, progress: Progress) -> Rows:
        return self._names.read(self.features, progress)

    def centroids(self, classes: Ints, progress: Progress) -> Floats:
        """For each class, the direction of its examples and its name."""
        which, found = self.labels.in_branches(classes)
        members = sparse.csr_array(
            ((found.verdicts > 0).astype(np.float32), (which, self.features.rows_of(found.documents))),
            (len(classes), len(self.features.numbers)),
        )
        own_names = self.name_rows(progress).dense[self.labels.taxonomy.first[classes]]
        return unit(members @ self.features.rows.dense + own_names)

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
    def _hashes(self) -> tuple[Hashes, Hashes, Hashes]:
        """Running sums along the outline; by class id, what reaches its descendants; and by decision."""
        taxonomy, decisions = self.labels.taxonomy, self.labels.decisions
        each = _mixed(_mixed(self.features.stamps[self._rows], decisions.keys), ints(decisions.verdicts))
        by_place = _mixed(self._names.hashes, self._outline)
        by_place = _mixed(by_place, taxonomy.parents[self._outline])
        np.add.at(by_place, taxonomy.first[decisions.classes], each)
        inherited = np.zeros(len(taxonomy.first), np.uint64)
        passing = decisions.verdicts != Verdict.HERE_ONLY
        np.add.at(inherited, decisions.classes[passing], each[passing])
        return np.concatenate([np.zeros(1, np.uint64), by_place.cumsum()]), inherited, each

    @cached_property
    def _outline(self) -> Ints:
        return ints([ROOT, *self.labels.taxonomy])

    @cached_property
    def _running_count(self) -> Ints:
        places = self.labels.taxonomy.first[self.labels.decisions.classes]
        return np.concatenate([[0], np.bincount(places, minlength=len(self._outline)).cumsum()])

    @cached_property
    def _outsiders(self) -> tuple[Ints, int]:
        """A sample of the filed documents that changes ever more rarely, and a hash of their decisions."""
        filed = self.labels.filed
        if len(filed) > _OUTSIDERS:
            fingerprints = self.features.fingerprints[self.features.rows_of(filed)]
            filed = filed[fingerprints <= np.partition(fingerprints, _OUTSIDERS)[_OUTSIDERS]]
        return filed, int(self._hashes[2][among(self.labels.decisions.documents, filed)].sum())


def _mixed(first: Ints | Hashes, second: Ints) -> Hashes:
    mixed = (first.view(np.uint64) + second.view(np.uint64) * np.uint64(0x9E3779B97F4A7C15)) * np.uint64(
        0xBF58476D1CE4E5B9
    )
    return mixed ^ mixed >> np.uint64(31)
