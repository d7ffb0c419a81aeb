"""Finds the classes that a caller refers to, and names them in messages."""

from collections.abc import Iterable

from taxonomist.core.classes import ROOT
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.wording import counted, quoted

ClassReference = int | str
"""A class's id, its path, or a name, notation or URI that is unique."""


def find_parent(taxonomy: Taxonomy, parent: ClassReference | None) -> int:
    return taxonomy.find(parent) if parent else ROOT


def class_ids(taxonomy: Taxonomy, classes: ClassReference | Iterable[ClassReference]) -> list[int]:
    """In outline order."""
    ids = {taxonomy.find(each) for each in ([classes] if isinstance(classes, int | str) else classes)}
    return sorted(ids, key=lambda each: taxonomy.first[each])


def branch_tops(taxonomy: Taxonomy, classes: ClassReference | Iterable[ClassReference]) -> list[int]:
    """These classes in outline order, without any that lie inside another of them."""
    ids = dict.fromkeys(class_ids(taxonomy, classes))
    return [each for each in ids if ids.keys().isdisjoint(taxonomy.lineage(each)[:-1])]


def takes_documents(taxonomy: Taxonomy, class_id: int) -> bool:
    return class_id != ROOT and not taxonomy[class_id].description.heading


def named(taxonomy: Taxonomy, ids: list[int]) -> str:
    return quoted(taxonomy.name(ids[0])) if len(ids) == 1 else counted(len(ids), "class", "classes")
