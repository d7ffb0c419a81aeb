"""Failures that a user can understand and act on. Each message is one plain line."""

from pathlib import Path


class TaxonomistError(Exception):
    """The base of every expected failure."""


class FileError(TaxonomistError):
    """A file to import or export is missing, malformed or in the way."""


class ExistsError(FileError):
    """A file is in the way, and may be overwritten on request."""


class ProjectError(TaxonomistError):
    """The project file cannot be opened, read or written."""


class RefusedError(TaxonomistError):
    """The action makes no sense as asked, and nothing was changed."""


class ClashError(RefusedError):
    """The action would override earlier decisions, and needs the user's consent."""


class QueryError(TaxonomistError):
    """A search is malformed at `position`, counted in characters from 0."""

    def __init__(self, message: str, position: int) -> None:
        super().__init__(message)
        self.position = position


class CancelledError(TaxonomistError):
    """The user stopped a job."""

    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)


class DamagedError(ProjectError):
    """The project file is damaged. Nothing more is written to it; a backup can take its place."""

    restorable: Path | None = None
    """The project's path, if it has a good backup."""
