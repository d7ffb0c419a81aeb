import numpy as np
import pytest
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from taxonomist import Progress
from taxonomist.features.matrices import Sparse
from taxonomist.learning.lanes import WIDTH
from taxonomist.learning.solver import Design, solve
from tests.benchmarks.solver import fit_liblinear, fit_siblings

ROWS, TERMS = 120, 900


@pytest.fixture
def problem():
    chance = np.random.default_rng(0)
    matrix = sparse.csr_matrix(normalize(sparse.random(ROWS, TERMS, 0.02, random_state=chance)))
    return matrix, np.where(chance.random((ROWS, 21)) < 0.3, 1, -1)


def test_the_weights_are_those_of_linear_svc(problem):
    assert np.abs(fit_siblings(*problem, 1e-4) - fit_liblinear(*problem, 1e-6)).max() < 1e-3


def margins(matrix, dense, signs, duals):
    design = Design.of(Sparse.of(matrix), np.arange(ROWS), TERMS, dense, np.empty(0, np.int32))
    weights = np.zeros((len(design.shared_terms) + dense.shape[1], WIDTH), np.float32)
    return solve(design, signs.astype(np.float32), duals, weights, 1.0, 1e-4, Progress())


def test_a_masked_row_gets_the_margin_of_a_fit_without_it(problem):
    matrix, signs = problem[0], problem[1][:, :WIDTH].copy()
    dense = np.random.default_rng(1).normal(0, 0.3, (ROWS, 5)).astype(np.float32)
    signs[:30, 3] = 0
    joined = np.hstack([matrix.toarray(), dense])
    without = LinearSVC(fit_intercept=False, tol=1e-7).fit(joined[30:], signs[30:, 3])
    found = margins(matrix, dense, signs, np.zeros((ROWS, WIDTH), np.float32))
    assert found[:, 3] == pytest.approx(without.decision_function(joined), abs=2e-3)


def test_a_warm_start_ends_where_a_cold_one_does(problem):
    matrix, signs = problem[0], problem[1][:, :WIDTH].copy()
    dense, duals = np.ones((ROWS, 1), np.float32), np.zeros((ROWS, WIDTH), np.float32)
    margins(matrix, dense, signs, duals)
    signs[:5] *= -1
    signs[5:10] = 0
    cold = margins(matrix, dense, signs, np.zeros_like(duals))
    assert margins(matrix, dense, signs, duals) == pytest.approx(cold, abs=2e-3)
