"""Documents from the rows of CSV, TSV and workbooks."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

import msgspec

from taxonomist.core.columns import Columns, TablePreview
from taxonomist.core.errors import FileError
from taxonomist.core.records import Record
from taxonomist.core.verdicts import Verdict
from taxonomist.formats import own_columns
from taxonomist.formats.json_decisions import decisions_from
from taxonomist.formats.own_columns import METADATA_PREFIX, is_known_column, split_list
from taxonomist.formats.reading import roles
from taxonomist.formats.reading.cells import subdivided, values_in
from taxonomist.formats.reading.header import Layout, lay_out
from taxonomist.formats.reading.source import MissingColumnError, Outcome, Source
from taxonomist.formats.tables import Row, column_key, find_header, read_sheets

_PREVIEW_ROWS = 20
_NO_TEXT = "no column holds a title or a text"


def read(source: Source) -> Iterator[Outcome]:
    layouts = _layouts(source)
    if not layouts:
        raise FileError("it holds no rows")
    usable = [layout for layout in layouts if not _absent(source.columns, layout)]
    if not usable:
        absent, names = _absent(source.columns, layouts[0])[0], ", ".join(layouts[0].names)
        where = ", ".join(filter(None, [source.origin, source.member]))
        raise MissingColumnError(f'{where}: there is no column "{absent}". Its columns are: {names}.')
    if not roles.used_names(source.columns):
        usable = [layout for layout in usable if layout.recognised] or usable[:1]
    for layout in layouts:
        sheet = f"sheet {layout.sheet}" if len(layouts) > 1 else ""
        reader = _RowReader(layout, source.columns) if layout in usable else None
        if reader is None or not reader.has_content:
            yield source.problem(f"{_NO_TEXT}; the columns are {', '.join(layout.names[:30])}", sheet)
        elif not layout.first_rows:
            yield source.problem("it has a header and no rows", sheet)
        else:
            unit = f"{sheet}, row" if sheet else "row" if layout.sheet else "line"
            for row in chain(layout.first_rows, layout.other_rows):
                if not reader.repeats_header(row):
                    fault = row.fault or reader.overflow(row)
                    place = f"{unit} {row.number}"
                    yield source.problem(fault, place) if fault else reader.record(row, place, source)


def preview(source: Source) -> TablePreview | None:
    layouts = _layouts(source)
    if not layouts:
        return None
    layout = max(layouts, key=lambda layout: layout.recognised)
    rows = tuple(islice(zip(*layout.sample.values(), strict=True), _PREVIEW_ROWS))
    return TablePreview(tuple(layout.names), rows, roles.guess(layout.sample, Columns()))


def looks_like_table(source: Source, head: str) -> bool:
    """For a file whose name does not say so: a header with a title or text, and rows of its width."""
    cells = (cell for line in head.split("\n")[:20] for cell in re.split(r"[\t,;|]", line[:5000]))
    found = roles.guess_by_name([cell for cell in cells if len(cell) < 40])
    if not (found.title or found.text):
        return False
    for sheet in read_sheets(source.path, is_known_column):
        header, below = find_header(sheet.rows, is_known_column)
        if header and len(header.cells) > 1:
            widths = [len(row.cells) for row in islice(below, 50)]
            known = sum(map(is_known_column, header.cells))
            fitting = sum(width - len(header.cells) in (0, 1) for width in widths)
            return fitting > 0.8 * len(widths) and (known > 1 or ("\t" in head and fitting > 2))
    return False


def _layouts(source: Source) -> list[Layout]:
    wanted = {column_key(name) for name in roles.used_names(source.columns)} - {""}

    def is_known(name: str) -> bool:
        return is_known_column(name) or column_key(name) in wanted

    layouts = (lay_out(sheet, is_known) for sheet in read_sheets(source.path, is_known))
    return [layout for layout in layouts if layout]


def _absent(columns: Columns, layout: Layout) -> list[str]:
    return [name for name in roles.used_names(columns) if not layout.find(name)]


class _RowReader:
    def __init__(self, layout: Layout, chosen: Columns) -> None:
        self._layout = layout
        columns = roles.guess(layout.sample, layout.spell(chosen))
        self._id, self._title, self._text = columns.id or "", columns.title or "", columns.text or ()
        # Our own exports are taken to the letter: their names may hold any separator.
        self._own = {*own_columns.MAIN_COLUMNS, own_columns.CLASS_NOTATIONS} <= set(layout.names)
        self._classes = [
            (name, verdict, "\n" if self._own else roles.class_separator(layout.sample[name]))
            for names, verdict in ((columns.classes, Verdict.CONFIRMED), (columns.rejected, Verdict.REJECTED))
            for name in names or ()
        ]
        self._subjects = [(name, _keyword_separator(name, layout)) for name in columns.subjects or ()]
        self._finer = {
            name for above, name in pairwise(columns.classes or ()) if roles.subdivides(name, above)
        }
        spent = {self._title, *self._text, *(name for name, _, _ in self._classes)} - self._finer
        spent |= {
            name for name in layout.names if roles.is_ignored(name) or column_key(name) == "subjecturis"
        }
        spent |= {name for name in columns.subjects or () if name.startswith(roles.UNNAMED)}
        if roles.is_plain_id(self._id):
            spent.add(self._id)
        self._metadata = {n: n.removeprefix(METADATA_PREFIX) for n in layout.names if n not in spent}
        self.has_content = bool(self._title or self._text or (self._id and self._classes))

    def repeats_header(self, row: Row) -> bool:
        """As in files joined end to end."""
        cells = self._layout.header
        return len(cells) > 1 and row.cells[1:] == cells[1:] and row.cells[0].lstrip("\ufeff") == cells[0]

    def overflow(self, row: Row) -> str:
        width = self._layout.width
        if len(row.cells) > width and "".join(row.cells[width:]).strip():
            return f"it has {len(row.cells)} cells where the header has {width}; a text may lack its quotes"
        return ""

    def record(self, row: Row, place: str, source: Source) -> Outcome:
        cells = dict(zip(self._layout.names, self._layout.cells(row), strict=True))
        if not self._own:
            cells = {name: cell.strip().replace("\r\n", "\n") for name, cell in cells.items()}
        listed: dict[Verdict, list[str]] = {Verdict.CONFIRMED: [], Verdict.REJECTED: []}
        above: list[str] = []
        for name, verdict, separator in self._classes:
            paths = split_list(cells[name]) if self._own else values_in(cells[name], separator)
            if name in self._finer:
                del listed[verdict][len(listed[verdict]) - len(above) :]
                paths = subdivided(above, paths)
            listed[verdict] += paths
            above = paths
        try:
            details = msgspec.json.decode(cells.get(own_columns.DECISION_DETAILS) or "[]")
            decisions = decisions_from(listed[Verdict.CONFIRMED], listed[Verdict.REJECTED], details)
        except (msgspec.DecodeError, RecursionError, FileError) as error:
            return source.problem(f"its {own_columns.DECISION_DETAILS} cannot be read ({error})", place)
        title = cells.get(self._title, "")
        return Record(
            id=cells.get(self._id, ""),
            title=title if self._own else " ".join(title.split()),
            text="\n\n".join(cells[name] for name in self._text if cells[name]),
            metadata={field: cells[name] for name, field in self._metadata.items() if cells[name]},
            decisions=decisions,
            subjects=[
                subject
                for name, separator in self._subjects
                for subject in roles.subjects_in(name, values_in(cells[name], separator))
            ],
            place=place,
        )


def _keyword_separator(name: str, layout: Layout) -> str:
    """Headings such as `Child, Preschool` hold commas, so only free keywords are split at them."""
    cells = "".join(layout.sample[name])
    free = any(word in column_key(name) for word in ("keyword", "tags"))
    return next((mark for mark in "|;" if mark in cells), "," if free else "\n")
