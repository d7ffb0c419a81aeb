"""Why a document has its score, and which documents are like it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from taxonomist.core.arrays import Floats, Ints, among
from taxonomist.core.documents import Suggestion
from taxonomist.project.classifier import Classifier
from taxonomist.project.documents import DocumentReference, Documents
from taxonomist.project.figures import curve_of
from taxonomist.project.references import ClassReference
from taxonomist.store.store import Store

if TYPE_CHECKING:
    from taxonomist.learning.model import Model

_WORDS = 12
_UNLIKE = 0.02
_FAINT = 0.1
"""A word with less than this share of the strongest one's weight is not worth showing."""


@dataclass(frozen=True, eq=False)
class Similar:
    """The most alike first."""

    documents: Ints
    likeness: Floats
    """Up to 1."""


@dataclass(frozen=True, eq=False)
class Why:
    words_for: list[tuple[str, float]]
    """As the document spells them, with their weights, the strongest first; likewise `words_against`."""
    words_against: list[tuple[str, float]]
    nearest_examples: Similar
    path: list[Suggestion]
    """The score at each level, from the top down to the class."""
    unseen: float | None
    """For a document that counts in the figures, its score from a classifier that did not learn from it."""


class Explainer:
    def __init__(self, store: Store, documents: Documents, classifier: Classifier) -> None:
        self._store = store
        self._documents = documents
        self._classifier = classifier

    def why(self, class_: ClassReference, document: DocumentReference) -> Why:
        class_id, number = self._store.snapshot.taxonomy.find(class_), self._documents.get(document).number
        model = self._classifier.required_model(class_id)
        nearest = self._nearest(model, number, model.labels.members(class_id), 3)
        weights = model.word_weights(class_id, number)
        faint = _FAINT * max((abs(weight) for _, weight in weights), default=0)
        row = np.searchsorted(model.documents, number)
        return Why(
            [each for each in weights[:_WORDS] if each[1] > faint],
            [each for each in weights[::-1][:_WORDS] if each[1] < -faint],
            nearest,
            [
                Suggestion(each, float(model.scores(each)[row]))
                for each in model.labels.taxonomy.lineage(class_id)
            ],
            _unseen_score(model, class_id, number),
        )

    def more_like(self, document: DocumentReference, limit: int = 100) -> Similar:
        number, model = self._documents.get(document).number, self._classifier.required_model()
        return self._nearest(model, number, model.documents, limit)

    def _nearest(self, model: "Model", number: int, others: Ints, limit: int) -> Similar:
        from taxonomist.learning.toolbox.insight import likeness_to

        others = others[
            (others != number) & among(others, model.documents) & among(others, self._documents.all())
        ]
        likeness = likeness_to(model, number, others)
        best = np.argpartition(-likeness, limit)[:limit] if len(others) > limit else np.arange(len(others))
        best = best[np.argsort(-likeness[best], kind="stable")]
        best = best[likeness[best] > _UNLIKE]
        return Similar(others[best], likeness[best])


def _unseen_score(model: "Model", class_id: int, number: int) -> float | None:
    if number not in model.labels.decided:
        return None
    curve = curve_of(model, class_id)
    return next(iter(curve.scores[curve.documents == number].tolist()), None)
