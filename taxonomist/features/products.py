"""Sparse rows times a dense matrix. For one text, scipy's checks would cost more than the sums."""

import numpy as np

from taxonomist.core.arrays import Floats, Ints
from taxonomist.features.machine import in_threads, kernel
from taxonomist.features.matrices import Columns, Sparse

_PAGE = 4096


def product(rows: Sparse, matrix: Floats) -> Floats:
    """Columns for which `matrix` has no row count for nothing."""
    sums = np.zeros((len(rows), matrix.shape[1]), np.float32)

    def add_page(start: int) -> None:
        _add_up(rows.starts[start:], rows.columns, rows.values, matrix, sums[start : start + _PAGE])

    list(in_threads(add_page, range(0, len(rows), _PAGE)))
    return sums


def sum_of_distinct(starts: Ints, columns: Columns, matrix: Floats) -> Floats:
    """For each run of `columns`, the sum of those rows of `matrix`, each once. -1 names none."""
    sums = np.zeros((len(starts) - 1, matrix.shape[1]), np.float32)
    _add_once(starts, columns, matrix, np.full(len(matrix), -1, np.int32), sums)
    return sums


@kernel
def _add_up(starts: Ints, columns: Columns, values: Floats, matrix: Floats, sums: Floats) -> None:
    for row in range(len(sums)):
        for at in range(starts[row], starts[row + 1]):
            if columns[at] < len(matrix):
                value, added, total = values[at], matrix[columns[at]], sums[row]
                for place in range(len(total)):
                    total[place] += value * added[place]


@kernel
def _add_once(starts: Ints, columns: Columns, matrix: Floats, last_row: Columns, sums: Floats) -> None:
    for row in range(len(sums)):
        for column in columns[starts[row] : starts[row + 1]]:
            if column >= 0 and last_row[column] != row:
                last_row[column] = row
                added, total = matrix[column], sums[row]
                for place in range(len(total)):
                    total[place] += added[place]
