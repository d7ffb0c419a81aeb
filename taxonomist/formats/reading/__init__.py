"""Documents out of files, folders and archives. A format's libraries load when it is first met."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path

from taxonomist.core.columns import Columns, TablePreview
from taxonomist.core.progress import Progress
from taxonomist.core.records import Problem, Record


def read_documents(
    paths: Sequence[Path], columns: Columns | None = None, progress: Progress | None = None
) -> Iterator[Record | Problem]:
    """Streams the records in a fixed order. Whatever cannot be read is a `Problem`, and the rest goes on.

    Raises `FileError` only when `columns` names a column that a table lacks.
    """
    from taxonomist.formats.reading import pipeline

    return pipeline.read(paths, columns or Columns(), progress or Progress())


def given_documents(records: Iterable[Record], source: str) -> Iterator[Record | Problem]:
    """Records that a program hands over, checked and cleaned as those of a file are."""
    from taxonomist.formats.reading.finishing import finished
    from taxonomist.formats.reading.source import Source

    origin = Source(Path(source), source, source, Columns())
    for number, record in enumerate(records, 1):
        copy = replace(deepcopy(record), place=f"record {number}")
        yield from finished(partial(_only, copy), origin)


def _only(record: Record, _source: object) -> list[Record]:
    return [record]


def preview_table(path: Path) -> TablePreview | None:
    """None unless the file is a readable table, gzipped or not."""
    from taxonomist.formats.reading import pipeline

    return pipeline.preview(path)
