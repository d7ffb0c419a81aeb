"""A document in a project, and what is suggested for it."""

from dataclasses import dataclass, field
from typing import Any

import xxhash

Metadata = dict[str, Any]
"""JSON values by field name."""


@dataclass(frozen=True, slots=True)
class Original:
    """A catalogue record as it was imported, kept so that an export can return it whole."""

    format: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Document:
    number: int
    """The project's own handle, stable for the document's life. Arrays of documents hold these."""
    id: str
    """The id that users and files know."""
    title: str
    text: str
    metadata: Metadata = field(default_factory=dict)
    source: str = ""
    """The file that it was imported from."""
    whole_file: bool = False
    """Whether that file is this document alone, such as a PDF."""
    original: Original | None = None


@dataclass(frozen=True, slots=True)
class Suggestion:
    class_id: int
    score: float
    rule: str = ""
    """The rule that made the suggestion. Empty: the classifier did."""


@dataclass(frozen=True, slots=True)
class Filing:
    """Where the classifier would put a document. Both lists are best first."""

    suggested: tuple[Suggestion, ...] = ()
    """The most specific classes above their cut-off."""
    ranked: tuple[Suggestion, ...] = ()
    """The best classes to file it under, whatever the cut-off."""

    def listed(self) -> list[tuple[Suggestion, bool]]:
        """The suggested classes and then the other ranked ones, each with whether it is suggested."""
        suggested = {each.class_id for each in self.suggested}
        others = (each for each in self.ranked if each.class_id not in suggested)
        return [(each, each.class_id in suggested) for each in (*self.suggested, *others)]


@dataclass(frozen=True, slots=True)
class DocumentRow:
    """What a list shows of a document."""

    number: int
    id: str
    title: str
    beginning: str
    """The first words of the text."""
    metadata: Metadata


def field_text(value: Any) -> str:
    """The words of a metadata value, however it is nested."""
    if isinstance(value, dict | list):
        return "\n".join(map(field_text, value.values() if isinstance(value, dict) else value))
    return "" if value is None else str(value)


def fingerprint(title: str, text: str) -> int:
    """A signed 64-bit hash of the wording. Exact duplicates share it, however they are spaced."""
    flat = text.replace("\n\n", " ").replace("\n", " ").strip()
    # Most texts need no more, and splitting is slow. Of all white space, only the space is printable.
    if "  " in flat or not flat.isprintable():
        flat = " ".join(flat.split())
    return xxhash.xxh3_64_intdigest(f"{title.strip()}\n{flat}".encode()) - 2**63


def field_values(value: Any) -> list[str]:
    """The distinct values of a metadata field, which may be a list, each on one line."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return list(dict.fromkeys(each for part in parts for each in field_values(part)))
    text = "" if value is None else " ".join(str(value).split())
    return [text] if text else []
