"""Fits every node of a taxonomy on one tf-idf matrix, with the sibling solver and with LIBLINEAR.

Both solve the same problems, each node against all the documents, on every core, at tolerance 0.1.
"""

import time

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from taxonomist import Progress
from taxonomist.core.paths import split_path
from taxonomist.features.machine import in_threads
from taxonomist.features.matrices import Sparse
from taxonomist.learning.lanes import WIDTH
from taxonomist.learning.solver import Design, solve

COST, TOLERANCE, REPEATS = 1.0, 0.1, 5


def fit_siblings(matrix, signs, tolerance=TOLERANCE):
    """Terms × nodes, with the biases as a last row."""
    (count, width), nodes = matrix.shape, signs.shape[1]
    bias, nothing = np.ones((count, 1), np.float32), np.empty(0, np.int32)
    design = Design.of(Sparse.of(matrix), np.arange(count), width, bias, nothing)
    own = design.own.matrix(width).T

    def fit_block(first):
        block = np.zeros((count, WIDTH), np.float32)
        block[:, : nodes - first] = signs[:, first : first + WIDTH]
        duals, shared = np.zeros_like(block), np.zeros((len(design.shared_terms) + 1, WIDTH), np.float32)
        solve(design, block, duals, shared, COST, tolerance, Progress())
        weights = np.vstack([own @ (duals * block), shared[-1]])
        weights[design.shared_terms] = shared[:-1]
        return weights

    return np.hstack(list(in_threads(fit_block, range(0, nodes, WIDTH))))[:, :nodes]


def fit_liblinear(matrix, signs, tolerance=TOLERANCE):
    def fit_node(column):
        fitted = LinearSVC(C=COST, tol=tolerance, dual=True, max_iter=100_000).fit(matrix, column)
        return np.append(fitted.coef_, fitted.intercept_)

    return np.column_stack(list(in_threads(fit_node, signs.T)))


def node_signs(records):
    lineages = [
        {path[: depth + 1] for path in map(split_path, each["classes"]) for depth in range(len(path))}
        for each in records
    ]
    nodes = sorted(set().union(*lineages))
    return np.array([[1 if node in lineage else -1 for node in nodes] for lineage in lineages], np.int8)


def compare(corpus):
    """Our best time, LIBLINEAR's, and the mean difference between their margins on the test documents."""
    vectoriser = TfidfVectorizer(sublinear_tf=True)
    train = vectoriser.fit_transform(f"{each['title']} {each['text']}" for each in corpus.train)
    test = vectoriser.transform(f"{each['title']} {each['text']}" for each in corpus.test)
    signs, times, margins = node_signs(corpus.train), {fit_siblings: [], fit_liblinear: []}, {}
    for _ in range(REPEATS):
        for fit, taken in times.items():
            start = time.perf_counter()
            weights = fit(train, signs)
            taken.append(time.perf_counter() - start)
            margins[fit] = test @ weights[:-1] + weights[-1]
    gap = np.abs(margins[fit_siblings] - margins[fit_liblinear]).mean()
    return min(times[fit_siblings]), min(times[fit_liblinear]), gap
