"""Rules: searches that put documents in a class, or keep them out of it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rule:
    query: str
    """In the search language."""
    include: bool = True
    """False: what matches is kept out of the class and its descendants."""

    def __str__(self) -> str:
        return f"{'Include' if self.include else 'Exclude'}: {self.query}"
