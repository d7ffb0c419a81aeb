"""Classes as a reader finds them, before they are made into a tree."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from taxonomist.core.classes import Link, Name, Note
from taxonomist.core.errors import FileError
from taxonomist.core.paths import name_key
from taxonomist.core.taxonomy import MAX_DEPTH
from taxonomist.core.wording import quoted

MAX_CLASSES = 1_000_000


@dataclass(slots=True, eq=False)
class Draft:
    """Parents, and the targets of links inside the file, are keys. Texts are as written."""

    key: str
    parents: list[str] = field(default_factory=list)
    names: list[Name] = field(default_factory=list)
    other_names: list[Name] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    notation: str = ""
    uri: str = ""
    links: list[Link] = field(default_factory=list)
    heading: bool = False
    deprecated: bool = False


@dataclass(slots=True)
class Drafts:
    by_key: dict[str, Draft] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    unordered: bool = False
    """The order of classes and of their names may be an accident, as in RDF."""
    _children: dict[tuple[str, str], Draft] = field(default_factory=dict)
    _children_in_any_case: dict[tuple[str, str], Draft] = field(default_factory=dict)

    def add(self, parent: Draft | None = None, name: str = "") -> Draft:
        check_count(len(self.by_key) + 1)
        # The space keeps a key from ever being equal to a URI.
        draft = Draft(f"class {len(self.by_key) + 1}", [parent.key] if parent else [])
        self.by_key[draft.key] = draft
        if name:
            self._children.setdefault((parent.key if parent else "", name), draft)
            self._children_in_any_case.setdefault((parent.key if parent else "", name_key(name)), draft)
        return draft

    def child(self, parent: Draft | None, name: str, any_case: bool = True) -> Draft | None:
        key = parent.key if parent else ""
        found = self._children.get((key, name))
        return self._children_in_any_case.get((key, name_key(name))) if any_case and not found else found

    def find(self, path: Sequence[str]) -> Draft | None:
        found = None
        for name in path:
            if not (found := self.child(found, name)):
                break
        return found

    def at(self, path: Sequence[str], below: Draft | None = None, notation: str = "", uri: str = "") -> Draft:
        """The class at this path, made if need be, ancestors too. Another notation or URI makes a twin."""
        check_depth(len(path))
        for name in path[:-1]:
            below = self.child(below, name) or self._named(below, name)
        found = self.child(below, path[-1], any_case=False)
        if not found or _differ(found.notation, notation) or _differ(found.uri, uri):
            found = self._named(below, path[-1])
        found.notation, found.uri = found.notation or notation, found.uri or uri
        return found

    def remark(self, what: str, examples: Sequence[str]) -> None:
        """Says how often something happened, if at all, with the first few cases."""
        if examples:
            shown = ", ".join(map(quoted, examples[:3]))
            self.remarks.append(f"{what}: {len(examples):,} ({shown}{', …' if len(examples) > 3 else ''}).")

    def _named(self, parent: Draft | None, name: str) -> Draft:
        draft = self.add(parent, name)
        draft.names.append(Name(name))
        return draft


def label(draft: Draft) -> str:
    """Something to call it by, even if it has no name."""
    names = draft.names or draft.other_names
    if names:
        return names[0].text
    return draft.notation or draft.uri.replace("#", "/").rstrip("/").rpartition("/")[2] or "Unnamed"


def check_count(classes: int) -> None:
    if classes > MAX_CLASSES:
        raise FileError(f"it has more classes than the limit of {MAX_CLASSES:,}")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise FileError(f"its classes are nested deeper than the limit of {MAX_DEPTH} levels")


def _differ(known: str, new: str) -> bool:
    return bool(known and new and known != new)
