"""Rows of strings from CSV, TSV and workbooks, and the header among them."""

import csv
import datetime
import re
import unicodedata
import zipfile
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from taxonomist.core.errors import FileError
from taxonomist.formats import limits
from taxonomist.formats.text import open_text, read_lines

ZIP_SIGNATURE = b"PK\x03\x04"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"

_HEADER_DEPTH = 40
_SAMPLE_LINES = 400
_ONE_COLUMN = "\x1f"
_SEPARATORS = ("\t", ",", ";", "|", _ONE_COLUMN)

IsKnown = Callable[[str], bool]
"""Whether a cell, as written, is the name of a column that the caller knows."""


class Row(NamedTuple):
    number: int
    """The line on which it starts, or the row that a spreadsheet shows."""
    cells: list[str]
    """As written, with their white space. Rows may differ in length."""
    fault: str = ""


class Sheet(NamedTuple):
    name: str
    """Empty for a text file."""
    rows: Iterable[Row]


def column_key(name: str) -> str:
    """The same for `Subject URIs`, `subject_uris` and `subjectUris`, with or without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def read_rows(path: Path, is_known: IsKnown | None = None) -> Iterator[Row]:
    """The rows of a text table, or of a workbook's first sheet. A broken row is a `FileError`."""
    for sheet in islice(read_sheets(path, is_known), 1):
        for row in sheet.rows:
            if row.fault:
                raise FileError(f"line {row.number}: {row.fault}")
            yield row


def read_sheets(path: Path, is_known: IsKnown | None = None) -> Iterator[Sheet]:
    """Leaves out empty rows and empty or hidden sheets. Errors give the cause; the caller names the file.

    `is_known` helps to tell the separator.
    """
    with path.open("rb") as stream:
        signature = stream.read(4)
    if signature in (ZIP_SIGNATURE, OLE_SIGNATURE):
        yield from _workbook_sheets(path)
    else:
        yield Sheet("", _text_rows(path, is_known))


def find_header(rows: Iterable[Row], is_known: IsKnown) -> tuple[Row | None, Iterator[Row]]:
    """The row near the top that names most known columns, and the rows below. Else None and all rows."""
    rows = iter(rows)
    top = list(islice(rows, _HEADER_DEPTH))
    known = [len({cell for cell in row.cells if len(cell) < 100 and is_known(cell)}) for row in top]
    if not any(known):
        return None, chain(top, rows)
    best = max(range(len(top)), key=lambda index: (known[index], filled_cells(top[index])))
    return top[best], chain(top[best + 1 :], rows)


def filled_cells(row: Row) -> int:
    return sum(1 for cell in row.cells if cell.strip())


def check_packed_size(path: Path) -> None:
    """Refuses a file, such as a workbook, that would be too large to hold in memory once unpacked."""
    size = path.stat().st_size
    if size > limits.WHOLE_FILE_BYTES:
        raise FileError(limits.over_limit("the file", limits.WHOLE_FILE_BYTES))
    if zipfile.is_zipfile(path):
        limit = min(limits.WHOLE_FILE_BYTES, limits.unpacked_limit(size))
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > limit:
                raise FileError(limits.over_limit("the unpacked size", limit))


def _text_rows(path: Path, is_known: IsKnown | None) -> Iterator[Row]:
    csv.field_size_limit(limits.RECORD_CHARACTERS)
    with open_text(path) as stream:
        lines = read_lines(stream)
        sample = list(islice(lines, _SAMPLE_LINES))
        if sample and (hint := re.fullmatch(r'"?sep=([^\w"])"?\W*', sample[0], re.IGNORECASE)):
            separator, sample[0] = hint[1], "\n"
        else:
            separator = max(_SEPARATORS, key=lambda separator: _fit(sample, separator, is_known))
        yield from _split(chain(sample, lines), separator, _is_spaced(sample, separator))


def _fit(sample: list[str], separator: str, is_known: IsKnown | None) -> tuple[int, int, int]:
    """How well a separator explains the sample: known names, rows of one width, and that width."""
    spaced = _is_spaced(sample, separator)
    rows = [row for row in _split(sample, separator, spaced) if not row.fault]
    if is_known:
        header, below = find_header(rows, is_known)
        if header:
            width = len(header.cells)
            return sum(map(is_known, header.cells)), sum(len(row.cells) == width for row in below), width
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if spaced and 2 * widths.total() < len(rows):
        # It is only punctuation, in some lines of a list.
        return 0, 0, 0
    return max(((0, count, width) for width, count in widths.items()), default=(0, 0, 1))


def _is_spaced(sample: list[str], separator: str) -> bool:
    """Whether it was typed with a space after each separator."""
    text = "".join(sample[:_HEADER_DEPTH])
    return separator != "\t" and f"{separator} " in text and not re.search(rf"{re.escape(separator)}\S", text)


def _split(lines: Iterable[str], separator: str, spaced: bool) -> Iterator[Row]:
    """A stray quotation mark costs its own row at most: the lines that it swallowed are read again."""
    source = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(source, ""):
            taken.append(line)
            yield line

    number, reread = 1, 0
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=spaced, strict=True):
                if any(map(str.strip, cells)):
                    yield Row(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            reread += len(taken) - 1
            if reread > limits.REREAD_LINES + 10 * number:
                raise FileError(
                    f"from line {number} on, too many quotation marks are never closed"
                ) from error
            yield _misquoted_row(number, taken[0].rstrip("\r\n"), separator, spaced)
            again.extendleft(reversed(taken[1:]))
            number += 1
            taken.clear()


def _misquoted_row(number: int, line: str, separator: str, spaced: bool) -> Row:
    if separator in ("\t", _ONE_COLUMN):
        return Row(number, line.split(separator))
    if line.count('"') % 2:
        return Row(number, [], "a quotation mark is never closed")
    return Row(number, next(csv.reader([line], delimiter=separator, skipinitialspace=spaced)))


def _workbook_sheets(path: Path) -> Iterator[Sheet]:
    import python_calamine as calamine

    try:
        check_packed_size(path)
        with path.open("rb") as stream:
            workbook = calamine.CalamineWorkbook.from_filelike(stream)
        for sheet in workbook.sheets_metadata:
            if sheet.visible == calamine.SheetVisibleEnum.Visible:
                grid = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
                rows = (Row(number, list(map(_cell_text, cells))) for number, cells in enumerate(grid, 1))
                if filled := [row for row in rows if any(map(str.strip, row.cells))]:
                    yield Sheet(sheet.name, filled)
    except calamine.PasswordError as error:
        raise FileError("the workbook needs a password") from error
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        if "Cell limit" in str(error):
            raise FileError(
                "a sheet spans too many cells. Look for a stray one, far from the table"
            ) from error
        raise FileError(f"not a readable workbook ({error})") from error


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)
