"""A document as a MARC 21 record in Unicode: the one that was imported, or a minimal new one."""

import datetime
import textwrap

from lxml import etree
from pymarc import Field, Indicators, Leader, Record, Subfield

from taxonomist.core.documents import Document, Original
from taxonomist.formats.output import one_line, xml_text
from taxonomist.formats.reading import marc_fields
from taxonomist.formats.reading.citation import year_in
from taxonomist.formats.reading.marc import decode_fields
from taxonomist.formats.writing.bibliographic import Citation
from taxonomist.formats.writing.marc_subjects import make_field

_NEW_LEADER = "00000nam a22000003  4500"
"""A new monograph of language material, in Unicode, at the abbreviated level."""
_FIELD_CHARACTERS = 2_400
"""Fits the 9,999 bytes of a field in any script."""
_SUMMARY_BYTES = 60_000
"""Leaves room in the 99,999 bytes of a record for its subjects."""


def imported_record(original: Original) -> Record:
    leader, fields = (
        _from_xml(original.content) if original.format == "marcxml" else _from_binary(original.content)
    )
    if len(leader) != len(_NEW_LEADER) or not leader.isascii():
        leader = _NEW_LEADER
    record = Record()
    record.leader = Leader(f"{leader[:9]}a22{leader[12:20]}4500")
    for tag, start, subfields in fields:
        if not subfields and (tag < "010" or not tag.isdigit()):
            # The library tells a control field by its tag, and knows none of the local ones, such as FMT.
            field = Field("001", data=start)
        else:
            indicators = Indicators(*start.ljust(2)[:2])
            field = Field("999", indicators, [Subfield(code, value) for code, value in subfields if code])
        field.tag = tag
        record.fields.append(field)
    return record


def new_record(document: Document) -> tuple[Record, bool]:
    """The record, and whether the text had to be cut to fit."""
    citation = Citation(document)
    year = year_in(citation["year"])
    dates = f"s{year}    " if year else "nuuuuuuuu"
    title = one_line(document.title or document.text[:200]) or document.id
    text = document.text[:_SUMMARY_BYTES].encode()[:_SUMMARY_BYTES].decode(errors="ignore")
    record = Record(leader=_NEW_LEADER, force_utf8=True)
    record.fields = [
        Field("001", data=xml_text(one_line(document.id))[:_FIELD_CHARACTERS]),
        Field("008", data=f"{datetime.date.today():%y%m%d}{dates}xx {'|' * 20} d"),
        make_field("245", "00", ("a", title[:_FIELD_CHARACTERS])),
        *([make_field("264", " 1", ("c", year))] if year else []),
        *(make_field("520", "  ", ("a", part)) for part in _parts(one_line(text))),
        *(make_field("720", "  ", ("a", name[:200])) for name in citation.several("author")[:50]),
    ]
    return record, text != document.text or len(title) > _FIELD_CHARACTERS


def _parts(text: str) -> list[str]:
    if len(text) <= _FIELD_CHARACTERS:
        return [text] if text else []
    return textwrap.wrap(text, _FIELD_CHARACTERS, break_on_hyphens=False)


def _from_binary(content: bytes) -> tuple[str, list[marc_fields.Field]]:
    return content[:24].decode("latin-1"), decode_fields(content, every_tag=True)


def _from_xml(content: bytes) -> tuple[str, list[marc_fields.Field]]:
    element = etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True))
    fields = [
        (
            field.get("tag", ""),
            (field.text or "")
            if etree.QName(field).localname == "controlfield"
            else (field.get("ind1") or " ")[0] + (field.get("ind2") or " ")[0],
            [(each.get("code", ""), each.text or "") for each in field.iterchildren("{*}subfield")],
        )
        for field in element.iterchildren("{*}controlfield", "{*}datafield")
    ]
    return element.findtext("{*}leader") or "", fields
