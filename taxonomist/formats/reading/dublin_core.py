"""Dublin Core, simple or qualified, with the OAI-PMH header round it if there is one."""

import re
from collections import defaultdict

from lxml import etree

from taxonomist.core.records import Record
from taxonomist.formats.reading.citation import citation, doi_in, keywords, year_in

_ELEMENTS = ("{http://purl.org/dc/elements/1.1/}*", "{http://purl.org/dc/terms/}*")


def record_name(head: str) -> str:
    """The element that holds one record, judged by the start of a file. Empty if it has no Dublin Core."""
    if "<OAI-PMH" in head and ("purl.org/dc/" in head or "oai_dc" in head):
        return "record"
    if not (start := re.search(r"<\w", head)):
        return ""
    markup = head[start.start() :].replace("&", "")
    root = etree.fromstring(markup.encode(), etree.XMLParser(recover=True, resolve_entities=False))
    first = None if root is None else next(root.iterdescendants(*_ELEMENTS), None)
    holders = [] if first is None else [etree.QName(outer).localname for outer in first.iterancestors()]
    return "record" if "record" in holders else next(iter(holders), "")


def record_from(element: etree._Element) -> Record:
    values = values_in(element)
    title, *other_titles = values["title"] or [""]
    identifiers = values["identifier"]
    return citation(
        element.findtext("{*}header/{*}identifier") or next(iter(identifiers), ""),
        title,
        [*other_titles, *values["alternative"], *values["abstract"], *values["description"]],
        keywords((part for subject in values["subject"] for part in subject.split(";")), "dc:subject"),
        author=values["creator"] or values["contributor"],
        year=year_in(*values["issued"], *values["date"], *values["created"]),
        source=values["source"],
        publisher=values["publisher"],
        type=values["type"],
        language=values["language"],
        doi=doi_in(*identifiers),
        url=next((value for value in identifiers if value.startswith("http")), ""),
    )


def values_in(element: etree._Element) -> defaultdict[str, list[str]]:
    """The texts of the first group of Dublin Core elements below it, by their names."""
    values: defaultdict[str, list[str]] = defaultdict(list)
    first = next(element.iterdescendants(*_ELEMENTS), None)
    if first is None:
        return values
    for child in (first, *first.itersiblings(*_ELEMENTS)):
        if text := "".join(child.itertext()).strip():
            values[etree.QName(child).localname].append(text)
    return values
