"""Importing a taxonomy, whether the first or a newer edition of the one in the project."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from taxonomist.core.arrays import distinct
from taxonomist.core.classes import ROOT, Class, Description, Link, Name
from taxonomist.core.errors import RefusedError
from taxonomist.core.languages import language_code
from taxonomist.core.records import ClassRecord, Vocabulary
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.wording import counted, quoted
from taxonomist.formats.taxonomies import parse_outline, read_taxonomy
from taxonomist.project.classes import clashing_rejections
from taxonomist.project.planting import Planter
from taxonomist.project.references import ClassReference, find_parent
from taxonomist.store.snapshot import Snapshot
from taxonomist.store.store import Store


@dataclass(frozen=True, slots=True)
class Edition:
    """What importing a taxonomy would change, by path. Nothing is stored until it is applied."""

    label: str
    added: list[str]
    renamed: list[tuple[str, str]]
    moved: list[tuple[str, str]]
    changed: list[str]
    """Same name and place, but other notes, names, notation or links."""
    missing: list[str]
    """In the project and not in the file. They stay, with their decisions."""
    remarks: list[str]
    classes: list[Class] = field(repr=False)
    base: Taxonomy = field(repr=False)
    result: Taxonomy = field(repr=False)

    @property
    def alters_existing(self) -> bool:
        return bool(self.renamed or self.moved or self.changed)

    def __str__(self) -> str:
        kept = f"; {len(self.missing):,} kept though not in the file" if self.missing else ""
        return (
            f"{counted(len(self.added), 'class', 'classes')} added, {len(self.renamed):,} renamed, "
            f"{len(self.moved):,} moved, {len(self.changed):,} otherwise changed{kept}."
        )


class Editions:
    """Classes are matched by URI, then by notation, then by name and place, and keep their decisions."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def read(self, path: Path | str, language: str = "") -> Edition:
        settings = self._store.snapshot.settings
        vocabulary = read_taxonomy(
            Path(path), language_code(language) or settings.display_language or settings.language
        )
        return self._plan(vocabulary, ROOT, f"Import {quoted(Path(path).name)}")

    def outline(self, text: str, parent: ClassReference | None = None) -> Edition:
        """Pasted text, a class a line, as a subtree of `parent`."""
        return self._plan(
            parse_outline(text), find_parent(self._store.snapshot.taxonomy, parent), "Paste an outline"
        )

    def apply(self, edition: Edition) -> Edition:
        with self._store.action(edition.label) as step:
            taxonomy = step.before.taxonomy
            first_new = min((each.id for each in edition.classes if each.id not in taxonomy), default=None)
            if taxonomy is not edition.base or first_new not in (None, step.next_class_id()):
                raise RefusedError("The classes have changed since the file was read. Import it again.")
            step.put_classes(edition.classes)
            step.taxonomy_after = edition.result
        return edition

    def _plan(self, vocabulary: Vocabulary, top: int, label: str) -> Edition:
        # Nothing is written: the action only gives the present state and the next free id.
        with self._store.action(label) as step:
            before, planter = step.before, Planter(step)
        old = before.taxonomy
        ids, classes = _match(old, vocabulary.classes) if top == ROOT else {}, dict[str, Class]()
        taken = set(ids.values())
        # A plain list, such as Annif's vocabulary, says nothing of where its classes stand.
        flat = all(record.parent is None for record in vocabulary.classes)
        for record in vocabulary.classes:
            parent = top if record.parent is None else classes[record.parent].id
            found = ids.get(record.key) or _namesake(old, parent, record.description, taken)
            if found is None:
                classes[record.key] = planter.make(parent, record.description)
                continue
            taken.add(found)
            classes[record.key] = replace(
                old[found], description=_merged(old[found].description, record.description)
            )
            if parent != old.parent(found) and not flat:
                classes[record.key] = replace(
                    classes[record.key], parent=parent, position=planter.next_position(parent)
                )
        linked = [_linked(each, classes) for each in classes.values()]
        missing = [old.path(each) for each in old if each not in taken] if taken and top == ROOT else []
        return _compare(before, linked, label, missing, vocabulary.remarks)


