"""Unfinished files. They may hold documents' text, so a program that leaves in mid-job removes them."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_in_use: set[Path] = set()


@contextmanager
def removed_afterwards(path: Path) -> Iterator[Path]:
    _in_use.add(path)
    try:
        yield path
    finally:
        _remove(path)
        _in_use.discard(path)


@contextmanager
def scratch_folder(parent: Path | None = None, prefix: str = "taxonomist-") -> Iterator[Path]:
    with removed_afterwards(Path(tempfile.mkdtemp(prefix=prefix, dir=parent))) as folder:
        yield folder


def remove_scratch() -> None:
    """For an exit that does not wait for other threads."""
    for path in list(_in_use):
        # Renamed first, or its thread could publish a folder that is half removed.
        with suppress(OSError):
            _remove(path.rename(path.with_name(f"{path.name}.abandoned")))


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
