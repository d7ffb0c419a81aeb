"""Makes drafts into a tree: no deprecated classes, no cycles, and one place for each class."""

import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

from taxonomist.core.errors import FileError
from taxonomist.core.records import ClassRecord, Vocabulary
from taxonomist.formats.taxonomies.descriptions import describe_all
from taxonomist.formats.taxonomies.drafts import Draft, Drafts, check_depth, label


def build_tree(drafts: Drafts, language: str) -> Vocabulary:
    for draft in drafts.by_key.values():
        draft.parents = list(dict.fromkeys(draft.parents))
    _break_cycles(drafts)
    _drop_deprecated(drafts)
    if not drafts.by_key:
        raise FileError("it holds no classes")
    descriptions = describe_all(drafts, language.strip().lower().replace("_", "-"))
    drafts.remark(
        "Classes with several parents, placed under the first and linked to the others",
        [label(draft) for draft in drafts.by_key.values() if len(draft.parents) > 1],
    )
    listed = list(drafts.by_key.values())
    outline = _outline(listed)
    if drafts.unordered and outline != listed:
        listed.sort(key=lambda draft: _natural(f"{draft.notation} {descriptions[draft.key].names[0].text}"))
        outline = _outline(listed)
    classes = [
        ClassRecord(each.key, next(iter(each.parents), None), descriptions[each.key]) for each in outline
    ]
    return Vocabulary(classes, drafts.remarks)


def _outline(listed: list[Draft]) -> list[Draft]:
    children: dict[str | None, list[Draft]] = defaultdict(list)
    for draft in listed:
        children[draft.parents[0] if draft.parents else None].append(draft)
    outline = []

    def visit(siblings: list[Draft], depth: int) -> None:
        check_depth(depth)
        for draft in siblings:
            outline.append(draft)
            if draft.key in children:
                visit(children[draft.key], depth + 1)

    visit(children[None], 1)
    return outline


def _natural(text: str) -> str:
    """Sorts 9 before 10, but keeps a decimal notation such as 530.12 before 530.4."""
    return re.sub(r"(?<![\d.])\d+", lambda number: number[0].zfill(12), text.casefold())


def _parents_first(by_key: dict[str, Draft]) -> TopologicalSorter[str]:
    return TopologicalSorter({key: draft.parents for key, draft in by_key.items()})


def _break_cycles(drafts: Drafts) -> None:
    """Within each cycle, keeps only the links that lead away from where the hierarchy enters it."""
    by_key = drafts.by_key
    # Only a class that is itself a parent can be in a cycle.
    inner = {parent: by_key[parent] for draft in by_key.values() for parent in draft.parents}
    try:
        _parents_first(inner).prepare()
        return
    except CycleError:
        # Late, because it is slow to load and cycles are rare.
        import networkx as nx

        graph = nx.DiGraph((parent, key) for key, draft in inner.items() for parent in draft.parents)
    place = {key: index for index, key in enumerate(by_key)}
    cut = []
    for component in nx.strongly_connected_components(graph):
        members = sorted(component, key=place.__getitem__)
        if len(members) == 1 and not graph.has_edge(members[0], members[0]):
            continue
        entries = [key for key in members if not component.issuperset(by_key[key].parents)] or members[:1]
        layers = nx.bfs_layers(graph.subgraph(component), entries)
        order = (key for layer in layers for key in sorted(layer, key=place.__getitem__))
        rank = {key: index for index, key in enumerate(order)}
        for key in members:
            draft = by_key[key]
            back = {parent for parent in draft.parents if rank.get(parent, -1) >= rank[key]}
            cut += [f"{label(draft)} under {label(by_key[parent])}" for parent in back]
            draft.parents = [parent for parent in draft.parents if parent not in back]
    drafts.remark("Links to a parent that made a cycle, left out", sorted(cut))


def _drop_deprecated(drafts: Drafts) -> None:
    by_key = drafts.by_key
    gone = {key: draft for key, draft in by_key.items() if draft.deprecated}
    if not gone:
        return
    # A class that has no other parent moves up to the nearest class still in use.
    for key in [*_parents_first(gone).static_order(), *by_key]:
        draft = by_key[key]
        live = [parent for parent in draft.parents if parent not in gone]
        draft.parents = live or [above for parent in draft.parents for above in gone[parent].parents][:1]
        draft.links = [link for link in draft.links if link.target not in gone]
    for key in gone:
        del by_key[key]
    drafts.remark("Deprecated concepts, left out", [label(draft) for draft in gone.values()])
