"""Keeping a decision's author, time and sampling probability when it passes to another class or project."""

from taxonomist.core.arrays import Ints
from taxonomist.core.decisions import Decisions
from taxonomist.core.verdicts import Decision
from taxonomist.store import decisions as stored
from taxonomist.store.step import Step


def credit(entry: stored.Entry) -> Decision:
    return Decision("", author=entry.author, time=entry.time, probability=entry.probability)


def passed_on(step: Step, old: Decisions, classes: Ints) -> tuple[Decisions, dict[int, Decision]]:
    """Each decision about the class at its position, with details for `Step.add_decisions`.

    Of several that fall on one pair, the last stays.
    """
    keys = old.documents << 32 | classes
    details = dict(zip(keys.tolist(), map(credit, stored.details(step.connection, old)), strict=True))
    return Decisions.make(old.documents, classes, old.verdicts, old.origins), details


def only_for(decisions: Decisions, details: dict[int, Decision]) -> dict[int, Decision]:
    return {key: details[key] for key in decisions.keys.tolist() if key in details}
