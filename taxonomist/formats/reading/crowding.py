"""Counts an archive's members quickly. To list a million takes the standard library many seconds."""

from contextlib import suppress
from pathlib import Path

from taxonomist.core.errors import FileError
from taxonomist.formats import limits

_ZIP64_END, _ZIP_TAIL = b"PK\x06\x06", 66_000
_TAR_BLOCK, _TAR_EXTENSIONS = 512, b"xgLK"


class TooLargeError(FileError):
    """Ends the whole archive, not only the member."""


def check_members(count: int) -> None:
    if count > limits.ARCHIVE_MEMBERS:
        raise TooLargeError(f"it holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files")


def check_zip(path: Path) -> None:
    with path.open("rb") as stream:
        stream.seek(max(0, path.stat().st_size - _ZIP_TAIL))
        _, found, end = stream.read().rpartition(_ZIP64_END)
    # The record's locator follows it, which tells it from the same bytes in packed data.
    if found and end[52:56] == b"PK\x06\x07":
        check_members(int.from_bytes(end[28:36], "little"))


def check_tar(path: Path) -> None:
    count = 0
    # The blank block at the end has no size to read, and a damaged one is for the real reader to report.
    with path.open("rb") as stream, suppress(ValueError):
        while len(header := stream.read(_TAR_BLOCK)) == _TAR_BLOCK:
            size = abs(int(header[124:136].strip(b"\0 "), 8))
            stream.seek(size + -size % _TAR_BLOCK, 1)
            count += header[156] not in _TAR_EXTENSIONS
            check_members(count)
