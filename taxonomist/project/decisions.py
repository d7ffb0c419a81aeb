"""Making decisions, taking them back, and looking them up."""

from dataclasses import dataclass

import numpy as np

from taxonomist.core.arrays import Ints, among, distinct, ints
from taxonomist.core.changes import Change
from taxonomist.core.classes import ROOT
from taxonomist.core.deciding import decide
from taxonomist.core.decisions import Decisions
from taxonomist.core.errors import RefusedError
from taxonomist.core.labels import Labels, Standing
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.verdicts import Decision, Origin, Verdict
from taxonomist.core.wording import counted, quoted
from taxonomist.project.documents import DocumentReference, DocumentReferences, Documents
from taxonomist.project.references import ClassReference
from taxonomist.store import decisions as stored
from taxonomist.store.step import Step
from taxonomist.store.store import Store

_LABELS = {
    Verdict.CONFIRMED: "Confirm {} in {}",
    Verdict.HERE_ONLY: "Confirm {} in {} only",
    Verdict.REJECTED: "Reject {} for {}",
    Verdict.SKIPPED: "Skip {} for {}",
}


@dataclass(frozen=True, slots=True)
class PastDecision:
    decision: Decision
    class_id: int
    ended: float | None
    """When it was taken back or replaced; None while it stands."""
    ended_by: str | None


class Decider:
    """Each method is one undo step. `Change.note` tells of older decisions that gave way."""

    def __init__(self, store: Store, documents: Documents) -> None:
        self._store = store
        self._documents = documents

    def confirm(
        self, class_: ClassReference, documents: DocumentReferences, origin: Origin = Origin.INDIVIDUAL
    ) -> Change:
        return self._decide(class_, documents, Verdict.CONFIRMED, origin)

    def reject(
        self, class_: ClassReference, documents: DocumentReferences, origin: Origin = Origin.INDIVIDUAL
    ) -> Change:
        return self._decide(class_, documents, Verdict.REJECTED, origin)

    def skip(self, class_: ClassReference, documents: DocumentReferences) -> Change:
        return self._decide(class_, documents, Verdict.SKIPPED, Origin.INDIVIDUAL)

    def confirm_here_only(
        self, class_: ClassReference, documents: DocumentReferences, origin: Origin = Origin.INDIVIDUAL
    ) -> Change:
        """They belong in this class and in none of its children."""
        return self._decide(class_, documents, Verdict.HERE_ONLY, origin)

    def mark_no_class(self, documents: DocumentReferences) -> Change:
        with self._store.action("No class") as step:
            numbers = distinct(self._documents.numbers(documents))
            step.label = f"Mark {counted(len(numbers), 'document')} “no class”"
            record(step, step.before.labels, Decisions.make(numbers, ROOT, Verdict.HERE_ONLY))
        return step.change

    def move(self, documents: DocumentReferences, source: ClassReference, target: ClassReference) -> Change:
        """Confirms them in `target`, in place of their confirmation in `source` or below. Rejects nothing."""
        with self._store.action("Move") as step:
            labels, taxonomy = step.before.labels, step.before.taxonomy
            numbers = distinct(self._documents.numbers(documents))
            source_id, target_id = taxonomy.find(source), fileable(taxonomy, taxonomy.find(target))
            step.label = f"Move {counted(len(numbers), 'document')} to {quoted(taxonomy.name(target_id))}"
            own = labels.decisions.about(numbers)
            left = own[
                (own.verdicts > 0) & taxonomy.within(own.classes, source_id) & (own.classes != target_id)
            ]
            step.drop_decisions(left)
            record(step, Labels(taxonomy, own.without(left)), Decisions.make(numbers, target_id))
        return step.change

    def take_back(self, class_: ClassReference | None, documents: DocumentReferences) -> Change:
        """Makes them candidates of the class again. For None, takes back "no class"."""
        with self._store.action("Take back") as step:
            taxonomy = step.before.taxonomy
            class_id = taxonomy.find(class_) if class_ else ROOT
            own = step.before.labels.decisions.about(distinct(self._documents.numbers(documents)))
            taken = own.classes == class_id
            if class_id != ROOT:
                confirmed = (own.verdicts > 0) & taxonomy.within(own.classes, class_id)
                shutting = np.isin(own.verdicts, (Verdict.REJECTED, Verdict.HERE_ONLY))
                shutting &= taxonomy.within(class_id, own.classes) & ~among(
                    own.documents, own.documents[confirmed]
                )
                taken |= confirmed | shutting
            step.label = f"Take back {counted(int(taken.sum()), 'decision')}"
            step.drop_decisions(own[taken])
        return step.change

    def examples(self, class_: ClassReference) -> Ints:
        """Confirmed in the class or a descendant."""
        labels = self._store.snapshot.labels
        return labels.members(labels.taxonomy.find(class_))

    def rejected(self, class_: ClassReference) -> Ints:
        """Rejected for the class or an ancestor."""
        labels = self._store.snapshot.labels
        return labels.having(labels.taxonomy.find(class_), Standing.REJECTED)

    def skipped(self, class_: ClassReference) -> Ints:
        labels = self._store.snapshot.labels
        class_id = labels.taxonomy.find(class_)
        skipped = labels.direct(class_id, Verdict.SKIPPED)
        return skipped[~among(skipped, labels.settled(class_id))]

    def without_class(self) -> Ints:
        return self._store.snapshot.labels.direct(ROOT, Verdict.HERE_ONLY)

    def of(self, document: DocumentReference) -> dict[int, Verdict]:
        """A document's direct decisions, by class id. `ROOT` stands for "no class"."""
        numbers = self._documents.numbers(document) if isinstance(document, str) else ints([document])
        own = self._store.snapshot.labels.decisions.about(numbers)
        return dict(zip(own.classes.tolist(), map(Verdict, own.verdicts.tolist()), strict=True))

    def history(self, document: DocumentReference) -> list[PastDecision]:
        """Oldest first. What was undone never happened, and is left out."""
        number = self._documents.get(document).number
        with self._store.read() as connection:
            entries = stored.entries(connection, ints([number]))
        taxonomy = self._store.snapshot.taxonomy
        return [
            PastDecision(in_full(taxonomy, each), each.class_id, each.ended, each.ended_by)
            for each in entries
        ]

    def _decide(
        self, class_: ClassReference, documents: DocumentReferences, verdict: Verdict, origin: Origin
    ) -> Change:
        with self._store.action("Decide") as step:
            taxonomy = step.before.taxonomy
            class_id, numbers = taxonomy.find(class_), distinct(self._documents.numbers(documents))
            if verdict > 0:
                fileable(taxonomy, class_id)
            if verdict == Verdict.HERE_ONLY and taxonomy.is_leaf(class_id):
                verdict = Verdict.CONFIRMED
            step.label = _LABELS[verdict].format(
                counted(len(numbers), "document"), quoted(taxonomy.name(class_id))
            )
            record(step, step.before.labels, Decisions.make(numbers, class_id, verdict, origin))
        return step.change


