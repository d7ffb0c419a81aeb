"""The tree of classes, as an immutable snapshot."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np

from taxonomist.core.arrays import Ints, Mask
from taxonomist.core.classes import ROOT, Class, class_uri
from taxonomist.core.errors import RefusedError
from taxonomist.core.paths import join_path, name_key, split_path, tidy_name

if TYPE_CHECKING:
    import networkx as nx

MAX_DEPTH = 64


class Taxonomy:
    """Classes by id. Iterates over ids in outline order, without `ROOT`."""

    def __init__(self, classes: Iterable[Class] = (), language: str = "") -> None:
        self.language = language
        self._classes = {each.id: each for each in classes}
        self._children: dict[int, list[int]] = {}
        for each in sorted(self._classes.values(), key=attrgetter("position", "id")):
            self._children.setdefault(each.parent, []).append(each.id)
        self._outline = [ROOT]
        ends = {}

        def walk(parent: int, depth: int) -> None:
            for child in self._children[parent] if depth < MAX_DEPTH else ():
                self._outline.append(child)
                if child in self._children:
                    walk(child, depth + 1)
            ends[parent] = len(self._outline)

        if ROOT in self._children and ROOT not in self._classes:
            walk(ROOT, 0)
        if len(self._outline) != len(self._classes) + 1:
            raise RefusedError(f"Classes must form a tree at most {MAX_DEPTH} levels deep.")
        self.first: Ints = np.zeros(max(self._outline) + 1, dtype=np.int64)
        """By class id, its place in the outline. Its branch fills the places up to `end`."""
        self.first[self._outline] = np.arange(len(self._outline))
        self.end: Ints = self.first.copy()
        self.end[self._outline] += 1
        self.end[list(ends)] = list(ends.values())

    def __len__(self) -> int:
        return len(self._classes)

    def __iter__(self) -> Iterator[int]:
        return iter(self._outline[1:])

    def __contains__(self, class_id: object) -> bool:
        return class_id in self._classes

    def __getitem__(self, class_id: int) -> Class:
        return self._classes[class_id]

    def changed(self, classes: Collection[Class]) -> "Taxonomy":
        """A taxonomy with these classes added, or in place of those with their ids."""
        return Taxonomy([*self._classes.values(), *classes], self.language) if classes else self

    def graph(self) -> "nx.DiGraph[int]":
        """The tree for networkx, with an edge from each parent, `ROOT` included, to each child."""
        import networkx as nx

        return nx.DiGraph({ROOT: [], **self._children})

    def would_cycle(self, moved: Iterable[int], parent: int) -> bool:
        """Whether putting these classes under `parent` would put one inside itself."""
        import networkx as nx

        return not {parent, *nx.ancestors(self.graph(), parent)}.isdisjoint(moved)

    def parent(self, class_id: int) -> int:
        return self._classes[class_id].parent

    def children(self, class_id: int = ROOT) -> list[int]:
        return list(self._children.get(class_id, ()))

    def is_leaf(self, class_id: int) -> bool:
        return bool(self.end[class_id] - self.first[class_id] == 1)

    def lineage(self, class_id: int) -> list[int]:
        """From the top-level ancestor down to the class itself."""
        line = []
        while class_id != ROOT:
            line.append(class_id)
            class_id = self.parent(class_id)
        return line[::-1]

    def branch(self, class_id: int) -> list[int]:
        """The class and its descendants, in outline order."""
        return self._outline[self.first[class_id] : self.end[class_id]]

    def within(self, inner: Ints | int, outer: Ints | int) -> Mask:
        """Element by element, whether `inner` is `outer` or one of its descendants."""
        place = self.first[inner]
        return np.asarray((self.first[outer] <= place) & (place < self.end[outer]))

    def with_ancestors(self, documents: Ints, classes: Ints) -> tuple[Ints, Ints]:
        """These pairs, and each document paired with its class's ancestors too. Pairs may repeat."""
        levels = [(documents[:0], classes[:0])]
        while (real := classes != ROOT).any():
            levels.append((documents[real], classes[real]))
            documents, classes = documents[real], self.parents[classes[real]]
        return np.concatenate([each[0] for each in levels]), np.concatenate([each[1] for each in levels])

    @cached_property
    def parents(self) -> Ints:
        """By class id, the id of its parent."""
        parents = np.zeros_like(self.first)
        parents[list(self._classes)] = [each.parent for each in self._classes.values()]
        return parents

    def name(self, class_id: int) -> str:
        """The displayed name. A twin of an earlier sibling is numbered, so that paths are unique."""
        return self._names[class_id]

    def path(self, class_id: int) -> str:
        return self._paths[class_id]

    def child_named(self, parent: int, name: str) -> int | None:
        """An exact match first, then one in another letter case or language."""
        matches = self.children_named(parent, name)
        exact = (each for each in matches if self.name(each) == tidy_name(name))
        return next(exact, matches[0] if matches else None)

    def children_named(self, parent: int, name: str) -> list[int]:
        """Every child with this name, in any letter case or language."""
        return self._by_parent_and_name.get((parent, name_key(name)), [])

    def at_path(self, names: Iterable[str]) -> int | None:
        found: int | None = None
        for name in names:
            found = self.child_named(found or ROOT, name)
            if found is None:
                break
        return found

    def with_uid(self, uid: str) -> int | None:
        return self._by_uid.get(uid)

    def with_uri(self, uri: str) -> list[int]:
        return self._indexes[0].get(name_key(uri), [])

    def with_notation(self, notation: str) -> list[int]:
        return self._indexes[1].get(name_key(notation), [])

    def matches(self, reference: str) -> list[int]:
        """The classes that a path, URI, notation, name or other name stands for, tried in that order."""
        found = self.at_path(split_path(reference))
        if found is not None:
            return [found]
        for index in self._indexes:
            if name_key(reference) in index:
                return list(index[name_key(reference)])
        found = self.at_path(name for name in reference.split(">") if name.strip())
        return [] if found is None else [found]

    def find(self, reference: int | str) -> int:
        """The one class with this id, path, URI, notation or name."""
        if not isinstance(reference, str):
            if reference not in self:
                raise RefusedError("That class no longer exists.")
            return int(reference)
        found = self.matches(reference)
        if not found:
            raise RefusedError(f"There is no class “{reference}”.")
        if len(found) > 1:
            paths = "; ".join(self.path(each) for each in found[:5])
            raise RefusedError(f"“{reference}” names {len(found)} classes. Give its path: {paths}.")
        return found[0]

    @cached_property
    def _names(self) -> dict[int, str]:
        names: dict[int, str] = {}
        taken: set[tuple[int, str]] = set()
        twins: dict[tuple[int, str], int] = defaultdict(lambda: 1)
        for class_id, each in sorted(self._classes.items()):
            name = plain = each.description.name(self.language).text
            while (each.parent, name) in taken:
                twins[each.parent, plain] += 1
                name = f"{plain} ({twins[each.parent, plain]})"
            taken.add((each.parent, name))
            names[class_id] = name
        return names

    @cached_property
    def _paths(self) -> dict[int, str]:
        paths = {ROOT: ""}
        for class_id in self:
            above, name = paths[self.parent(class_id)], join_path([self.name(class_id)])
            paths[class_id] = f"{above} > {name}" if above else name
        return paths

    @cached_property
    def _by_uid(self) -> dict[str, int]:
        return {each.uid: each.id for each in self._classes.values()}

    def _name_keys(self, class_id: int) -> set[str]:
        return {name_key(name.text) for name in self[class_id].description.names} | {
            name_key(self.name(class_id))
        }

    @cached_property
    def _by_parent_and_name(self) -> dict[tuple[int, str], list[int]]:
        index = defaultdict(list)
        for class_id in self:
            for key in self._name_keys(class_id):
                index[self.parent(class_id), key].append(class_id)
        return index

    @cached_property
    def _indexes(self) -> list[dict[str, list[int]]]:
        indexes: list[dict[str, list[int]]] = [defaultdict(list) for _ in range(4)]
        for class_id in self:
            about = self[class_id].description
            keys = (
                {name_key(about.uri), name_key(class_uri(self[class_id]))},
                {name_key(about.notation)},
                self._name_keys(class_id),
                {name_key(name.text) for name in about.other_names},
            )
            for index, own in zip(indexes, keys, strict=True):
                for key in own - {""}:
                    index[key].append(class_id)
        return indexes
