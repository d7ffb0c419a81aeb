"""What one row of a table says about its class: names, notes, and references to other classes."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from taxonomist.core.classes import Link, Name, Note, as_uri
from taxonomist.core.errors import FileError
from taxonomist.core.paths import join_path, name_key, split_path, tidy_name
from taxonomist.core.wording import quoted
from taxonomist.formats.own_columns import split_list
from taxonomist.formats.tables import Row
from taxonomist.formats.taxonomies.columns import LINK_KINDS, NOTE_KINDS
from taxonomist.formats.taxonomies.drafts import Draft, Drafts, check_depth
from taxonomist.formats.taxonomies.layout import Table

_YES = ("yes", "y", "true", "1", "x")
_NO_PARENT = ("0", "-1", "-", "null", "none", "n/a", "na", "root", "top")
_WHOLE = re.compile(r"(-?\d+)(?:\.0)?")
_TWIN = re.compile(r" \(\d+\)$")


class RowReader:
    def __init__(self, table: Table, drafts: Drafts) -> None:
        self.drafts = drafts
        self._table = table
        self._having = cache(table.having)
        cells = ([cell.strip() for cell in row.cells] for row in table.above)
        self._prefixes = {
            each[1].rstrip(":"): each[2]
            for each in cells
            if each[2:] and each[0].upper().lstrip("@") == "PREFIX"
        }
        self._ids_count_rows = all(
            _as_number(self.cell(row, "id")) == str(n) for n, row in enumerate(table.rows, 1)
        )
        self._indexes: dict[str, dict[str, list[Draft]]] = defaultdict(lambda: defaultdict(list))

    def cell(self, row: Row, *roles: str) -> str:
        """The first filled cell among the columns with these roles."""
        for index in self._having(*roles):
            if row.cells[index]:
                return row.cells[index]
        return ""

    def name(self, row: Row) -> str:
        return tidy_name(self.cell(row, "path", "name", "label"))

    def notation(self, row: Row) -> str:
        """An id serves where there is no notation, to match a newer edition by. A row number does not."""
        if self._having("notation"):
            return self.cell(row, "notation")
        return "" if self.uri(row) or self._ids_count_rows else self.cell(row, "id")

    def uri(self, row: Row) -> str:
        given = self.cell(row, "id")
        return self._expand(self.cell(row, "uri") or (given if "://" in given else ""))

    def level_columns(self) -> dict[int, list[int]]:
        """From the top level down, its columns: one for each language."""
        levels = defaultdict(list)
        for index in self._having("level"):
            levels[self._table.columns[index].level].append(index)
        return dict(sorted(levels.items()))

    def add_names(self, row: Row, draft: Draft, indexes: list[int]) -> None:
        """The name that the class already has takes the language of the column that repeats it."""
        given = [
            Name(text, self._language(index)) for index in indexes if (text := tidy_name(row.cells[index]))
        ]
        if len(draft.names) == 1 and not draft.names[0].language:
            shown = draft.names[0].text
            same = [name for text in (shown, _TWIN.sub("", shown)) for name in given if name.text == text]
            draft.names[0] = same[0] if same else draft.names[0]
        draft.names += [name for name in given if name not in draft.names]

    def describe(self, placed: list[tuple[Row, Draft]]) -> None:
        for row, draft in placed:
            self._add_texts(row, draft)
        if self._having("parent", "narrower", *LINK_KINDS):
            for row, draft in placed:
                self._index(row, draft)
            made = [name for row, draft in placed for name in self._add_references(row, draft)]
            self.drafts.remark("Parents that have no row of their own, added", made)
        used = {row.number for row, _ in placed}
        unused = [f"line {row.number}" for row in self._table.rows if row.number not in used]
        self.drafts.remark("Rows that name no class, left out", unused)

    def _language(self, index: int) -> str:
        return self._table.columns[index].language

    def _expand(self, reference: str) -> str:
        if reference.startswith("<") and reference.endswith(">"):
            return reference[1:-1]
        prefix, _, rest = reference.partition(":")
        return self._prefixes[prefix] + rest if rest and prefix in self._prefixes else reference

    def _add_texts(self, row: Row, draft: Draft) -> None:
        paths = self._having("path")
        if not draft.names:
            self.add_names(row, draft, paths)
        elif paths:
            draft.names[0] = Name(draft.names[0].text, draft.names[0].language or self._language(paths[0]))
            draft.names += [
                Name(name, self._language(index))
                for index in paths[1:]
                if self._language(index)
                for name in split_path(row.cells[index])[-1:]
            ]
        self.add_names(row, draft, self._having("name", "label"))
        for index in self._having("other names", "synonyms"):
            cell = row.cells[index]
            names = split_list(cell) if self._table.columns[index].role == "other names" else _split_any(cell)
            draft.other_names += [Name(name, self._language(index)) for name in names]
        for kind in NOTE_KINDS:
            for index in self._having(kind):
                draft.notes.append(Note(row.cells[index], self._language(index), kind))
        draft.heading |= self.cell(row, "heading").lower() in _YES
        draft.deprecated |= self.cell(row, "deprecated").lower() in _YES
        draft.deprecated |= self.cell(row, "status").lower() in ("deprecated", "obsolete", "retired")

    def _index(self, row: Row, draft: Draft) -> None:
        keys = [("id", self.cell(row, "id")), ("uri", draft.uri), ("notation", draft.notation)]
        keys.append(("name", name_key(f"{self.cell(row, 'parent')} > {self.name(row)}")))
        keys.append(("number", _as_number(self.cell(row, "id") or draft.notation)))
        for kind, key in [*keys, *(("name", name_key(name.text)) for name in draft.names)]:
            if key and draft not in self._indexes[kind][key][-1:]:
                self._indexes[kind][key].append(draft)

    def _find(self, reference: str, row: Row, own: Draft) -> Draft | None:
        if self._having("path") and (found := self.drafts.find(split_path(reference))):
            return found
        keys = {
            "id": reference,
            "uri": self._expand(reference),
            "notation": reference,
            "name": name_key(reference),
            "number": _as_number(reference),
        }
        for kind, key in keys.items():
            matches = list(dict.fromkeys(self._indexes[kind].get(key, ())))
            # The class 1.0 under a parent 1 that has no row is not its own parent.
            if len(matches) > 1 or kind == "number":
                matches = [each for each in matches if each is not own]
            if len(matches) > 1:
                cause = f"{quoted(reference)} could be any of {len(matches)} classes. Give each its own id"
                raise FileError(f"line {row.number}: {cause}")
            if matches:
                return matches[0]
        return None

    def _references(self, row: Row, own: Draft, role: str) -> list[tuple[str, Draft | None]]:
        """A cell is one reference a line, or a list in one line if that makes every part known."""
        references = []
        for line in (line for index in self._having(role) for line in split_list(row.cells[index])):
            found = [(line, self._find(line, row, own))]
            if not found[0][1]:
                for parts in (_split_any(line), split_list(line, ","), line.split()):
                    each = [(part, self._find(part, row, own)) for part in parts]
                    if all(target or "://" in self._expand(part) for part, target in each):
                        found = each
                        break
            references += found
        return references

    def _add_references(self, row: Row, draft: Draft) -> list[str]:
        """Returns the parents that had to be made."""
        made = []
        for reference, parent in self._references(row, draft, "parent"):
            if parent:
                # Some systems mark a top class by making it its own parent.
                if parent is not draft:
                    draft.parents.append(parent.key)
            elif "://" in self._expand(reference):
                draft.links.append(Link("broader", self._expand(reference)))
            elif (_as_number(reference) or reference.lower()) not in _NO_PARENT:
                made += self._add_missing_parent(split_path(reference), row, draft)
        for _, child in self._references(row, draft, "narrower"):
            if child:
                child.parents.append(draft.key)
        for kind in LINK_KINDS:
            for reference, target in self._references(row, draft, kind):
                if target or as_uri(self._expand(reference)):
                    draft.links.append(Link(kind, target.key if target else self._expand(reference)))
        return made

    def _add_missing_parent(self, path: tuple[str, ...], row: Row, draft: Draft) -> list[str]:
        """Returns the names along the path that had to be made."""
        check_depth(len(path))
        made, parent = [], None
        for depth, name in enumerate(path, 1):
            known = self._find(join_path(path[:depth]), row, draft) or self.drafts.child(parent, name)
            if not known:
                made.append(name)
            parent = known or self.drafts.at([name], parent)
        if parent:
            draft.parents.append(parent.key)
        return made


def _as_number(cell: str) -> str:
    """Empty unless it is a whole number. Data tools write 12.0 in a column with gaps, as the parents' has."""
    whole = _WHOLE.fullmatch(unicodedata.normalize("NFKC", cell))
    return whole[1] if whole else ""


def _split_any(cell: str) -> list[str]:
    return split_list(cell.replace("|", ";"), ";")
