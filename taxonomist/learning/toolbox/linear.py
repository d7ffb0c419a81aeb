"""The learners that end in a weight for each term."""

import warnings
from dataclasses import replace
from typing import Any

import numpy as np
from msgspec import Struct
from scipy.special import softmax

from taxonomist.core.arrays import Floats, Ints, Mask
from taxonomist.features.matrices import Rows, Sparse, unit
from taxonomist.learning.lesson import Lesson
from taxonomist.learning.svm import LinearSvm
from taxonomist.learning.toolbox.training import Training, rows_of

_LOG_ODDS_A_MARGIN = 4.0
_BAYES_SMOOTHING = 3.0
"""Each class starts with this many average documents."""
_BAYES_SCALE = 0.7
_EM_ROUNDS = 5
_NAME_TERMS, _NAME_VECTOR = 1.0, 2.0


class Linear(Struct, frozen=True, tag=True):
    by_term: Floats
    """Terms × lanes."""
    biases: Floats

    def margins(self, texts: Rows) -> Floats:
        return np.asarray(texts.terms.matrix(len(self.by_term)) @ self.by_term + self.biases, np.float32)

    def weights(self, lane: int) -> tuple[Floats, Floats]:
        return self.by_term[:, lane], np.zeros(0, np.float32)


class Standard(Struct, frozen=True, tag=True):
    """The default classifier, where terms are selected or banned."""

    svm: LinearSvm
    width: int

    @staticmethod
    def fit(training: Training) -> "Standard":
        lesson = replace(training.lesson, folds=np.zeros_like(training.lesson.folds), fold_count=1)
        return Standard(LinearSvm.fit(lesson, None, training.progress), lesson.width)

    def margins(self, texts: Rows) -> Floats:
        return self.svm.margins(texts, np.arange(len(texts)), self.width)

    def weights(self, lane: int) -> tuple[Floats, Floats]:
        terms, weights, dense = self.svm.weights(lane)
        return np.bincount(terms, weights, self.width).astype(np.float32), dense


class NameMatch(Struct, frozen=True):
    """Likeness to the classes' names, in words and in meaning. It works on the whole vocabulary."""

    terms: Sparse
    vectors: Floats

    @staticmethod
    def of(lesson: Lesson) -> "NameMatch":
        return NameMatch(lesson.name_terms, unit(lesson.name_vectors))

    def margins(self, texts: Rows, width: int) -> Floats:
        in_words = (texts.terms.matrix(width) @ self.terms.matrix(width).T).toarray()
        return np.asarray(
            _NAME_TERMS * in_words + _NAME_VECTOR * texts.smoothed @ self.vectors.T - 1, np.float32
        )

    def weights(self, lane: int) -> tuple[Ints, Floats, Floats]:
        own = self.terms.take(np.array([lane]))
        return own.columns.astype(np.int64), _NAME_TERMS * own.values, _NAME_VECTOR * self.vectors[lane]


def fit_svm(training: Training) -> Linear:
    from sklearn.svm import LinearSVC

    return _by_lane(training, LinearSVC(), 1)


def fit_logistic(training: Training) -> Linear:
    from sklearn.linear_model import LogisticRegression

    return _by_lane(training, LogisticRegression(solver="liblinear"), 1 / _LOG_ODDS_A_MARGIN)


def fit_bayes(training: Training) -> Linear:
    return _bayes(training, *_sums(training))


def fit_bayes_em(training: Training) -> Linear:
    """The unsorted documents join the classes that they probably belong to, or none."""
    members, others = _sums(training)
    unsorted, model = training.everything[len(training.signs) :], _bayes(training, members, others)
    rest, examples = unsorted.sum(0), np.count_nonzero(training.signs > 0, axis=0)
    # Without priors, the rare classes would fill up with documents of the common ones.
    priors = np.log(examples / examples.mean())
    for _ in range(_EM_ROUNDS if unsorted.shape[0] else 0):
        training.progress.check()
        odds = unsorted @ model.by_term * (unsorted.sum(1).mean() / _BAYES_SCALE) + priors
        # The last column stands for belonging in none of the classes.
        chances = softmax(np.column_stack([odds, np.zeros(len(odds))]), axis=1)[:, :-1].astype(np.float32)
        guessed = (unsorted.T @ chances).T
        # The guesses may weigh as much as the examples, and a few examples as much as more.
        trust = min(1.0, max(len(training.signs), 20 * len(members)) / unsorted.shape[0])
        model = _bayes(training, members + trust * guessed, others + trust * np.maximum(rest - guessed, 0))
    return model


def _sums(training: Training) -> tuple[Floats, Floats]:
    """Lanes × terms, over the members and over the others."""
    members, others = (training.matrix.T @ (training.signs == side).astype(np.float32) for side in (1, -1))
    return members.T, others.T


def _bayes(training: Training, members: Floats, others: Floats) -> Linear:
    """Smoothing towards the average document keeps small classes in the running."""
    from sklearn.naive_bayes import MultinomialNB

    average = training.everything.sum(0) / training.everything.shape[0] + 1e-9
    model = MultinomialNB(alpha=_BAYES_SMOOTHING * average)
    sides = np.arange(2 * len(members))
    model.partial_fit(np.concatenate([members, others]), sides, classes=sides)
    inside, outside = np.split(model.feature_log_prob_, 2)
    by_term = np.ascontiguousarray((inside - outside).T * (_BAYES_SCALE / average.sum()), np.float32)
    return Linear(by_term, np.zeros(len(members), np.float32))


def _by_lane(training: Training, prototype: Any, scale: float) -> Linear:
    from sklearn.base import clone
    from sklearn.exceptions import ConvergenceWarning

    matrix = training.matrix.astype(np.float64)
    # The dual problem is the smaller where terms outnumber documents. Its tolerance is on another scale.
    dual = matrix.shape[1] > matrix.shape[0]
    prototype.set_params(C=training.method.c, dual=dual, tol=0.03 if dual else 0.001, random_state=0)

    def fit(rows: Ints, members: Mask) -> Floats:
        model = clone(prototype).fit(rows_of(matrix, rows), members)
        return np.append(model.coef_[0], model.intercept_).astype(np.float32) * np.float32(scale)

    # Users can do nothing about a fit that stops early, and its figures tell how good it is.
    warnings.filterwarnings("ignore", category=ConvergenceWarning)
    weights = np.column_stack(list(training.each_lane(fit)))
    return Linear(weights[:-1], weights[-1])
