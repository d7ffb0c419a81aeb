"""Everything that has been learnt, as an immutable snapshot."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from taxonomist.core.arrays import Floats, Ints, Mask, among
from taxonomist.core.decisions import Decisions
from taxonomist.core.documents import Filing
from taxonomist.core.errors import RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.progress import Progress
from taxonomist.features.collection import Features
from taxonomist.features.source import Text, TextSource
from taxonomist.learning import explanation, filing
from taxonomist.learning.cutoffs import Cutoffs
from taxonomist.learning.group import Group
from taxonomist.learning.remembered import Remembered
from taxonomist.learning.syllabus import folds_of
from taxonomist.learning.tree import Tree
from taxonomist.learning.walk import Visits, Walk, Walkers

_PAGE = 20_000


@dataclass(frozen=True, eq=False)
class HeldOut:
    """How each decided document fares with classifiers, calibration and cut-off fitted without its fold."""

    documents: Ints
    scores: Floats
    accepted: Mask
    folds: Ints


@dataclass(frozen=True, eq=False)
class Learnt:
    features: Features
    tree: Tree
    groups: dict[int, Group]
    stale: frozenset[int]
    """Forks whose group is missing, or was fitted to earlier decisions."""
    fold_count: int
    remembered: Remembered = field(default_factory=Remembered)
    put_off: frozenset[int] = frozenset()
    """Stale forks so large that a few decisions hardly change what they hand down."""
    nudged: int | None = None
    """A class that has taken in the new decisions, although its own fork is put off."""


class Model:
    """Safe to read from any thread. Scores are computed when they are asked for."""

    def __init__(self, labels: Labels, single_label: bool, learnt: Learnt, source: TextSource) -> None:
        self.labels = labels
        self.single_label = single_label
        self.documents = learnt.features.numbers
        self.complete, self.puts_off = not learnt.stale, bool(learnt.put_off)
        self.language = learnt.features.space.recipe.language
        self.uses_sentences = bool(learnt.features.space.recipe.model)
        self.learnt, self._features, self.source = learnt, learnt.features, source
        cutoffs = Cutoffs(learnt.tree, learnt.groups, learnt.fold_count)
        self._walk = Walk(learnt.tree, learnt.groups, cutoffs, len(learnt.features.space.vocabulary))

    def is_current(self, class_id: int) -> bool:
        """Whether the class has taken in every decision, if only provisionally."""
        learnt = self.learnt
        if class_id not in learnt.tree.above:
            return False
        *above, own = (fork.node for fork, _ in learnt.tree.path(class_id))
        waiting = learnt.stale - learnt.put_off
        return waiting.isdisjoint(above) and (own not in learnt.stale or class_id == learnt.nudged)

    def is_pending(self, class_id: int) -> bool:
        """Whether a fork on the way to the class has yet to be refitted."""
        return any(fork.node in self.learnt.stale for fork, _ in self.learnt.tree.path(class_id))

    def scores(self, class_id: int) -> Floats:
        """Path scores from 0 to 1, aligned with `documents`."""
        return self._along_path(class_id, Walkers(self._features.rows, np.arange(len(self.documents))))

    def cutoff(self, class_id: int) -> float | None:
        """A document is accepted for the class from this score up. None: it suggests nothing yet."""
        own = self.labels.taxonomy[class_id].tuning.cutoff
        chosen = float(self._cutoffs(class_id)[-1])
        return own if own is not None else chosen if chosen < np.inf else None

    def file(self, documents: Ints, top: int) -> list[Filing]:
        rows, filings = self.rows_of(documents), []
        for start in range(0, len(rows), _PAGE):
            page = slice(start, start + _PAGE)
            accepted, likely = self._walk.search(Walkers(self._features.rows, rows[page]), top)
            accepted = filing.unsettled(accepted, documents[page], self.labels, self.single_label)
            likely = filing.unrejected(likely, documents[page], self.labels)
            filings += self._filings(accepted, likely, top, len(rows[page]))
        return filings

    def file_texts(self, texts: Sequence[Text], top: int) -> list[Filing]:
        filings = []
        for start in range(0, len(texts), _PAGE // 4):
            rows = self._features.of_texts(texts[start : start + _PAGE // 4], Progress())
            filings += self._filings(
                *self._walk.search(Walkers(rows, np.arange(len(rows))), top), top, len(rows)
            )
        return filings

    def held_out(self, class_id: int, only: Ints | None = None) -> HeldOut:
        """For all the decided documents, or `only` some of them."""
        which = np.arange(len(self._decided[0])) if only is None else np.searchsorted(self._decided[0], only)
        documents, rows, folds = (each[which] for each in self._decided)
        scores = self._along_path(class_id, Walkers(self._features.rows, rows, documents, folds))
        accepted = scores >= self._cutoffs(class_id)[folds]
        if self.single_label:
            rivalled = np.flatnonzero(accepted)
            kept = self._held_out_accepted(which[rivalled])
            accepted[rivalled] = among(documents[rivalled], kept.documents[kept.classes == class_id])
        return HeldOut(documents, scores, accepted, folds)

    def held_out_accepted(self, progress: Progress | None = None) -> Decisions:
        """Every pair of a decided document and a class that `held_out` accepts."""
        return self._held_out_accepted(np.arange(len(self._decided[0])), progress)

    def held_out_from(self, least: float, decided: Ints) -> Visits:
        """Every class for which one of these documents has at least this held-out score."""
        documents, rows, folds = (each[np.searchsorted(self._decided[0], decided)] for each in self._decided)
        return self._walk.search(Walkers(self._features.rows, rows, documents, folds), 0, least)[0]

    def vectors(self, documents: Ints) -> Floats:
        """Of length 1, or 0 for a text without known words."""
        return self._features.rows.smoothed[self.rows_of(documents)]

    def word_weights(self, class_id: int, document: int) -> list[tuple[str, float]]:
        """The document's words as it spells them, from the most in favour to the most against."""
        fork, place = self.learnt.tree.above[class_id]
        group = self.learnt.groups.get(fork.node)
        if group is None:
            return []
        # An opened class is explained by the classifier in its branch that speaks most for the document.
        lanes, rows = fork.classifiers_of(place), self.rows_of(np.array([document]))
        lane = int(
            lanes[group.classifier.margins(self._features.rows, rows, self._walk.width)[0, lanes].argmax()]
        )
        (text,) = self.source.texts(np.array([document]))
        return explanation.word_weights(text, self._features.space, *group.classifier.weights(lane))

    @cached_property
    def _decided(self) -> tuple[Ints, Ints, Ints]:
        """Documents, their rows and their folds."""
        rows = self._features.rows_of(self.labels.decided)
        rows = rows[rows >= 0]
        return (
            self.documents[rows],
            rows,
            folds_of(self._features.fingerprints[rows], self.learnt.fold_count),
        )

    def rows_of(self, documents: Ints) -> Ints:
        rows = self._features.rows_of(documents)
        if (rows < 0).any():
            raise RefusedError("That document has not been classified yet.")
        return rows

    def _cutoffs(self, class_id: int) -> Floats:
        fork, lane = self.learnt.tree.above[class_id]
        return self._walk.cutoffs.of_outcomes(fork)[:, lane]

    def _along_path(self, class_id: int, walkers: Walkers) -> Floats:
        return self.learnt.remembered.scores(self._walk, class_id, walkers)

    def _held_out_accepted(self, which: Ints, progress: Progress | None = None) -> Decisions:
        parts = []
        for page in np.array_split(which, len(which) // _PAGE + 1):
            if progress:
                progress.check()
            documents, rows, folds = (each[page] for each in self._decided)
            accepted, _ = self._walk.search(Walkers(self._features.rows, rows, documents, folds), 0)
            if self.single_label:
                accepted = filing.towards_the_best(accepted, self.labels.taxonomy)
            parts.append(np.array([documents[accepted.walkers], accepted.nodes]))
        return Decisions.make(*np.concatenate(parts, axis=1))

    def _filings(self, accepted: Visits, likely: Visits, top: int, count: int) -> list[Filing]:
        taxonomy = self.labels.taxonomy
        suggested = filing.suggested(accepted, taxonomy, self.single_label)
        return filing.filings(suggested, filing.ranked(likely, taxonomy, top), count)
