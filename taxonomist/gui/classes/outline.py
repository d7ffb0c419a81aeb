"""The tree as flat arrays, so that folding and filtering 25,000 classes are a few vector operations."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from taxonomist.core.arrays import Ints, Mask, ints
from taxonomist.core.paths import folded
from taxonomist.core.taxonomy import Taxonomy


class Outline:
    def __init__(self, taxonomy: Taxonomy) -> None:
        self.taxonomy = taxonomy
        self.ids = ints(list(taxonomy))
        self._ends = taxonomy.end[self.ids] - 1
        self.depths = self._covering(np.ones(len(self.ids), np.bool_))
        """By place in `ids`, the number of ancestors."""
        self._names = [folded(taxonomy.name(each)) for each in taxonomy]
        self._words = [
            folded(" ".join([about.notation, *(n.text for n in about.names + about.other_names)]))
            for about in (taxonomy[each].description for each in taxonomy)
        ]

    def depth(self, class_id: int) -> int:
        return int(self.depths[self.taxonomy.first[class_id] - 1])

    def unfolded(self, expanded: Collection[int]) -> Ints:
        """The classes whose ancestors are all expanded."""
        return ints(self.ids[self._covering(~np.isin(self.ids, list(expanded))) == 0])

    def filtered(self, text: str) -> Ints:
        """The classes that match, with their ancestors."""
        before = np.concatenate([[0], np.cumsum(self._matches(text))])
        return ints(self.ids[before[self._ends] > before[:-1]])

    def best_matches(self, text: str) -> Ints:
        """That very name first, then names that begin so, then the rest."""
        places, typed = np.flatnonzero(self._matches(text)), folded(text)
        names = (self._names[place] for place in places.tolist())
        ranks = [(name != typed) + (not name.startswith(typed)) for name in names]
        return ints(self.ids[places[np.argsort(ranks, kind="stable")]])

    def _matches(self, text: str) -> Mask:
        found = np.ones(len(self.ids), np.bool_)
        for word in folded(text).split():
            found &= np.array([word in each for each in self._words], np.bool_)
        return found

    def _covering(self, chosen: Mask) -> Ints:
        """For each class, how many of the chosen ones are its ancestors."""
        size = len(self.ids) + 1
        starts, ends = np.flatnonzero(chosen) + 1, self._ends[chosen]
        return ints(np.cumsum(np.bincount(starts, minlength=size) - np.bincount(ends, minlength=size))[:-1])


@lru_cache(maxsize=1)
def outline_of(taxonomy: Taxonomy) -> Outline:
    """Slow for a large taxonomy not seen before, so ask off the UI thread."""
    return Outline(taxonomy)
