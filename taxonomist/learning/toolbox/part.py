"""Fits some lanes of a lesson by one plan: once without each fold, and once on everything."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from msgspec import Struct, structs

from taxonomist.core.arrays import Codes, Floats, Ints, Mask, among, distinct, ints
from taxonomist.core.progress import Progress
from taxonomist.features import lexicon
from taxonomist.features.collection import Features
from taxonomist.features.matrices import Rows, Sparse
from taxonomist.features.selection import select
from taxonomist.learning.lesson import Lesson
from taxonomist.learning.svm import LinearSvm
from taxonomist.learning.toolbox import linear
from taxonomist.learning.toolbox.decision_tree import Trees
from taxonomist.learning.toolbox.gauge import Gauge
from taxonomist.learning.toolbox.likeness import KernelSvm, Neighbours
from taxonomist.learning.toolbox.linear import Linear, NameMatch, Standard
from taxonomist.learning.toolbox.plans import Plan
from taxonomist.learning.toolbox.training import Training

Fitted = Standard | Linear | KernelSvm | Neighbours | Trees

_LEARNERS: dict[str, Callable[[Training], Fitted]] = {
    "standard": Standard.fit,
    "linear-svm": linear.fit_svm,
    "polynomial-svm": KernelSvm.fit,
    "rbf-svm": KernelSvm.fit,
    "neighbours": Neighbours.fit,
    "tree": Trees.fit,
    "bayes": linear.fit_bayes,
    "bayes-em": linear.fit_bayes_em,
    "logistic": linear.fit_logistic,
}
_ENOUGH_NEGATIVES = 10
_STAND_INS = 200
"""For a lane with too few negatives, the half of this many unsorted documents least like its examples."""
_UNSORTED_FOR_EM = 4000
_UNSORTED_FOR_GAUGE = 500
_PAGE = 10_000


class Run(Struct, frozen=True):
    """One fit. Lanes that it had no examples for are matched by name."""

    names: NameMatch
    fitted: Fitted | None
    taught: Ints
    terms: Ints
    """The columns that `fitted` sees."""
    rescaled: bool
    gauge: Gauge = Gauge()

    def margins(self, collection: Rows, rows: Ints, width: int) -> Floats:
        pages = []
        for page in np.array_split(rows, len(rows) // _PAGE + 1):
            texts = collection.take(page)
            margins = self.names.margins(texts, width)
            if self.fitted and len(page):
                terms = _narrowed(texts.terms, width, self.terms, self.rescaled)
                margins[:, self.taught] = self.gauge(self.fitted.margins(replace(texts, terms=terms)))
            pages.append(margins)
        return np.concatenate(pages)

    def weights(self, lane: int) -> tuple[Ints, Floats, Floats]:
        if self.fitted is None or lane not in self.taught:
            return self.names.weights(lane)
        return self.terms, *self.fitted.weights(int(np.searchsorted(self.taught, lane)))


class Part(Struct, frozen=True):
    lanes: Ints
    run: Run
    held_out: Floats
    abstains: bool

    @staticmethod
    def fit(
        lesson: Lesson,
        lanes: Ints,
        plan: Plan,
        standard: LinearSvm,
        features: Features,
        unsorted: Ints,
        progress: Progress,
    ) -> "Part":
        """`unsorted` holds rows of undecided documents, in random order."""
        lesson = replace(
            lesson,
            signs=lesson.signs[:, lanes],
            name_terms=lesson.name_terms.take(lanes),
            name_vectors=lesson.name_vectors[lanes],
        )
        teacher = _Teacher(
            lesson, plan, features, unsorted, _Ban.of(plan.banned, features, progress), progress
        )
        held_out = np.empty(lesson.signs.shape, np.float32)
        learnt = np.zeros(held_out.shape, np.bool_)
        for fold in distinct(lesson.folds).tolist():
            unseen = lesson.folds == fold
            run = teacher.run(~unseen)
            held_out[unseen] = run.margins(lesson.collection, lesson.rows[unseen], lesson.width)
            learnt[np.ix_(unseen, run.taught)] = True
        run = teacher.run(np.ones(len(lesson.rows), np.bool_))
        if plan.method.learner != "standard" and run.fitted:
            sample = lesson.collection, unsorted[-_UNSORTED_FOR_GAUGE:], lesson.width
            usual = standard.held_out(np.arange(len(held_out)))[:, lanes]
            gauge = Gauge.matching(
                np.append(held_out[learnt], run.margins(*sample)[:, run.taught]),
                np.append(usual[learnt], standard.margins(*sample)[:, lanes[run.taught]]),
                len(lanes),
            )
            held_out[learnt], run = gauge(held_out[learnt]), structs.replace(run, gauge=gauge)
        return Part(lanes, run, held_out, plan.method.abstain)


@dataclass(frozen=True, eq=False)
class _Ban:
    columns: Ints
    directions: Floats
    """Orthonormal columns that span the banned words' dense vectors, which would let them back in."""

    @staticmethod
    def of(terms: tuple[str, ...], features: Features, progress: Progress) -> "_Ban":
        words = [("", each) for each in terms if len(each.split()) == 1]
        directions = np.zeros((features.rows.smoothed.shape[1], 0), np.float32)
        if words:
            axes, lengths, _ = np.linalg.svd(
                features.of_names(words, progress).smoothed.T, full_matrices=False
            )
            directions = axes[:, lengths > 1e-3]
        return _Ban(lexicon.columns_of(features.space, terms) if terms else ints(), directions)

    def without(self, vectors: Floats) -> Floats:
        if not (vectors.size and self.directions.size):
            return vectors
        return np.asarray(vectors - vectors @ self.directions @ self.directions.T, np.float32)


