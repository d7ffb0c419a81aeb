"""Tells what kind of taxonomy a file holds, whatever it is called."""

import gzip
import zipfile
import zlib
from collections.abc import Callable
from contextlib import closing
from io import BufferedIOBase
from pathlib import Path
from typing import IO

from taxonomist.core.errors import FileError
from taxonomist.formats import limits
from taxonomist.formats.tables import OLE_SIGNATURE, ZIP_SIGNATURE, check_packed_size
from taxonomist.formats.taxonomies.drafts import Drafts
from taxonomist.formats.taxonomies.outline import read_outline
from taxonomist.formats.taxonomies.rdf import guess_syntax
from taxonomist.formats.taxonomies.skos_reading import read_skos
from taxonomist.formats.taxonomies.table_reading import is_table, read_table
from taxonomist.formats.text import read_text
from taxonomist.scratch import scratch_folder

_GZIP_SIGNATURE = b"\x1f\x8b"


def read_drafts(path: Path) -> Drafts:
    if path.is_dir():
        raise FileError("it is a folder, not a taxonomy file")
    try:
        check_packed_size(path)
        if _signature(path).startswith(_GZIP_SIGNATURE):
            with gzip.open(path) as packed:
                return _read_packed(packed, Path(path.stem).suffix, path)
        if _signature(path) == ZIP_SIGNATURE:
            with zipfile.ZipFile(path) as archive:
                files = [
                    each for each in archive.namelist() if not each.endswith("/") and "__MACOSX" not in each
                ]
                if len(files) == 1:
                    with archive.open(files[0]) as member:
                        return _read_packed(member, Path(files[0]).suffix, path)
    except (EOFError, zlib.error, zipfile.BadZipFile, gzip.BadGzipFile, NotImplementedError) as error:
        raise FileError(f"it cannot be unpacked ({error})") from error
    except RuntimeError as error:
        raise FileError("the archive needs a password") from error
    return _read_plain(path)


def _signature(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(4)


def _read_packed(packed: IO[bytes] | BufferedIOBase, suffix: str, archive: Path) -> Drafts:
    limit = min(limits.WHOLE_FILE_BYTES, limits.unpacked_limit(archive.stat().st_size))
    with scratch_folder() as folder:
        unpacked = Path(folder, "taxonomy" + (suffix if suffix[1:].isalnum() else ""))
        with unpacked.open("wb") as stream:
            while block := packed.read(limits.MEGABYTE):
                stream.write(block)
                if stream.tell() > limit:
                    raise FileError(limits.over_limit("the unpacked size", limit))
        return _read_plain(unpacked)


def _read_plain(path: Path) -> Drafts:
    if _signature(path) in (ZIP_SIGNATURE, OLE_SIGNATURE):
        return _in_another_process(read_table, path)
    text = read_text(path)
    if not text or text.isspace():
        raise FileError("the file is empty")
    if syntax := guess_syntax(text, path.suffix.lower()):
        # Statements quoted inside one another, each after a <<, can overflow the parser's stack.
        is_risky = text.count("<<") > limits.NESTING
        return _in_another_process(read_skos, text, syntax) if is_risky else read_skos(text, syntax)
    if text.startswith(("%PDF", "{\\rtf")) or _is_binary(text[:4096]):
        raise FileError("it is not SKOS, a table or an outline in plain text")
    if path.suffix.lower() in (".csv", ".tsv", ".tab") or is_table(path, text):
        return read_table(path, text)
    return read_outline(text.splitlines())


def _in_another_process(read: Callable[..., Drafts], *arguments: object) -> Drafts:
    from taxonomist.formats.reading.workers import Workers

    with closing(Workers()) as workers:
        return workers.submit(read, *arguments).result()


def _is_binary(sample: str) -> bool:
    controls = sum(character < " " and character not in "\t\r\n\f\x1a" for character in sample)
    return controls > 3 + len(sample) / 200 or sample.count("\x00") > 3
