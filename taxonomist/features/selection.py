"""Chooses the terms worth keeping, from one table of how terms and classes occur together."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import xlogy

from taxonomist.core.arrays import Codes, Ints
from taxonomist.core.methods import Selection

Matrix = sparse.csr_array
Doubles = NDArray[np.float64]

_PAGE = 8192


@dataclass(frozen=True, eq=False)
class Incidence:
    """Counts of documents. One that is neither for nor against a class is left out of that class's counts."""

    inside: Doubles
    """Terms × classes: the members that have the term."""
    outside: Doubles
    """The non-members that have it."""
    members: Doubles
    others: Doubles
    frequency: Doubles
    """By term, in all the documents."""
    weight: Doubles
    """By term, the sum of its tf-idf weights."""

    @staticmethod
    def of(by_term: Matrix, signs: Codes) -> "Incidence":
        """From terms × documents, and documents × classes."""
        present = by_term.astype(np.bool_).astype(np.float32)
        frequency = np.diff(by_term.indptr).astype(np.float64)
        inside, neither = (
            (present @ sparse.csr_array(side.astype(np.float32))).toarray().astype(np.float64)
            for side in (signs > 0, signs == 0)
        )
        members, others = (side.sum(0, np.float64) for side in (signs > 0, signs < 0))
        return Incidence(
            inside, frequency[:, None] - inside - neither, members, others, frequency, by_term.sum(1)
        )

    def pointwise_information(self) -> Doubles:
        """In bits, with one document added to each of the four cells."""
        having, total = self.inside + self.outside + 2, self.members + self.others + 4
        return np.log2((self.inside + 1) * total / (having * (self.members + 2)))

    def gain(self) -> Doubles:
        """The bits that knowing a term's presence tells about membership."""
        lacking = _nats(self.members - self.inside, self.others - self.outside)
        saved = _nats(self.members, self.others) - _nats(self.inside, self.outside) - lacking
        return np.asarray(saved / np.maximum(self.members + self.others, 1) / np.log(2))

    def chi_square(self) -> Doubles:
        total, having = self.members + self.others, self.inside + self.outside
        spread = having * (total - having) * self.members * self.others
        return total * (self.inside * self.others - self.outside * self.members) ** 2 / np.maximum(spread, 1)


_MEASURES: dict[str, Callable[[Incidence], Doubles]] = {
    "frequency": lambda table: table.frequency,
    "tf-idf": lambda table: table.weight,
    "pmi-average": lambda table: table.pointwise_information() @ table.members / max(1, table.members.sum()),
    "pmi-maximum": lambda table: table.pointwise_information()[:, table.members > 0].max(1, initial=-np.inf),
    "gain": lambda table: table.gain().sum(1),
    "chi-square": lambda table: table.chi_square().max(1),
}


def merits(matrix: Matrix, signs: Codes, measure: str) -> Doubles:
    """By column of documents × terms."""
    by_term = matrix.T.tocsr()
    pages = (by_term[start : start + _PAGE] for start in range(0, matrix.shape[1], _PAGE))
    return np.concatenate([[], *(_MEASURES[measure](Incidence.of(page, signs)) for page in pages)])


def select(matrix: Matrix, signs: Codes, selection: Selection) -> Ints:
    """The columns to keep, in order. Of equals, the earlier stays."""
    found = merits(matrix, signs, selection.measure)
    best = np.argsort(-found, kind="stable")[: selection.count]
    return np.sort(best if selection.threshold is None else best[found[best] >= selection.threshold])


def _nats(one: Doubles, other: Doubles) -> Doubles:
    """The entropy of a split into two counts, times their sum."""
    return np.asarray(xlogy(one + other, one + other) - xlogy(one, one) - xlogy(other, other))