@dataclass(frozen=True, eq=False)
class _Teacher:
    lesson: Lesson
    plan: Plan
    features: Features
    unsorted: Ints
    ban: _Ban
    progress: Progress

    def run(self, seen: Mask) -> Run:
        """Everything here, the choice of terms too, rests on the seen documents alone."""
        self.progress.check()
        lesson, method = self.lesson, self.plan.method
        allowed = replace(
            lesson.name_terms,
            values=lesson.name_terms.values * ~among(ints(lesson.name_terms.columns), self.ban.columns),
        )
        lesson = replace(lesson, name_terms=allowed, name_vectors=self.ban.without(lesson.name_vectors))
        names = NameMatch.of(lesson)
        rows, signs, folds = self._examples(seen)
        standard = method.learner == "standard"
        taught = np.flatnonzero(standard | ((signs > 0).any(0) & (signs < 0).any(0)))
        if method.learner not in _LEARNERS or not len(taught):
            return Run(names, None, ints(), ints(), False)
        signs = signs[:, taught]
        extra = ints()
        if method.learner == "bayes-em":
            stand_ins = _STAND_INS if len(rows) > seen.sum() else 0
            extra = self.unsorted[stand_ins:_UNSORTED_FOR_EM]
        texts = lesson.collection.take(np.concatenate([rows, extra]))
        terms = self._terms(texts.terms, signs, allowed if standard else None)
        if not len(terms):
            return Run(names, None, ints(), ints(), False)
        rescaled = method.selection is not None
        own = replace(
            lesson,
            collection=replace(
                texts,
                terms=_narrowed(texts.terms, lesson.width, terms, rescaled),
                dense=self.ban.without(texts.dense),
                smoothed=self.ban.without(texts.smoothed),
            ),
            width=len(terms),
            documents=np.arange(len(rows)),
            rows=np.arange(len(rows)),
            signs=signs,
            folds=folds,
            name_terms=_narrowed(allowed.take(taught), lesson.width, terms, False),
            name_vectors=lesson.name_vectors[taught],
            # Discounting dimensions unevenly would bring a banned direction back.
            spread=np.ones_like(lesson.spread) if self.ban.directions.size else lesson.spread,
        )
        training = Training(own, method, lexicon.whole_words(self.features.space)[terms], self.progress)
        return Run(names, _LEARNERS[method.learner](training), taught, terms, rescaled)

    def _examples(self, seen: Mask) -> tuple[Ints, Codes, Ints]:
        """Rows, signs and folds, with stand-ins where they are needed."""
        lesson = self.lesson
        rows, signs, folds = lesson.rows[seen], lesson.signs[seen], lesson.folds[seen]
        short = np.count_nonzero(signs < 0, axis=0) < _ENOUGH_NEGATIVES
        if self.plan.method.learner == "standard" or not short.any() or not len(self.unsorted):
            return rows, signs, folds
        added, vectors = self.unsorted[:_STAND_INS], lesson.collection.smoothed
        likeness = vectors[added] @ (vectors[rows].T @ (signs > 0))
        against = short & (likeness <= np.median(likeness, axis=0))
        return (
            np.concatenate([rows, added]),
            np.concatenate([signs, -against.astype(np.int8)]),
            np.concatenate([folds, np.arange(len(added)) % lesson.fold_count]),
        )

    def _terms(self, texts: Sparse, signs: Codes, names: Sparse | None) -> Ints:
        width, selection = self.lesson.width, self.plan.method.selection
        used = np.zeros(width, np.bool_)
        used[texts.columns[: texts.starts[len(signs)] if selection else None]] = True
        if names is not None and not selection:
            used[names.columns] = True
        used[self.ban.columns] = False
        terms = np.flatnonzero(used)
        return (
            terms[select(texts.matrix(width)[: len(signs)][:, terms], signs, selection)]
            if selection
            else terms
        )


def _narrowed(rows: Sparse, width: int, terms: Ints, rescaled: bool) -> Sparse:
    """Only these columns. Rescaled, each row has length 1 again."""
    narrowed = Sparse.of(rows.matrix(width)[:, terms])
    if rescaled:
        owners = np.repeat(np.arange(len(narrowed)), np.diff(narrowed.starts))
        narrowed.values[:] /= np.sqrt(np.bincount(owners, narrowed.values**2))[owners]
    return narrowed
