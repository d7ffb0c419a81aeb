"""Guesses which columns, or JSON keys, hold the id, title, text, classes and subjects."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import chain

from taxonomist.core.columns import Columns
from taxonomist.core.paths import split_path
from taxonomist.core.records import Subject
from taxonomist.formats.own_columns import IGNORED_COLUMNS, METADATA_PREFIX, ROLE_NAMES, role_key
from taxonomist.formats.reading.annif import uri_subjects
from taxonomist.formats.reading.citation import keywords
from taxonomist.formats.tables import column_key

Sample = dict[str, list[str]]
"""The first cells of each column, by its name."""

UNNAMED = "Column "

_IGNORED = set(map(column_key, IGNORED_COLUMNS))
_SUB = re.compile("^(?:sub|unter|sous|sotto|ala)+")
_NOTATIONS = ("ddc", "dewey", "udc", "lcc")
# In Web of Science's tables `ID` holds keywords.
_WEB_OF_SCIENCE = Columns("UT", "TI", ("AB",), (), (), ("DE", "ID"))


def is_ignored(name: str) -> bool:
    return column_key(name) in _IGNORED


def is_plain_id(name: str) -> bool:
    """Other ids, such as a DOI, mean something to a reader and may repeat."""
    return column_key(name) in ("id", "documentid", "docid", "recordid")


def named(role: str, names: Sequence[str]) -> list[str]:
    """The names that suggest a role, the likeliest first."""
    keys = ROLE_NAMES[role]
    found = [name for name in names if role_key(name) in keys]
    return sorted(found, key=lambda name: (keys.index(role_key(name)), name != name.lower()))


def guess_by_name(names: Sequence[str]) -> Columns:
    texts = named("text", names)
    classes = named("classes", names)
    return Columns(
        id=next(iter(named("id", names)), ""),
        title=next(iter(named("title", names)), ""),
        text=_alike(texts, names) if texts and role_key(texts[0]) == "text" else _in_order(texts, names),
        classes=_alike(classes, names),
        rejected=_alike(named("rejected", names), names) if classes or "rejected" in names else (),
        subjects=_in_order(named("subjects", names), names),
    )


def guess(sample: Sample, chosen: Columns) -> Columns:
    """Fills the roles left open in `chosen`, from the columns that it does not use."""
    taken = set(used_names(chosen))
    names = [name for name in sample if name not in taken and not is_ignored(name)]
    if {"UT", "TI", "AB", "DE", "ID"} <= set(names):
        found = _WEB_OF_SCIENCE
    else:
        ids = [name for name in named("id", names) if is_plain_id(name) or _identifies(sample[name])]
        found = replace(guess_by_name(names), id=ids[0] if ids else "")
        if classes := found.classes:
            finer = [name for name in names if subdivides(name, classes[-1])]
            found = replace(found, classes=(*classes, *finer))
        # Annif's corpus has no header, and a spreadsheet may have changed its separator.
        uris = [name for name in names if name.startswith(UNNAMED) and _holds_uris(sample[name])]
        found = replace(found, subjects=found.subjects or tuple(uris))
    given = {role: value for role, value in asdict(chosen).items() if value is not None}
    found = replace(found, **given)
    free = [name for name in names if name not in used_names(found) and not name.startswith(METADATA_PREFIX)]
    if not found.title and chosen.title is None:
        found = replace(found, title=next((name for name in free if role_key(name) == "name"), ""))
    # A table of ids and classes labels documents that are already there.
    only_labels = found.id and (found.classes or found.rejected)
    if (
        not found.text
        and chosen.text is None
        and not named("title", [found.title or ""])
        and not chosen.title
    ):
        wordy = {name: _words(sample[name]) for name in free if name != found.title}
        least = 4 if found.title or only_labels else 0.1
        if wordy and max(wordy.values()) >= least:
            found = replace(found, text=(max(wordy, key=wordy.__getitem__),))
    return found


def subdivides(name: str, above: str) -> bool:
    """As `Subcategory` does `Category`."""
    stem = _SUB.sub("", role_key(name))
    return stem != role_key(name) and stem == _SUB.sub("", role_key(above))


def used_names(columns: Columns) -> list[str]:
    lists = (columns.text, columns.classes, columns.rejected, columns.subjects)
    return [name for name in (columns.id, columns.title, *chain(*filter(None, lists))) if name]


def class_separator(cells: Sequence[str]) -> str:
    """A semicolon is common inside class names, so it separates only where the column shows that it does."""
    if any("|" in cell or "\n" in cell.strip() for cell in cells):
        return "|"
    lists = Counter(tuple(filter(None, map(split_path, cell.split(";")))) for cell in cells)
    several = [paths for paths in lists if len(paths) > 1]
    leading = {paths[0][0] for paths in lists if paths}
    alone = {paths[0] for paths in lists if len(paths) == 1}
    if any(path[0] in leading for paths in several for path in paths[1:]):
        return ";"
    if any(len(paths[0]) == 1 and paths[0] in alone for paths in several):
        return ";"
    # A name recurs whole; and `Law > Crime; punishment` is no pair of paths.
    starts = Counter((paths[0], paths[1][0]) for paths in lists.elements() if len(paths) > 1)
    alike = all(len({len(path) > 1 for path in paths}) == 1 for paths in several)
    return ";" if alike and all(count == 1 for count in starts.values()) else "|"


def subjects_in(name: str, values: Sequence[str]) -> list[Subject]:
    """The subjects that the values of one column or key stand for."""
    if role_key(name) in _NOTATIONS:
        return [Subject(name, notation=value) for value in values]
    return [subject for value in values for subject in uri_subjects(value) or keywords([value], name)]


def _alike(found: list[str], names: Sequence[str]) -> tuple[str, ...]:
    """The likeliest name with its numbered repeats."""
    return _in_order([name for name in found if role_key(name) == role_key(found[0])], names)


def _in_order(found: list[str], names: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name in found)


def _identifies(cells: list[str]) -> bool:
    values = [cell for cell in cells if cell.strip()]
    return len(set(values)) == len(values) > len(cells) / 2


def _holds_uris(cells: list[str]) -> bool:
    return sum(bool(uri_subjects(cell)) for cell in cells) > len(cells) / 2


def _words(cells: list[str]) -> float:
    return sum(len(re.findall(r"[^\W\d]{2,12}", cell[:2000])) for cell in cells) / max(len(cells), 1)
