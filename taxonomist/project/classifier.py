"""The project's classifier: keeping it up to date, and what it says of documents."""

import threading
from collections import deque
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from taxonomist.core.arrays import Floats, Ints, among, highest_first, ints
from taxonomist.core.documents import Filing
from taxonomist.core.errors import RefusedError
from taxonomist.core.progress import Progress
from taxonomist.core.records import Record
from taxonomist.core.verdicts import Verdict
from taxonomist.project.caches import own_cache, shared_cache
from taxonomist.project.documents import DocumentReferences, Documents
from taxonomist.project.references import ClassReference
from taxonomist.store.snapshot import Snapshot
from taxonomist.store.store import Store

if TYPE_CHECKING:
    from taxonomist.learning.engine import Engine
    from taxonomist.learning.model import Model
    from taxonomist.project.overlay import Overlay


@dataclass(frozen=True, eq=False)
class Ranking:
    """A class's candidates, best first."""

    documents: Ints
    scores: Floats
    """From 0 to 1. They order documents and meet the cut-off, but are not probabilities."""
    cutoff: float | None
    """None while the class has too little to suggest anything."""
    current: bool
    """False while a newer decision has yet to reach this ranking."""

    @property
    def above_cutoff(self) -> int:
        return 0 if self.cutoff is None else int(np.sum(self.scores >= self.cutoff))


