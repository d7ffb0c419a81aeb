"""Corrects a fork's chances for the ways in which examples are no random sample of the collection.

Five classes may hold every example and a quarter of the collection; and five examples of each
say nothing of which is the common one.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from taxonomist.core.arrays import Floats, Ints, Mask
from taxonomist.learning.calibration import ALL, Calibration, Contest, Lanes

_NO_BAR = -10.0
_STEEPNESS = 10.0
_POOLING = 4.0
"""How many examples a lane needs before its own purity counts as much as that of all lanes."""
_PARTIAL = 0.8
"""Purity below which a taxonomy surely leaves documents out. A complete one measures a little over 1."""
_KEPT = 0.5
"""Other documents mingle with a lane's weaker members, so purity overstates its share of members."""
_PURITIES, _HIGHEST_BARS = (0.35, 0.6, 0.75, 0.9), (0.3, 0.15, -0.3, -0.8)
"""The nearer a taxonomy is to complete, the weaker a document must be to be left out."""
_BAR_RANGE = 0.4
_RISING, _FEW_TAUGHT = (0.6, 0.9), (5, 12)
"""The purities, and the numbers of lanes with examples, between which bars stop following the examples."""
_WEAK = 0.8
"""Standard deviations below the mean."""
_USUAL_SPREAD = 0.4
_BAR_AFTER_SKIMMING = -0.2
_CLEAR, _HIGHEST_OF_FEW = 0.25, -0.6
_FOR_MEANS = 1000
_MAX_SHIFT = 2.0
_SHIFT_DOUBT = 50.0
_RARE_DOUBT = 4.0


