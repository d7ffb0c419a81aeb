"""What a classifier has learnt, in a form that people can read."""

from dataclasses import dataclass

from taxonomist.core.rules import Rule


@dataclass(frozen=True, slots=True)
class TellingTerm:
    term: str
    strength: float
    """Above 0 for the class, and below against. The strongest is 1 or -1."""


@dataclass(frozen=True, slots=True)
class Branch:
    """A node of a decision tree. Unless it is a leaf, it asks whether a word is present."""

    members: int
    documents: int
    spellings: tuple[str, ...] = ()
    """The word's forms, the commonest first."""
    present: "Branch | None" = None
    absent: "Branch | None" = None

    @property
    def accepts(self) -> bool:
        return 2 * self.members > self.documents

    @property
    def title(self) -> str:
        if self.spellings:
            return f"Has “{self.spellings[0]}”?"
        return "Belongs" if self.accepts else "Does not belong"

    def rules(self, conditions: tuple[str, ...] = ()) -> list[Rule]:
        """One for each path to a leaf that accepts."""
        if not (self.present and self.absent):
            return [Rule(" AND ".join(conditions))] if self.accepts and conditions else []
        forms = [f'"{each}"' if each in ("AND", "OR", "NOT", "NEAR") else each for each in self.spellings]
        word = f"({' OR '.join(forms)})" if forms[1:] else forms[0]
        return self.present.rules((word, *conditions)) + self.absent.rules((*conditions, f"NOT {word}"))
