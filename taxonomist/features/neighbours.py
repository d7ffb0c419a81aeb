"""Moves each text's dense vector towards those of its nearest neighbours in the collection."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from taxonomist.core.arrays import Floats, Ints
from taxonomist.core.progress import Progress
from taxonomist.features.machine import in_threads, kernel
from taxonomist.features.matrices import Sparse, unit
from taxonomist.features.products import product

_NEIGHBOURS = 20
_HOPS = 2
_PULL = 0.5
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

    @staticmethod
    def of(anchors: Floats, progress: Progress) -> "Neighbourhood":
        """From vectors in random order."""
        centres = anchors[: len(anchors) // _CELL_SIZE + 1]
        for _ in range(4):
            progress.check()
            cells = (anchors @ centres.T).argmax(1) if len(anchors) else np.empty(0, np.int64)
            members = sparse.csr_array(
                (np.ones(len(cells), np.float32), (cells, np.arange(len(cells)))), (len(centres), len(cells))
            )
            centres = unit(members @ anchors)
        anchors = anchors[np.argsort(cells, kind="stable")]
        bounds = members.indptr.astype(np.int64)
        links, surroundings = (
            Neighbourhood(centres, bounds, anchors, anchors)._links(anchors, progress),
            anchors,
        )
        for _ in range(_HOPS):
            surroundings = unit(product(links, surroundings))
        return Neighbourhood(centres, bounds, anchors, surroundings)

    def smooth(self, vectors: Floats, progress: Progress) -> Floats:
        return unit(vectors + _PULL * unit(product(self._links(vectors, progress), self.surroundings)))

    def _links(self, vectors: Floats, progress: Progress) -> Sparse:
        """Vectors × anchors: 1 for a neighbour."""
        count = min(_NEIGHBOURS, len(self.anchors) // 40 + 1)
        nearest, likeness = (
            np.zeros((len(vectors), count), np.int64),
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
        return Sparse(starts, nearest[found].astype(np.int32), np.ones(starts[-1], np.float32))


@kernel
def _keep_best(block: Floats, rows: Ints, first: int, nearest: Ints, likeness: Floats) -> None:
    """Merges a block of similarities into each row's list, which is kept best first."""
    last = nearest.shape[1] - 1
    for at in range(len(rows)):
        row = rows[at]
        worst = likeness[row, last]
        for column in range(block.shape[1]):
            if block[at, column] > worst:
                place = last
                while place and likeness[row, place - 1] < block[at, column]:
                    likeness[row, place], nearest[row, place] = (
                        likeness[row, place - 1],
                        nearest[row, place - 1],
                    )
                    place -= 1
                likeness[row, place], nearest[row, place] = block[at, column], first + column
                worst = likeness[row, last]
