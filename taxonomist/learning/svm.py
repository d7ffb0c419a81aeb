"""The default classifier: a linear SVM that starts from the mean of a class's examples and names."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from taxonomist.core.arrays import Floats, Ints
from taxonomist.core.progress import Progress
from taxonomist.features.machine import in_threads
from taxonomist.features.matrices import Columns, Rows, positions
from taxonomist.learning.by_term import WeightsByTerm, are_few
from taxonomist.learning.guess import Guess
from taxonomist.learning.lanes import WIDTH
from taxonomist.learning.lesson import Lesson
from taxonomist.learning.solver import Design, margins_of, solve

_TOLERANCES = (0.1, 0.3)
_COSTS = (0.3, 1.5)
_CENTROID_WEIGHTS = (3.0, 2.0)
_FEW_AND_MANY = (1.5, 10.0)
"""The pairs above hold for few and for many examples a lane. These are the roots of those numbers."""
_SMALL_COLLECTION, _TOLERANCE_WHEN_SMALL = 1000, 0.02
_TOLERANCE_FOR_MANY = 0.8
_COST_FOR_MANY = 0.7
_SMOOTHED_UP_TO = 40
"""With more examples a lane, neighbours blur a document more than they tell about it."""
_DENSE_SCALE = 0.55
_BIAS_SCALE = 0.4
_SMALLEST_WEIGHT = 0.02
_WORTH_THREADS = 2000


@dataclass(frozen=True, eq=False)
class Thinned:
    """A matrix without its negligible entries."""

    places: NDArray[np.uint32]
    values: Floats

    @staticmethod
    def of(matrix: Floats, least: float) -> "Thinned":
        places = np.flatnonzero(np.abs(matrix) > least)
        return Thinned(places.astype(np.uint32), matrix.ravel()[places])

    def plus(self, places: Ints, values: Floats) -> "Thinned":
        """`places` must be sorted and distinct."""
        wanted = places.astype(np.uint32)
        at = np.searchsorted(self.places, wanted)
        new = at == np.searchsorted(self.places, wanted, "right")
        sums = self.values.copy()
        sums[at[~new]] += values[~new]
        return Thinned(np.insert(self.places, at[new], wanted[new]), np.insert(sums, at[new], values[new]))

    def expanded(self, rows: int, columns: int) -> Floats:
        matrix = np.zeros((rows, columns), np.float32)
        matrix.ravel()[self.places] = self.values
        return matrix


@dataclass(frozen=True, eq=False)
class LinearSvm:
    terms: Columns
    term_weights: Thinned
    """Terms × lanes."""
    dense_weights: Floats
    """Dimensions × lanes."""
    smoothed: bool
    biases: Floats
    held_out_margins: NDArray[np.float16]
    documents: Ints
    duals: list[Thinned]
    """By block of problems, for a warm start."""

    @staticmethod
    def fit(lesson: Lesson, previous: "LinearSvm | None", progress: Progress) -> "LinearSvm":
        """`previous` must have the same lanes and folds."""
        return _Training(lesson, previous, progress).run()

    def margins(self, collection: Rows, rows: Ints, width: int) -> Floats:
        dense = (collection.smoothed if self.smoothed else collection.dense)[:, : len(self.dense_weights)]
        if are_few(rows, self.terms):
            return self._by_term.margins(collection.terms, dense, rows) + self.biases
        lanes, count = len(self.biases), len(self.terms)
        # Row 0 stands for every term without a weight. The kernel reads whole vectors, past the last lane.
        rows_needed = 1 + count + len(self.dense_weights)
        weights = np.zeros((rows_needed + WIDTH, lanes), np.float32)[:rows_needed]
        weights[1:].ravel()[self.term_weights.places] = self.term_weights.values
        weights[1 + count :] = self.dense_weights
        local = np.zeros(width, np.int32)
        local[self.terms] = np.arange(1, count + 1)
        return margins_of(collection.terms, dense, rows, local, weights) + self.biases

    def held_out(self, places: Ints) -> Floats:
        return self.held_out_margins[places].astype(np.float32)

    def weights(self, lane: int) -> tuple[Columns, Floats, Floats]:
        by_term = self.term_weights.expanded(len(self.terms), len(self.biases))
        return self.terms, by_term[:, lane], self.dense_weights[:, lane]

    def plus(self, lane: int, by_term: Floats) -> "LinearSvm":
        """With these added to one lane's term weights."""
        unweighted = by_term != 0
        unweighted[self.terms] = False
        terms = np.append(self.terms, np.flatnonzero(unweighted).astype(np.int32))
        rows = np.flatnonzero(by_term[terms])
        weights = self.term_weights.plus(rows * len(self.biases) + lane, by_term[terms[rows]])
        return replace(self, terms=terms, term_weights=weights)

    @cached_property
    def _by_term(self) -> WeightsByTerm:
        thinned = self.term_weights
        return WeightsByTerm(self.terms, thinned.places, thinned.values, self.dense_weights)


