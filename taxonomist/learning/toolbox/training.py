"""What a learner of the toolbox is given: one fold's documents, with only the terms that it may use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from taxonomist.core.arrays import Codes, Floats, Ints, Mask
from taxonomist.core.methods import Method
from taxonomist.core.progress import Progress
from taxonomist.features.machine import in_threads
from taxonomist.features.selection import Matrix
from taxonomist.learning.lesson import Lesson

_Result = TypeVar("_Result")

_COMMON_TERMS = 512


@dataclass(frozen=True, eq=False)
class Training:
    lesson: Lesson
    """Its collection holds the training documents, in order, and then some unsorted ones."""
    method: Method
    whole_words: Mask
    """By column."""
    progress: Progress

    @cached_property
    def everything(self) -> Matrix:
        return self.lesson.collection.terms.matrix(self.lesson.width)

    @cached_property
    def matrix(self) -> Matrix:
        return self.everything[: len(self.signs)]

    @property
    def signs(self) -> Codes:
        return self.lesson.signs

    def each_lane(self, fit: Callable[[Ints, Mask], _Result]) -> Iterator[_Result]:
        """Calls `fit` with the documents that count for a lane, and which of those are members."""

        def fit_lane(signs: Codes) -> _Result:
            self.progress.check()
            rows = np.flatnonzero(signs)
            return fit(rows, signs[rows] > 0)

        return in_threads(fit_lane, self.signs.T)


def rows_of(matrix: Matrix, rows: Ints) -> Matrix:
    return matrix if len(rows) == matrix.shape[0] else matrix[rows]


def similarities(one: Matrix, other: Matrix) -> Floats:
    """Rows of one × rows of the other. The first, commonest terms are quicker to multiply densely."""
    common = one[:, :_COMMON_TERMS].toarray() @ other[:, :_COMMON_TERMS].toarray().T
    common += (one[:, _COMMON_TERMS:] @ other[:, _COMMON_TERMS:].T).toarray()
    return np.asarray(common, np.float32)
