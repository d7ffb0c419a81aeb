"""Documents out of files, folders and archives. A format's libraries load when it is first met."""

from collections.abc import Iterator, Sequence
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


def preview_table(path: Path) -> TablePreview | None:
    """None unless the file is a readable table, gzipped or not."""
    from taxonomist.formats.reading import pipeline

    return pipeline.preview(path)
