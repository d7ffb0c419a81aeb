"""A model with the rules laid over it. Every public method keeps its meaning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from taxonomist.core.arrays import Floats, Ints, among
from taxonomist.core.decisions import Decisions
from taxonomist.core.documents import Filing
from taxonomist.features.matrices import positions
from taxonomist.features.source import Text
from taxonomist.learning.model import HeldOut, Model
from taxonomist.learning.rulings import ClassRule, Rulings
from taxonomist.learning.walk import Visits, Walk, Walkers

_PAGE = 1000
_ALMOST_ONE = np.nextafter(np.float32(1), np.float32(0))
_LEAST_CUTOFF = 1e-6


@dataclass(frozen=True, eq=False)
class _RuledWalk(Walk):
    standing: Rulings
    blind: Rulings
    """For held-out scores, which must not know the decisions."""

    def search(self, walkers: Walkers, top: int, least: float = 0) -> tuple[Visits, Visits]:
        rulings = self.standing if walkers.folds is None else self.blind
        return rulings.lay_over(*super().search(walkers, top, least), walkers.rows)


class RuledModel(Model):
    """An included document scores 1 and an excluded one 0. `plain` is the model without the rules."""

    def __init__(self, plain: Model, fired: Rulings, fire_on: Callable[[Sequence[Text]], Rulings]) -> None:
        """The rows of `fired` are positions in `plain.documents`."""
        vars(self).update(vars(plain))
        self.plain, self._fire_on = plain, fire_on
        self._blind = fired.settled(plain.single_label)
        self._standing = fired.yielding_to(plain.labels, plain.documents).settled(plain.single_label)
        self._walk = _RuledWalk(**vars(plain._walk), standing=self._standing, blind=self._blind)

    def scores(self, class_id: int) -> Floats:
        return _overruled(
            self.plain.scores(class_id), np.arange(len(self.documents)), self._standing, class_id
        )

    def cutoff(self, class_id: int) -> float | None:
        cutoff, taxonomy = self.plain.cutoff(class_id), self.labels.taxonomy
        if cutoff is not None:
            return max(cutoff, _LEAST_CUTOFF)
        rules = (rule for each in taxonomy.branch(class_id) for rule in taxonomy[each].tuning.rules)
        return 1.0 if any(rule.include for rule in rules) else None

    def file(self, documents: Ints, top: int) -> list[Filing]:
        return self._standing.named_in(super().file(documents, top), positions(documents, self.documents))

    def file_texts(self, texts: Sequence[Text], top: int) -> list[Filing]:
        filings = []
        for start in range(0, len(texts), _PAGE):
            page = texts[start : start + _PAGE]
            rulings = self._fire_on(page).settled(self.single_label)
            filer = object.__new__(Model)
            vars(filer).update(
                vars(self), _walk=_RuledWalk(**vars(self.plain._walk), standing=rulings, blind=rulings)
            )
            filings += rulings.named_in(filer.file_texts(page, top), np.arange(len(page)))
        return filings

    def held_out(self, class_id: int, only: Ints | None = None) -> HeldOut:
        plain = self.plain.held_out(class_id, only)
        rows = positions(plain.documents, self.documents)
        if self.single_label:
            kept = self._all_accepted
            accepted = among(plain.documents, kept.documents[kept.classes == class_id])
        else:
            accepted = plain.accepted & ~among(rows, self._blind.excluding(class_id))
            accepted |= among(rows, self._blind.including(class_id))
        return replace(plain, scores=_overruled(plain.scores, rows, self._blind, class_id), accepted=accepted)

    def rules_on(self, documents: Ints) -> list[list[ClassRule]]:
        """For each document, the rules that have their way with it."""
        return self._standing.on(positions(documents, self.documents))

    @cached_property
    def _all_accepted(self) -> Decisions:
        return self.held_out_accepted()


def _overruled(scores: Floats, rows: Ints, rulings: Rulings, class_id: int) -> Floats:
    scores = np.minimum(scores, _ALMOST_ONE)
    scores[among(rows, rulings.excluding(class_id))] = 0
    scores[among(rows, rulings.including(class_id))] = 1
    return scores
