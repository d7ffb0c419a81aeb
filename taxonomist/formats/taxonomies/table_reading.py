"""Classes from a table: of paths, a column per level, ids and parents, or level numbers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from taxonomist.core.errors import FileError
from taxonomist.core.paths import OTHER_SEPARATORS, join_path, name_key, split_at, split_path, tidy_name
from taxonomist.core.wording import quoted
from taxonomist.formats.tables import Row, column_key, read_sheets
from taxonomist.formats.taxonomies.columns import is_known_heading
from taxonomist.formats.taxonomies.drafts import Draft, Drafts
from taxonomist.formats.taxonomies.guessing import settle_columns
from taxonomist.formats.taxonomies.layout import Table, find_table
from taxonomist.formats.taxonomies.notations import nest_by_notation
from taxonomist.formats.taxonomies.outline import read_outline
from taxonomist.formats.taxonomies.table_rows import RowReader

Placed = Iterator[tuple[Row, Draft]]


def is_table(path: Path, text: str) -> bool:
    """Whether a file that is not named as a table is one, rather than an outline."""
    lines = [line for line in text[:20_000].splitlines() if line.strip()]
    # A word processor puts a tab after each bullet.
    tabbed = sum(bool(re.match(r"(?:\d|\S\S)[^\t]*\t", line)) for line in lines)
    if not any(line[0].isspace() for line in lines) and 2 * tabbed > len(lines):
        return True
    rows = islice(next(read_sheets(path, is_known_heading)).rows, 10)
    return any(sum(map(is_known_heading, row.cells)) >= max(2, len(row.cells) / 2) for row in rows)


def read_table(path: Path, text: str = "") -> Drafts:
    """`text` is the file's content, unless it is a workbook."""
    tables = {sheet.name: find_table(sheet) for sheet in read_sheets(path, is_known_heading)}
    if not any(table.rows for table in tables.values()):
        raise FileError("it holds no classes")
    # A cover sheet or a page of notes is short, and names no columns.
    chosen = max(
        tables, key=lambda name: (any(map(is_known_heading, tables[name].headings)), len(tables[name].rows))
    )
    table = tables.pop(chosen)
    if _holds_documents(table):
        raise FileError("it holds documents, not classes. Import it as documents")
    if _has_commas_in_names(table, text):
        return read_outline(text.splitlines())
    is_outline = table.headings == [""]
    drafts = read_outline(row.cells[0] for row in table.as_written) if is_outline else _read_columns(table)
    drafts.remark("Other sheets, left out", list(tables))
    drafts.remark("Rows above the table, left out", [" ".join(row.cells).strip() for row in table.above])
    drafts.remark("Rows of totals, left out", [" ".join(row.cells).strip() for row in table.below])
    return drafts


def _has_commas_in_names(table: Table, text: str) -> bool:
    """Whether a text table with no header is only lines such as "Food, drink and tobacco"."""
    if not text or any(table.headings) or re.search(r'[,;|]\S|[\t"]', text):
        return False
    firsts = [row.cells[0] for row in table.rows]
    is_ragged = len({len(row.cells) for row in table.as_written}) > 1
    return is_ragged and (" > " in text or 3 * len(set(firsts)) > 2 * len(firsts))


def _holds_documents(table: Table) -> bool:
    keys = set(map(column_key, table.headings))
    return {"title", "text"} <= keys or bool(keys & {"abstract", "subjecturis"})


def _read_columns(table: Table) -> Drafts:
    settle_columns(table)
    drafts = Drafts()
    reader = RowReader(table, drafts)
    paths = table.having("path")
    split = _path_splitter(table, paths[0]) if paths else split_path
    has_paths = bool(paths) and any(len(split(value)) > 1 for value in table.values(paths[0]))
    has_names = bool(table.having("path", "name", "label"))
    if not has_names and not table.having("level"):
        raise FileError("no column holds the names of classes. Head one “class” or “name”")
    if has_paths:
        placed = _by_path(table, reader, split)
    elif has_names and table.having("parent", "narrower"):
        placed = _by_reference(table, reader)
    elif table.having("level"):
        placed = _by_level_columns(table, reader)
    elif table.having("depth"):
        placed = _by_depth(table, reader)
    else:
        placed = _by_path(table, reader, split) if paths else _by_reference(table, reader)
    reader.describe(list(placed))
    if not table.having("uri", "parent", "level", "depth"):
        nest_by_notation(drafts)
    unused = [
        table.headings[index] or f"column {index + 1}" for index in table.having("") if table.values(index)
    ]
    drafts.remark("Columns that were not understood, left out", unused)
    return drafts


