"""Names the columns of a sheet, whether its header is familiar, strange or missing."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import chain, count, islice
from typing import Any

from taxonomist.core.columns import Columns
from taxonomist.formats.own_columns import METADATA_PREFIX, unescape_cell
from taxonomist.formats.reading import roles
from taxonomist.formats.reading.annif import uri_subjects
from taxonomist.formats.reading.finishing import clean
from taxonomist.formats.tables import IsKnown, Row, Sheet, column_key, filled_cells, find_header

_SAMPLE_ROWS = 1000
_LONGEST_NAME = 5
"""In words. A first row with more in a cell is data."""
_NUMBER = re.compile(r"\d+")


@dataclass(eq=False)
class Layout:
    sheet: str
    header: list[str]
    """As written."""
    width: int
    positions: dict[str, int]
    first_rows: list[Row]
    other_rows: Iterator[Row]

    def __post_init__(self) -> None:
        self.names = list(self.positions)
        rows = [self.cells(row) for row in self.first_rows if not row.fault]
        self.sample = {name: [row[index] for row in rows] for index, name in enumerate(self.names)}
        by_name = roles.guess_by_name(self.names)
        self.recognised = bool(by_name.title or by_name.text)

    def cells(self, row: Row) -> list[str]:
        """A cell for each name."""
        cells = row.cells + [""] * (self.width - len(row.cells))
        return [_unescaped(self.sheet, cells[index]) for index in self.positions.values()]

    def find(self, name: str) -> str:
        """The column that a user means, in whatever letter case. Empty if there is none."""
        if name in self.positions or not column_key(name):
            return name if name in self.positions else ""
        return next((own for own in self.names if column_key(own) == column_key(name)), "")

    def spell(self, columns: Columns) -> Columns:
        """The same choice, with the names as this table spells them."""
        spelt: dict[str, Any] = {
            role: self.find(names) if isinstance(names, str) else tuple(filter(None, map(self.find, names)))
            for role, names in asdict(columns).items()
            if names is not None
        }
        return Columns(**spelt)


def lay_out(sheet: Sheet, is_known: IsKnown) -> Layout | None:
    """None for a sheet with no rows."""
    rows = iter(sheet.rows)
    top = list(islice(rows, _SAMPLE_ROWS))
    if not top:
        return None
    header = _header(top, is_known)
    below = [row for row in top if header is None or row.number > header.number]
    written = header.cells if header else []
    width = len(written) or Counter(len(row.cells) for row in top).most_common(1)[0][0]
    positions: dict[str, int] = {}
    for index, cell in enumerate(written or [""] * width):
        name = clean(_unescaped(sheet.name, cell))
        name = name if name.startswith(METADATA_PREFIX) else name.strip()
        if name or any("".join(row.cells[index : index + 1]).strip() for row in below):
            name = name or f"{roles.UNNAMED}{index + 1}"
            numbered = (f"{name} ({number})" for number in count(2))
            positions[next(free for free in chain([name], numbered) if free not in positions)] = index
    return Layout(sheet.name, written, width, positions, below, rows)


def _unescaped(sheet: str, cell: str) -> str:
    """A workbook marks text as text, so only CSV has an escape."""
    return cell if sheet else unescape_cell(cell)


def _header(top: list[Row], is_known: IsKnown) -> Row | None:
    usual = Counter(map(filled_cells, top)).most_common(1)[0][0]
    first = next(row for row in top if filled_cells(row) >= min(usual, 2))
    found, _ = find_header(top, is_known)
    if found and (found is first or sum(map(is_known, found.cells)) > 1):
        return found
    # One familiar word further down may be a value, as in a column of document types.
    if found and _reads_as_names(found) and filled_cells(found) > max(filled_cells(first), usual - 1):
        return found
    if found and usual == 1 and len(top) > 1 and top.index(found) < 4:
        return found
    first = next(row for row in top if filled_cells(row) >= usual)
    # A plain list has no header, and a wrong guess here would cost its first document.
    return first if usual > 1 and _reads_as_names(first) and not _recurs(first, top) else None


def _recurs(first: Row, rows: list[Row]) -> bool:
    """Whether one of its cells comes again further down the column, but for its numbers."""
    shapes = [_NUMBER.sub("0", cell.strip()) for cell in first.cells]
    return any(
        shape and len(cell) < 100 and shape == _NUMBER.sub("0", cell.strip())
        for row in rows
        if row.number > first.number and row.cells[1:] != first.cells[1:]
        for shape, cell in zip(shapes, row.cells, strict=False)
    )


def _reads_as_names(row: Row) -> bool:
    return not any(
        len(cell.split()) > _LONGEST_NAME or cell.strip().isdigit() or uri_subjects(cell)
        for cell in row.cells
    )