class _Training:
    """Each lane makes one problem a fold, and a last one on all the documents."""

    def __init__(self, lesson: Lesson, previous: LinearSvm | None, progress: Progress) -> None:
        self._lesson, self._previous, self._progress = lesson, previous, progress
        count, lanes = lesson.signs.shape
        examples = np.count_nonzero(lesson.signs > 0) / lanes
        self._tolerance, self._cost, self._centroid_weight = (
            float(np.interp(examples**0.5, _FEW_AND_MANY, pair))
            for pair in (_TOLERANCES, _COSTS, _CENTROID_WEIGHTS)
        )
        if len(lesson.collection) < _SMALL_COLLECTION:
            self._tolerance = _TOLERANCE_WHEN_SMALL
        if lesson.many:
            self._tolerance, self._cost = _TOLERANCE_FOR_MANY, _COST_FOR_MANY
        self._smoothed = bool(
            (examples <= _SMOOTHED_UP_TO and not lesson.many) or not lesson.collection.dense.size
        )
        vectors = lesson.collection.smoothed if self._smoothed else lesson.collection.dense
        self._dimensions = 0 if lesson.plenty else vectors.shape[1]
        dense = np.full((count, self._dimensions + 1), _BIAS_SCALE, np.float32)
        np.multiply(vectors[:, : self._dimensions][lesson.rows], _DENSE_SCALE, out=dense[:, :-1])
        self._design = Design.of(
            lesson.collection.terms, lesson.rows, lesson.width, dense, lesson.name_terms.columns
        )
        self._guess = Guess.of(lesson, vectors[:, : self._dimensions])
        self._earlier = positions(lesson.documents, previous.documents) if previous else None
        self._held_out = np.empty((count, lanes), np.float16)
        self._weights = np.empty((len(self._design.shared_terms) + dense.shape[1], lanes), np.float32)
        self._steps = np.empty((count, lanes), np.float32)
        self._in_fold = [np.flatnonzero(lesson.folds == fold) for fold in range(lesson.fold_count)]

    def run(self) -> LinearSvm:
        lesson, design = self._lesson, self._design
        count, lanes = lesson.signs.shape
        blocks = range(-(-lanes * (lesson.fold_count + 1) // WIDTH))
        duals = list((in_threads if count * len(blocks) > _WORTH_THREADS else map)(self._solve, blocks))
        shared = len(design.shared_terms)
        own = np.repeat(self._steps, np.diff(design.own.starts), axis=0) * design.own.values[:, None]
        # Among few examples every word counts a little.
        thinned = Thinned.of(
            np.concatenate([self._weights[:shared], own]), _SMALLEST_WEIGHT * min(1, count / 500)
        )
        term, lane = np.divmod(thinned.places, lanes)
        first = np.diff(term, prepend=-1) != 0
        return LinearSvm(
            np.concatenate([design.shared_terms, design.own.columns])[term[first]],
            Thinned(((first.cumsum() - 1) * lanes + lane).astype(np.uint32), thinned.values),
            np.multiply(self._weights[shared:-1], _DENSE_SCALE, dtype=np.float32),
            self._smoothed,
            self._weights[-1] * _BIAS_SCALE,
            self._held_out,
            lesson.documents,
            duals,
        )

    def _solve(self, block: int) -> Thinned:
        lesson, design = self._lesson, self._design
        problems = np.arange(block * WIDTH, (block + 1) * WIDTH)
        real = problems < len(self._guess.directions)
        lane, left_out = np.divmod(problems * real, lesson.fold_count + 1)
        trains = (np.arange(lesson.fold_count)[:, None] != left_out) & real
        signs = (np.take(lesson.signs, lane, axis=1) * trains[lesson.folds]).astype(np.float32)
        duals, weights = self._earlier_duals(block), self._starting_weights(problems * real)
        margins = solve(design, signs, duals, weights, self._cost, self._tolerance, self._progress)
        for column in np.flatnonzero(real).tolist():
            if left_out[column] == lesson.fold_count:
                self._weights[:, lane[column]] = weights[:, column]
                self._steps[:, lane[column]] = duals[:, column] * signs[:, column]
            else:
                unseen = self._in_fold[left_out[column]]
                self._held_out[unseen, lane[column]] = margins[unseen, column]
        return Thinned.of(duals[: 0 if lesson.plenty and not self._previous else None], 0)

    def _earlier_duals(self, block: int) -> Floats:
        if self._previous is None or self._earlier is None:
            return np.zeros((len(self._lesson.rows), WIDTH), np.float32)
        # The extra last row serves the documents that are new.
        return self._previous.duals[block].expanded(len(self._previous.documents) + 1, WIDTH)[self._earlier]

    def _starting_weights(self, problems: Ints) -> Floats:
        """Dense vectors are centred, so these put the average document of the collection at -1."""
        shared, guess = len(self._design.shared_terms), self._guess
        weights = np.zeros((shared + self._dimensions + 1, WIDTH), np.float32)
        names = self._lesson.name_terms.take(problems // (self._lesson.fold_count + 1))
        columns = np.repeat(np.arange(WIDTH), np.diff(names.starts))
        weights[np.searchsorted(self._design.shared_terms, names.columns), columns] = (
            guess.name_weights[problems][columns] * names.values
        )
        weights[shared:-1] = guess.directions[problems].T * (self._centroid_weight / _DENSE_SCALE)
        weights[-1] = -1 / _BIAS_SCALE
        return weights
