"""What a class's names, scope note and place in the tree say about the documents that belong in it."""

from functools import cached_property

import numpy as np
from scipy import sparse

from taxonomist.core.arrays import Floats, Ints, ints
from taxonomist.core.classes import ROOT, Name
from taxonomist.core.documents import fingerprint
from taxonomist.core.progress import Progress
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.features.collection import Features
from taxonomist.features.matrices import Rows, Sparse
from taxonomist.features.source import Text

_ANY_NAME = 0.4
_USUAL_WORD = 0.7


class Names:
    """For one taxonomy and one generation of features. Arrays go by place in the outline."""

    def __init__(self, taxonomy: Taxonomy, features: Features) -> None:
        self.taxonomy = taxonomy
        self.space = features.space
        self._texts = [
            ("", ""),
            *(_describe(taxonomy, each, features.space.recipe.language) for each in taxonomy),
        ]
        self.outline = ints([ROOT, *taxonomy])
        self._rows: Rows | None = None

    @cached_property
    def hashes(self) -> Ints:
        return np.array([fingerprint(*text) for text in self._texts], np.int64)

    def read(self, features: Features, progress: Progress) -> Rows:
        """Late, since a project that needs no refit needs no names."""
        if self._rows is None:
            self._rows = features.of_names(self._texts, progress)
        return self._rows


def of_branches(
    rows: Rows, width: int, first: Ints, end: Ints, lanes: Ints, count: int
) -> tuple[Sparse, Floats]:
    """Adds up the names at the places from each `first` to its `end`, into its lane."""
    sizes = end - first
    places = np.arange(sizes.sum()) + np.repeat(end - sizes.cumsum(), sizes)
    adding = sparse.csr_array(
        (np.ones(len(places), np.float32), (np.repeat(lanes, sizes), np.arange(len(places)))),
        (count, len(places)),
    )
    names = rows.take(places)
    terms = Sparse.of(adding @ names.terms.matrix(width))
    lane = np.repeat(np.arange(count), np.diff(terms.starts))
    # Among hundreds of names, a match with any one must still count.
    least = _ANY_NAME * np.minimum(terms.values, _USUAL_WORD)
    terms.values[:] = np.maximum(terms.values / np.sqrt(np.bincount(lane, terms.values**2))[lane], least)
    return terms, np.asarray(adding @ names.dense, np.float32)


def _describe(taxonomy: Taxonomy, class_id: int, language: str) -> Text:
    def fitting(names: tuple[Name, ...]) -> list[str]:
        return [name.text for name in names if name.language.partition("-")[0] in ("", language)]

    about = taxonomy[class_id].description
    names = (fitting(about.names) or [about.name().text]) + fitting(about.other_names)
    context = [taxonomy[each].description.name(language).text for each in taxonomy.lineage(class_id)[-2:-1]]
    return ", ".join(names), ". ".join(filter(None, [about.scope_note(language), *context]))
