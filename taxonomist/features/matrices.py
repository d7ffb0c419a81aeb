"""The matrices that hold features, a row a text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from taxonomist.core.arrays import Floats, Ints, Mask
from taxonomist.features.machine import kernel

Columns = NDArray[np.int32]


def unit(vectors: Floats) -> Floats:
    """Rows of length 1. A row of nothing but rounding error becomes zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    return np.asarray(vectors / np.where(lengths > 1e-5, lengths, np.inf), np.float32, order="C")


def positions(values: Ints, ordered: Ints) -> Ints:
    """Where each value stands in the sorted array `ordered`, or -1."""
    if not len(ordered):
        return np.full(len(values), -1)
    places = np.minimum(np.searchsorted(ordered, values), len(ordered) - 1)
    return np.where(ordered[places] == values, places, -1)


@dataclass(frozen=True, eq=False)
class Sparse:
    """Compressed rows. scipy's change their index type with their size, which would recompile each kernel."""

    starts: Ints
    columns: Columns
    values: Floats

    @staticmethod
    def of(matrix: "sparse.csr_array[np.float32]") -> "Sparse":
        return Sparse(
            matrix.indptr.astype(np.int64),
            matrix.indices.astype(np.int32, copy=False),
            matrix.data.astype(np.float32, copy=False),
        )

    @staticmethod
    def stack(parts: Sequence["Sparse"]) -> "Sparse":
        return Sparse(
            np.concatenate([[0], *(np.diff(part.starts) for part in parts)]).cumsum(),
            np.concatenate([np.empty(0, np.int32), *(part.columns for part in parts)]),
            np.concatenate([np.empty(0, np.float32), *(part.values for part in parts)]),
        )

    def __len__(self) -> int:
        return len(self.starts) - 1

    def take(self, rows: Ints) -> "Sparse":
        lengths = self.starts[rows + 1] - self.starts[rows]
        starts = np.concatenate([[0], lengths.cumsum()])
        taken = Sparse(starts, np.empty(starts[-1], np.int32), np.empty(starts[-1], np.float32))
        _copy_rows(self.starts[rows], starts, self.columns, self.values, taken.columns, taken.values)
        return taken

    def matrix(self, width: int) -> "sparse.csr_array[np.float32]":
        starts = self.starts.astype(np.int32) if self.starts[-1] < 2**31 else self.starts
        return sparse.csr_array((self.values, self.columns, starts), shape=(len(self), width))


@kernel
def _copy_rows(
    sources: Ints, starts: Ints, columns: Columns, values: Floats, to_columns: Columns, to_values: Floats
) -> None:
    for row in range(len(sources)):
        for at in range(starts[row + 1] - starts[row]):
            source, target = np.uint64(sources[row] + at), np.uint64(starts[row] + at)
            to_columns[target], to_values[target] = columns[source], values[source]


@dataclass(frozen=True, eq=False)
class Rows:
    """What a learner sees of some texts."""

    terms: Sparse
    """Unit tf-idf vectors."""
    dense: Floats
    """Unit vectors, centred on the collection. No columns in a collection too large to hold both kinds."""
    smoothed: Floats
    """The same, moved towards their neighbours."""
    provisional: Mask
    """Texts whose sentence vector was not ready."""

    @staticmethod
    def stack(parts: Sequence["Rows"]) -> "Rows":
        return Rows(
            Sparse.stack([part.terms for part in parts]),
            np.concatenate([part.dense for part in parts]),
            np.concatenate([part.smoothed for part in parts]),
            np.concatenate([part.provisional for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.terms)

    def take(self, rows: Ints) -> "Rows":
        return Rows(self.terms.take(rows), self.dense[rows], self.smoothed[rows], self.provisional[rows])
