"""Draws a spot check: a stratified random sample, in an order of which every beginning is one too."""

from dataclasses import dataclass
from enum import IntEnum
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from taxonomist.core.arrays import Floats, Ints, Mask

MOST_ANSWERS = 5000
ROUND = 50
_LOWER_STRATA = 5
_SMALLEST = 20
_CHANCES = (0.002, 0.8)
"""Scores steer the effort, but are never trusted beyond these."""
_LEAST_SHARE = 0.2
"""Of the answers, for each kind of stratum: precision and recall both need some."""


class Kind(IntEnum):
    BULK = 0
    """Confirmed in bulk, so that nobody has looked at them."""
    SUGGESTED = 1
    OTHER = 2


@dataclass(frozen=True, slots=True)
class Stratum:
    kind: Kind
    size: int
    share: float
    """Of the answers, until it has no documents left."""


@dataclass(frozen=True, slots=True)
class Sample:
    strata: list[Stratum]
    documents: list[int]
    """In the order of asking."""
    stratum_of: list[int]

    def probability(self, place: int) -> float:
        """The chance that this document had of being asked by the end of its round."""
        stratum = self.stratum_of[place]
        return self.stratum_of[: (place // ROUND + 1) * ROUND].count(stratum) / self.strata[stratum].size


def draw(documents: Ints, scores: Floats, suggested: Mask, bulk: Mask, random: np.random.Generator) -> Sample:
    order = np.argsort(-scores, kind="stable")
    kinds = np.where(bulk, Kind.BULK, np.where(suggested, Kind.SUGGESTED, Kind.OTHER))[order]
    strata, members = [], []
    for kind in Kind:
        parts = _split(order[kinds == kind], kind)
        chances = (float(np.clip(scores[part].mean(), *_CHANCES)) for part in parts)
        # Neyman's allocation: by size and spread.
        efforts = [len(part) * sqrt(p * (1 - p)) for part, p in zip(parts, chances, strict=True)]
        strata += [(kind, effort, sum(efforts)) for effort in efforts]
        members += parts
    whole = sum(effort for _, effort, _ in strata)
    shares = [effort / of_kind * max(of_kind / whole, _LEAST_SHARE) for _, effort, of_kind in strata]
    drawn = [random.choice(part, min(len(part), MOST_ANSWERS), replace=False) for part in members]
    turns = [
        _turns(len(each), share / sum(shares), random) for each, share in zip(drawn, shares, strict=True)
    ]
    asked = np.argsort(np.concatenate(turns))[:MOST_ANSWERS]
    return Sample(
        [
            Stratum(kind, len(part), share / sum(shares))
            for (kind, _, _), part, share in zip(strata, members, shares, strict=True)
        ],
        documents[np.concatenate(drawn)[asked]].tolist(),
        np.repeat(np.arange(len(drawn)), [len(each) for each in drawn])[asked].tolist(),
    )


def _split(ranked: Ints, kind: Kind) -> list[Ints]:
    """Below the cut-off the strata grow geometrically, since members thin out fast."""
    if len(ranked) < 2 * _SMALLEST:
        return [ranked] if len(ranked) else []
    if kind != Kind.OTHER:
        return np.array_split(ranked, 2)
    ends = (len(ranked) / 3.0 ** np.arange(_LOWER_STRATA - 1, 0, -1)).astype(np.int64)
    return np.split(ranked, ends[ends >= _SMALLEST])


def _turns(count: int, share: float, random: np.random.Generator) -> NDArray[np.float64]:
    """When each is asked: at an even pace, jittered so that the order does not betray the score."""
    turns = (np.arange(count) + random.random(count)) / share
    # No stratum may go unheard for long.
    turns[0] = min(turns[0], random.random() * ROUND / 3)
    return turns
