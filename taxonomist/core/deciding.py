"""How new decisions meet the ones already made."""

from dataclasses import dataclass

import numpy as np

from taxonomist.core.arrays import Mask, among, distinct, join
from taxonomist.core.classes import ROOT
from taxonomist.core.decisions import Decisions
from taxonomist.core.labels import Labels
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.verdicts import Origin, Verdict


@dataclass(frozen=True, eq=False)
class Outcome:
    added: Decisions
    removed: Decisions
    clashes: Decisions
    """The side of each clash that lost."""


def decide(labels: Labels, incoming: Decisions, single_label: bool) -> Outcome:
    """A person's decisions: they win over older ones that they clash with."""
    existing = labels.decisions.about(distinct(incoming.documents))
    new_at, old_at = join(incoming.documents, existing.documents)
    new, old = incoming[new_at], existing[old_at]
    same = new.classes == old.classes
    # Deciding again replaces a decision only to make it firmer: "here only", or checked one by one.
    firmer = (new.verdicts > old.verdicts) | (new.origins == Origin.SPOT_CHECK)
    firmer |= (old.origins == Origin.BULK) & (new.origins != Origin.BULK)
    needless = same & (np.sign(new.verdicts) == np.sign(old.verdicts)) & ~firmer
    needless |= same & (new.verdicts == Verdict.SKIPPED)
    needless |= _refines(labels.taxonomy, old, new)
    stands = ~np.isin(new_at, new_at[needless])
    clash = stands & _clash(labels.taxonomy, new, old, single_label)
    replaced = clash | (stands & (same | _refines(labels.taxonomy, new, old)))
    return Outcome(
        added=incoming.without(new[needless]),
        removed=existing[distinct(old_at[replaced])],
        clashes=existing[distinct(old_at[clash])],
    )


def offer(labels: Labels, incoming: Decisions, single_label: bool) -> Outcome:
    """Decisions from a file: they give way to the project's, and self-contradictions are left out."""
    taxonomy = labels.taxonomy
    existing = labels.decisions.about(distinct(incoming.documents))
    new_at, old_at = join(incoming.documents, existing.documents)
    new, old = incoming[new_at], existing[old_at]
    same = new.classes == old.classes
    known = same & ((np.sign(new.verdicts) == np.sign(old.verdicts)) | (new.verdicts == Verdict.SKIPPED))
    fresh = incoming.without(new[known | _refines(taxonomy, old, new)])
    # A file may put a document both in a class and in one of its children.
    agreed = among(old.keys, incoming.keys[incoming.verdicts > 0]) & (old.verdicts > 0)
    clash = _clash(taxonomy, new, old, single_label) & ~agreed & among(new.keys, fresh.keys)
    clashes = incoming[distinct(new_at[clash])].plus(contradictions(taxonomy, incoming, single_label))
    added = fresh.without(clashes)
    replaced = among(new.keys, added.keys) & (same | (_refines(taxonomy, new, old) & ~agreed))
    return Outcome(added, existing[distinct(old_at[replaced])], clashes)


def contradictions(taxonomy: Taxonomy, decisions: Decisions, single_label: bool = False) -> Decisions:
    """The decisions that cannot stand beside another one on the same document, both sides included."""
    if not single_label:
        # Confirmations never contradict each other, and pairing them all would take much memory.
        shutting = (decisions.verdicts < 0) | (decisions.classes == ROOT)
        decisions = decisions.about(distinct(decisions.documents[shutting]))
    left, right = join(decisions.documents, decisions.documents)
    left, right = left[left != right], right[left != right]
    one, other = decisions[left], decisions[right]
    both_filed = (one.verdicts > 0) & (other.verdicts > 0) & (one.classes != ROOT) & (other.classes != ROOT)
    nested = taxonomy.within(one.classes, other.classes) | taxonomy.within(other.classes, one.classes)
    return decisions[distinct(left[_clash(taxonomy, one, other, single_label) & ~(both_filed & nested)])]


def _refines(taxonomy: Taxonomy, fine: Decisions, coarse: Decisions) -> Mask:
    """Where `fine` confirms a descendant of the class that `coarse` only dropped the document on."""
    below = taxonomy.within(fine.classes, coarse.classes) & (fine.classes != coarse.classes)
    return np.asarray(below & (fine.verdicts > 0) & (coarse.verdicts == Verdict.CONFIRMED))


def _clash(taxonomy: Taxonomy, one: Decisions, other: Decisions, single_label: bool) -> Mask:
    inside, around = taxonomy.within(one.classes, other.classes), taxonomy.within(other.classes, one.classes)
    clash = (one.verdicts > 0) & inside & _shuts_out(other, around)
    clash |= (other.verdicts > 0) & around & _shuts_out(one, inside)
    if single_label:
        clash |= (one.verdicts > 0) & (other.verdicts > 0) & ~inside & ~around
    return np.asarray(clash)


def _shuts_out(outer: Decisions, same_class: Mask) -> Mask:
    """Whether a decision forbids confirming a class in its branch."""
    return np.asarray(
        (outer.verdicts == Verdict.REJECTED) | ((outer.verdicts == Verdict.HERE_ONLY) & ~same_class)
    )
