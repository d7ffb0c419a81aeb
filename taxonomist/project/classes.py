"""Building the tree of classes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal

import numpy as np

from taxonomist.core.arrays import among, distinct
from taxonomist.core.changes import Change
from taxonomist.core.classes import Class, Description, LinkKind, Name, Note, Tuning
from taxonomist.core.deciding import contradictions, decide
from taxonomist.core.decisions import Decisions
from taxonomist.core.errors import ClashError, RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.paths import notation_keys, sort_key, split_path, tidy_name
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.verdicts import Verdict
from taxonomist.core.wording import counted, quoted
from taxonomist.project.describing import put_description, with_links, with_scope_note
from taxonomist.project.planting import Planter, free_name
from taxonomist.project.provenance import only_for, passed_on
from taxonomist.project.references import (
    ClassReference,
    branch_tops,
    find_parent,
    named,
    takes_documents,
)
from taxonomist.store.store import Store


class Classes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(
        self,
        name: str,
        parent: ClassReference | None = None,
        *,
        other_names: Iterable[str] = (),
        scope_note: str = "",
        notation: str = "",
        uri: str = "",
    ) -> int:
        """Adds a class after its siblings, and returns its id."""
        with self._store.action(f"Add {quoted(name)}") as step:
            taxonomy = step.before.taxonomy
            parent_id, language = find_parent(taxonomy, parent), taxonomy.language
            description = Description(
                names=(Name(free_name(taxonomy, parent_id, name), language),),
                other_names=tuple(Name(tidy_name(each), language) for each in other_names if each.strip()),
                notes=(Note(scope_note, language),) if scope_note else (),
                notation=notation.strip(),
                uri=uri.strip(),
            )
            planter = Planter(step)
            class_id = planter.make(parent_id, description).id
            step.put_classes(planter.new)
        return class_id

    def add_path(self, path: str) -> int:
        """The id of the class at this path, adding it and its ancestors where they are missing."""
        if not split_path(path):
            raise RefusedError("A class needs a name.")
        with self._store.action(f"Add {quoted(path)}") as step:
            planter = Planter(step)
            class_id = planter.at_path(split_path(path))
            step.put_classes(planter.new)
        return class_id

    def rename(self, class_: ClassReference, name: str) -> Change:
        """Changes the name that is displayed, and leaves those in other languages."""
        with self._store.action("Rename") as step:
            taxonomy = step.before.taxonomy
            old = taxonomy[taxonomy.find(class_)].description
            shown = old.name(taxonomy.language)
            names = tuple(replace(each, text=name) if each is shown else each for each in old.names)
            step.label = f"Rename {quoted(shown.text)}"
            put_description(step, taxonomy.find(class_), replace(old, names=names))
        return step.change

    def describe(self, class_: ClassReference, description: Description) -> Change:
        """Replaces a class's names, notes, notation, URI and links."""
        with self._store.action("Edit a class") as step:
            class_id = step.before.taxonomy.find(class_)
            step.label = f"Edit {named(step.before.taxonomy, [class_id])}"
            put_description(step, class_id, description)
        return step.change

    def edit(
        self,
        class_: ClassReference,
        *,
        names: Mapping[str, str] | None = None,
        other_names: Iterable[str] | None = None,
        scope_note: str | None = None,
        notation: str | None = None,
        uri: str | None = None,
        related: Iterable[ClassReference] | None = None,
        extra_parents: Iterable[ClassReference] | None = None,
        heading: bool | None = None,
    ) -> Change:
        """Changes only what is given. `names` go by language code, and an empty one is removed."""
        with self._store.action("Edit a class") as step:
            taxonomy = step.before.taxonomy
            class_id = taxonomy.find(class_)
            about = taxonomy[class_id].description
            step.label = f"Edit {named(taxonomy, [class_id])}"
            spoken = {each.language: each.text for each in about.names} | dict(names or {})
            about = replace(
                about,
                names=tuple(Name(text, language) for language, text in spoken.items()),
                notation=about.notation if notation is None else notation.strip(),
                uri=about.uri if uri is None else uri.strip(),
                heading=about.heading if heading is None else heading,
            )
            if other_names is not None:
                known = {each.text: each for each in about.other_names}
                texts = dict.fromkeys(filter(None, map(tidy_name, other_names)))
                about = replace(
                    about, other_names=tuple(known.get(t, Name(t, taxonomy.language)) for t in texts)
                )
            if scope_note is not None:
                about = with_scope_note(about, scope_note, taxonomy.language)
            kinds: dict[LinkKind, Iterable[ClassReference] | None] = {
                "related": related,
                "broader": extra_parents,
            }
            for kind, targets in kinds.items():
                if targets is not None:
                    about = with_links(taxonomy, about, kind, targets)
            put_description(step, class_id, about)
        return step.change

    def tune(self, class_: ClassReference, tuning: Tuning, label: str = "Adjust") -> Change:
        with self._store.action(label) as step:
            taxonomy = step.before.taxonomy
            class_id = taxonomy.find(class_)
            step.label = f"{label} {named(taxonomy, [class_id])}"
            step.put_classes([replace(taxonomy[class_id], tuning=tuning)])
        return step.change

    def delete(
        self, classes: ClassReference | Iterable[ClassReference], examples_to_parent: bool = False
    ) -> Change:
        """Deletes classes with their descendants and decisions. Their examples can pass to the parent."""
        with self._store.action("Delete") as step:
            taxonomy, decisions = step.before.taxonomy, step.before.labels.decisions
            tops = branch_tops(taxonomy, classes)
            step.label = f"Delete {named(taxonomy, tops)}"
            heirs = np.full(len(taxonomy.first), -1)
            for top in tops:
                heirs[taxonomy.branch(top)] = taxonomy.parent(top)
            lost = decisions[heirs[decisions.classes] >= 0]
            step.drop_classes(np.flatnonzero(heirs >= 0).tolist())
            step.drop_decisions(lost)
            if examples_to_parent:
                parents = [each for each in map(taxonomy.parent, tops) if takes_documents(taxonomy, each)]
                kept = lost[(lost.verdicts > 0) & np.isin(heirs[lost.classes], parents)]
                passed, details = passed_on(step, kept, heirs[kept.classes])
                passed = Decisions.make(passed.documents, passed.classes, Verdict.CONFIRMED, passed.origins)
                outcome = decide(Labels(taxonomy, decisions.without(lost)), passed, single_label=False)
                step.apply(outcome, only_for(outcome.added, details))
        return step.change

    def move(
        self,
        classes: ClassReference | Iterable[ClassReference],
        parent: ClassReference | None,
        before: ClassReference | None = None,
        *,
        override_clashes: bool = False,
    ) -> Change:
        """Moves classes under `parent` (None is the top), ahead of the sibling `before` or else last.

        Raises `ClashError` if their examples were rejected for a new ancestor, unless
        `override_clashes` allows taking those rejections back.
        """
        with self._store.action("Move") as step:
            taxonomy = step.before.taxonomy
            tops, parent_id = branch_tops(taxonomy, classes), find_parent(taxonomy, parent)
            step.label = f"Move {named(taxonomy, tops)}"
            if taxonomy.would_cycle(tops, parent_id):
                raise RefusedError("A class cannot be moved into itself or one of its descendants.")
            for top in tops:
                if taxonomy.parent(top) != parent_id:
                    free_name(taxonomy, parent_id, taxonomy.name(top), top)
            moved = _placed(taxonomy, tops, parent_id, taxonomy.find(before) if before else None)
            rejections = clashing_rejections(step.before.labels, taxonomy.changed(moved))
            if len(rejections):
                documents = counted(len(distinct(rejections.documents)), "example")
                if not override_clashes:
                    raise ClashError(
                        f"{documents} of {named(taxonomy, tops)} had been rejected for the new parent."
                    )
                step.note = f"The rejection of {documents} was taken back."
                step.drop_decisions(rejections)
            step.put_classes(moved)
        return step.change

    def sort(
        self,
        parent: ClassReference | None = None,
        by: Literal["name", "notation"] = "name",
        deep: bool = True,
    ) -> Change:
        """Puts the children of `parent` in order, and with `deep` those of its descendants too."""
        with self._store.action(f"Sort classes by {by}") as step:
            taxonomy = step.before.taxonomy
            top = find_parent(taxonomy, parent)
            placed = []
            for above in taxonomy.branch(top) if deep else [top]:
                children = taxonomy.children(above)
                notations = [
                    taxonomy[each].description.notation if by == "notation" else "" for each in children
                ]
                names = (sort_key(taxonomy.name(each)) for each in children)
                keys = zip(
                    (not each for each in notations), notation_keys(notations), names, children, strict=True
                )
                ordered = [key[-1] for key in sorted(keys)]
                if ordered != children:
                    placed += [
                        replace(taxonomy[each], position=float(at)) for at, each in enumerate(ordered, 1)
                    ]
            step.put_classes(placed)
        return step.change


