"""Finds a table among the rows of a sheet: what stands above it, its header, and its body."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from taxonomist.core.errors import FileError
from taxonomist.formats.own_columns import unescape_cell
from taxonomist.formats.tables import Row, Sheet, filled_cells, find_header
from taxonomist.formats.taxonomies.columns import Column, column_for, is_known_heading
from taxonomist.formats.taxonomies.totals import ends_with_total

URI = re.compile(r"<?(?:[a-z][a-z0-9+.-]*://|urn:|tag:|info:)\S+|<\w+:\S+>", re.IGNORECASE)
FENCE = re.compile(r"\s*```\w*\s*")
"""Left around a table or an outline that was copied from Markdown."""
CODE = re.compile(r"(?=.*\d)[\dA-Z][\dA-Za-z]{0,3}[\dA-Z.\-/:_]*[a-z]?|[A-Z]{1,2}")


@dataclass(slots=True)
class Table:
    headings: list[str]
    """Empty strings if there is no header."""
    columns: list[Column]
    rows: list[Row]
    """Each has a trimmed cell for every column."""
    as_written: list[Row]
    above: list[Row]
    """Titles and the like."""
    below: list[Row] = field(default_factory=list)
    """A row of totals."""

    def having(self, *roles: str) -> list[int]:
        return [index for role in roles for index, column in enumerate(self.columns) if column.role == role]

    def values(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.rows if row.cells[index]]

    def assign(self, index: int, role: str, level: int = 0) -> None:
        self.columns[index] = replace(self.columns[index], role=role, level=level)


def find_table(sheet: Sheet) -> Table:
    rows = [row for row in sheet.rows if not (filled_cells(row) == 1 and FENCE.fullmatch(row.cells[0]))]
    for row in rows:
        if row.fault:
            raise FileError(f"line {row.number}: {row.fault}")
    header = _known_header(rows)
    start = rows.index(header) if header else _first_full_row(rows)
    if not header and rows and _stands_out(rows[start], rows[start + 1 :]):
        header = rows[start]
    width = max((len(row.cells) for row in rows), default=0)
    headings = _trimmed(header, width).cells if header else [""] * width
    body = rows[start + bool(header) :]
    if header and filled_cells(header) > 1:
        # Pages or lists pasted one below another repeat their header.
        body = [row for row in body if row.cells != header.cells]
    trimmed = [_trimmed(row, width) for row in body]
    if header and not sheet.name:
        _check_widths(trimmed, header)
    table = Table(headings, list(map(column_for, headings)), trimmed, body, rows[:start])
    # Only in columns of no known meaning, since ids and notations may add up by chance.
    if ends_with_total(table.rows, table.having("")):
        table.below.append(table.rows.pop())
        table.as_written.pop()
    return table


def mostly(pattern: re.Pattern[str], values: Sequence[str]) -> bool:
    return 10 * sum(bool(pattern.fullmatch(value)) for value in values[:500]) > 9 * len(values[:500])


def _check_widths(rows: list[Row], header: Row) -> None:
    for row in rows:
        if any(row.cells[len(header.cells) :]):
            cause = "it has more cells than the header. A name may lack its quotation marks"
            raise FileError(f"line {row.number}: {cause}")


def _trimmed(row: Row, width: int) -> Row:
    cells = [unescape_cell(cell.strip()) for cell in row.cells]
    return Row(row.number, cells + [""] * (width - len(cells)))


def _known_header(rows: list[Row]) -> Row | None:
    """One known word may as well be a class called "Description", unless only titles stand above it."""
    header, _ = find_header(rows, is_known_heading)
    if not header or any(URI.fullmatch(cell.strip()) or " > " in cell for cell in header.cells):
        return None
    place, known = rows.index(header), [cell.strip() for cell in header.cells if is_known_heading(cell)]
    if len(known) > 1:
        return header
    if any(CODE.fullmatch(cell.strip()) and not is_known_heading(cell) for cell in header.cells):
        return None
    if place == 0:
        return header
    is_set_off = header.number > rows[place - 1].number + 1 or known == ["class"]
    is_wider = all(filled_cells(row) <= 1 < filled_cells(header) for row in rows[:place])
    is_below_title = is_wider and all(row.cells[0] != header.cells[0] for row in rows[:place])
    return header if place < 5 and (is_set_off or is_below_title) else None


def _first_full_row(rows: list[Row]) -> int:
    """Passes over comments, and titles above rows that all have several cells."""
    full = next((index for index, row in enumerate(rows) if filled_cells(row) > 1), None)
    if full and full < 10 and len(rows) > 2 * full and all(filled_cells(row) > 1 for row in rows[full:]):
        names = {cell.strip() for row in rows[full:] for cell in row.cells}
        if not any(cell.strip() in names for row in rows[:full] for cell in row.cells if cell.strip()):
            return full
    start = next((index for index, row in enumerate(rows) if not row.cells[0].startswith("#")), 0)
    return start if full is not None else 0


def _stands_out(first: Row, below: list[Row]) -> bool:
    """Whether a row of unknown words is a header: unlike the codes, URIs or repeated names below it."""
    if filled_cells(first) < 2 or len(below) < 2:
        return False
    for index, cell in enumerate(first.cells):
        values = [row.cells[index].strip() for row in below if row.cells[index:] and row.cells[index].strip()]
        for pattern in (URI, CODE):
            if mostly(pattern, values):
                return bool(cell.strip()) and not pattern.fullmatch(cell.strip())
    tops = Counter(row.cells[0].strip() for row in below)
    return "" not in tops and first.cells[0].strip() not in tops and min(tops.values()) > 1
