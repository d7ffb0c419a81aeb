"""Changes to a class's names, notes and links, and the checks that they must pass."""

from collections.abc import Iterable
from dataclasses import replace

from taxonomist.core.classes import Description, Link, LinkKind, Note
from taxonomist.core.errors import RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.paths import tidy_name
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.verdicts import Verdict
from taxonomist.core.wording import counted
from taxonomist.project.planting import free_name
from taxonomist.project.references import (
    ClassReference,
    class_ids,
    named,
)
from taxonomist.store.step import Step


def with_scope_note(about: Description, text: str, language: str) -> Description:
    """With `text` in place of the note that is shown in that language."""
    shown = next(
        (each for each in about.notes if each.text == about.scope_note(language)), Note("", language)
    )
    notes = [replace(each, text=text.strip()) if each is shown else each for each in about.notes]
    if not shown.text:
        notes.append(replace(shown, text=text.strip()))
    return replace(about, notes=tuple(each for each in notes if each.text))


def with_links(
    taxonomy: Taxonomy, about: Description, kind: LinkKind, targets: Iterable[ClassReference]
) -> Description:
    """With links of this kind to exactly these classes. Links to outside URIs stay."""
    links = [Link(kind, taxonomy[each].uid) for each in class_ids(taxonomy, targets)]
    kept = [e for e in about.links if e.kind != kind or e in links or taxonomy.with_uid(e.target) is None]
    return replace(about, links=tuple(dict.fromkeys(kept + links)))


def put_description(step: Step, class_id: int, description: Description) -> None:
    taxonomy = step.before.taxonomy
    old = taxonomy[class_id]
    names = tuple(replace(each, text=tidy_name(each.text)) for each in description.names if each.text.strip())
    languages = [each.language for each in names]
    if len(set(languages)) < len(names) and languages != [each.language for each in old.description.names]:
        raise RefusedError("A class has one name in each language. Give the others as other names.")
    if description.heading and not old.description.heading:
        _check_empty(step.before.labels, class_id)
    for link in set(description.links).difference(old.description.links):
        target = taxonomy.with_uid(link.target)
        if target == class_id or (target and link.kind == "broader" and taxonomy.within(target, class_id)):
            raise RefusedError("A class cannot be linked to itself, or have a descendant as a parent.")
    description = replace(description, names=names)
    if description.name(taxonomy.language).text != old.description.name(taxonomy.language).text:
        free_name(taxonomy, old.parent, description.name(taxonomy.language).text, class_id)
    step.put_classes([replace(old, description=description)])


def _check_empty(labels: Labels, class_id: int) -> None:
    if own := sum(len(labels.direct(class_id, each)) for each in (Verdict.CONFIRMED, Verdict.HERE_ONLY)):
        raise RefusedError(
            f"A heading takes no documents. First move the {counted(own, 'example')} filed directly under "
            f"{named(labels.taxonomy, [class_id])}."
        )
