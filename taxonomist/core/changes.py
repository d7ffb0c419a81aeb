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
    """Names the action, as in "Confirm 3 documents in Optics"."""
    parts: Part = Part.NOTHING
    note: str = ""
    """What else happened that the user should hear of, such as a clash."""
    outcome: str = "Done"
    """Or "Undone", or "Redone"."""

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        """The label alone would read as an order to the user."""
        return f"{self.outcome}: {self.label[:1].lower()}{self.label[1:]}. {self.note}".strip()
