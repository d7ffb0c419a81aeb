"""Spot checks: a random sample, asked without scores, from which to judge the whole collection."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
import numpy as np

from taxonomist.core.arrays import Ints, Mask, among, distinct, ints
from taxonomist.core.changes import Change
from taxonomist.core.decisions import Decisions
from taxonomist.core.errors import RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.progress import Progress
from taxonomist.core.verdicts import Decision, Origin, Verdict
from taxonomist.core.wording import counted, quoted
from taxonomist.evaluation.sampling import Kind, Sample, draw
from taxonomist.evaluation.spot_check import Findings, findings
from taxonomist.evaluation.table import Table
from taxonomist.project.classifier import Classifier
from taxonomist.project.decisions import fileable, record
from taxonomist.project.documents import Documents
from taxonomist.project.figures import curve_of, known_standing
from taxonomist.project.references import ClassReference
from taxonomist.store.snapshot import Snapshot
from taxonomist.store.store import Store


@dataclass(frozen=True, slots=True)
class _Drawn:
    """All that the estimates need of the moment of the draw, so that later learning cannot bias them."""

    sample: Sample
    known: Table
    members: int
    in_bulk: int
    documents: int
    last_document: int
    cutoff: float | None
    own_cutoff: float | None


@dataclass(frozen=True, slots=True)
class SpotCheck:
    findings: Findings
    cutoff: float | None
    """At the draw."""
    outdated: str
    """What has happened since the draw that the findings do not cover, or nothing."""


class SpotChecks:
    """A class has one at a time. Its answers are ordinary decisions, and can be undone like any."""

    def __init__(self, store: Store, documents: Documents, classifier: Classifier) -> None:
        self._store = store
        self._documents = documents
        self._classifier = classifier

    def start(
        self, class_: ClassReference, seed: int | None = None, progress: Progress | None = None
    ) -> Change:
        """Draws a new sample, in place of any earlier one."""
        taxonomy = self._store.snapshot.taxonomy
        class_id = fileable(taxonomy, taxonomy.find(class_))
        self._classifier.catch_up(progress or Progress())
        model = self._classifier.required_model(class_id)
        labels, documents = model.labels, model.documents
        name, own = quoted(labels.taxonomy.name(class_id)), labels.taxonomy[class_id]
        unknown = ~known_standing(labels, documents, class_id, model.single_label)
        frame, curve = documents[unknown], curve_of(model, class_id)
        if not len(frame):
            raise RefusedError(f"Every document is decided for {name}, so there is nothing to check.")
        suggested = among(frame, distinct(self._classifier.suggested_for(class_id)))
        members = labels.members(class_id)
        bulk = among(frame, members)
        sample = draw(frame, model.scores(class_id)[unknown], suggested, bulk, np.random.default_rng(seed))
        known = curve[~among(curve.documents, frame)].table()
        drawn = _Drawn(
            sample,
            known,
            len(members),
            int(bulk.sum()),
            len(documents),
            int(documents[-1]),
            curve.cutoff,
            own.tuning.cutoff,
        )
        with self._store.action(f"Start a spot check of {name}") as step:
            step.set_preference(_key(step.before, class_id), drawn)
        return step.change

    def is_started(self, class_: ClassReference) -> bool:
        snapshot = self._store.snapshot
        return _key(snapshot, snapshot.taxonomy.find(class_)) in snapshot.preferences

    def questions(self, class_: ClassReference) -> Ints:
        """The documents still to be asked, in order. Answers count up to the first one left out."""
        snapshot = self._store.snapshot
        class_id = snapshot.taxonomy.find(class_)
        documents = ints(_drawn(snapshot, class_id).sample.documents)
        return documents[~_answered(snapshot, class_id, documents)]

    def answer(self, class_: ClassReference, belongs: Mapping[int, bool] | Mapping[str, bool]) -> Change:
        """Takes, by document, whether it belongs in the class."""
        with self._store.action("Spot check") as step:
            labels, numbers = step.before.labels, self._documents.numbers(belongs.keys()).tolist()
            class_id = labels.taxonomy.find(class_)
            sample, name = _drawn(step.before, class_id).sample, quoted(labels.taxonomy.name(class_id))
            if not set(numbers) <= set(sample.documents):
                raise RefusedError(f"That document is not in the spot check of {name}.")
            said = list(belongs.values())
            step.label = f"Give {counted(len(said), 'answer')} in the spot check of {name}"
            answers = Decisions.make(
                numbers,
                [
                    _class_answered(labels, each, class_id) if yes else class_id
                    for each, yes in zip(numbers, said, strict=True)
                ],
                np.where(said, Verdict.CONFIRMED, Verdict.REJECTED),
                Origin.SPOT_CHECK,
            )
            details = {
                key: Decision("", probability=sample.probability(sample.documents.index(number)))
                for key, number in zip(answers.keys.tolist(), answers.documents.tolist(), strict=True)
            }
            record(step, labels, answers, details)
        return step.change

    def of(self, class_: ClassReference) -> SpotCheck | None:
        """None if the class has had none."""
        if not self.is_started(class_):
            return None
        snapshot = self._store.snapshot
        labels, class_id = snapshot.labels, snapshot.taxonomy.find(class_)
        drawn = _drawn(snapshot, class_id)
        sample, documents, members = drawn.sample, ints(drawn.sample.documents), labels.members(class_id)
        # A later one that a review happened to reach first was not picked at random.
        asked = int(np.argmin(np.append(_answered(snapshot, class_id, documents), False)))
        belongs = among(documents, members)
        from_bulk = np.array([each.kind == Kind.BULK for each in sample.strata])[sample.stratum_of]
        found_since = (
            int(np.sum(members <= drawn.last_document)) - drawn.members + int(np.sum(from_bulk & ~belongs))
        )
        return SpotCheck(
            findings(sample, belongs[:asked], drawn.known, max(found_since, 0)),
            drawn.cutoff,
            _outdated(snapshot, class_id, drawn),
        )


def _key(snapshot: Snapshot, class_id: int) -> str:
    return f"spot check {snapshot.taxonomy[class_id].uid}"


def _drawn(snapshot: Snapshot, class_id: int) -> _Drawn:
    stored = snapshot.preferences.get(_key(snapshot, class_id))
    if stored is None:
        raise RefusedError(f"No spot check of {quoted(snapshot.taxonomy.name(class_id))} has been started.")
    return msgspec.json.decode(stored, type=_Drawn)


def _answered(snapshot: Snapshot, class_id: int, documents: Ints) -> Mask:
    """A document that has been removed is no member, and needs no answer."""
    known = known_standing(snapshot.labels, documents, class_id, snapshot.settings.single_label)
    return known | ~among(documents, snapshot.catalogue.numbers)


def _class_answered(labels: Labels, document: int, class_id: int) -> int:
    """A yes for a document that was filed further down in bulk must not lose that finer class."""
    own = labels.decisions.about(ints([document]))
    below = own.classes[(own.verdicts > 0) & labels.taxonomy.within(own.classes, class_id)]
    return int(below[0]) if len(below) else class_id


def _outdated(snapshot: Snapshot, class_id: int, drawn: _Drawn) -> str:
    numbers, labels = snapshot.catalogue.numbers, snapshot.labels
    if len(numbers) != drawn.documents or numbers[-1] != drawn.last_document:
        return "Documents have been added or removed"
    if labels.counts[class_id] - labels.support(class_id).positives > drawn.in_bulk:
        return "Documents have been confirmed in bulk"
    return (
        "The cut-off has been changed"
        if snapshot.taxonomy[class_id].tuning.cutoff != drawn.own_cutoff
        else ""
    )
