"""Writing an export: its format, and a file that appears whole or not at all."""

import csv
import gzip
import io
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from taxonomist.core.errors import ExistsError, FileError
from taxonomist.core.exports import ExportFormat
from taxonomist.formats.own_columns import escape_cell
from taxonomist.scratch import removed_afterwards

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def choose_format(formats: Sequence[ExportFormat], path: Path, key: str | None) -> ExportFormat:
    """The format with this key or, without one, the first with the path's extension."""
    if key is not None:
        for each in formats:
            if each.key == key:
                return each
        raise FileError(f"There is no format “{key}”. Use one of: {', '.join(each.key for each in formats)}.")
    extension = (Path(path.stem).suffix or ".gz") if _is_gzipped(path) else path.suffix
    for each in formats:
        # A workbook is an archive already.
        if each.extension == extension.lower() and not (_is_gzipped(path) and each.key == "xlsx"):
            return each
    known = ", ".join(dict.fromkeys(each.extension or "none for a folder" for each in formats))
    raise FileError(f"{path}: the extension does not tell the format. Use one of: {known}.")


@contextmanager
def new_file(path: Path, overwrite: bool) -> Iterator[BinaryIO]:
    """A stream that becomes `path` once the block ends well. A name ending in .gz is compressed."""
    with staged(path) as (target, draft):
        _check_file(target, overwrite)
        with draft.open("xb") as stream:
            if _is_gzipped(path):
                with gzip.GzipFile(path.name, "wb", 4, stream, mtime=0) as packed:
                    yield cast(BinaryIO, packed)
            else:
                yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _check_file(target, overwrite)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def staged(path: Path) -> Iterator[tuple[Path, Path]]:
    """The real target, and a free name beside it that is cleared afterwards. Errors name `path`."""
    if str(path) == "-":
        raise FileError("This cannot go to standard output. Give a file name in place of “-”.")
    try:
        target = path.resolve()
        if not target.parent.is_dir():
            raise FileError(f"{path}: the folder {path.parent} does not exist.")
        with removed_afterwards(target.parent / f".taxonomist-{secrets.token_hex(4)}.part") as draft:
            yield target, draft
    except OSError as error:
        raise FileError(f"{path}: cannot be written ({error.strerror or error}).") from error


def write_csv(stream: BinaryIO, rows: Iterable[Iterable[str]]) -> None:
    """As Excel opens it: a byte-order mark, and no cell that would run as a formula."""
    text = io.TextIOWrapper(stream, "utf-8-sig", newline="")
    try:
        csv.writer(text).writerows(map(escape_cell, row) for row in rows)
    finally:
        text.detach()


def one_line(text: str) -> str:
    return " ".join(text.split())


def xml_text(text: str) -> str:
    """With a space for each control character, which XML cannot hold even escaped."""
    return _NOT_IN_XML.sub(" ", text)


def _is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _check_file(target: Path, overwrite: bool) -> None:
    if not target.exists():
        return
    if not target.is_file():
        raise FileError(f"{target}: is not an ordinary file. Choose another name.")
    if not overwrite:
        raise already_exists(target)
    if not os.access(target, os.W_OK):
        raise FileError(f"{target}: is read-only.")


def already_exists(target: Path) -> FileError:
    return ExistsError(f"{target}: it already exists. Choose another name, or ask to overwrite it.")
