"""A taxonomy as a CSV table that reads back whole."""

from collections import Counter, defaultdict
from typing import BinaryIO

from taxonomist.core.classes import as_uri
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.formats.output import write_csv
from taxonomist.formats.own_columns import join_list
from taxonomist.formats.taxonomies.columns import own_heading
from taxonomist.formats.taxonomies.order import export_order

Cells = dict[tuple[str, int], str]
"""By heading, and by which repeat of it: notes may hold line breaks, so each has a column."""


def write_table(taxonomy: Taxonomy, stream: BinaryIO) -> None:
    rows = [_cells(taxonomy, class_id) for class_id in export_order(taxonomy)]
    always = [("class", 0), ("notation", 0), ("uri", 0)]
    columns = list(dict.fromkeys([*always, *(column for row in rows for column in row)]))
    columns[3:] = sorted(columns[3:], key=lambda column: not column[0].startswith("name"))
    lines = ([row.get(column, "") for column in columns] for row in rows)
    write_csv(stream, [[heading for heading, _ in columns], *lines])


def _cells(taxonomy: Taxonomy, class_id: int) -> Cells:
    about = taxonomy[class_id].description
    cells = {("class", 0): taxonomy.path(class_id), ("notation", 0): about.notation, ("uri", 0): about.uri}
    # The shown name first: where languages share a spelling, that is the one the path stands for.
    for name in (about.name(taxonomy.language), *about.names):
        cells[own_heading("name", name.language), 0] = name.text
    lists = defaultdict(list)
    for name in about.other_names:
        lists[own_heading("otherNames", name.language)].append(name.text)
    for link in about.links:
        target = taxonomy.with_uid(link.target)
        if target is not None or as_uri(link.target):
            lists[own_heading(link.kind)].append(link.target if target is None else taxonomy.path(target))
    cells.update({(heading, 0): join_list(values) for heading, values in lists.items()})
    repeats: Counter[str] = Counter()
    for note in about.notes:
        heading = own_heading(note.kind, note.language)
        cells[heading, repeats[heading]] = note.text
        repeats[heading] += 1
    if about.heading:
        cells["heading_only", 0] = "yes"
    return cells
