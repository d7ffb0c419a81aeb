"""Rough times for the classifiers at a project's size, so that a slow one can say so beforehand."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from taxonomist.core.methods import KERNEL_DOCUMENTS, Method
from taxonomist.project.documents import Documents
from taxonomist.store.snapshot import Snapshot

_SLOW_SECONDS = 10
_SAMPLE = 50
_KERNELS = ("polynomial-svm", "rbf-svm")
_FITS = 6
# Seconds of one core, by tests/benchmarks/classifiers.py.
_A_WORD_AND_CLASS = {"linear-svm": 3e-8, "logistic": 7e-8, "tree": 6e-8, "bayes": 6e-9, "bayes-em": 3e-8}
_A_WORD_AND_CLASS_OTHERWISE = 2e-9
_SELECTING_A_WORD_AND_CLASS = 1e-8
_A_PAIR = 2e-8
_A_KERNEL_PAIR = 1e-7
_A_KERNEL_PAIR_AND_CLASS = 4e-10


@dataclass(frozen=True, slots=True)
class Workload:
    documents: int
    decided: int
    rivals: float
    """How many classes a decided document trains, on average."""
    words: float
    """Distinct words a document."""

    @staticmethod
    def of(snapshot: Snapshot, documents: Documents) -> "Workload":
        taxonomy, labels = snapshot.taxonomy, snapshot.labels
        texts = documents.texts(labels.decided[:: len(labels.decided) // _SAMPLE + 1])
        words = sum(len(set(f"{title} {text[:50_000]}".split())) for title, text in texts) / max(
            1, len(texts)
        )
        # A small taxonomy is trained as one group, and a wide class in hidden groups.
        widths = np.minimum(np.bincount(taxonomy.parents[list(taxonomy)], minlength=len(taxonomy.first)), 128)
        by_level = widths[0] + widths[1:] @ labels.counts[1:] / max(1, len(labels.decided))
        rivals = len(taxonomy) if len(taxonomy) <= 128 else float(by_level)
        return Workload(len(snapshot.catalogue.numbers), len(labels.decided), rivals, words)

    def seconds(self, method: Method, one_class: bool = False) -> float:
        """To learn once, and to rank the candidates of a class."""
        classes = 1 if one_class else self.rivals
        rate = _A_WORD_AND_CLASS.get(method.learner, _A_WORD_AND_CLASS_OTHERWISE)
        if method.selection is not None:
            rate += _SELECTING_A_WORD_AND_CLASS
        seconds = _FITS * self.decided * self.words * classes * rate
        if method.learner in _KERNELS:
            kept = min(self.decided, KERNEL_DOCUMENTS)
            seconds += (
                _FITS * kept**2 * (_A_KERNEL_PAIR + classes * _A_KERNEL_PAIR_AND_CLASS)
                + kept * self.documents * _A_PAIR
            )
        if method.learner == "neighbours":
            seconds += self.decided * (self.decided + self.documents) * _A_PAIR
        return seconds

    def caution(self, method: Method, one_class: bool = False) -> str:
        """Empty if the method is quick enough, or is the standard one."""
        seconds = self.seconds(method, one_class)
        if seconds < _SLOW_SECONDS or method.essential() == Method():
            return ""
        sampled = method.learner in _KERNELS and self.decided > KERNEL_DOCUMENTS
        return f"At this size, “{method}” needs roughly {duration(seconds)} each time that it learns." + (
            f" It learns from a sample of {KERNEL_DOCUMENTS:,} decided documents." * sampled
        )

    def comparison_caution(self, methods: Sequence[Method], folds: int = 5) -> str:
        times = {method: self.seconds(method) * (folds + 1) / _FITS for method in methods}
        if sum(times.values()) < _SLOW_SECONDS:
            return ""
        slowest = max(times, key=times.__getitem__)
        return f"This comparison needs roughly {duration(sum(times.values()))}. The slowest is “{slowest}”."


def duration(seconds: float) -> str:
    """To one significant digit."""
    if seconds >= 5400:
        amount, unit = seconds / 3600, "hours"
    elif seconds >= 90:
        amount, unit = seconds / 60, "minutes"
    else:
        amount, unit = seconds, "seconds"
    rounded = float(f"{amount:.1g}")
    return f"{rounded:,.0f} {unit}"
