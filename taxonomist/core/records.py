"""What readers hand to a project, and what a project hands to writers."""

from dataclasses import dataclass, field

from taxonomist.core.classes import Description
from taxonomist.core.documents import Document, Metadata, Original, Suggestion
from taxonomist.core.verdicts import Decision


@dataclass(frozen=True, slots=True)
class Subject:
    """A heading, class number or keyword that a record carries. It may match a class, but never makes one."""

    field: str
    """Where it stood, such as "650", "082" or "keywords"."""
    label: str = ""
    uri: str = ""
    notation: str = ""


@dataclass(slots=True)
class Record:
    """One document as read from a file."""

    title: str = ""
    text: str = ""
    id: str = ""
    """Empty unless the file gives one. Never a row number: rows move."""
    metadata: Metadata = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)
    """Classes that the file assigns or rejects. Missing ones are created."""
    folders: tuple[str, ...] = ()
    """The subfolders between the imported folder and the file."""
    subjects: list[Subject] = field(default_factory=list)
    original: Original | None = None
    source: str = ""
    """The absolute path of the file."""
    whole_file: bool = False
    place: str = ""
    """Where in the file, for reports: "line 12", "record 3"."""

    def as_document(self, number: int, id_: str) -> Document:
        return Document(
            number, id_, self.title, self.text, self.metadata, self.source, self.whole_file, self.original
        )


@dataclass(frozen=True, slots=True)
class Problem:
    """Something in a file that was left out, and why."""

    source: str
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{', '.join(filter(None, [self.source, self.place]))}: {self.cause}"


@dataclass(frozen=True, slots=True)
class ClassRecord:
    """One class as read from a file. `parent`, and the targets of links inside the file, are `key`s."""

    key: str
    parent: str | None
    description: Description


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """A tree read from a file: parents before children, siblings in order, no cycles."""

    classes: list[ClassRecord]
    remarks: list[str] = field(default_factory=list)
    """How cycles, several parents, deprecated concepts and the like were handled."""


@dataclass(frozen=True, slots=True)
class LabelledDocument:
    """One document to export."""

    document: Document
    confirmed: tuple[int, ...] = ()
    """Class ids, direct decisions only."""
    rejected: tuple[int, ...] = ()
    decisions: tuple[Decision, ...] = ()
    """The same in full, with skips and "no class"."""
    suggested: tuple[Suggestion, ...] | None = None
    """None unless the export asks for them; likewise `ranked`."""
    ranked: tuple[Suggestion, ...] | None = None
