"""What a person can say about one document and one class."""

from dataclasses import dataclass
from enum import IntEnum


class Verdict(IntEnum):
    REJECTED = -1
    SKIPPED = 0
    """Remembered, but no decision: it trains nothing."""
    CONFIRMED = 1
    HERE_ONLY = 2
    """Confirmed, and not waiting to be refined into a child. On `ROOT` it means "no class"."""


class Origin(IntEnum):
    INDIVIDUAL = 0
    BULK = 1
    """Many candidates accepted at once: it trains, but is no evidence in the figures."""
    IMPORT = 2
    SPOT_CHECK = 3


@dataclass(frozen=True, slots=True)
class Decision:
    """One decision in full, as files carry it and as a document's history shows it."""

    path: str
    """The class. Empty for "no class"."""
    verdict: Verdict = Verdict.CONFIRMED
    origin: Origin = Origin.IMPORT
    author: str = ""
    time: float | None = None
    """Seconds since 1970, UTC."""
    probability: float | None = None
    """For a spot check, the chance that the document had of being drawn."""
