"""Turns a fork's margins into the chance of each lane, given that a document belongs under the fork."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from taxonomist.core.arrays import Codes, Floats, Ints, Mask, once_each

Lanes = Ints | slice
ALL = slice(None)

_PRIOR = np.array([3.5, 1.5, 0.0, 0.3])
"""For a lane's lead over its rivals, its own margin, a constant, and its share of the examples."""
_FIRMNESS = np.array([0.5, 0.5, 1.0, 3.0])
_TYPICAL_MARGIN = -0.3
_RIVALRY = 5.0
_LEAST_RIVAL = -1.0
_MAX_ROWS = 3000
_EASY = -4.0
"""Of the negatives whose log-odds are below this at the outset, a sample serves."""
_THINNING = 16
_USUAL_F1 = 0.6


@dataclass(frozen=True, eq=False)
class Calibration:
    """Row f was fitted without fold f, and the last row on everything."""

    slopes: Floats
    """Runs × 2: for the lead and for the margin."""
    offsets: Floats
    """Runs × lanes."""
    quality: Floats
    """Runs × lanes: the F1 that the chances lead one to expect."""
    examples: Floats
    """Runs × lanes."""

    @staticmethod
    def fit(margins: Floats, signs: Codes, folds: Ints, fold_count: int, sizes: Ints) -> "Calibration":
        """From held-out margins. `sizes` gives the number of classes that each lane stands for."""
        kept = (np.arange(fold_count + 1)[:, None] != folds).astype(np.float32)
        examples = kept @ (signs > 0).astype(np.float32)
        shares = np.log(len(sizes) * (examples + sizes) / (examples + sizes).sum(1, keepdims=True))
        spacing = len(margins) // _MAX_ROWS + 1
        diagonals = (-np.arange(len(margins)) % spacing)[:, None] == np.arange(len(sizes)) % spacing
        # A lane without examples would only teach that it never wins.
        row, lane = np.nonzero(diagonals & (signs != 0) & (signs > 0).any(0))
        rows = once_each(row)
        lead = Contest(margins[rows]).leads(ALL)[np.searchsorted(rows, row), lane]
        truth, margin = signs[row, lane] > 0, margins[row, lane] - _TYPICAL_MARGIN
        easy = ~truth & (_PRIOR[0] * lead + _PRIOR[1] * margin < _EASY)
        stride = np.where(easy, _THINNING, 1) * spacing
        sample = np.flatnonzero((row + lane) % stride == 0)
        row, lane, truth = row[sample], lane[sample], truth[sample]
        inputs = np.ones((len(kept), len(sample), 4), np.float32)
        inputs[..., 0], inputs[..., 1], inputs[..., 3] = lead[sample], margin[sample], shares[:, lane]
        weights = kept[:, row] * stride[sample].astype(np.float32)
        fitted = _logistic(inputs, truth, weights)
        chances = expit(inputs @ fitted[..., None])[..., 0] * weights
        found, claimed, present = (
            np.array([np.bincount(lane, run, len(sizes)) for run in each])
            for each in (chances * truth, chances, weights * truth)
        )
        quality = (2 * found + 4 * _USUAL_F1) / (claimed + present + 4)
        offsets = fitted[:, 2:3] + fitted[:, 3:] * shares - fitted[:, 1:2] * _TYPICAL_MARGIN
        return Calibration(fitted[:, :2], offsets.astype(np.float32), quality.astype(np.float32), examples)

    def chances(
        self, contest: "Contest", runs: Ints | int, lanes: Lanes, shifts: Floats | float = 0.0
    ) -> Floats:
        slopes, offsets = self.slopes[runs], self.offsets[:, lanes][runs] + shifts
        odds = slopes[..., :1] * contest.leads(lanes) + slopes[..., 1:] * contest.margins[:, lanes] + offsets
        # Single precision would round the best documents to one score.
        headroom = 0.04 / (1 + np.maximum(odds, 0) / 8)
        return np.asarray((1 - headroom) / (1 + np.exp(-np.maximum(odds, -60))), np.float32)


class Contest:
    """The margins of some documents in all the lanes of a fork."""

    def __init__(self, margins: Floats) -> None:
        self.margins = margins
        self._strengths = np.exp(_RIVALRY * np.clip(margins, -3, 1.5))
        self._total = np.einsum("ij->i", self._strengths)[:, None]

    def leads(self, lanes: Lanes) -> Floats:
        """How far each of these lanes is ahead of a soft maximum of all the others."""
        others = np.maximum(self._total - self._strengths[:, lanes], 0) + math.exp(_RIVALRY * _LEAST_RIVAL)
        return np.asarray(self.margins[:, lanes] - np.log(others) / _RIVALRY, np.float32)


def _logistic(inputs: Floats, truth: Mask, weights: Floats) -> Floats:
    """Newton's method for each run at once, held towards the prior."""
    fitted = np.tile(_PRIOR, (len(inputs), 1))
    across = inputs.transpose(0, 2, 1).copy()
    for _ in range(12):
        chances = 1 / (1 + np.exp(np.minimum(-fitted.astype(np.float32)[:, None] @ across, 60)))
        gradient = (((chances - truth) * weights[:, None]) @ inputs)[:, 0] + _FIRMNESS * (fitted - _PRIOR)
        curvature = (across * (chances * (1 - chances) * weights[:, None])) @ inputs + np.diag(_FIRMNESS)
        step = np.linalg.solve(curvature, gradient[..., None])[..., 0]
        length = np.abs(step).max(1, keepdims=True)
        fitted -= step / np.maximum(1, length / 1.5)
        if length.max() < 0.05:
            break
    # However the decisions fall, a higher margin must mean a higher score, and a stronger rival a lower.
    fitted[:, 1] = np.maximum(fitted[:, :2].sum(1), 0.5) - np.maximum(fitted[:, 0], 0)
    fitted[:, 0] = np.maximum(fitted[:, 0], 0)
    return fitted.astype(np.float32)
