"""Exact and near duplicates."""

import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from taxonomist.core.arrays import Ints, Mask, among, ints, run_starts
from taxonomist.core.progress import Progress
from taxonomist.project.documents import DocumentReference, Documents
from taxonomist.store.snapshot import Catalogue
from taxonomist.store.store import Store

if TYPE_CHECKING:
    from taxonomist.evaluation.duplicates import Sketches
    from taxonomist.project.sketching import Sketched


@dataclass(frozen=True, eq=False)
class Copies:
    """The other documents with the same wording as one document, or nearly."""

    documents: Ints
    exact: Mask


@dataclass(frozen=True, eq=False)
class _Index:
    catalogue: Catalogue
    sketches: "Sketches"
    groups: Ints
    repeated: Ints
    """The documents that share their group."""


class Duplicates:
    """The first question reads every text; later ones, after reopening too, only what is new."""

    def __init__(self, store: Store, documents: Documents) -> None:
        self._store = store
        self._documents = documents
        self._indexing = threading.Lock()
        self._index: _Index | None = None
        self._sketched: Sketched | None = None

    @property
    def ready(self) -> bool:
        """Whether `of` answers at once."""
        return bool(self._index and self._index.catalogue is self._store.snapshot.catalogue)

    def prepare(self, progress: Progress) -> None:
        self._current(progress)

    def is_known_duplicate(self, document: int) -> bool:
        """Never waits: false until the texts have been read."""
        return bool(self._index and among(ints([document]), self._index.repeated)[0])

    def of(self, document: DocumentReference, progress: Progress | None = None) -> Copies:
        from taxonomist.evaluation.duplicates import alike

        number, index = self._documents.get(document).number, self._current(progress or Progress())
        catalogue = index.catalogue
        row = np.searchsorted(catalogue.numbers, number)
        rows = np.flatnonzero(index.groups == index.groups[row])
        # A group is a chain, whose far end may be another text altogether.
        rows = rows[(rows != row) & alike(index.sketches[rows], index.sketches[row])]
        return Copies(catalogue.numbers[rows], catalogue.fingerprints[rows] == catalogue.fingerprints[row])

    def groups(self, progress: Progress | None = None) -> list[Ints]:
        """Each in the order of import."""
        index = self._current(progress or Progress())
        rows = np.searchsorted(index.catalogue.numbers, index.repeated)
        rows = rows[np.argsort(index.groups[rows], kind="stable")]
        return np.split(index.catalogue.numbers[rows], run_starts(index.groups[rows]))[1:]

    def kinds(self, group: Ints) -> list[str]:
        """How each document of a group stands to the first."""
        numbers, fingerprints = self._documents.fingerprints()
        first, *others = fingerprints[np.searchsorted(numbers, group)].tolist()
        return ["first", *("exact" if each == first else "near" for each in others)]

    def _current(self, progress: Progress) -> _Index:
        from taxonomist.project.sketching import sketched

        with self._indexing:
            catalogue, old = self._store.snapshot.catalogue, self._index
            if not (old and old.catalogue is catalogue):
                self._sketched = found = sketched(self._store, catalogue, self._sketched, progress)
                repeated = catalogue.numbers[np.bincount(found.groups)[found.groups] > 1]
                self._index = old = _Index(catalogue, found.sketches, found.groups, repeated)
            return old
