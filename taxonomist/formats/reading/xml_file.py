"""MARCXML and Dublin Core, bare or inside an OAI-PMH or SRU answer.

An XML parser gives up at the first fault, so the file is cut into records and each is parsed alone.
No record sees the file's DTD, so no entity is ever expanded.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from xml.sax.saxutils import quoteattr

from lxml import etree

from taxonomist.core.documents import Original
from taxonomist.core.errors import FileError
from taxonomist.core.records import Record
from taxonomist.formats import limits
from taxonomist.formats.reading import dublin_core, marc_fields
from taxonomist.formats.reading.source import Job, Outcome, Source, in_batches
from taxonomist.formats.text import open_text

_BLOCK = 262_144
_PARALLEL_FROM_BYTES = 10 * limits.MEGABYTE
_MARC_FIELD = re.compile(r"<(?:[\w.-]+:)?(?:leader|controlfield|datafield)\b")
_NOT_DELETED = re.compile(r"""\A(?!.*status=["']deleted)""", re.DOTALL)
_CONTENT = re.compile(r"[<:](?:title|leader|datafield)\b")
_NAMESPACE = re.compile(r"""\s(xmlns(?::[\w.-]+)?)\s*=\s*["']([^"'<>\s]+)["']""")
_QUOTED = r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:]]>|\Z)"
# Catalogues let these through, though XML forbids them.
_FORBIDDEN = re.compile(rb"[\0-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*1[\dA-Fa-f]|0*(?:1[4-9]|2\d|3[01]));")


def read(source: Source) -> Iterator[Outcome | Job]:
    with open_text(source.path) as stream:
        head = stream.read(_BLOCK)
    if _MARC_FIELD.search(head) or ("MARC21/slim" in head and "purl.org/dc/" not in head):
        pieces, convert = _cut(source, "record", _MARC_FIELD), _marc_record
    elif "skos/core#" in head and "prefLabel" in head and "<record" not in head:
        raise FileError("it is a SKOS vocabulary: import it as a taxonomy")
    elif name := dublin_core.record_name(head):
        pieces, convert = _cut(source, name, _NOT_DELETED), dublin_core.record_from
    else:
        raise FileError("the XML holds no MARC or Dublin Core records")
    return in_batches(source, pieces, partial(_parse_batch, convert), _PARALLEL_FROM_BYTES)


def _cut(source: Source, name: str, wanted: re.Pattern[str]) -> Iterator[bytes]:
    """The innermost elements of that name, each in a wrapper that declares the namespaces in force."""
    tags = re.compile(rf"{_QUOTED}|<(/?)(?:[\w.-]+:)?{re.escape(name)}(?=[\s>])[^<>]*>", re.DOTALL)
    namespaces: dict[str, str] = {}

    def wrapped(before: str, piece: str) -> bytes:
        namespaces.update(_NAMESPACE.findall(before))
        declared = "".join(f" {prefix}={quoteattr(uri)}" for prefix, uri in namespaces.items())
        return f"<wrapper{declared}>{piece}</wrapper>".encode()

    buffer = ""
    start = None
    with open_text(source.path) as stream:
        while block := stream.read(max(_BLOCK, len(buffer))):
            buffer += block
            done, start = 0, None
            for tag in tags.finditer(buffer):
                if tag[1] is None:
                    continue
                end = tag.end() if tag[1] else tag.start()
                # One start tag after another is an envelope, unless a record has lost its end.
                if start is not None and (tag[1] or _CONTENT.search(buffer, start, end)):
                    piece = buffer[start:end]
                    whole = wrapped(buffer[done:start], piece)
                    if wanted.search(piece):
                        yield whole
                    done = end
                start = None if tag[1] else tag.start()
            buffer = buffer[done:]
            start = None if start is None else start - done
            if len(buffer) > limits.RECORD_CHARACTERS:
                raise FileError(limits.over_limit("a record", limits.RECORD_CHARACTERS))
    if start is not None:
        yield wrapped(buffer[:start], buffer[start:])


def _parse_batch(
    convert: Callable[[etree._Element], Record], first: int, batch: list[bytes], source: Source
) -> Iterator[Outcome]:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    for number, piece in enumerate(batch, first):
        place = f"record {number}"
        try:
            record = convert(etree.fromstring(_FORBIDDEN.sub(b"", piece), parser)[0])
        except etree.XMLSyntaxError as error:
            detail = re.sub(r",? line \d+(?:, column \d+)?", "", error.msg)
            cause = "the record is cut short" if "wrapper" in detail else f"its XML is broken ({detail})"
            yield source.problem(cause, place)
        except FileError as error:
            yield source.problem(str(error), place)
        else:
            record.place = place
            yield record


def _marc_record(element: etree._Element) -> Record:
    fields: list[marc_fields.Field] = []
    for field in element.iterchildren("{*}controlfield", "{*}datafield"):
        tag = field.get("tag", "")
        if tag in marc_fields.TAGS:
            start = (field.text or "") if tag < "010" else field.get("ind1", " ") + field.get("ind2", " ")
            fields.append((tag, start, [(sub.get("code", ""), sub.text or "") for sub in field]))
    original = Original("marcxml", etree.tostring(element, encoding="utf-8", with_tail=False))
    return marc_fields.record_from(element.findtext("{*}leader") or "", fields, original)
