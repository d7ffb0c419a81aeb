"""How a class's decided documents fare at every cut-off."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from taxonomist.core.arrays import Floats, Ints, Mask, distinct, ints
from taxonomist.evaluation.figures import ENOUGH_EXAMPLES
from taxonomist.evaluation.table import Cell, Table

Goal = Literal["precision", "recall"]

BINS = 25
_POINTS = 200


@dataclass(frozen=True, eq=False)
class Curve:
    """The documents that are evidence for or against the class, best held-out score first."""

    documents: Ints
    scores: Floats
    belongs: Mask
    accepted: Mask
    folds: Ints
    cutoff: float | None

    def __getitem__(self, which: Mask) -> "Curve":
        return Curve(
            self.documents[which],
            self.scores[which],
            self.belongs[which],
            self.accepted[which],
            self.folds[which],
            self.cutoff,
        )

    def in_cell(self, cell: Cell) -> Ints:
        accepted = cell in (Cell.TRUE_POSITIVES, Cell.FALSE_POSITIVES)
        belongs = cell in (Cell.TRUE_POSITIVES, Cell.FALSE_NEGATIVES)
        return ints(self.documents[(self.accepted == accepted) & (self.belongs == belongs)])

    def table(self) -> Table:
        return Table(*(len(self.in_cell(cell)) for cell in Cell))

    def table_at(self, cutoff: float) -> Table:
        reached = int(np.count_nonzero(self.scores >= cutoff))
        right, wrong = (int(counts[reached]) for counts in self._running)
        positives = int(np.count_nonzero(self.belongs))
        return Table(right, wrong, positives - right, len(self.scores) - positives - wrong)

    def points(self) -> tuple[Floats, Floats, Floats]:
        """Cut-offs from high to low, with the precision and the recall at each. Few enough to plot."""
        ends, precision, recall = self._steps
        turns = np.flatnonzero((np.diff(recall, prepend=0) > 0) | (np.diff(recall, append=0) != 0))
        shown = turns[distinct(np.linspace(0, len(turns) - 1, min(len(turns), _POINTS)).round())]
        return self.scores[ends[shown]], precision[shown], recall[shown]

    def histogram(self) -> tuple[Ints, Ints]:
        """The examples, and the others, in `BINS` equal steps of score."""
        bins = np.minimum(self.scores * BINS, BINS - 1).astype(np.int64)
        return np.bincount(bins[self.belongs], minlength=BINS), np.bincount(
            bins[~self.belongs], minlength=BINS
        )

    def cutoff_for(self, goal: Goal, least: float) -> float | None:
        """The cut-off that meets the goal and costs the other measure least. None if none does."""
        ends, precision, recall = self._steps
        least = float(np.float32(least))
        if goal == "precision":
            # Ending on an example leaves the slack in precision unspent.
            gains = np.diff(recall, prepend=0) > 0
            found = ends[gains & (precision >= least) & (ends + 1 >= ENOUGH_EXAMPLES)][-1:]
        else:
            found = ends[recall >= least][:1]
        if not len(found):
            return None
        last, following = np.append(self.scores, np.float32(0))[found[0] : found[0] + 2]
        middle = (last + following) / 2
        return float(middle if middle > following else last)

    def table_for(self, goal: Goal, least: float) -> Table:
        """What the goal gives on unseen documents: each fold meets a cut-off chosen on the others."""
        total = Table()
        for fold in distinct(self.folds).tolist():
            cutoff = self[self.folds != fold].cutoff_for(goal, least)
            total += self[self.folds == fold].table_at(np.inf if cutoff is None else cutoff)
        return total

    @cached_property
    def _running(self) -> tuple[Ints, Ints]:
        """How many of the first n documents are rightly, and wrongly, accepted."""
        # What is turned down although above the cut-off has lost to another class, and would again.
        eligible = self.accepted | (self.scores < (np.inf if self.cutoff is None else self.cutoff))
        right, wrong = (np.append(0, np.cumsum(eligible & side)) for side in (self.belongs, ~self.belongs))
        return right, wrong

    @cached_property
    def _steps(self) -> tuple[Ints, Floats, Floats]:
        """The last place of each distinct score, and the precision and recall down to there."""
        ends = np.flatnonzero(np.diff(self.scores, append=-1))
        right, wrong = (counts[ends + 1] for counts in self._running)
        precision = right / np.maximum(right + wrong, 1)
        return ends, precision.astype(np.float32), (right / max(self.belongs.sum(), 1)).astype(np.float32)
