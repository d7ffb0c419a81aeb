"""Figures for a class and for a project, from what a classifier accepted and what people decided."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from taxonomist.core.arrays import Ints, among, distinct, ints
from taxonomist.core.decisions import Decisions
from taxonomist.core.labels import Labels, Support
from taxonomist.core.progress import Progress
from taxonomist.core.verdicts import Verdict
from taxonomist.evaluation.table import Estimates, Table

ENOUGH_EXAMPLES = 5
"""With fewer, one document moves recall by a quarter or more."""
_PAGE = 100_000


@dataclass(frozen=True, slots=True)
class Measures:
    """Fractions, or None where there is too little to tell."""

    precision: float | None = None
    recall: float | None = None
    f1: float | None = None

    @staticmethod
    def of(table: Table, enough: int = ENOUGH_EXAMPLES) -> "Measures":
        return Measures(table.precision, table.recall, table.f1) if table.positives >= enough else Measures()

    @staticmethod
    def mean(several: Sequence["Measures"]) -> "Measures":
        """Each measure's mean over those that have it."""
        return Measures(
            _mean(each.precision for each in several),
            _mean(each.recall for each in several),
            _mean(each.f1 for each in several),
        )


@dataclass(frozen=True, slots=True)
class ClassFigures:
    """How well the class, with its descendants, is told from the rest of the decided documents."""

    class_id: int
    examples: int
    support: Support
    table: Table

    @property
    def measures(self) -> Measures:
        return Measures.of(self.table)

    def estimates(self, weight: float = 1.0) -> Estimates:
        estimates = self.table.estimates(weight)
        return Estimates() if self.examples_needed else estimates

    @property
    def examples_needed(self) -> int:
        return max(0, ENOUGH_EXAMPLES - self.table.positives)


@dataclass(frozen=True, slots=True)
class Summary:
    """Micro and macro count a document under the class that it is filed in, not again under each ancestor."""

    classes: dict[int, ClassFigures]
    micro: Measures
    """Pooled over all classes."""
    macro: Measures
    """The mean over the `averaged` classes that have enough examples of their own."""
    averaged: int
    filings: dict[int, Table]
    """By class id, the tables behind both averages."""

    @property
    def hierarchical(self) -> Measures:
        """Pooled with every ancestor counted, so that a near miss earns part of the credit."""
        return Measures.of(sum((each.table for each in self.classes.values()), Table()))


def class_figures(labels: Labels, class_id: int, accepted: Ints) -> ClassFigures:
    found = labels.standings(accepted, class_id)
    right, wrong = (int(np.sum(found.signs[found.evidence] == sign)) for sign in (1, -1))
    return _figures(class_id, len(labels.members(class_id)), labels.support(class_id), right, wrong)


def _figures(class_id: int, examples: int, support: Support, right: int, wrong: int) -> ClassFigures:
    negatives = support.decided_negatives + support.presumed_negatives
    return ClassFigures(
        class_id, examples, support, Table(right, wrong, support.positives - right, negatives - wrong)
    )


def _right_and_wrong(labels: Labels, accepted: Decisions, progress: Progress) -> Ints:
    """Two rows by class id."""
    counts = np.zeros((2, len(labels.taxonomy.first)), np.int64)
    for start in range(0, len(accepted), _PAGE):
        progress.check()
        classes = accepted.classes[start : start + _PAGE]
        found = labels.standings(accepted.documents[start : start + _PAGE], classes)
        for row, sign in zip(counts, (1, -1), strict=True):
            row += np.bincount(classes[found.evidence & (found.signs == sign)], minlength=len(row))
    return counts


def summarise(labels: Labels, accepted: Decisions, progress: Progress) -> Summary:
    taxonomy = labels.taxonomy
    by_class = Labels(taxonomy, accepted)
    classes, filings = {}, {}
    examples, (right, wrong) = labels.counts.tolist(), _right_and_wrong(labels, accepted, progress).tolist()
    for class_id, support in zip(taxonomy, labels.supports(ints(list(taxonomy)), progress), strict=True):
        progress.check()
        figures = classes[class_id] = _figures(
            class_id, examples[class_id], support, right[class_id], wrong[class_id]
        )
        filings[class_id] = (
            figures.table if taxonomy.is_leaf(class_id) else _filing_table(labels, by_class, figures)
        )
    judged = [Measures.of(table) for table in filings.values() if table.positives >= ENOUGH_EXAMPLES]
    micro = Measures.of(sum(filings.values(), Table()))
    return Summary(classes, micro, Measures.mean(judged), len(judged), filings)


def _filing_table(labels: Labels, accepted: Labels, figures: ClassFigures) -> Table:
    """For an inner class: how well documents are filed in it and no deeper."""
    class_id = figures.class_id
    reached = accepted.direct(class_id, Verdict.CONFIRMED)
    deeper = [accepted.members(child) for child in labels.taxonomy.children(class_id)]
    stopped = reached[~among(reached, distinct(np.concatenate(deeper)))]

    def with_evidence(documents: Ints) -> Ints:
        found = labels.standings(documents, class_id)
        return ints(documents[found.evidence & (found.signs != 0)])

    # A document only dropped here may rightly go deeper.
    dropped, final = (
        with_evidence(labels.direct(class_id, v)) for v in (Verdict.CONFIRMED, Verdict.HERE_ONLY)
    )
    right = int(among(dropped, reached).sum() + among(final, stopped).sum())
    wrong = int(np.sum(~among(with_evidence(stopped), distinct(np.concatenate([dropped, final])))))
    positives = len(dropped) + len(final)
    others = figures.table.positives + figures.table.negatives - positives
    return Table(right, wrong, positives - right, others - wrong if positives or wrong else 0)


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
