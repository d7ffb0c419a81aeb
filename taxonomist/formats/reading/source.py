"""What a reader is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from taxonomist.core.columns import Columns
from taxonomist.core.documents import Metadata
from taxonomist.core.errors import FileError
from taxonomist.core.records import Problem, Record, Subject

Outcome = Record | Problem


class MissingColumnError(FileError):
    """The user's mistake and not the file's, so it stops the import."""


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    """Where the bytes are: the file itself, or an unpacked copy."""
    origin: str
    """The file that the user has."""
    name: str
    """The path below the imported folder or archive."""
    columns: Columns
    folders: tuple[str, ...] = ()
    member: str = ""
    """Its place in an archive."""
    subjects: tuple[Subject, ...] = ()
    """From a subject file beside it."""
    in_folder: bool = False

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def is_copy(self) -> bool:
        return str(self.path) != self.origin

    def locate(self, place: str) -> str:
        return f"{self.member}, {place}" if self.member and place else self.member or place

    def problem(self, cause: str, place: str = "") -> Problem:
        parts = (self.origin, self.locate(place), " ".join(cause.split()))
        # A file's name need not be valid Unicode.
        return Problem(*(part.encode(errors="replace").decode() for part in parts))

    def document(self, title: str, text: str, metadata: Metadata | None = None) -> Record:
        """The record of a file that is one document. With no title of its own it takes the file's name."""
        title = " ".join(title.split())
        if not title and not text.strip():
            raise FileError("it holds no text")
        path = PurePosixPath(self.name)
        return Record(
            title=title or (path.stem if path.suffix[1:2].isalpha() else path.name),
            text=text.replace("\r\n", "\n").replace("\r", "\n").strip(),
            id=self.name,
            metadata={field: value for field, value in (metadata or {}).items() if value},
            subjects=list(self.subjects),
            whole_file=not self.is_copy,
        )


@dataclass(frozen=True, slots=True)
class Job:
    """Reading to do in another process. `work` must be picklable."""

    work: Callable[[Source], Iterable[Outcome]]
    place: str = ""


def in_batches(
    source: Source,
    pieces: Iterable[bytes],
    parse: Callable[[int, list[bytes], Source], Iterable[Outcome]],
    parallel_from_bytes: int,
) -> Iterator[Outcome | Job]:
    """Has `parse` read a file's records a batch at a time, given the number of the first in each."""
    parallel = source.path.stat().st_size >= parallel_from_bytes
    first = 1
    for batch in _batches(pieces):
        work = partial(parse, first, batch)
        if parallel:
            yield Job(work, f"records {first} to {first + len(batch) - 1}")
        else:
            yield from work(source)
        first += len(batch)


def _batches(pieces: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    size = 0
    try:
        for piece in pieces:
            batch.append(piece)
            size += len(piece)
            if len(batch) == 1000 or size > 1_000_000:
                yield batch
                batch, size = [], 0
    except FileError:
        # What was read before the fault is still good.
        yield batch
        raise
    if batch:
        yield batch
