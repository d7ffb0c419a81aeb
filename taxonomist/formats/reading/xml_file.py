"""MARCXML and Dublin Core, bare or inside an OAI-PMH or SRU answer, a record at a time."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from lxml import etree

from taxonomist.core.documents import Original
from taxonomist.core.errors import FileError
from taxonomist.core.records import Problem, Record
from taxonomist.formats import limits
from taxonomist.formats.reading import marc_fields
from taxonomist.formats.reading.citation import citation, doi_in, keywords, year_in
from taxonomist.formats.reading.source import Outcome, Source
from taxonomist.formats.text import open_text

Element = etree._Element

_BLOCK = 65_536
_DUBLIN_CORE = ("{http://purl.org/dc/elements/1.1/}", "{http://purl.org/dc/terms/}")
_DECLARATION = re.compile(r"\A\s*(?:<\?xml\s[^>]*>)?")
# Catalogues let these through, though XML forbids them.
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read(source: Source) -> Iterator[Outcome]:
    with open_text(source.path) as stream:
        head = stream.read(_BLOCK)
    if "skos/core#" in head and re.search(r"[:<]prefLabel", head) and "<record" not in head:
        raise FileError("it is a SKOS vocabulary: import it as a taxonomy")
    is_marc = re.search(r"<(?:\w+:)?(?:leader|controlfield|datafield)\b|MARC21/slim", head)
    elements = _elements(source, "{*}record" if is_marc else None)
    empty = True
    for outcome in _marc(source, elements) if is_marc else _dublin_core(source, elements):
        empty = False
        yield outcome
    if empty:
        raise FileError("the XML holds no MARC or Dublin Core records")


def _elements(source: Source, tag: str | None) -> Iterator[Element | Problem]:
    """Each element as it ends, and each place where the XML is broken."""
    parser = etree.XMLPullParser(
        tag=tag,
        recover=True,
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    unread = 0
    with open_text(source.path) as stream:
        first = _DECLARATION.sub("", stream.read(_BLOCK))
        for block in chain([first], iter(lambda: stream.read(_BLOCK), "")):
            parser.feed(_FORBIDDEN.sub("", block))
            unread += len(block)
            for _, element in parser.read_events():
                unread = 0
                yield element
            if unread > limits.RECORD_CHARACTERS:
                raise FileError(limits.over_limit("a record", limits.RECORD_CHARACTERS))
    with suppress(etree.XMLSyntaxError):
        parser.close()
    lines = {error.line: error.message for error in reversed(parser.feed_error_log.filter_from_errors())}
    for line, message in sorted(lines.items()):
        yield source.problem(f"the XML is broken here ({message.strip()})", f"line {line}")


def _marc(source: Source, elements: Iterator[Element | Problem]) -> Iterator[Outcome]:
    number = 0
    for element in elements:
        if isinstance(element, Problem):
            yield element
            continue
        if element.find("{*}leader") is not None or element.find("{*}datafield") is not None:
            number += 1
            try:
                record = _marc_record(element)
            except FileError as error:
                yield source.problem(str(error), f"record {number}")
            else:
                record.place = f"record {number}"
                yield record
        _release(element)


def _marc_record(element: Element) -> Record:
    fields: list[marc_fields.Field] = []
    for field in element.iterchildren("{*}controlfield", "{*}datafield"):
        tag = field.get("tag", "")
        if tag in marc_fields.TAGS:
            start = (field.text or "") if tag < "010" else field.get("ind1", " ") + field.get("ind2", " ")
            fields.append((tag, start, [(sub.get("code", ""), sub.text or "") for sub in field]))
    original = Original("marcxml", etree.tostring(element, encoding="utf-8", with_tail=False))
    return marc_fields.record_from(element.findtext("{*}leader") or "", fields, original)


def _dublin_core(source: Source, elements: Iterator[Element | Problem]) -> Iterator[Outcome]:
    """A record is whatever element has Dublin Core elements as its children."""
    number = 0
    oai_id = ""
    holder = None
    for element in elements:
        if isinstance(element, Problem):
            yield element
        elif element is holder:
            number += 1
            record = _dublin_core_record(element, oai_id)
            record.place, oai_id, holder = f"record {number}", "", None
            yield record
            _release(element)
        elif str(element.tag).startswith(_DUBLIN_CORE):
            holder = element.getparent()
        elif str(element.tag).endswith("}header"):
            oai_id = element.findtext("{*}identifier") or ""
        elif holder is None and str(element.tag).rpartition("}")[2] == "record":
            _release(element)


def _dublin_core_record(element: Element, oai_id: str) -> Record:
    values: defaultdict[str, list[str]] = defaultdict(list)
    for child in element.iterchildren(*(f"{namespace}*" for namespace in _DUBLIN_CORE)):
        if text := "".join(map(str, child.itertext())).strip():
            values[etree.QName(child).localname].append(text)
    title, *other_titles = values["title"] or [""]
    identifiers = values["identifier"]
    return citation(
        oai_id or next(iter(identifiers), ""),
        title,
        [*other_titles, *values["alternative"], *values["abstract"], *values["description"]],
        keywords((part for subject in values["subject"] for part in subject.split(";")), "subjects"),
        author=values["creator"] or values["contributor"],
        year=year_in(*values["issued"], *values["date"], *values["created"]),
        source=values["source"],
        publisher=values["publisher"],
        type=values["type"],
        language=values["language"],
        doi=doi_in(*identifiers),
        url=next((value for value in identifiers if value.startswith("http")), ""),
    )


def _release(element: Element) -> None:
    """Drops what has been read, so that memory stays flat."""
    element.clear()
    parent = element.getparent()
    previous = element.getprevious()
    if parent is not None and previous is not None and len(previous) == 0:
        parent.remove(previous)
