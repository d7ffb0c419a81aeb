"""Finds a table's header, and settles what its columns hold, by their content where headings don't tell."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from taxonomist.core.errors import FileError
from taxonomist.formats.own_columns import unescape_cell
from taxonomist.formats.tables import Row, Sheet, column_key, filled_cells, find_header
from taxonomist.formats.taxonomies.columns import Column, column_for, is_known_heading

_URI = re.compile(r"<?(?:[a-z][a-z0-9+.-]*://|urn:|tag:|info:)\S+|<\w+:\S+>", re.IGNORECASE)
_CODE = re.compile(r"(?=.*\d)[\dA-Z][\dA-Za-z]{0,3}[\dA-Z.\-/:_]*[a-z]?|[A-Z]{1,2}")
_CODE_HEADINGS = ("code", "id", "number", "notation")
_NAMING = ("path", "name", "label", "level")


@dataclass(slots=True)
class Table:
    """Every row has a trimmed cell for each column."""

    headings: list[str]
    columns: list[Column]
    rows: list[Row]
    above: list[Row] = field(default_factory=list)
    """Titles and the like, above the header."""

    def having(self, *roles: str) -> list[int]:
        return [index for role in roles for index, column in enumerate(self.columns) if column.role == role]

    def values(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.rows if row.cells[index]]

    def assign(self, index: int, role: str, level: int = 0) -> None:
        self.columns[index] = replace(self.columns[index], role=role, level=level)


def find_table(sheet: Sheet) -> Table:
    rows = list(sheet.rows)
    for row in rows:
        if row.fault:
            raise FileError(f"line {row.number}: {row.fault}")
    header = _known_header(rows)
    start = rows.index(header) if header else _first_full_row(rows)
    if not header and rows and _stands_out(rows[start], rows[start + 1 :]):
        header = rows[start]
    width = max((len(row.cells) for row in rows), default=0)
    headings = _padded(header, width).cells if header else [""] * width
    body = [_padded(row, width) for row in rows[start + bool(header) :]]
    # Pages or lists pasted one below another repeat their header.
    body = [row for row in body if row.cells != headings or filled_cells(row) == 1]
    table = Table(headings, list(map(column_for, headings)), body, rows[:start])
    if header and not sheet.name:
        _check_width(table, len(header.cells))
    _settle_columns(table)
    return table


def _padded(row: Row, width: int) -> Row:
    """Keeps the indent of a table's only column, which is an outline."""
    cells = [unescape_cell(cell.strip() if width > 1 else cell.rstrip()) for cell in row.cells]
    return Row(row.number, cells + [""] * (width - len(cells)))


def _check_width(table: Table, width: int) -> None:
    for row in table.rows:
        if any(row.cells[width:]):
            cause = "there are more cells than headings. Put quotation marks around a name that holds the separator"
            raise FileError(f"line {row.number}: {cause}")


def _known_header(rows: list[Row]) -> Row | None:
    """One known word may as well be a class called "Description", unless only titles stand above it."""
    header, _ = find_header(rows, is_known_heading)
    if not header:
        return None
    place = rows.index(header)
    if sum(map(is_known_heading, header.cells)) > 1:
        return header
    if any(_URI.fullmatch(cell.strip()) or _CODE.fullmatch(cell.strip()) for cell in header.cells):
        return None
    if place == 0:
        return header
    is_set_off = header.number > rows[place - 1].number + 1 and place < 5
    is_wider = all(filled_cells(row) <= 1 < filled_cells(header) for row in rows[:place])
    is_own = header.cells[0].strip() == "class" and place < 5
    return header if is_set_off or is_own or (is_wider and rows[0].cells[0] != header.cells[0]) else None


def _first_full_row(rows: list[Row]) -> int:
    """Passes over comments, and titles above rows that all have several cells."""
    start = next((index for index, row in enumerate(rows) if not row.cells[0].startswith("#")), 0)
    full = next((index for index, row in enumerate(rows) if filled_cells(row) > 1), None)
    if full and all(filled_cells(row) > 1 for row in rows[full:]) and full < 10:
        names = {cell.strip() for row in rows[full:] for cell in row.cells}
        if not any(cell.strip() in names for row in rows[:full] for cell in row.cells if cell.strip()):
            return full
    return start if full is not None else 0


def _stands_out(first: Row, below: list[Row]) -> bool:
    """Whether a row of unknown words is a header: unlike the codes, URIs or repeated names below it."""
    if filled_cells(first) < 2 or len(below) < 2:
        return False
    for index, cell in enumerate(first.cells):
        values = [row.cells[index].strip() for row in below if row.cells[index:] and row.cells[index].strip()]
        for pattern in (_URI, _CODE):
            if _mostly(pattern, values):
                return bool(cell.strip()) and not pattern.fullmatch(cell.strip())
    tops = [row.cells[0].strip() for row in below]
    repeated = all(tops) and first.cells[0].strip() not in tops and 2 * len(set(tops)) <= len(tops)
    return repeated and all(tops.count(top) > 1 for top in list(dict.fromkeys(tops))[:50])


