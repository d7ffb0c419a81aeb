"""The report that every action gives."""

from dataclasses import dataclass
from enum import Flag, auto


class Part(Flag):
    NOTHING = 0
    CLASSES = auto()
    DOCUMENTS = auto()
    DECISIONS = auto()
    PREFERENCES = auto()


@dataclass(frozen=True, slots=True)
class Change:
    label: str
    """Names the action, as in "Undo: Confirm 3 documents in Optics"."""
    parts: Part = Part.NOTHING
    note: str = ""
    """What else happened that the user should hear of, such as a clash."""

    def __bool__(self) -> bool:
        return bool(self.parts)
