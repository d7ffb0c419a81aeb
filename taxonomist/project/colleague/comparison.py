"""What another copy has decided since the two parted, and where that meets decisions made here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np

from taxonomist.core.arrays import among, distinct, ints, join
from taxonomist.core.deciding import contradictions, decide, offer
from taxonomist.core.decisions import Decisions
from taxonomist.core.labels import Labels
from taxonomist.core.progress import Progress
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.verdicts import Decision, Origin, Verdict
from taxonomist.core.wording import counted
from taxonomist.project.colleague.agreement import Agreement, agreement
from taxonomist.project.colleague.history import History
from taxonomist.project.colleague.pairing import GONE, ClassPairs, DocumentPairs, Side
from taxonomist.project.decisions import in_full
from taxonomist.project.provenance import credit
from taxonomist.store.snapshot import Snapshot

Choice = Literal["mine", "theirs", "both"]

_TOLD = {
    Verdict.CONFIRMED: "in {}",
    Verdict.HERE_ONLY: "in {} only",
    Verdict.REJECTED: "not in {}",
    Verdict.SKIPPED: "skipped for {}",
}


@dataclass(frozen=True, slots=True)
class Disagreement:
    document: int
    mine: tuple[Decision, ...]
    theirs: tuple[Decision, ...]
    """Empty if they only took a decision back."""
    compatible: bool
    """Whether both sides can stand: the document was only filed under different classes."""

    @property
    def default(self) -> Choice:
        return "both" if self.compatible else "mine"


@dataclass(frozen=True, eq=False)
class Plan:
    """What merging needs beyond what the user is shown. Decisions are in this project's numbers."""

    base: Snapshot
    their_revision: int
    classes: ClassPairs
    documents: DocumentPairs
    uncontested: Decisions
    firmer: Decisions
    """Theirs, where both decided alike and they did so more firmly."""
    contested_mine: Decisions
    contested_theirs: Decisions
    details: dict[int, Decision]


@dataclass(frozen=True, eq=False)
class Comparison:
    path: Path
    taxonomy: Taxonomy
    """This project's, with the classes that the other copy would add."""
    disagreements: list[Disagreement]
    agreement: list[Agreement]
    remarks: list[str]
    """What differs or exists only there, and is not brought over."""
    plan: Plan = field(repr=False)

    @cached_property
    def new_classes(self) -> list[str]:
        return [self.taxonomy.path(each.id) for each in self.plan.classes.new]

    @property
    def new_documents(self) -> int:
        return len(self.plan.documents.new)

    @property
    def new_decisions(self) -> int:
        """Those that nobody disputes."""
        return len(self.plan.uncontested) + len(self.plan.firmer)

    def __str__(self) -> str:
        return (
            f"The other copy adds {counted(self.new_decisions, 'decision')}, "
            f"{counted(len(self.new_classes), 'class', 'classes')} and "
            f"{counted(self.new_documents, 'document')}. "
            f"You disagree on {counted(len(self.disagreements), 'document')}."
        )


def in_words(decisions: Sequence[Decision]) -> str:
    """One side of a disagreement."""
    told = (_TOLD[each.verdict].format(each.path) if each.path else "no class" for each in decisions)
    return "; ".join(told) or "taken back"


