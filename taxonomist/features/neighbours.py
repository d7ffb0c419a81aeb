"""Moves each text's dense vector towards those of its nearest neighbours in the collection."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from taxonomist.core.arrays import Floats, Ints, ints
from taxonomist.core.progress import Progress
from taxonomist.features.kin import Kin, insert
from taxonomist.features.machine import in_threads, kernel
from taxonomist.features.matrices import Columns, Sparse, unit
from taxonomist.features.products import product

_NEIGHBOURS = 20
_HOPS = 2
_PULL = 0.9
_KIN_PULLS = (0.4, 0.8)
"""On the vector for many examples, and on the one for few."""
_CELL_SIZE = 250
_CELLS_SEARCHED = 8
_PAGE = 4096


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """Anchor documents, sorted into cells so that a search reads only the nearest few cells."""

    centres: Floats
    bounds: Ints
    anchors: Floats
    surroundings: Floats
    """Each anchor, averaged over its neighbours and theirs."""
    kin: Kin

    @staticmethod
    def of(anchors: Floats, terms: Sparse, width: int, progress: Progress) -> "Neighbourhood":
        """From the dense vectors and the terms of texts in random order."""
        centres = anchors[: len(anchors) // _CELL_SIZE + 1]
        for _ in range(4):
            progress.check()
            cells = _nearest(anchors, centres)
            members = sparse.csr_array(
                (np.ones(len(cells), np.float32), (cells, np.arange(len(cells)))), (len(centres), len(cells))
            )
            centres = unit(members @ anchors)
        order = np.argsort(cells, kind="stable")
        anchors = surroundings = anchors[order]
        bare = Neighbourhood(
            centres, members.indptr.astype(np.int64), anchors, anchors, Kin.of(terms.take(order), width)
        )
        links = bare._links(anchors, progress)
        for _ in range(_HOPS):
            surroundings = unit(product(links, surroundings))
        return replace(bare, surroundings=surroundings)

    @cached_property
    def spread(self) -> Floats:
        """By dimension, the anchors' mean square, scaled to a mean of 1."""
        squares = np.einsum("ij,ij->j", self.anchors, self.anchors)
        return np.asarray(squares * len(squares) / max(float(squares.sum()), 1e-6), np.float32)

    def smooth(self, vectors: Floats, terms: Sparse, progress: Progress) -> tuple[Floats, Floats]:
        """Moved a little towards their kin; and moved further, towards their neighbours too."""
        kin = unit(product(self.kin.links(terms), self.anchors))
        around = unit(product(self._links(vectors, progress), self.surroundings))
        return unit(vectors + _KIN_PULLS[0] * kin), unit(vectors + _KIN_PULLS[1] * kin + _PULL * around)

    def _links(self, vectors: Floats, progress: Progress) -> Sparse:
        """Vectors × anchors: 1 for a neighbour."""
        count = min(_NEIGHBOURS, len(self.anchors) // 40 + 1)
        nearest, likeness = (
            np.zeros((len(vectors), count), np.int32),
            np.zeros((len(vectors), count), np.float32),
        )

        def search(start: int) -> None:
            progress.check()
            page = vectors[start : start + _PAGE]
            to_cells = page @ self.centres.T
            place = max(0, len(self.centres) - _CELLS_SEARCHED)
            searched = to_cells >= np.partition(to_cells, place)[:, place, None]
            # A text without known words is as near to every cell, and has no neighbours.
            searched &= page.any(1, keepdims=True)
            for cell in np.flatnonzero(searched.any(0)).tolist():
                asking = searched[:, cell].nonzero()[0]
                first, end = self.bounds[cell : cell + 2]
                _keep_best(page[asking] @ self.anchors[first:end].T, start + asking, first, nearest, likeness)

        list(in_threads(search, range(0, len(vectors) if len(self.anchors) else 0, _PAGE)))
        found = likeness > 1e-4
        starts = np.concatenate([[0], found.sum(1).cumsum()])
        return Sparse(starts, nearest[found], np.ones(starts[-1], np.float32))


def _nearest(vectors: Floats, centres: Floats) -> Ints:
    pages = (vectors[start : start + _PAGE] for start in range(0, len(vectors), _PAGE))
    return np.concatenate([ints(), *in_threads(lambda page: (page @ centres.T).argmax(1), list(pages))])


@kernel
def _keep_best(block: Floats, rows: Ints, first: int, nearest: Columns, likeness: Floats) -> None:
    """Merges a block of similarities into each row's list."""
    for at in range(len(rows)):
        worst = float(likeness[rows[at], -1])
        for column in range(block.shape[1]):
            if block[at, column] > worst:
                worst = insert(nearest, likeness, rows[at], first + column, block[at, column])
