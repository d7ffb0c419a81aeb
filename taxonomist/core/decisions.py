"""All the direct decisions of a project, as immutable columns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from taxonomist.core.arrays import Codes, Ints, Mask, among, ints, join
from taxonomist.core.verdicts import Origin, Verdict


@dataclass(frozen=True, eq=False)
class Decisions:
    """Sorted by document number and then class id, with at most one entry a pair."""

    documents: Ints
    classes: Ints
    verdicts: Codes
    origins: Codes

    @staticmethod
    def make(
        documents: ArrayLike = (),
        classes: ArrayLike = (),
        verdicts: ArrayLike = Verdict.CONFIRMED,
        origins: ArrayLike = Origin.INDIVIDUAL,
    ) -> "Decisions":
        """From columns in any order. A single value fills its column; of two for one pair, the last stays."""
        columns = np.broadcast_arrays(
            ints(documents), ints(classes), np.asarray(verdicts, np.int8), np.asarray(origins, np.int8)
        )
        unordered = Decisions(*columns)
        order = np.argsort(unordered.keys, kind="stable")
        return unordered[order[np.diff(unordered.keys[order], append=-1) != 0]]

    def __len__(self) -> int:
        return len(self.documents)

    def __getitem__(self, which: Ints | Mask) -> "Decisions":
        return Decisions(
            self.documents[which], self.classes[which], self.verdicts[which], self.origins[which]
        )

    @cached_property
    def keys(self) -> Ints:
        """One sortable number for each pair of document and class."""
        return self.documents << 32 | self.classes

    def about(self, documents: Ints) -> "Decisions":
        """The decisions on these documents, which must be sorted and distinct."""
        return self[join(documents, self.documents)[1]]

    def without(self, other: "Decisions") -> "Decisions":
        gone = np.searchsorted(self.keys, other.keys[among(other.keys, self.keys)])
        if not len(gone):
            return self
        kept = np.ones(len(self), dtype=np.bool_)
        kept[gone] = False
        return self[kept]

    def plus(self, newer: "Decisions") -> "Decisions":
        kept = self.without(newer)
        places = np.searchsorted(kept.keys, newer.keys)
        return Decisions(
            np.insert(kept.documents, places, newer.documents),
            np.insert(kept.classes, places, newer.classes),
            np.insert(kept.verdicts, places, newer.verdicts),
            np.insert(kept.origins, places, newer.origins),
        )
