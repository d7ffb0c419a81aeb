"""Which column of a table holds what."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Columns:
    """Column names by role. None means "guess", and empty means "no column". The rest is metadata."""

    id: str | None = None
    title: str | None = None
    text: tuple[str, ...] | None = None
    """Joined, with an empty line between them."""
    classes: tuple[str, ...] | None = None
    rejected: tuple[str, ...] | None = None
    subjects: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class TablePreview:
    header: tuple[str, ...]
    """Every name is unique and none is empty, so that `Columns` can refer to each."""
    rows: tuple[tuple[str, ...], ...]
    """The first few, each as long as the header."""
    columns: Columns
    """The guess. No role in it is None."""
