"""Puts a learner's margins on the scale of the standard one's.

Lanes of different learners compete, and the calibration's prior and the bar for "no class" are both set in
the standard learner's margins. With five examples a class, a plain SVM's all lie within 0.1 of -0.9.
"""

import numpy as np
from msgspec import Struct

from taxonomist.core.arrays import Floats

_SCALES = (0.25, 10.0)
_LEAST_SPREAD = 1e-3
_LEAST_LANES = 10


class Gauge(Struct, frozen=True):
    scale: float = 1.0
    shift: float = 0.0

    @staticmethod
    def matching(own: Floats, standard: Floats, lanes: int) -> "Gauge":
        """From both learners' margins on the same documents, in that many lanes. It sees no decision."""
        if not own.size:
            return Gauge()
        # Most margins are those of outsiders, and about one a document is that of a member.
        typical = 0.5, 1 - 0.5 / max(lanes, _LEAST_LANES)
        (low, high), (usual_low, usual_high) = (np.quantile(each, typical) for each in (own, standard))
        scale = (
            np.clip((usual_high - usual_low) / (high - low), *_SCALES) if high - low > _LEAST_SPREAD else 1
        )
        return Gauge(float(scale), float(usual_low - scale * low))

    def __call__(self, margins: Floats) -> Floats:
        return self.scale * margins + self.shift

    @property
    def edge(self) -> float:
        """Where the learner's own margin of 1 lies."""
        return self.scale + self.shift