def clashing_rejections(labels: Labels, reshaped: Taxonomy) -> Decisions:
    """Rejections that, in a reshaped tree, would cover a class in which the document is confirmed."""
    decisions = labels.decisions
    suspects = decisions.about(distinct(decisions.documents[decisions.verdicts == Verdict.REJECTED]))
    found = contradictions(reshaped, suspects)
    found = found[~among(found.keys, contradictions(labels.taxonomy, suspects).keys)]
    return found[found.verdicts == Verdict.REJECTED]


def _placed(taxonomy: Taxonomy, ids: list[int], parent: int, before: int | None) -> list[Class]:
    """The classes with their new parent and positions. Siblings keep theirs while there is room between."""
    siblings = taxonomy.children(parent)
    cut = siblings.index(before) if before in siblings else len(siblings)
    moving = set(ids)
    earlier, later = (
        [each for each in part if each not in moving] for part in (siblings[:cut], siblings[cut:])
    )
    if earlier + ids + later == siblings:
        return []
    before_all = taxonomy[later[0]].position - 1 if later else 0.0
    low = taxonomy[earlier[-1]].position if earlier else before_all
    gap = (taxonomy[later[0]].position - low) / (len(ids) + 1) if later else 1.0
    if gap < 1e-6:
        ids, gap = ids + later, 1.0
    return [replace(taxonomy[each], parent=parent, position=low + gap * at) for at, each in enumerate(ids, 1)]
