"""CSL-JSON, as Zotero, Mendeley and Pandoc write it."""

import re
from typing import Any

from taxonomist.core.records import Record
from taxonomist.formats.reading.citation import citation, keywords, split_keywords, year_in

_MARKUP = re.compile(r"</?(?:i|b|sub|sup|sc|span|jats:\w+)\b[^<>]*>")


def is_item(value: dict[str, Any]) -> bool:
    if "text" in value or "classes" in value:
        return False
    authors = value.get("author")
    structured = isinstance(authors, list) and any(
        isinstance(author, dict) and ("family" in author or "literal" in author) for author in authors
    )
    return structured or "container-title" in value or isinstance(value.get("issued"), dict)


def record_from(item: dict[str, Any]) -> Record:
    def field(*keys: str) -> str:
        value = next((item[key] for key in keys if item.get(key)), "")
        return _MARKUP.sub("", "; ".join(map(str, value)) if isinstance(value, list) else str(value))

    people = item.get("author") or item.get("editor") or []
    return citation(
        field("id", "citation-key", "DOI"),
        field("title"),
        [field("abstract")],
        keywords(split_keywords(field("keyword", "categories", "subject"))),
        author=list(map(_name, people if isinstance(people, list) else [people])),
        year=year_in(field("issued")),
        source=field("container-title"),
        publisher=field("publisher"),
        type=field("type"),
        language=field("language"),
        volume=field("volume"),
        issue=field("issue"),
        pages=field("page"),
        doi=field("DOI"),
        isbn=field("ISBN"),
        issn=field("ISSN"),
        url=field("URL"),
    )


def _name(person: Any) -> str:
    if not isinstance(person, dict):
        return str(person)
    family = " ".join(str(person[key]) for key in ("non-dropping-particle", "family") if person.get(key))
    return ", ".join(str(part) for part in (family or person.get("literal"), person.get("given")) if part)
