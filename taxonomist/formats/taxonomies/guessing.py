"""Settles what a table's columns hold by their content, where headings are missing or ambiguous."""

from collections import defaultdict

from taxonomist.formats.tables import column_key
from taxonomist.formats.taxonomies.columns import Column
from taxonomist.formats.taxonomies.layout import CODE, URI, Table, mostly

_CODE_HEADINGS = ("code", "id", "number", "notation")


def settle_columns(table: Table) -> None:
    for index in table.having("depth"):
        if not all(value.isdecimal() and len(value) < 4 for value in table.values(index)):
            table.assign(index, "")
    if not any(table.headings) and len(table.columns) > 1 and mostly(URI, table.values(0)):
        # Annif's vocabulary.
        table.columns[:3] = [Column("uri"), Column("name"), Column("notation")][: len(table.columns)]
        return
    _find_identifiers(table)
    _settle_ranks(table)
    if not table.having("path", "name", "label", "level"):
        _find_names(table)
    _settle_codes(table)
    _read_indents(table)


def _unknown(table: Table) -> list[int]:
    return [index for index in table.having("") if table.values(index)]


def _find_identifiers(table: Table) -> None:
    is_named = bool(table.having("path", "name", "label", "level", "rank"))
    for index in _unknown(table):
        heading, values = column_key(table.headings[index]), table.values(index)
        says_code = heading.endswith(_CODE_HEADINGS) and (
            table.having("level", "rank") or not table.having("notation", "id")
        )
        if not is_named and not table.having("uri") and mostly(URI, values):
            table.assign(index, "uri")
        elif heading.startswith("parent") and not table.having("parent"):
            table.assign(index, "parent")
        elif says_code or (not is_named and mostly(CODE, values)):
            table.assign(index, "code")


def _settle_ranks(table: Table) -> None:
    """Words such as "division", "group" and "category" name levels, unless other columns give them."""
    ranks, paths, names = table.having("rank"), table.having("path"), table.having("name", "label")[:1]
    has_paths = any(" > " in value for index in paths for value in table.values(index))
    is_given = has_paths or table.having("parent", "depth", "level")
    for index in ranks:
        if mostly(CODE, table.values(index)):
            table.assign(index, "code")
        else:
            table.assign(index, "" if paths or names or table.having("level") else "name")
    ranks = [index for index in ranks if table.columns[index].role != "code"]
    if ranks and not is_given:
        levels = sorted([*ranks, *paths[:1]])
        first, last = table.values(levels[0]), table.values(levels[-1])
        if len(last) == len(table.rows) and len(set(first)) > len(set(last)):
            levels.reverse()
        for level, index in enumerate([*levels, *names]):
            table.assign(index, "level", level)
    elif len(paths) == 1 and names and not table.having("parent") and _is_group(table, paths[0], names[0]):
        table.assign(paths[0], "parent")


def _is_group(table: Table, path: int, name: int) -> bool:
    """Whether a "category" column holds the group that each row's name belongs to, not its own path."""
    values = table.values(path)
    is_own = any(row.cells[name] and row.cells[path].endswith(row.cells[name]) for row in table.rows)
    return not is_own and len(set(values)) < len(values)


def _find_names(table: Table) -> None:
    unknown = _unknown(table)
    for index in unknown:
        if 2 * sum(" > " in value for value in table.values(index)) >= len(table.values(index)):
            table.assign(index, "path")
            return
    chain = unknown[:1] if table.having("parent", "depth") else _levels(table, unknown)
    if len(chain) == 1 and len(backwards := _levels(table, unknown[::-1])) > 2:
        chain = backwards
    for level, index in enumerate(chain):
        table.assign(index, "level" if len(chain) > 1 else "name", level)
    # A list of codes often calls its names "description".
    if not chain and (definitions := table.having("definition")):
        table.assign(definitions[0], "name")


def _levels(table: Table, columns: list[int]) -> list[int]:
    chain = columns[:1]
    for index in columns[1:]:
        if _subdivides(table, chain[-1], index, is_deep=len(chain) > 1):
            chain.append(index)
    return chain


def _subdivides(table: Table, outer: int, inner: int, is_deep: bool) -> bool:
    """Names above repeat or are left blank. Those below are short, and seldom have two parents."""
    above, parents = "", defaultdict(set)
    for row in table.rows:
        above = row.cells[outer] or above
        if row.cells[inner]:
            parents[row.cells[inner]].add(above)
    tops = set(table.values(outer))
    is_full = len(table.values(inner)) == len(table.values(outer)) == len(table.rows)
    is_translation = is_full and len(parents) == len(tops) == sum(map(len, parents.values()))
    branches = len(tops) < len(table.rows) or (is_deep and not is_full)
    is_prose = sum(map(len, parents)) > 80 * len(parents)
    is_shared = 2 * sum(len(each) > 1 for each in parents.values()) > len(parents)
    return branches and not (is_translation or is_prose or is_shared)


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
        known = {"0", *table.values(own)}
        for index in table.having("code"):
            if not table.having("parent", "level") and known.issuperset(table.values(index)):
                table.assign(index, "parent")
    for index in table.having("code"):
        table.assign(index, "")


def _read_indents(table: Table) -> None:
    """Names that are indented often enough to be meant so give a column of level numbers."""
    named = table.having("path", "name", "label")
    if not named or table.having("parent", "depth", "level"):
        return
    cells = [(row.cells[named[0] :] or [""])[0].expandtabs(4) for row in table.as_written]
    indents = [len(cell) - len(cell.lstrip()) for cell in cells]
    if 2 * sum(indent > indents[0] for indent in indents) >= len(indents) > 0:
        table.headings.append("")
        table.columns.append(Column("depth"))
        for row, indent in zip(table.rows, indents, strict=True):
            row.cells.append(str(indent))
