"""MARC 21 and MARCXML: each record whole, with its classes added."""

from collections.abc import Iterator
from typing import BinaryIO
from xml.etree import ElementTree

from lxml import etree
from pymarc import Record
from pymarc.marcxml import MARC_XML_NS, record_to_xml_node

from taxonomist.core.documents import Document
from taxonomist.core.errors import FileError
from taxonomist.formats.output import xml_text
from taxonomist.formats.writing.export import Export
from taxonomist.formats.writing.marc_records import imported_record, new_record
from taxonomist.formats.writing.marc_subjects import add_subjects

_RECORD_BYTES, _FIELD_BYTES = 99_999, 9_999


def write_marc(export: Export, stream: BinaryIO) -> None:
    for document, record in _records(export):
        content = record.as_marc()
        if len(content) <= _FIELD_BYTES or _fits(record, len(content)):
            stream.write(content)
        else:
            export.leave_out(document, "it is too long for binary MARC. MARCXML holds it")


def write_marcxml(export: Export, stream: BinaryIO) -> None:
    stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<collection xmlns="{MARC_XML_NS}">\n'.encode())
    for _, record in _records(export):
        text = ElementTree.tostring(record_to_xml_node(record), encoding="unicode")  # type: ignore[no-untyped-call]
        stream.write(f"{xml_text(text)}\n".encode())
    stream.write(b"</collection>\n")


def _fits(record: Record, size: int) -> bool:
    return size <= _RECORD_BYTES and all(
        len(field.as_marc("utf-8")) <= _FIELD_BYTES for field in record.fields
    )


def _records(export: Export) -> Iterator[tuple[Document, Record]]:
    for each in export:
        document = each.document
        if document.original and document.original.format in ("marc", "marcxml"):
            try:
                record = imported_record(document.original)
            except (FileError, etree.XMLSyntaxError) as error:
                # A minimal record with the same number could overlay the full one in a catalogue.
                export.leave_out(document, f"its imported record cannot be converted ({error})")
                continue
        else:
            export.tally("documents that were not imported from MARC, written as minimal records")
            record, is_cut = new_record(document)
            if is_cut:
                export.report(document, "its text was cut to fit a MARC record")
        add_subjects(export, each, record)
        yield document, record
