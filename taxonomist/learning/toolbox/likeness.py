"""The learners that keep training documents, and judge a text by its likeness to them."""

import numpy as np
from msgspec import Struct
from scipy import sparse

from taxonomist.core.arrays import Codes, Floats, Ints, Mask
from taxonomist.core.methods import KERNEL_DOCUMENTS, Method
from taxonomist.features.matrices import Rows, Sparse
from taxonomist.features.selection import Matrix
from taxonomist.learning.toolbox.training import Training, similarities

_CHOICES_OF_K = (15, 1, 3, 5, 10, 30, 45)
"""The first wins a tie."""
_TRIAL_DOCUMENTS = 600
_CELLS = 8_000_000


class KernelSvm(Struct, frozen=True, tag=True):
    method: Method
    support: Sparse
    width: int
    coefficients: Floats
    """Support vectors × lanes."""
    biases: Floats

    @staticmethod
    def fit(training: Training) -> "KernelSvm":
        from sklearn.svm import SVC

        sample = _sample(training.signs)
        matrix = training.matrix[sample]
        gram = _kernel(training.method, matrix, matrix).astype(np.float64)

        def fit(rows: Ints, members: Mask) -> Floats:
            kept = np.isin(rows, sample)
            places = np.searchsorted(sample, rows[kept])
            own = gram if len(places) == len(gram) else gram[np.ix_(places, places)]
            model = SVC(C=training.method.c, kernel="precomputed", tol=0.01).fit(own, members[kept])
            found = np.zeros(len(sample) + 1, np.float32)
            found[places[model.support_]], found[-1] = model.dual_coef_[0], model.intercept_[0]
            return found

        found = np.column_stack(list(training.each_lane(fit)))
        used = np.flatnonzero(found[:-1].any(1))
        return KernelSvm(training.method, Sparse.of(matrix[used]), matrix.shape[1], found[used], found[-1])

    def margins(self, texts: Rows) -> Floats:
        support = self.support.matrix(self.width)
        pages = _pages(texts.terms.matrix(self.width), len(self.support))
        return (
            np.concatenate([_kernel(self.method, page, support) @ self.coefficients for page in pages])
            + self.biases
        )

    def weights(self, lane: int) -> tuple[Floats, Floats]:
        """The linear part of the boundary."""
        return self.support.matrix(self.width).T @ self.coefficients[:, lane], np.zeros(0, np.float32)


class Neighbours(Struct, frozen=True, tag=True):
    documents: Sparse
    width: int
    signs: Codes
    k: int

    @staticmethod
    def fit(training: Training) -> "Neighbours":
        k = training.method.neighbours or _best_k(training)
        return Neighbours(Sparse.of(training.matrix), training.lesson.width, training.signs, k)

    def margins(self, texts: Rows) -> Floats:
        known = self.documents.matrix(self.width)
        pages = _pages(texts.terms.matrix(self.width), len(self.documents))
        return np.concatenate(
            [2 * _votes(similarities(page, known), self.signs, self.k) - 1 for page in pages]
        )

    def weights(self, lane: int) -> tuple[Floats, Floats]:
        """How much more each term weighs in the members than in the others."""
        signs = self.signs[:, lane]
        shares = (signs / np.where(signs > 0, np.sum(signs > 0), np.sum(signs < 0))).astype(np.float32)
        return self.documents.matrix(self.width).T @ shares, np.zeros(0, np.float32)


def _kernel(method: Method, one: Matrix, other: Matrix) -> Floats:
    products = similarities(one, other)
    if method.learner == "polynomial-svm":
        return np.asarray((products + 1) ** method.degree, np.float32)
    distances = (one * one).sum(1)[:, None] + (other * other).sum(1) - 2 * products
    return np.asarray(np.exp(-method.gamma * distances), np.float32)


def _sample(signs: Codes) -> Ints:
    """Takes from each side of each lane in turn, so that rare classes keep all their examples."""
    if len(signs) <= KERNEL_DOCUMENTS:
        return np.arange(len(signs))
    order = np.random.default_rng(0).permutation(len(signs))
    turns = np.full(len(signs), len(signs))
    for lane in signs[order].T:
        for side in (lane > 0, lane < 0):
            turns[side] = np.minimum(turns[side], np.arange(side.sum()))
    return np.sort(order[np.argsort(turns, kind="stable")[:KERNEL_DOCUMENTS]])


def _pages(matrix: Matrix, partners: int) -> list[Matrix]:
    size = max(1, _CELLS // max(1, partners))
    return [matrix[start : start + size] for start in range(0, max(1, matrix.shape[0]), size)]


def _votes(likeness: Floats, signs: Codes, k: int) -> Floats:
    """By lane, its members' share in the summed similarity of the k nearest."""
    k = min(k, likeness.shape[1])
    nearest = np.argpartition(likeness, -k, axis=1)[:, -k:]
    values = np.take_along_axis(likeness, nearest, 1).ravel()
    voters = signs[nearest.ravel()]
    near = sparse.csr_array(
        (values, np.arange(len(values)), np.arange(len(likeness) + 1) * k), (len(likeness), len(values))
    )
    return np.asarray(near @ (voters > 0) / np.maximum(near @ (voters != 0), 1e-6), np.float32)


def _best_k(training: Training) -> int:
    """By cross-validation inside the training documents: the k whose votes rank members best."""
    from sklearn.metrics import average_precision_score

    signs, folds = training.signs, training.lesson.folds
    tried = np.arange(0, len(signs), len(signs) // min(_TRIAL_DOCUMENTS, _CELLS * 4 // len(signs) + 1) + 1)
    counted = signs[tried] != 0
    if not (signs[tried] > 0).any():
        return _CHOICES_OF_K[0]
    likeness = similarities(training.matrix[tried], training.matrix) * (folds[tried, None] != folds)
    return max(
        _CHOICES_OF_K,
        key=lambda k: average_precision_score(signs[tried][counted] > 0, _votes(likeness, signs, k)[counted]),
    )
