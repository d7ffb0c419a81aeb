"""What to look at next: candidates in three orders, doubtful examples, and all above the cut-off."""

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

import numpy as np

from taxonomist.core.arrays import Floats, Ints, among, distinct, ints, run_starts
from taxonomist.core.changes import Change
from taxonomist.core.decisions import Decisions
from taxonomist.core.progress import Progress
from taxonomist.core.verdicts import Origin, Verdict
from taxonomist.core.wording import counted, quoted
from taxonomist.evaluation.projection import chances_of
from taxonomist.project.classifier import Classifier, Ranking
from taxonomist.project.decisions import fileable, record
from taxonomist.project.figures import curve_of, known_standing
from taxonomist.project.references import ClassReference
from taxonomist.store.store import Store

if TYPE_CHECKING:
    from taxonomist.learning.model import Model

_FAINT_RIVAL = 0.01
_PAGE = 10_000
_POOL, _VARIED = 400, 40
_VARIETY = 0.5
"""What likeness to an earlier pick costs, against a distance from the cut-off of up to 1."""


class Order(Enum):
    LIKELY = "likely"
    USEFUL = "useful"
    """Near the cut-off, and unlike each other."""
    RANDOM = "random"


@dataclass(frozen=True, eq=False)
class Doubts:
    """Examples that a classifier trained without them would not suggest, the most doubted first."""

    documents: Ints
    classes: Ints
    """Where each is confirmed."""
    scores: Floats


@dataclass(frozen=True, eq=False)
class Bulk:
    """The candidates that are suggested for a class."""

    class_id: int
    documents: Ints
    expected_errors: float | None
    """A rough forecast. None while no document is known not to belong."""


class Review:
    def __init__(self, store: Store, classifier: Classifier) -> None:
        self._store = store
        self._classifier = classifier

    def candidates(self, class_: ClassReference, order: Order = Order.LIKELY) -> Ranking:
        return self.reorder(self._classifier.candidates(class_), order)

    def reorder(self, ranking: Ranking, order: Order) -> Ranking:
        if order == Order.LIKELY or not len(ranking.documents):
            return ranking
        if order == Order.RANDOM:
            # The same shuffle after every decision, so that the list holds still.
            turns = np.random.default_rng(0).random(ranking.documents.max() + 1)
            places = np.argsort(turns[ranking.documents])
        else:
            places = _useful_first(self._classifier.required_model(), ranking)
        return Ranking(ranking.documents[places], ranking.scores[places], ranking.cutoff, ranking.current)

    def doubts(self, class_: ClassReference | None = None, progress: Progress | None = None) -> Doubts:
        """In a class and its descendants, or everywhere."""
        progress = progress or Progress()
        top = None if class_ is None else self._store.snapshot.taxonomy.find(class_)
        model = self._classifier.required_model(top)
        labels = model.labels
        filed = labels.decisions[(labels.decisions.verdicts > 0) & (labels.decisions.classes > 0)]
        filed = filed[
            labels.taxonomy.within(filed.classes, top or 0) & among(filed.documents, model.documents)
        ]
        classes, scores = distinct(filed.classes), np.full(len(filed), np.inf, np.float32)
        by_class = np.argsort(filed.classes, kind="stable")
        for done, own in enumerate(np.split(by_class, run_starts(filed.classes[by_class]))[1:]):
            progress.report("Checking the examples", done, len(classes))
            held_out = model.held_out(int(classes[done]), filed.documents[own])
            scores[own] = np.where(held_out.accepted, np.inf, held_out.scores)
        filed, scores = filed[scores < np.inf], scores[scores < np.inf]
        rivals = _best_rivals(model, filed.documents, classes, progress)
        # A low score tells more where another class fits well than where the text fits none.
        order = np.argsort(scores / rivals, kind="stable")
        return Doubts(filed.documents[order], filed.classes[order], scores[order])

    def above_cutoff(self, class_: ClassReference) -> Bulk:
        class_id = self._store.snapshot.taxonomy.find(class_)
        model, ranking = self._classifier.required_model(class_id), self._classifier.candidates(class_id)
        chosen = among(ranking.documents, distinct(self._classifier.suggested_for(class_id)))
        curve = curve_of(model, class_id)
        errors = None if curve.belongs.all() else float(np.sum(1 - chances_of(curve, ranking.scores)[chosen]))
        return Bulk(class_id, ranking.documents[chosen], errors)

    def confirm_all(self, bulk: Bulk) -> Change:
        """Marked as bulk: they train the class, but never count in its figures."""
        with self._store.action("Confirm in bulk") as step:
            labels = step.before.labels
            class_id = fileable(labels.taxonomy, labels.taxonomy.find(bulk.class_id))
            documents = distinct(bulk.documents)
            # Whatever a person has decided since the count was shown stands.
            known = known_standing(labels, documents, class_id, step.before.settings.single_label)
            documents = documents[~known & among(documents, step.before.catalogue.numbers)]
            name = quoted(labels.taxonomy.name(class_id))
            step.label = f"Confirm {counted(len(documents), 'document')} in {name} in bulk"
            record(step, labels, Decisions.make(documents, class_id, Verdict.CONFIRMED, Origin.BULK))
        return step.change


def _best_rivals(model: "Model", documents: Ints, classes: Ints, progress: Progress) -> Floats:
    """For each document, its best score among those of `classes` that it is known not to be in."""
    unique = distinct(documents)
    best = np.full(len(unique), _FAINT_RIVAL, np.float32)
    for start in range(0, len(unique), _PAGE):
        progress.report("Looking for better classes", start, len(unique))
        found = model.held_out_from(_FAINT_RIVAL, unique[start : start + _PAGE])
        found = found[among(found.nodes, classes)]
        found = found[model.labels.standings(unique[start + found.walkers], found.nodes).signs < 0]
        np.maximum.at(best, start + found.walkers, found.scores)
    return best[np.searchsorted(unique, documents)]


def _useful_first(model: "Model", ranking: Ranking) -> Ints:
    # A class with nothing above its cut-off learns most from its best candidates.
    distance = np.abs(ranking.scores - min(ranking.cutoff or 1, ranking.scores[0]))
    places = np.argsort(distance, kind="stable")
    pool = places[:_POOL]
    vectors, likeness, picks = model.vectors(ranking.documents[pool]), np.zeros(len(pool)), list[int]()
    for _ in range(min(_VARIED, len(pool))):
        picks.append(int(np.argmin(distance[pool] + _VARIETY * likeness)))
        likeness = np.maximum(likeness, vectors @ vectors[picks[-1]])
        likeness[picks[-1]] = np.inf
    return ints(np.concatenate([pool[picks], np.delete(places, picks)]))
