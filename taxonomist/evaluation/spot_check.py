"""What a spot check's answers say of the whole collection. Scores play no part: only the sample does."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from taxonomist.core.arrays import Mask
from taxonomist.evaluation.sampling import MOST_ANSWERS, Kind, Sample
from taxonomist.evaluation.table import Estimate, Table

Reals = NDArray[np.float64]

TELLING_WIDTH = 0.3
"""Precision, recall and the share found tell something once their intervals are no wider than this."""
ENOUGH_FOUND = 0.8
_LEAST_ANSWERS = 20
_DRAWS = 2000
_DOUBT = 0.5
"""Of an answer, added against each bound."""


class Advice(Enum):
    UNSURE = "unsure"
    GO_ON = "go on"
    STOP = "stop"


@dataclass(frozen=True, slots=True)
class Findings:
    answers: int
    precision: Estimate | None = None
    """Of the classifier as it stood at the draw, over the whole collection; likewise `recall`."""
    recall: Estimate | None = None
    still_to_find: Estimate | None = None
    """Members of the class that are not yet confirmed."""
    found: Estimate | None = None
    """The share of the class that is confirmed."""
    answers_needed: int | None = None
    """How many more until `telling`, if they go like those so far. None: more than a spot check holds."""

    @property
    def telling(self) -> bool:
        return self.answers_needed == 0

    @property
    def advice(self) -> Advice:
        """On reviewing the class."""
        if self.found and self.found.low >= ENOUGH_FOUND:
            return Advice.STOP
        return Advice.GO_ON if self.found and self.found.high < ENOUGH_FOUND else Advice.UNSURE


class _Tally:
    """The members of each kind of stratum: row 0 the estimate, then draws for the lower and upper bounds."""

    def __init__(self, sample: Sample, asked: Reals, rates: Reals) -> None:
        sizes = np.array([each.size for each in sample.strata])
        kinds = np.array([each.kind for each in sample.strata])
        unasked, yes = (sizes - asked).astype(np.int64), asked * rates
        # The doubt goes to the stratum where one answer stands for most documents, as in Fay and Feuer's
        # interval. Spread over all strata it would add up to members that are not there.
        doubt = _DOUBT * (asked == 0)
        for kind in set(kinds.tolist()):
            doubt[np.where(kinds == kind, unasked / np.maximum(asked, 1), -1).argmax()] = _DOUBT
        random, tiny, shape = np.random.default_rng(0), 1e-9, (_DRAWS, len(sizes))
        by_kind = (kinds[:, None] == np.arange(len(Kind))).astype(np.float64)

        def draws(for_: Reals | float, against: Reals | float) -> Reals:
            chances = random.beta(yes + for_ + tiny, asked - yes + against + tiny, shape)
            return np.asarray((yes + random.binomial(unasked, chances)) @ by_kind)

        self.likely: Reals = (sizes * rates)[None] @ by_kind
        self.few, self.many = draws(0, doubt), draws(doubt, 0)
        self.answers = int(asked.sum())
        self.suggested = int(sizes[kinds != Kind.OTHER].sum())

    def members(self, *kinds: Kind) -> list[Reals]:
        return [each[:, list(kinds)].sum(1) for each in (self.likely, self.few, self.many)]

    def findings(self, known: Table, found_since: int) -> Findings:
        right = [known.true_positives + each for each in self.members(Kind.BULK, Kind.SUGGESTED)]
        missed = [known.false_negatives + each for each in self.members(Kind.OTHER)]
        left = [np.maximum(each - found_since, 0) for each in self.members(Kind.SUGGESTED, Kind.OTHER)]
        found = [known.positives + found_since + each for each in self.members(Kind.BULK)]
        claimed = known.true_positives + known.false_positives + self.suggested
        precision = _estimate([each / claimed for each in right]) if claimed else None
        return Findings(self.answers, precision, _share(right, missed), _estimate(left), _share(found, left))


def findings(sample: Sample, answers: Mask, known: Table, found_since: int) -> Findings:
    """`known` holds the documents decided before the draw; `found_since` counts those confirmed after it."""
    strata, count = np.array(sample.stratum_of[: len(answers)], np.int64), len(sample.strata)
    asked = np.bincount(strata, minlength=count).astype(np.float64)
    least = min(_LEAST_ANSWERS, len(sample.documents))
    if len(answers) < least:
        return Findings(len(answers), answers_needed=least - len(answers))
    rates = np.bincount(strata, answers, count) / np.maximum(asked, 1)
    found = _Tally(sample, asked, rates).findings(known, found_since)

    def tells(total: int) -> bool:
        later = np.bincount(sample.stratum_of[:total], minlength=count).astype(np.float64)
        return _narrow(_Tally(sample, later, rates).findings(known, found_since))

    return replace(
        found,
        answers_needed=0 if _narrow(found) else _answers_needed(len(answers), len(sample.documents), tells),
    )


def _narrow(found: Findings) -> bool:
    shares = (found.precision, found.recall, found.found)
    return found.recall is not None and all(each.width <= TELLING_WIDTH for each in shares if each)


def _answers_needed(given: int, most: int, tells: Callable[[int], bool]) -> int | None:
    low, high = given, most
    if high == MOST_ANSWERS and not tells(high):
        return None
    while high - low > max(5, (low - given) // 10):
        middle = (low + high) // 2
        low, high = (low, middle) if tells(middle) else (middle, high)
    return high - given


def _estimate(values: list[Reals]) -> Estimate:
    likely, few, many = values
    value = float(likely[0])
    return Estimate(
        value, min(value, float(np.quantile(few, 0.025))), max(value, float(np.quantile(many, 0.975)))
    )


def _share(part: list[Reals], rest: list[Reals]) -> Estimate | None:
    if not part[0][0] + rest[0][0]:
        return None
    pairs = (part[0], rest[0]), (part[1], rest[2]), (part[2], rest[1])
    return _estimate([one / np.maximum(one + other, 1e-9) for one, other in pairs])