def _mostly(pattern: re.Pattern[str], values: Sequence[str]) -> bool:
    return 10 * sum(bool(pattern.fullmatch(value)) for value in values[:500]) > 9 * len(values[:500])


def _settle_columns(table: Table) -> None:
    for index in table.having("depth"):
        if not all(value.isdecimal() and len(value) < 4 for value in table.values(index)):
            table.assign(index, "")
    named = table.having(*_NAMING)
    unknown = [index for index in table.having("") if table.values(index)]
    for index in unknown:
        heading, values = column_key(table.headings[index]), table.values(index)
        if not named and not table.having("uri") and _mostly(_URI, values):
            table.assign(index, "uri")
        elif heading.startswith("parent") and not table.having("parent"):
            table.assign(index, "parent")
        elif (heading.endswith(_CODE_HEADINGS) and not table.having("notation", "id")) or (not named and _mostly(_CODE, values)):
            table.assign(index, "code")
    if not any(table.headings) and table.having("uri") == [0] and len(table.columns) > 1:
        # Annif's vocabulary: URI, label and notation.
        table.columns[1:3] = [Column("name"), Column("notation")][: len(table.columns) - 1]
    _settle_levels(table, [index for index in unknown if not table.columns[index].role])
    _settle_codes(table)


def _settle_levels(table: Table, unknown: list[int]) -> None:
    levels, paths = table.having("level"), table.having("path")
    if levels and paths and all(table.columns[index].level > 100 for index in levels):
        table.assign(paths[0], "level")  # "Category" before "Subcategory"
    elif not levels and len(paths) == 1 and table.having("name", "label") and _groups(table, paths[0]):
        table.assign(paths[0], "parent")
    if table.having("level", "path"):
        return
    named = table.having("name", "label")
    if named and table.having("parent", "depth"):
        return
    for index in unknown:
        if not named and 2 * sum(" > " in value for value in table.values(index)) >= len(table.values(index)):
            table.assign(index, "path")
            return
    chain: list[int] = []
    for index in [each for each in unknown if each < named[0]] + named[:1] if named else unknown:
        if not table.having("parent", "depth") and (not chain or _nests(table, chain[-1], index)):
            chain.append(index)
    if len(chain) > 1 and (not named or chain[-1] == named[0]):
        for level, index in enumerate(chain):
            table.assign(index, "level", level)
    elif not named:
        # A list of codes often calls its names "description".
        for index in (unknown or table.having("definition"))[:1]:
            table.assign(index, "name")


def _groups(table: Table, index: int) -> bool:
    """Whether a "category" column holds the group that each row's name belongs to, not its own path."""
    values, name = table.values(index), table.having("name", "label")[0]
    own = any(row.cells[name] and row.cells[index].endswith(row.cells[name]) for row in table.rows)
    return not own and len(set(values)) < len(values)


def _nests(table: Table, outer: int, inner: int) -> bool:
    """Whether one column subdivides another: names above repeat or are left blank, those below seldom do."""
    above, parents = "", defaultdict(set)
    for row in table.rows:
        above = row.cells[outer] or above
        if row.cells[inner]:
            parents[row.cells[inner]].add(above)
    pairs = [(row.cells[outer], row.cells[inner]) for row in table.rows]
    branches = len({top for top, _ in pairs if top}) < len(pairs) and not all(
        top and not low for top, low in pairs
    )
    one_to_one = len({pair for pair in pairs if all(pair)}) == len({top for top, _ in pairs}) == len(parents)
    shared = sum(len(each) > 1 for each in parents.values())
    is_prose = sum(map(len, parents)) > 80 * len(parents)
    return branches and not one_to_one and 2 * shared <= len(parents) and not is_prose


def _settle_codes(table: Table) -> None:
    """Either each level has a column of codes beside it, or one column has the code of the row's class."""
    codes = sorted(table.having("code", "notation"))
    levels = sorted({table.columns[index].level for index in table.having("level")})
    if len(codes) == len(levels) > 1:
        for index, level in zip(codes, levels, strict=True):
            table.assign(index, "level code", level)
        return
    guessed = table.having("code")
    if not table.having("notation") and guessed:
        own = max(guessed, key=lambda index: len(set(table.values(index))))
        table.assign(own, "notation")
        known = set(table.values(own))
        for index in table.having("code"):
            if not table.having("parent", "level") and known.issuperset(set(table.values(index)) - {"0"}):
                table.assign(index, "parent")
    for index in table.having("code"):
        table.assign(index, "")
