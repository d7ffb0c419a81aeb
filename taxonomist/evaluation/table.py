"""The contingency table and its measures. A measure is None where it is undefined."""

from dataclasses import dataclass
from enum import Enum
from math import sqrt

from taxonomist.core.errors import RefusedError

_Z = 1.96
_WEIGHTS = (0.01, 100)


class Cell(Enum):
    """Each value names a field of `Table`."""

    TRUE_POSITIVES = "true_positives"
    FALSE_POSITIVES = "false_positives"
    FALSE_NEGATIVES = "false_negatives"
    TRUE_NEGATIVES = "true_negatives"


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low


@dataclass(frozen=True, slots=True)
class Estimates:
    precision: Estimate | None = None
    recall: Estimate | None = None
    f1: Estimate | None = None
    f: Estimate | None = None
    """With the weight that was asked for."""
    accuracy: Estimate | None = None
    error: Estimate | None = None


@dataclass(frozen=True, slots=True)
class Table:
    true_positives: int = 0
    false_positives: int = 0
    false_negatives: int = 0
    true_negatives: int = 0

    def __add__(self, other: "Table") -> "Table":
        return Table(
            self.true_positives + other.true_positives,
            self.false_positives + other.false_positives,
            self.false_negatives + other.false_negatives,
            self.true_negatives + other.true_negatives,
        )

    def __getitem__(self, cell: Cell) -> int:
        return int(getattr(self, cell.value))

    @property
    def positives(self) -> int:
        return self.true_positives + self.false_negatives

    @property
    def negatives(self) -> int:
        return self.false_positives + self.true_negatives

    @property
    def precision(self) -> float | None:
        """Unknown without negatives: no false positive could have shown."""
        return (
            _share(self.true_positives, self.true_positives + self.false_positives)
            if self.negatives
            else None
        )

    @property
    def recall(self) -> float | None:
        return _share(self.true_positives, self.positives)

    @property
    def f1(self) -> float | None:
        errors = self.false_positives + self.false_negatives
        return _share(2 * self.true_positives, 2 * self.true_positives + errors) if self.negatives else None

    def estimates(self, weight: float = 1.0) -> Estimates:
        """`weight` is F's β: how many times as much recall matters as precision."""
        if not _WEIGHTS[0] <= weight <= _WEIGHTS[1]:
            raise RefusedError(f"The weight of recall must be from {_WEIGHTS[0]} to {_WEIGHTS[1]}.")
        if not self.negatives:
            return Estimates(recall=self._f(1))
        total, errors = self.positives + self.negatives, self.false_positives + self.false_negatives
        return Estimates(
            self._f(0),
            self._f(1),
            self._f(0.5),
            self._f(weight**2 / (1 + weight**2)),
            _wilson(1 - errors / total, total),
            _wilson(errors / total, total),
        )

    def _f(self, recall_part: float) -> Estimate | None:
        """Precision at 0 and recall at 1. In between, as sure as a proportion with the same variance."""
        errors = ((recall_part, self.false_negatives), (1 - recall_part, self.false_positives))
        whole = self.true_positives + sum(part * count for part, count in errors)
        if not whole:
            return None
        # What one error typically weighs, allowing for the kind of error that has not been seen yet.
        typical = sum(p**2 * (count + 1) for p, count in errors) / sum(p * (count + 1) for p, count in errors)
        return _wilson(self.true_positives / whole, whole**2 / (whole - self.true_positives * (1 - typical)))


def _share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def _wilson(share: float, count: float) -> Estimate:
    pull = _Z**2 / count
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = ((share + pull / 2 + side * reach) / (1 + pull) for side in (-1, 1))
    return Estimate(share, max(0.0, min(low, share)), min(1.0, max(high, share)))
