"""The contingency table and its measures. A measure is None where it is undefined."""

from dataclasses import dataclass


def _share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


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
