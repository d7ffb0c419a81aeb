"""Settles each class's names and notes: tidy, one name a language, the preferred language first."""

from collections import Counter
from typing import TypeVar

from taxonomist.core.classes import Description, Link, Name, Note
from taxonomist.core.paths import tidy_name
from taxonomist.formats.taxonomies.drafts import Draft, Drafts, label

_Value = TypeVar("_Value")


def describe_all(drafts: Drafts, language: str) -> dict[str, Description]:
    classes = drafts.by_key.values()
    for draft in classes:
        draft.names = _tidy(draft.names, language)
        draft.other_names = _tidy(draft.other_names, language)
    unnamed = [draft for draft in classes if not draft.names]
    for draft in unnamed:
        draft.names = draft.other_names[:1] or [Name(tidy_name(label(draft)) or "Unnamed", language)]
    drafts.remark("Classes with no name, called by another name, notation or URI", list(map(label, unnamed)))

    coverage = Counter([tag for draft in classes for tag in {name.language: 0 for name in draft.names}])
    ranking = sorted(coverage, key=lambda tag: (-coverage[tag], not _is_in(tag, "en")))
    if language:
        ranking.sort(key=lambda tag: (tag != language, not _is_in(tag, language)))
    rank = {tag: index for index, tag in enumerate(ranking)}
    for draft in classes:
        if len(draft.names) > 1 and drafts.unordered:
            draft.names.sort(key=lambda name: rank[name.language])
        elif len(draft.names) > 1 and language:
            draft.names.sort(
                key=lambda name: (name.language != language, not _is_in(name.language, language))
            )
    _remark_on_languages(drafts, coverage, language)
    return {draft.key: _describe(draft, language) for draft in classes}


def _tidy(names: list[Name], language: str) -> list[Name]:
    tidied = []
    for name in names:
        text = tidy_name(name.text.replace("\0", ""))
        if text:
            unchanged = text == name.text and (name.language or not language)
            tidied.append(name if unchanged else Name(text, name.language or language))
    return tidied


def _is_in(tag: str, language: str) -> bool:
    return tag.partition("-")[0] == language.partition("-")[0]


def _remark_on_languages(drafts: Drafts, coverage: Counter[str], language: str) -> None:
    firsts = [draft.names[0] for draft in drafts.by_key.values()]
    main = language or Counter(name.language for name in firsts).most_common(1)[0][0]
    if len(coverage) > 1:
        tags = ", ".join(tag or "untagged" for tag in coverage)
        drafts.remarks.append(f"Names are kept in every language ({tags}), with {main or 'untagged'} first.")
    if main:
        drafts.remark(
            f"Classes with no name in {main}, shown by a name in another language or with none",
            [name.text for name in firsts if not _is_in(name.language, main)],
        )


def _describe(draft: Draft, language: str) -> Description:
    by_language: dict[str, Name] = {}
    # A second preferred name in one language becomes another name.
    others = [name for name in draft.names if by_language.setdefault(name.language, name) is not name]
    others = [name for name in others + draft.other_names if by_language.get(name.language) != name]
    notes = [
        Note(text, note.language or language, note.kind)
        for note in draft.notes
        if (text := note.text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n").strip())
    ]
    links = [Link("broader", parent) for parent in draft.parents[1:]] + draft.links
    return Description(
        names=tuple(by_language.values()),
        other_names=_distinct(others),
        notes=_distinct(notes),
        notation=tidy_name(draft.notation),
        uri=draft.uri,
        links=_distinct(links),
        heading=draft.heading,
    )


def _distinct(values: list[_Value]) -> tuple[_Value, ...]:
    return tuple(dict.fromkeys(values) if len(values) > 1 else values)
