"""The files under the paths that a user chose."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from taxonomist.core.columns import Columns
from taxonomist.core.progress import Progress
from taxonomist.core.records import Problem
from taxonomist.formats.reading.annif import pair_subject_files
from taxonomist.formats.reading.finishing import cause_of
from taxonomist.formats.reading.source import Source

_SYSTEM_NAMES = {
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "icon\r",
    "__macosx",
    "$recycle.bin",
    "system volume information",
}


def is_system_name(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_NAMES


def find_files(paths: Sequence[Path], columns: Columns, progress: Progress) -> Iterator[Source | Problem]:
    for given in paths:
        path = Path(os.path.realpath(given))
        if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where access is denied
            yield Source(path, str(path), given.name, columns)
        elif found := _walk(path, columns, progress):
            yield from found
        else:
            yield Problem(str(path), "", "the folder holds no files")


def _walk(root: Path, columns: Columns, progress: Progress) -> list[Source | Problem]:
    found: list[Source | Problem] = []
    seen = {root}

    def unreadable(error: OSError) -> None:
        found.append(Problem(str(error.filename), "", cause_of(error)))

    for parent, subfolders, names in os.walk(root, onerror=unreadable, followlinks=True):
        progress.check()
        folder = Path(parent)
        subfolders[:] = [
            name for name in _visible(folder, subfolders) if _leads_somewhere_new(folder / name, root, seen)
        ]
        folders = folder.relative_to(root).parts
        for name, subjects in pair_subject_files(_visible(folder, names), partial(_open, folder)):
            path = folder / name
            below = "/".join((*folders, name))
            found.append(Source(path, str(path), below, columns, folders, subjects=subjects, in_folder=True))
    return found


def _leads_somewhere_new(folder: Path, root: Path, seen: set[Path]) -> bool:
    """A link is followed only out of the imported folder, and only once."""
    target = folder.resolve()
    if target == folder:
        return True
    if target in seen or target.is_relative_to(root) or root.is_relative_to(target):
        return False
    seen.add(target)
    return True


def _visible(folder: Path, names: list[str]) -> list[str]:
    return sorted(name for name in names if not is_system_name(name) and not _is_hidden(folder / name))


def _is_hidden(path: Path) -> bool:
    """Windows hides a file by an attribute, not by its name."""
    with suppress(OSError):
        return bool(getattr(path.lstat(), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN)
    return False


def _open(folder: Path, name: str) -> IO[bytes]:
    return (folder / name).open("rb")