class Classifier:
    """Reading first brings the classifier up to date, unless a `LiveLoop` does that in the background."""

    def __init__(self, store: Store, documents: Documents) -> None:
        self._store = store
        self._documents = documents
        self._updating = threading.Lock()
        self._latest: tuple[Model, Snapshot] | None = None
        self.in_background = False
        self.notice = ""
        """Why the project works on words only although it was not asked to, or nothing."""

    @cached_property
    def engine(self) -> "Engine":
        return self.new_engine()

    def new_engine(self) -> "Engine":
        """Engines share the cached features, and nothing else."""
        from taxonomist.learning.engine import Engine
        from taxonomist.project.texts import Texts

        return Engine(Texts(self._store, self._documents), own_cache(self._store), shared_cache())

    @cached_property
    def _overlay(self) -> "Overlay":
        from taxonomist.project.overlay import Overlay

        return Overlay(self._store, self._documents)

    def with_rules(self, model: "Model", progress: Progress) -> "Model":
        return self._overlay.over(model, progress)

    def classify(self, progress: Progress | None = None) -> None:
        """Returns when every feature and every class is up to date."""
        progress = progress or Progress()
        self._store.refresh()
        self.prepare_sentences(progress)
        self._refit(progress)
        self.save()

    def catch_up(self, progress: Progress) -> None:
        """Takes in every decision so far. Beside a background loop, it does not wait for sentence vectors."""
        (self._refit if self.in_background else self.classify)(progress)

    def _refit(self, progress: Progress) -> None:
        deque(self.update(progress), maxlen=0)

    def prepare_sentences(self, progress: Progress) -> None:
        self.notice = self.engine.prepare_sentences(self._store.snapshot.settings, progress)

    def update(self, progress: Progress, first: int | None = None) -> Generator["Model", None, None]:
        """Publishes a model as soon as the class `first` is up to date, and again when all are."""
        with self._updating:
            snapshot = self._store.snapshot
            first = first if first in snapshot.taxonomy else None
            for plain in self.engine.update(snapshot.labels, snapshot.settings, progress, first):
                model = self.with_rules(plain, progress)
                self._latest = model, snapshot
                yield model

    def with_folds(self, folds: int, progress: Progress) -> "Model":
        """A model for cross-validation. The live one is left alone."""
        self.catch_up(progress)
        with self._updating:
            snapshot = self._store.snapshot
            model = self.engine.cross_validate(snapshot.labels, snapshot.settings, folds, progress)
        return self.with_rules(model, progress)

    def save(self) -> None:
        if self._latest:
            with self._updating:
                self.engine.save()

    def is_current(self, class_id: int | None = None) -> bool:
        """Whether one class, or else every class, reflects the project as it stands."""
        if self._latest is None:
            return False
        model, learnt = self._latest
        if not same_lesson(learnt, self._store.snapshot):
            return False
        return model.complete or (class_id in learnt.taxonomy and model.is_current(class_id or 0))

    def is_pending(self, class_id: int) -> bool:
        """Whether the class's ranking and figures are yet to be refined, as they are in a large project."""
        model = self._latest[0] if self._latest else None
        return bool(model and class_id in model.labels.taxonomy and model.is_pending(class_id))

    def model(self) -> "Model | None":
        """None only while a background loop has yet to finish its first round."""
        if not self.in_background and not self.is_current():
            self.classify()
        return self._latest[0] if self._latest else None

    def model_knowing(self, class_id: int) -> "Model | None":
        model = self.model()
        return model if model and class_id in model.labels.taxonomy else None

    def required_model(self, class_id: int | None = None) -> "Model":
        model = self.model() if class_id is None else self.model_knowing(class_id)
        if model is None:
            raise RefusedError("That has to wait until the project has been classified.")
        return model

    def candidates(self, class_: ClassReference) -> Ranking:
        """Documents with no decision for the class, skipped ones aside. Empty until first classified."""
        class_id = self._store.snapshot.taxonomy.find(class_)
        self.model()
        current, model = self.is_current(class_id), self.model_knowing(class_id)
        snapshot = self._store.snapshot
        if model is None or class_id not in snapshot.taxonomy:
            return Ranking(ints(), np.zeros(0, np.float32), None, current=False)
        documents, labels = model.documents, snapshot.labels
        is_open = ~among(documents, labels.settled(class_id)) & ~among(
            documents, labels.direct(class_id, Verdict.SKIPPED)
        )
        if documents is not snapshot.catalogue.numbers:
            is_open &= among(documents, snapshot.catalogue.numbers)
        documents, scores = documents[is_open], model.scores(class_id)[is_open]
        order = highest_first(scores)
        if (included := int(np.count_nonzero(scores == 1))) > 1:
            # What rules include is ranked by what the classifier thinks of it.
            own = getattr(model, "plain", model).scores(class_id)[is_open][order[:included]]
            order[:included] = order[:included][np.argsort(-own, kind="stable")]
        # The user's own cut-off shows at once, before the model has taken it in.
        cutoff = snapshot.taxonomy[class_id].tuning.cutoff or model.cutoff(class_id)
        return Ranking(documents[order], scores[order], cutoff, current)

    def suggested_for(self, class_id: int) -> Ints:
        """The undecided documents that are suggested for the class or a descendant."""
        model = self.model_knowing(class_id)
        cutoff = model.cutoff(class_id) if model else None
        if model is None or cutoff is None:
            return ints()
        above = model.documents[model.scores(class_id) >= cutoff]
        above = above[among(above, self._documents.all())]
        branch = set(model.labels.taxonomy.branch(class_id))
        # A single-label project suggests only the best class, which may lie elsewhere.
        return (
            ints(
                above[
                    [any(s.class_id in branch for s in filing.suggested) for filing in self.filings(above, 0)]
                ]
            )
            if len(above)
            else above
        )

    def filings(self, documents: DocumentReferences, top: int = 5) -> list[Filing]:
        """For each document, the suggested classes and the `top` best ones."""
        numbers, model = self._documents.numbers(documents), self.model()
        filings = [Filing()] * len(numbers)
        if model:
            known = np.flatnonzero(among(numbers, model.documents))
            for place, filing in zip(known.tolist(), model.file(numbers[known], top), strict=True):
                filings[place] = self._still_valid(model, filing)
        return filings

    def suggest(self, texts: Sequence[str | tuple[str, str] | Record], top: int = 5) -> list[Filing]:
        """The same for texts, pairs of title and text, or records with metadata, from outside the project."""
        from taxonomist.features.described import as_text

        pairs, model = list(map(as_text, texts)), self.model()
        if model is None:
            return [Filing()] * len(pairs)
        return [self._still_valid(model, filing) for filing in model.file_texts(pairs, top)]

    def _still_valid(self, model: "Model", filing: Filing) -> Filing:
        taxonomy = self._store.snapshot.taxonomy
        if model.labels.taxonomy is taxonomy:
            return filing
        return Filing(
            *(tuple(s for s in part if s.class_id in taxonomy) for part in (filing.suggested, filing.ranked))
        )


def same_lesson(one: Snapshot, other: Snapshot) -> bool:
    return one.labels is other.labels and one.catalogue is other.catalogue and one.settings == other.settings
