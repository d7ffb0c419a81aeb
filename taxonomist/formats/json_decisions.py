"""Decisions in our own exports. `classes` and `rejected` rule; a list in JSON adds the details."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from taxonomist.core.errors import FileError
from taxonomist.core.paths import split_path
from taxonomist.core.verdicts import Decision, Origin, Verdict

_confirmed = lru_cache(maxsize=65_536)(Decision)
"""A catalogue names the same classes again and again."""


def decisions_from(classes: list[str], rejected: list[str], details: Any) -> list[Decision]:
    listed = [*map(_confirmed, classes)] + [Decision(path, Verdict.REJECTED) for path in rejected]
    if not details:
        return listed
    if not isinstance(details, list):
        raise FileError('"decisions" must be a list')
    detailed = {split_path(decision.path): decision for decision in map(_decision, details)}
    decisions = []
    for decision in listed:
        detail = detailed.pop(split_path(decision.path), None)
        # The signs agree unless the user has moved the class from one list to the other.
        decisions.append(detail if detail and detail.verdict * decision.verdict > 0 else decision)
    for path, detail in detailed.items():
        no_class = not path and detail.verdict is Verdict.HERE_ONLY and not classes
        if no_class or detail.verdict is Verdict.SKIPPED:
            decisions.append(detail)
    return decisions


def _decision(detail: Any) -> Decision:
    if not isinstance(detail, dict) or not isinstance(detail.get("class"), str):
        raise FileError('each of the "decisions" must be an object with a "class"')
    verdict, origin = str(detail.get("verdict") or "confirmed"), str(detail.get("origin") or "import")
    if verdict.upper() not in Verdict.__members__:
        raise FileError(f'a decision has the unknown verdict "{verdict[:40]}"')
    if origin.upper() not in Origin.__members__:
        raise FileError(f'a decision has the unknown origin "{origin[:40]}"')
    probability = detail.get("probability")
    if probability is not None and not (isinstance(probability, int | float) and 0 < probability <= 1):
        raise FileError("a decision's probability must be above 0 and at most 1")
    return Decision(
        detail["class"],
        Verdict[verdict.upper()],
        Origin[origin.upper()],
        str(detail.get("author") or ""),
        _seconds(detail.get("time")),
        probability,
    )


def _seconds(time: Any) -> float | None:
    if time in (None, ""):
        return None
    try:
        moment = datetime.fromisoformat(str(time))
    except ValueError:
        raise FileError(f'a decision\'s time, "{str(time)[:40]}", is not like 2024-05-31T09:30:00Z') from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def details_of(decision: Decision) -> dict[str, object]:
    time = None if decision.time is None else datetime.fromtimestamp(decision.time, UTC)
    return {
        "class": decision.path,
        "verdict": decision.verdict.name.lower(),
        "origin": decision.origin.name.lower(),
        "author": decision.author,
        "time": time,
        "probability": decision.probability,
    }