def _path_splitter(table: Table, index: int) -> Callable[[str], tuple[str, ...]]:
    """Takes another separator than " > " only where the paths that it gives share their beginnings."""
    values = table.values(index)
    names = table.having("name", "label")
    # A column of names that repeats each path whole shows that a slash, say, is part of a name.
    is_name = all(
        any(row.cells[name] and row.cells[index].startswith(join_path([row.cells[name]])) for name in names)
        for row in table.rows
    )
    if is_name or any(" > " in value for value in values):
        return split_path
    for separator in OTHER_SEPARATORS:
        tops = Counter(value.strip(separator).partition(separator)[0].strip() for value in set(values))
        divided = [value for value in values if separator in value.strip(separator)]
        shared = sum(tops[value.strip(separator).partition(separator)[0].strip()] > 1 for value in divided)
        if 2 * shared >= len(values):
            return lambda value: split_at(value, separator)
    return split_path


def _by_path(table: Table, reader: RowReader, split: Callable[[str], tuple[str, ...]]) -> Placed:
    index = table.having("path")[0]
    for row in table.rows:
        if path := split(row.cells[index]):
            yield row, reader.drafts.at(path, None, reader.notation(row), reader.uri(row))


def _by_reference(table: Table, reader: RowReader) -> Placed:
    """Rows that share an id, URI or notation are one class, listed once for each parent."""
    seen: dict[tuple[str, ...], Draft] = {}
    for row in table.rows:
        name = reader.name(row)
        identity = (reader.cell(row, "id"), reader.uri(row), reader.notation(row))
        if name or (any(identity) and table.having("parent")):
            key = (*identity, name) if any(identity) else (name, name_key(reader.cell(row, "parent")))
            if key not in seen:
                seen[key] = reader.drafts.add()
                seen[key].notation, seen[key].uri = reader.notation(row), reader.uri(row)
            yield row, seen[key]


def _by_depth(table: Table, reader: RowReader) -> Placed:
    above: list[tuple[int, Draft]] = []
    for row in table.rows:
        if name := reader.name(row):
            if not reader.cell(row, "depth"):
                raise FileError(f"line {row.number}: {quoted(name)} has no level")
            depth = int(reader.cell(row, "depth"))
            while above and above[-1][0] >= depth:
                above.pop()
            parent = above[-1][1] if above else None
            above.append((depth, reader.drafts.at([name], parent, reader.notation(row), reader.uri(row))))
            yield row, above[-1][1]


def _by_level_columns(table: Table, reader: RowReader) -> Placed:
    """A blank to the left of a name means "as in the row above"."""
    levels = reader.level_columns()
    codes = {table.columns[index].level: index for index in table.having("level code")}
    above: list[Draft | None] = []
    for row in table.rows:
        names = [tidy_name(re.sub(r"^[-–—]$", "", row.cells[indexes[0]])) for indexes in levels.values()]
        filled = [place for place, name in enumerate(names) if name]
        if not filled:
            continue
        above = (above + [None] * filled[0])[: filled[0]]
        parent = next(filter(None, reversed(above)), None)
        for place, (level, indexes) in islice(enumerate(levels.items()), filled[0], filled[-1] + 1):
            if names[place]:
                notation = row.cells[codes[level]] if level in codes else ""
                if place == filled[-1]:
                    parent = reader.drafts.at(
                        [names[place]], parent, notation or reader.notation(row), reader.uri(row)
                    )
                else:
                    same = None if notation else reader.drafts.child(parent, names[place])
                    parent = same or reader.drafts.at([names[place]], parent, notation)
                reader.add_names(row, parent, indexes)
            above.append(parent if names[place] else None)
        if parent:
            yield row, parent
