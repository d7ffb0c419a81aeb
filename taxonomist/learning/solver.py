"""Dual coordinate descent for the linear SVM with squared hinge loss, sixteen problems at a time.

The problems share their rows. With weights laid out as features × lanes, each non-zero of a row costs
one vector operation for all of them.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from taxonomist.core.arrays import Floats, Ints
from taxonomist.core.progress import Progress
from taxonomist.features.machine import inlined, kernel
from taxonomist.features.matrices import Columns, Sparse
from taxonomist.learning.lanes import WIDTH, greatest, larger, load, prefetch, spread, store

_MAX_ROUNDS = 40
_PASSES_A_ROUND = 6


@dataclass(frozen=True, eq=False)
class Design:
    """The training rows, with their terms renumbered so that the weights fit the processor's cache.

    A term of one row alone needs no weight while solving: it only lengthens that row.
    """

    shared: Sparse
    shared_terms: Columns
    own: Sparse
    own_squares: Floats
    dense: Floats
    squares: Floats

    @staticmethod
    def of(terms: Sparse, rows: Ints, width: int, dense: Floats, kept: Columns) -> "Design":
        """From some rows of `terms` and a dense part for just those. The `kept` terms count as shared."""
        local, count = np.zeros(width, np.int32), len(rows)
        local[kept] = 2
        _tally(terms.starts, terms.columns, rows, local)
        shared_terms = np.flatnonzero(local > 1).astype(np.int32)
        size, own_size = (
            int((terms.starts[rows + 1] - terms.starts[rows]).sum()),
            np.count_nonzero(local == 1),
        )
        local.fill(-1)
        local[shared_terms] = np.arange(len(shared_terms))
        shared, own = (
            Sparse(np.zeros(count + 1, np.int64), np.empty(each, np.int32), np.empty(each, np.float32))
            for each in (size - own_size, own_size)
        )
        own_squares, squares = np.zeros(count, np.float32), np.einsum("ij,ij->i", dense, dense)
        _divide(_parts(terms), rows, local, _parts(shared), _parts(own), own_squares, squares)
        return Design(shared, shared_terms, own, own_squares, dense, squares)


def solve(
    design: Design,
    signs: Floats,
    duals: Floats,
    weights: Floats,
    cost: float,
    tolerance: float,
    progress: Progress,
) -> Floats:
    """Returns the margins, and leaves the solution in `duals` and `weights`. All have `WIDTH` columns.

    `signs` are 1, -1, or 0 to keep a row out of a lane. `duals` may hold an earlier solution.
    `weights` has a row for each shared term and then each dense dimension. It starts as the weights that
    the solution is pulled towards, in place of zero.
    """
    margins, order = np.zeros_like(duals), np.arange(len(duals))
    rows = (*_parts(design.shared), design.dense)
    duals *= signs * signs
    _restore(rows, signs, duals, weights)
    for round_number in range(_MAX_ROUNDS):
        progress.check()
        state = (signs, duals, margins, design.squares, design.own_squares)
        if _descend(rows, state, weights, order, cost, tolerance, round_number):
            break
    return margins


def margins_of(terms: Sparse, dense: Floats, rows: Ints, local: Columns, weights: Floats) -> Floats:
    """Rows × lanes. `local` gives each term's row in `weights`, which ends with the dense dimensions.

    The memory behind `weights` must run on for `WIDTH` more numbers.
    """
    margins = np.empty((len(rows), -(-weights.shape[1] // WIDTH) * WIDTH), np.float32)
    _apply((*_parts(terms), dense), rows, local, weights, margins)
    return margins[:, : weights.shape[1]]


def _parts(matrix: Sparse) -> tuple[Ints, Columns, Floats]:
    return matrix.starts, matrix.columns, matrix.values


@kernel
def _tally(starts: Ints, columns: Columns, rows: Ints, counts: Columns) -> None:
    for row in rows:
        for at in range(starts[row], starts[row + 1]):
            counts[np.uint32(columns[np.uint64(at)])] += 1


@kernel
def _divide(
    terms: Any, rows: Ints, local: Columns, shared: Any, own: Any, own_squares: Floats, squares: Floats
) -> None:
    starts, columns, values = terms
    shared_starts, shared_columns, shared_values = shared
    own_starts, own_columns, own_values = own
    shared_size = own_size = 0
    for place in range(len(rows)):
        square = own_square = np.float32(0)
        for at in range(starts[rows[place]], starts[rows[place] + 1]):
            term, value = columns[np.uint64(at)], values[np.uint64(at)]
            column = local[np.uint32(term)]
            square += value * value
            if column >= 0:
                shared_columns[np.uint64(shared_size)], shared_values[np.uint64(shared_size)] = column, value
                shared_size += 1
            else:
                own_columns[own_size], own_values[own_size] = term, value
                own_square += value * value
                own_size += 1
        shared_starts[place + 1], own_starts[place + 1] = shared_size, own_size
        squares[place] += square
        own_squares[place] = own_square


@kernel
def _product(matrix: Any, row: int, local: Columns | None, weights: Floats, lane: int) -> Any:
    """Of a row with the weights from one lane on. Two sums, so that neither waits for the other."""
    starts, columns, values, dense = matrix
    stride, dimensions = weights.shape[1], dense.shape[1]
    even = odd = spread(0)
    at, end = np.uint64(starts[row]), np.uint64(starts[row + 1])
    while at < end:
        term = columns[at] if local is None else local[np.uint32(columns[at])]
        even, odd = odd, even + spread(values[at]) * load(weights, term * stride + lane)
        at += np.uint64(1)
    start = (len(weights) - dimensions) * stride + lane
    for dimension in range(dimensions):
        even, odd = odd, even + spread(dense[row, dimension]) * load(weights, start + dimension * stride)
    return even + odd


@inlined
def _add(
    starts: Ints, columns: Columns, values: Floats, dense: Floats, row: int, step: Any, weights: Floats
) -> None:
    for at in range(starts[row], starts[row + 1]):
        place = columns[np.uint64(at)] * WIDTH
        store(weights, place, load(weights, place) + spread(values[np.uint64(at)]) * step)
    for dimension in range(dense.shape[1]):
        place = (len(weights) - dense.shape[1] + dimension) * WIDTH
        store(weights, place, load(weights, place) + spread(dense[row, dimension]) * step)


@kernel
def _restore(rows: Any, signs: Floats, duals: Floats, weights: Floats) -> None:
    starts, columns, values, dense = rows
    for row in range(len(duals)):
        dual = load(duals, row * WIDTH)
        if greatest(dual) > 0:
            _add(starts, columns, values, dense, row, dual * load(signs, row * WIDTH), weights)


@kernel
def _descend(
    rows: Any, state: Any, weights: Floats, order: Ints, cost: float, tolerance: float, seed: int
) -> bool:
    """One pass over all rows, then a few over those that still move. True if the first found none."""
    starts, columns, values, dense = rows
    signs, duals, margins, squares, own_squares = state
    ridge = spread(0.5 / cost)
    active, random = len(order), np.uint64(seed + 1)
    for turn in range(_PASSES_A_ROUND):
        for place in range(active - 1, 0, -1):
            random = random * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            other = ((random >> np.uint64(32)) * np.uint64(place + 1)) >> np.uint64(32)
            order[place], order[other] = order[other], order[place]
        worst, moving = 0.0, 0
        for place in range(active):
            row, next_row, later = order[place], order[(place + 2) % active], order[(place + 5) % active]
            # Rows come in random order, which the processor cannot foresee.
            prefetch(starts, later)
            prefetch(squares, later)
            prefetch(own_squares, later)
            prefetch(signs, next_row * WIDTH)
            prefetch(duals, next_row * WIDTH)
            prefetch(dense, next_row * dense.shape[1])
            for at in range(starts[next_row], starts[next_row] + 2 * WIDTH, WIDTH):
                prefetch(columns, at)
                prefetch(values, at)
            sign, dual = load(signs, row * WIDTH), load(duals, row * WIDTH)
            margin = _product(rows, row, None, weights, 0) + spread(own_squares[row]) * sign * dual
            store(margins, row * WIDTH, margin)
            curvature = spread(squares[row]) + ridge
            better = larger(dual - (sign * (margin - sign) + ridge * dual) / curvature, spread(0))
            violation = greatest(larger(better - dual, dual - better) * curvature)
            if violation > 0.25 * tolerance:
                store(duals, row * WIDTH, better)
                _add(starts, columns, values, dense, row, (better - dual) * sign, weights)
                order[place], order[moving] = order[moving], row
                moving += 1
                worst = max(worst, violation)
        if worst < tolerance:
            return turn == 0
        active = moving
    return False


@kernel
def _apply(matrix: Any, rows: Ints, local: Columns, weights: Floats, margins: Floats) -> None:
    stride = margins.shape[1]
    for place in range(len(rows)):
        for lane in range(0, stride, WIDTH):
            store(margins, place * stride + lane, _product(matrix, rows[place], local, weights, lane))