def compare(
    path: Path, mine: Side, theirs: Side, classes: ClassPairs, documents: DocumentPairs, progress: Progress
) -> Comparison:
    taxonomy, single_label = mine.snapshot.taxonomy.changed(classes.new), mine.snapshot.settings.single_label
    numbers = theirs.snapshot.catalogue.numbers
    numbers = numbers[documents.ours[numbers] != GONE]
    ours = documents.ours[numbers]
    their_past = History(theirs, numbers, ours, classes.ours, progress)
    my_past = History(mine, distinct(ours), distinct(ours), np.arange(len(taxonomy.first)), progress)
    said, remarks = _translated(theirs.snapshot, taxonomy, classes, documents, single_label)
    own = mine.snapshot.labels.decisions.about(distinct(ours))
    labels, fresh = Labels(taxonomy, own), said[~my_past.knew(said, their_past)]
    inherited = their_past.knew(own, my_past)
    outcome = offer(labels, fresh, single_label)

    retracted = own[inherited & (own.verdicts != Verdict.SKIPPED) & ~among(own.keys, said.keys)]
    retracted = retracted[~their_past.still_holds(retracted, my_past)].without(outcome.removed)
    my_rivals, their_rivals = _filed_apart(taxonomy, own, said), _filed_apart(taxonomy, outcome.added, own)
    my_rivals = my_rivals[among(my_rivals.documents, their_rivals.documents)]
    their_rivals = their_rivals[among(their_rivals.documents, my_rivals.documents)]
    overridden = decide(labels, outcome.clashes, single_label).removed.plus(retracted)
    contested_mine, contested_theirs = overridden.plus(my_rivals), outcome.clashes.plus(their_rivals)

    alike = fresh[among(fresh.keys, own.keys[own.origins != Origin.SPOT_CHECK])]
    alike = alike.without(outcome.added).without(outcome.clashes)
    firmer = decide(labels, alike, single_label)
    disputed = distinct(np.concatenate([contested_mine.documents, contested_theirs.documents]))
    compatible = ~among(disputed, distinct(np.concatenate([overridden.documents, outcome.clashes.documents])))
    shown = (
        _by_document(taxonomy, contested_mine, my_past),
        _by_document(taxonomy, contested_theirs, their_past),
    )
    plan = Plan(
        mine.snapshot,
        theirs.snapshot.revision,
        classes,
        documents,
        outcome.added.without(contested_theirs),
        firmer.added[~among(firmer.added.documents, firmer.clashes.documents)],
        contested_mine,
        contested_theirs,
        {key: credit(their_past.standing[key]) for key in fresh.keys.tolist()},
    )
    independent = own[~inherited & (own.verdicts != 0)].documents, fresh[fresh.verdicts != 0].documents
    judged = np.intersect1d(*independent)
    return Comparison(
        path,
        taxonomy,
        [
            Disagreement(each, tuple(shown[0].get(each, ())), tuple(shown[1].get(each, ())), fits)
            for each, fits in zip(disputed.tolist(), compatible.tolist(), strict=True)
        ],
        agreement(taxonomy, own.about(judged), said.about(judged)),
        remarks + classes.remarks + documents.remarks,
        plan,
    )


def _translated(
    theirs: Snapshot, taxonomy: Taxonomy, classes: ClassPairs, documents: DocumentPairs, single_label: bool
) -> tuple[Decisions, list[str]]:
    """Their decisions in this project's numbers, and a remark on each kind that cannot come over."""
    said = theirs.labels.decisions
    numbers, ids = documents.ours[said.documents], classes.ours[said.classes]
    headings = [each for each in taxonomy if taxonomy[each].description.heading]
    # Rejecting a class that was merged into its parent here does not reject the parent.
    risen = (said.verdicts <= 0) & (ids == classes.ours[theirs.taxonomy.parents[said.classes]])
    causes = {
        "on documents removed here": numbers == GONE,
        "on classes deleted here": (numbers != GONE) & ((ids == GONE) | risen),
        "on classes that are headings here": (numbers != GONE) & (said.verdicts > 0) & np.isin(ids, headings),
    }
    usable = ~np.any(list(causes.values()), axis=0)
    ours = Decisions.make(numbers[usable], ids[usable], said.verdicts[usable], said.origins[usable])
    impossible = contradictions(taxonomy, ours, single_label)
    counts = {cause: int(mask.sum()) for cause, mask in causes.items()}
    counts["that contradict each other in this project"] = len(impossible)
    remarks = [f"Left out: {counted(n, 'decision')} of theirs {cause}." for cause, n in counts.items() if n]
    return ours.without(impossible), remarks


def _filed_apart(taxonomy: Taxonomy, one: Decisions, other: Decisions) -> Decisions:
    """The confirmations of `one` with no confirmation of `other` above or below them."""
    one, other = one[one.verdicts > 0], other[other.verdicts > 0]
    left, right = join(one.documents, other.documents)
    near = taxonomy.within(one.classes[left], other.classes[right])
    near |= taxonomy.within(other.classes[right], one.classes[left])
    return one[~among(np.arange(len(one)), ints(left[near]))]


def _by_document(taxonomy: Taxonomy, decisions: Decisions, past: History) -> dict[int, list[Decision]]:
    found: dict[int, list[Decision]] = {}
    for key in decisions.keys.tolist():
        entry = past.standing[key]._replace(class_id=key & 0xFFFFFFFF)
        found.setdefault(key >> 32, []).append(in_full(taxonomy, entry))
    return found
