"""MARC 21 in its binary form, in UTF-8 or MARC-8.

Only the fields in use are decoded, which is what makes a large catalogue quick to import.
"""

import re
from collections.abc import Iterator
from operator import itemgetter

from pymarc.marc8 import marc8_to_unicode

from taxonomist.core.documents import Original
from taxonomist.core.errors import FileError
from taxonomist.formats import limits
from taxonomist.formats.reading.marc_fields import TAGS, Field, record_from
from taxonomist.formats.reading.source import Job, Outcome, Source, in_batches

_RECORD_END, _FIELD_END = b"\x1d", b"\x1e"
_PADDING = b"\r\n\t \0\x1a\xef\xbb\xbf"
_ENTRY = re.compile(r"(...)....(.....)", re.DOTALL)
_CHARACTER_REFERENCE = re.compile(r"&#x([0-9A-Fa-f]{4}|[01][0-9A-Fa-f]{4});")
_PARALLEL_FROM_BYTES = 5 * limits.MEGABYTE


def read(source: Source) -> Iterator[Outcome | Job]:
    return in_batches(source, _raw_records(source), _parse_batch, _PARALLEL_FROM_BYTES)


def _raw_records(source: Source) -> Iterator[bytes]:
    """Split at the terminator, since the length in a leader is often wrong."""
    rest = b""
    with source.path.open("rb") as stream:
        while block := stream.read(limits.MEGABYTE):
            *whole, rest = (rest + block).split(_RECORD_END)
            yield from (raw + _RECORD_END for piece in whole if (raw := piece.lstrip(_PADDING)))
            if len(rest) > limits.RECORD_CHARACTERS:
                raise FileError(limits.over_limit("a record", limits.RECORD_CHARACTERS))
    if rest := rest.strip(_PADDING):
        yield rest


def _parse_batch(first: int, batch: list[bytes], source: Source) -> Iterator[Outcome]:
    for number, raw in enumerate(batch, first):
        try:
            record = record_from(raw[:24].decode("latin-1"), decode_fields(raw), Original("marc", raw))
        except FileError as error:
            yield source.problem(str(error), f"record {number}")
        else:
            record.place = f"record {number}"
            yield record


def decode_fields(raw: bytes, every_tag: bool = False) -> list[Field]:
    if not raw.endswith(_RECORD_END):
        raise FileError("the record is cut short")
    directory, _, body = raw[24:-1].partition(_FIELD_END)
    text = _as_unicode(body, says_unicode=raw[9:10] == b"a")
    contents = (body.decode("latin-1") if text is None else text).removesuffix("\x1e").split("\x1e")
    if len(directory) != 12 * len(contents):
        raise FileError("the record's directory does not match its fields")
    # Offsets give only the order: many systems count them in characters, not bytes.
    entries = sorted(_ENTRY.findall(directory.decode("latin-1")), key=itemgetter(1))
    fields = []
    for (tag, _), content in zip(entries, contents, strict=True):
        if tag in TAGS or every_tag:
            start, *parts = content.split("\x1f")
            if text is None and not (content.isascii() and "\x1b" not in content):
                parts = [part[:1] + _from_marc8(part[1:]) for part in parts]
            if "&#x" in content:
                parts = [_CHARACTER_REFERENCE.sub(lambda found: chr(int(found[1], 16)), p) for p in parts]
            fields.append((tag, start, [(part[:1], part[1:]) for part in parts]))
    return fields


def _as_unicode(body: bytes, says_unicode: bool) -> str | None:
    """None for MARC-8. Some records claim MARC-8 and hold UTF-8, which is never valid by accident."""
    if says_unicode:
        return body.decode(errors="replace")
    try:
        return None if b"\x1b" in body else body.decode()
    except UnicodeDecodeError:
        return None


def _from_marc8(value: str) -> str:
    try:
        return str(marc8_to_unicode(value.encode("latin-1"), hide_utf8_warnings=True))
    except UnicodeDecodeError as error:
        raise FileError("the record holds text that is neither MARC-8 nor UTF-8") from error
