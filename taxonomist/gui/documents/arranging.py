"""Which documents a list holds, and in what order. No Qt here: most of it runs off the UI thread."""

import threading
from dataclasses import dataclass, replace

import numpy as np

from taxonomist.core.arrays import Floats, Ints, Mask, ints
from taxonomist.project import review
from taxonomist.project.classifier import Ranking
from taxonomist.project.project import Project


@dataclass(frozen=True, slots=True)
class Order:
    field: str = ""
    """Empty for the list's own order."""
    descending: bool = False
    candidates: review.Order = review.Order.LIKELY


@dataclass(frozen=True, eq=False)
class Contents:
    documents: Ints
    scores: Floats | None = None
    cutoff: float | None = None
    current: bool = True
    best_first: bool = True

    def __getitem__(self, which: Ints | Mask) -> "Contents":
        scores = None if self.scores is None else self.scores[which]
        return replace(self, documents=self.documents[which], scores=scores)

    def places(self, documents: Ints) -> Ints:
        """Where those of `documents` stand that are here, in the order given."""
        if not len(documents):
            return documents
        table = np.full(max(self.documents.max(initial=0), documents.max(initial=0)) + 1, -1, np.int32)
        table[self.documents] = np.arange(len(self.documents), dtype=np.int32)
        found = table[documents]
        return ints(found[found >= 0])

    def led_by(self, documents: Ints) -> "Contents":
        """These first and in this order, as far as they are still here; then the rest."""
        if not len(documents):
            return self
        first, rest = self.places(documents), np.ones(len(self.documents), np.bool_)
        rest[first] = False
        return self[np.concatenate([first, np.flatnonzero(rest)])]

    def suggested(self) -> Ints:
        """The rows that reach the cut-off."""
        return (
            ints()
            if self.scores is None or self.cutoff is None
            else np.flatnonzero(self.scores >= self.cutoff)
        )


class Arranger:
    """Remembers its last search and sort, so that a decision repeats neither. Stale once documents change."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._found = "", ints()
        self._sorted = Order(), ints()
        self._sorting = threading.Lock()

    def arrange(self, fetched: Ints | Ranking, query: str, order: Order) -> Contents:
        if isinstance(fetched, Ranking):
            fetched = self._project.review.reorder(fetched, order.candidates)
            best_first = order.candidates == review.Order.LIKELY
            contents = Contents(
                fetched.documents, fetched.scores, fetched.cutoff, fetched.current, best_first
            )
        else:
            contents = Contents(fetched)
        if query:
            found = self._found
            if found[0] != query:
                found = self._found = query, self._project.documents.search(query)
            contents = contents[np.sort(contents.places(found[1]))]
        if order.field:
            # A change during a long sort waits for that one, and starts no second.
            with self._sorting:
                known, documents = self._sorted
                if known != order or len(contents.places(documents)) < len(contents.documents):
                    documents = self._project.documents.sort(
                        contents.documents, order.field, order.descending
                    )
                    self._sorted = order, documents
            contents = contents[contents.places(documents)]
        return contents