def record(
    step: Step, labels: Labels, incoming: Decisions, details: dict[int, Decision] | None = None
) -> None:
    """Writes a person's decisions, and notes the older ones that they override."""
    outcome = decide(labels, incoming, step.before.settings.single_label)
    step.apply(outcome, details)
    lost = outcome.clashes
    if len(lost) == 1:
        class_id = int(lost.classes[0])
        kind = "rejection for" if lost.verdicts[0] < 0 else "confirmation in"
        what = "“no class”" if class_id == ROOT else f"{kind} {quoted(labels.taxonomy.name(class_id))}"
        step.note = f"This replaces the earlier {what}."
    elif len(lost):
        step.note = f"This replaces {len(lost):,} earlier decisions that clashed with it."


def in_full(taxonomy: Taxonomy, entry: stored.Entry) -> Decision:
    known = entry.class_id == ROOT or entry.class_id in taxonomy
    path = taxonomy.path(entry.class_id) if known else "(a deleted class)"
    return Decision(
        path, Verdict(entry.verdict), Origin(entry.origin), entry.author, entry.time, entry.probability
    )


def fileable(taxonomy: Taxonomy, class_id: int) -> int:
    if taxonomy[class_id].description.heading:
        raise RefusedError(
            f"{quoted(taxonomy.name(class_id))} is a heading. Choose one of the classes under it."
        )
    return class_id
