"""Bytes to text."""

import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

from taxonomist.core.errors import FileError
from taxonomist.formats import limits

# What today's programs save. Rarer encodings only win by mistake, on short files.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 874, 932, 949)),
    *("iso8859-2", "koi8-r", "mac-roman", "euc-jp", "gb18030", "big5"),
]


def decode(content: bytes) -> str:
    return _reader(io.BytesIO(content)).read()


def open_text(path: Path) -> TextIO:
    """Line ends are left as they are, and a byte-order mark is dropped."""
    stream = _reader(path.open("rb"))
    # Each small read drops the interpreter's lock and snatches it back, which starves other threads.
    setattr(stream, "_CHUNK_SIZE", limits.MEGABYTE)  # noqa: B010
    return stream


def read_text(path: Path) -> str:
    with open_text(path) as stream:
        return stream.read()


def read_lines(stream: TextIO) -> Iterator[str]:
    """The lines with their ends. One past the limit is a `FileError`, before it fills the memory."""
    while line := stream.readline(limits.RECORD_CHARACTERS + 1):
        if len(line) > limits.RECORD_CHARACTERS:
            raise FileError(limits.over_limit("a line", limits.RECORD_CHARACTERS))
        yield line


def _reader(stream: io.BytesIO | io.BufferedReader) -> TextIO:
    import chardet

    # Blocks of pure ASCII tell nothing, and the first accent may come late in a long file.
    head = stream.read(4096)
    telling = (block for block in iter(lambda: stream.read(4096), b"") if not block.isascii())
    sample = head + b"".join(islice(telling, 64))
    found = chardet.detect(sample, include_encodings=_ENCODINGS, prefer_superset=True)
    stream.seek(0)
    return io.TextIOWrapper(stream, found["encoding"] or "utf-8", errors="replace", newline="")