@dataclass(frozen=True, eq=False)
class Coverage:
    """Runs × lanes. Row f was fitted without fold f, and the last row on everything."""

    bars: Floats
    """The margin below which a document is more likely to belong to no class."""
    shifts: Floats
    """To the log-odds, for a lane that is commoner or rarer in the collection than among the examples."""

    @staticmethod
    def fit(
        decided: Floats, members: Mask, folds: Ints, unsorted: Floats, scale: float, calibration: Calibration
    ) -> "Coverage":
        """From the held-out margins of the decided documents, and those of one unsorted one in `scale`."""
        runs, lanes = calibration.offsets.shape
        bars, shifts = np.full((runs, lanes), _NO_BAR, np.float32), np.zeros((runs, lanes), np.float32)
        cells = _Cells(decided, members, unsorted, scale)
        # Only means are taken of these.
        few, few_folds = (
            Contest(decided[:: len(decided) // _FOR_MEANS + 1]),
            folds[:: len(decided) // _FOR_MEANS + 1],
        )
        others = Contest(unsorted[:_FOR_MEANS])
        for run in range(runs):
            bars[run] = cells.bars(folds != run)
            if lanes > 1:
                covered = _passing(cells.best_margins, bars[run, cells.best_lanes])[:_FOR_MEANS]
                before, after = calibration.chances(few, run, ALL), calibration.chances(others, run, ALL)
                shifts[run] = _shifts(before[few_folds != run], after, covered)
        return Coverage(bars, shifts)

    @staticmethod
    def of_few(decided: Floats, members: Mask, folds: Ints, unsorted: Floats, runs: int) -> "Coverage":
        """Too few documents show no purity. A member must then stand clear of the usual non-member."""
        others, usual = np.where(members, np.nan, decided), np.full((1, decided.shape[1]), -1)
        typical = [np.nanmedian(np.vstack([others[folds != run], unsorted, usual]), 0) for run in range(runs)]
        bars = np.minimum(np.array(typical, np.float32) + _CLEAR, _HIGHEST_OF_FEW)
        return Coverage(bars, np.zeros_like(bars))

    def covered(self, margins: Floats, runs: Ints | int, lanes: Lanes) -> Floats:
        """The chance that each document clears the bar of each of these lanes."""
        return _passing(margins[:, lanes], self.bars[:, lanes][runs])


def _passing(margins: Floats, bars: Floats) -> Floats:
    """Falls steeply at the bar, and gently below it, where candidates must still be told apart."""
    shortfall = np.maximum(bars - margins, -2)
    steep = 1 / (1 + np.exp(np.minimum(_STEEPNESS * shortfall, 20)))
    return np.asarray(steep + (1 - steep) * 0.03 / (2 + np.maximum(shortfall, 0)), np.float32)


class _Cells:
    """The unsorted documents by their best lane, and where the decided ones would rank among them.

    Where a lane's unsorted documents are all like its examples, the examples rank evenly among them.
    Where only a third are, the examples crowd into the top third. That share is the lane's purity.
    """

    def __init__(self, decided: Floats, members: Mask, unsorted: Floats, scale: float) -> None:
        self.best_lanes, self.best_margins = unsorted.argmax(1), unsorted.max(1)
        self._sizes = np.bincount(self.best_lanes, minlength=unsorted.shape[1])
        self._ends = self._sizes.cumsum()
        keys = _keys(self.best_lanes, self.best_margins)
        order = np.argsort(keys)
        self._ascending = self.best_margins[order]
        self._lanes, self._margins = decided.argmax(1), decided.max(1)
        self._own = members[np.arange(len(decided)), self._lanes]
        ahead = self._ends[self._lanes] - np.searchsorted(keys[order], _keys(self._lanes, self._margins))
        self._ahead = (ahead + 0.5) * scale
        # The root of the rank, so that a few stray examples weigh little.
        self._depths = np.sqrt((ahead + 0.5) / (self._sizes[self._lanes] + 1))

    def bars(self, kept: Mask) -> Floats:
        lanes, sizes = self._lanes[kept], self._sizes
        counts, depths = (
            np.bincount(lanes, minlength=len(sizes)),
            np.bincount(lanes, self._depths[kept], len(sizes)),
        )
        weights = sizes / (counts + 1)
        if not weights @ counts:
            return np.full(len(sizes), _BAR_AFTER_SKIMMING, np.float32)
        usual = weights @ depths / (weights @ counts)
        purity, overall = (1.5 * (depths + _POOLING * usual) / (counts + _POOLING)) ** 2, (1.5 * usual) ** 2
        share = purity * (_KEPT + 4 * max(0.0, float(overall) - _PARTIAL))
        last = self._ends - 1 - (np.minimum(share, 1) * np.maximum(sizes - 1, 0)).astype(np.int64)
        examples, skimmed, weakest = self._of_examples(kept & self._own)
        usual_bar = np.interp(overall, _PURITIES, _HIGHEST_BARS)
        # A close-knit class in a partial taxonomy may have its bar just under its weaker examples.
        partial = np.interp(overall, _RISING, (1, 0)) * np.interp(
            np.count_nonzero(examples), _FEW_TAUGHT, (1, 0)
        )
        rise = np.maximum(weakest - usual_bar, 0) * examples / (examples + 3) * partial
        lowest, highest = (
            bar * (1 - skimmed) + _BAR_AFTER_SKIMMING * skimmed for bar in (usual_bar, usual_bar + rise)
        )
        bars = np.clip(self._ascending[last], lowest - _BAR_RANGE, highest)
        return np.where(share < 1, bars, _NO_BAR).astype(np.float32)

    def _of_examples(self, which: Mask) -> tuple[Ints, Floats, Floats]:
        """By lane: how many there are, how surely they were skimmed, and the margin of a weak one.

        Examples with hardly an unsorted document ahead of them were picked from the top of the ranking,
        and do not show how far down the class reaches.
        """
        lanes, margins = self._lanes[which], self._margins[which]
        counts = np.bincount(lanes, minlength=len(self._sizes))
        mean, square, log_ahead = (
            np.bincount(lanes, each, len(counts)) / np.maximum(counts, 1)
            for each in (margins, margins**2, np.log(self._ahead[which]))
        )
        skimmed = np.clip(1.5 - np.exp(log_ahead) / (1.5 * counts + 1), 0, 1) * counts / (counts + 6)
        spread = np.sqrt((counts * np.maximum(square - mean**2, 0) + 3 * _USUAL_SPREAD**2) / (counts + 3))
        return counts, skimmed.astype(np.float32), (mean - _WEAK * spread).astype(np.float32)


def _keys(lanes: Ints, margins: Floats) -> NDArray[np.float64]:
    return np.asarray(10.0 * lanes + np.arctan(margins), np.float64)


def _shifts(decided: Floats, unsorted: Floats, covered: Floats) -> Floats:
    """One step of re-estimating the priors. More steps would feed on the classifier's own mistakes."""
    examples = decided.sum(0, dtype=np.float64)
    before = (examples + 0.5) / (len(decided) + 1)
    # The sample holds too few documents of a rare lane to say much about it.
    doubt = _SHIFT_DOUBT + _RARE_DOUBT / before
    after = (covered @ unsorted + doubt * before) / (covered.sum() + doubt)
    trust = min(1, (len(decided) / len(examples) / 5) ** 2)
    return np.asarray(np.clip(trust * (logit(after) - logit(before)), -_MAX_SHIFT, _MAX_SHIFT), np.float32)
