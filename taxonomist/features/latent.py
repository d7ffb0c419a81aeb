"""Latent dimensions: the directions in which a collection's terms vary together."""

from itertools import pairwise

import numpy as np

from taxonomist.core.arrays import Floats
from taxonomist.core.progress import Progress
from taxonomist.features.machine import THREADS, in_threads
from taxonomist.features.matrices import Sparse, unit
from taxonomist.features.products import product

_DIMENSIONS = 192
_MAX_TERMS = 50_000
_ROUNDS = 2


def find_directions(sample: Sparse, width: int, progress: Progress) -> Floats:
    """The commonest terms × dimensions, by randomised SVD. Stronger dimensions weigh more."""
    matrix = sample.matrix(width)[:, :_MAX_TERMS]
    bounds = np.linspace(0, len(sample), THREADS + 1).astype(np.int64)
    parts = [matrix[start:end] for start, end in pairwise(bounds)]

    def square(basis: Floats) -> Floats:
        progress.check()
        return np.asarray(sum(in_threads(lambda part: part.T @ (part @ basis), parts)), np.float32)

    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], _DIMENSIONS + 16), np.float32)
    for _ in range(_ROUNDS):
        basis = square(basis)
        turn, squares = principal_axes(basis)
        basis = np.asarray(basis @ (turn / np.sqrt(squares)), np.float32)
    turn, squares = principal_axes(np.concatenate(list(in_threads(lambda part: part @ basis, parts))))
    return np.asarray(basis @ (turn * squares**0.25)[:, :_DIMENSIONS], np.float32)


def project(terms: Sparse, directions: Floats) -> Floats:
    return unit(product(terms, directions))


def principal_axes(vectors: Floats) -> tuple[Floats, Floats]:
    """As columns, strongest first, and the sum of squares along each. Empty axes are left out."""
    squares, axes = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    kept = np.flatnonzero(squares > 1e-6 * squares.max(initial=1e-3))[::-1]
    return axes[:, kept].astype(np.float32), squares[kept].astype(np.float32)
