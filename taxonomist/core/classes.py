"""One class of a taxonomy."""

import re
import uuid
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

from taxonomist.core.errors import RefusedError
from taxonomist.core.methods import Method
from taxonomist.core.rules import Rule

ROOT = 0
"""The id of the invisible class above the top-level ones."""

NoteKind = Literal["scopeNote", "definition", "note", "example", "historyNote", "editorialNote", "changeNote"]
LinkKind = Literal[
    "broader", "related", "exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch"
]


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    language: str = ""


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    language: str = ""
    kind: NoteKind = "scopeNote"


@dataclass(frozen=True, slots=True)
class Link:
    """An extra parent, a related class or a mapping. `target` is a class's `uid`, or an outside URI."""

    kind: LinkKind
    target: str


@dataclass(frozen=True, slots=True)
class Description:
    """What a vocabulary says about a class. `names` holds at least one name, and one per language."""

    names: tuple[Name, ...]
    other_names: tuple[Name, ...] = ()
    notes: tuple[Note, ...] = ()
    notation: str = ""
    uri: str = ""
    links: tuple[Link, ...] = ()
    heading: bool = False
    """A heading only groups its children: no document is filed under it directly."""

    def __post_init__(self) -> None:
        if not self.names:
            raise RefusedError("A class needs a name.")

    def name(self, language: str = "") -> Name:
        """The name in that language, or else the first."""
        return next((name for name in self.names if language and name.language == language), self.names[0])

    def scope_note(self, language: str = "") -> str:
        notes = [note for note in self.notes if note.kind in ("scopeNote", "definition")]
        notes.sort(key=lambda note: (note.language != language, note.kind != "scopeNote"))
        return notes[0].text if notes else ""


@dataclass(frozen=True, slots=True)
class Tuning:
    """The user's say in how one class is suggested."""

    cutoff: float | None = None
    """None leaves the cut-off to the classifier."""
    rules: tuple[Rule, ...] = ()
    method: Method | None = None
    """None: the project's."""
    banned: tuple[str, ...] = ()
    """Words and word pairs that the class's classifier may not use."""


@dataclass(frozen=True, slots=True)
class Class:
    id: int
    """Stable within a project."""
    uid: str
    """Stable across copies of a project, even after they diverge."""
    parent: int
    position: float
    """Orders siblings."""
    description: Description
    tuning: Tuning = Tuning()


_ABSOLUTE_URI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:\S")
_NOT_IN_URI = re.compile(r'[\s\x00-\x1f\x7f-\x9f<>"{}|\\^`]|%(?![0-9A-Fa-f]{2})')


def as_uri(text: str) -> str:
    """The text with what a URI may not hold encoded. Empty if it is no absolute URI."""
    return _NOT_IN_URI.sub(lambda found: quote(found[0]), text) if _ABSOLUTE_URI.match(text) else ""


def class_uri(each: Class) -> str:
    """The class's URI or, for formats that need one, a stable URI minted from its uid."""
    return as_uri(each.description.uri) or uuid.uuid5(uuid.NAMESPACE_OID, each.uid).urn
