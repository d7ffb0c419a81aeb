"""A folder that appears whole or not at all, and replaces nothing but an earlier export."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from taxonomist.core.errors import FileError
from taxonomist.formats.output import already_exists, staged

MANIFEST = ".taxonomist-export"
"""Lists the files that the export wrote, with their sizes and times."""
_NOT_THE_USERS = (MANIFEST, ".DS_Store", "Thumbs.db")


@contextmanager
def new_folder(path: Path, overwrite: bool) -> Iterator[Path]:
    with staged(path) as (target, draft):
        _check(target, overwrite)
        draft.mkdir()
        yield draft
        with (draft / MANIFEST).open("w", encoding="ascii") as manifest:
            manifest.writelines(stamp for _, stamp in _stamps(draft))
        _check(target, overwrite)
        if not target.exists():
            draft.rename(target)
            return
        shutil.copymode(target, draft)
        earlier = target.rename(draft.with_suffix(".old"))
        try:
            draft.rename(target)
        except BaseException:
            earlier.rename(target)
            raise
        shutil.rmtree(earlier, ignore_errors=True)


def _check(target: Path, overwrite: bool) -> None:
    if not target.exists():
        return
    if not target.is_dir():
        raise FileError(f"{target}: is a file, and this export is a folder. Choose another name.")
    if target == Path.cwd():
        raise FileError(f"{target}: is the current folder. Name a new folder inside it.")
    if not overwrite and any(each.name not in _NOT_THE_USERS for each in target.iterdir()):
        raise already_exists(target)
    manifest = target / MANIFEST
    written = set(manifest.read_text("ascii", "replace").splitlines(True)) if manifest.is_file() else set()
    for name, stamp in _stamps(target):
        if stamp not in written:
            raise FileError(
                f"{target}: holds {name}, which no export wrote or which has changed since. "
                "Move it away, or choose a new folder."
            )


def _stamps(folder: Path, above: str = "") -> Iterator[tuple[str, str]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield from _stamps(folder / entry.name, f"{above}{entry.name}/")
            elif entry.name not in _NOT_THE_USERS:
                status = entry.stat(follow_symlinks=False)
                name = above + entry.name
                yield name, json.dumps([name, status.st_size, status.st_mtime_ns]) + "\n"