def _match(taxonomy: Taxonomy, records: list[ClassRecord]) -> dict[str, int]:
    """Existing classes by record key, where a URI or a notation identifies one."""
    if not len(taxonomy):
        return {}
    ids: dict[str, int] = {}
    taken: set[int] = set()
    notations = [record.description.notation for record in records]
    repeated = {notation for notation, count in Counter(notations).items() if count > 1}
    for by_uri in (True, False):
        for record in records:
            about = record.description
            found = taxonomy.with_uri(about.uri) if by_uri else taxonomy.with_notation(about.notation)
            if len(found) != 1 or record.key in ids or found[0] in taken:
                continue
            if by_uri or not (
                about.notation in repeated or _other_uri(taxonomy[found[0]].description, about)
            ):
                ids[record.key] = found[0]
                taken.add(found[0])
    return ids


def _other_uri(old: Description, new: Description) -> bool:
    return bool(old.uri and new.uri and old.uri != new.uri)


def _namesake(taxonomy: Taxonomy, parent: int, about: Description, taken: set[int]) -> int | None:
    if parent != ROOT and parent not in taxonomy:
        return None
    for name in about.names:
        twins = sorted(taxonomy.children_named(parent, name.text))
        for found in (taxonomy.child_named(parent, name.text), *twins):
            if found and found not in taken and not _other_uri(taxonomy[found].description, about):
                return found
    return None


def _merged(old: Description, new: Description) -> Description:
    """The file's word where it has one; what it is silent on, such as the user's own notes, stays."""
    noted = {(note.kind, note.language) for note in new.notes}
    return Description(
        names=_merged_names(old.names, new.names),
        other_names=tuple(dict.fromkeys(new.other_names + old.other_names)),
        notes=tuple(
            dict.fromkeys([*new.notes, *(n for n in old.notes if (n.kind, n.language) not in noted)])
        ),
        notation=new.notation or old.notation,
        uri=new.uri or old.uri,
        links=new.links or old.links,
        heading=new.heading or old.heading,
    )


def _merged_names(old: tuple[Name, ...], new: tuple[Name, ...]) -> tuple[Name, ...]:
    if new[0].language or new[1:]:
        languages = {"", *(name.language for name in new)}
        return (*new, *(name for name in old if name.language not in languages))
    # One name with no language is either known already, or takes the place of the first.
    return (
        old
        if any(name.text == new[0].text for name in old)
        else (replace(old[0], text=new[0].text), *old[1:])
    )


def _linked(each: Class, by_key: dict[str, Class]) -> Class:
    links = each.description.links
    if not any(link.target in by_key for link in links):
        return each
    links = tuple(
        Link(link.kind, by_key[link.target].uid) if link.target in by_key else link for link in links
    )
    return replace(each, description=replace(each.description, links=links))


def _compare(
    before: Snapshot, classes: list[Class], label: str, missing: list[str], remarks: list[str]
) -> Edition:
    old, new = before.taxonomy, before.taxonomy.changed(classes)
    known = [each.id for each in classes if each.id in old and each != old[each.id]]
    moved = [each for each in known if old.parent(each) != new.parent(each)]
    renamed = [each for each in known if old.name(each) != new.name(each)]
    clashing = distinct(clashing_rejections(before.labels, new).documents) if moved else ()
    if len(clashing):
        remarks = [
            *remarks,
            f"{counted(len(clashing), 'example')} of moved classes had been rejected for the new parent. "
            "Both decisions are kept, and the confirmation counts.",
        ]
    return Edition(
        label,
        added=[new.path(each.id) for each in classes if each.id not in old],
        renamed=[(old.path(each), new.path(each)) for each in renamed],
        moved=[(old.path(each), new.path(each)) for each in moved],
        changed=[new.path(each) for each in sorted(set(known).difference(moved, renamed))],
        missing=missing,
        remarks=remarks,
        classes=classes,
        base=old,
        result=new,
    )
