"""E-mail: one message in a file, or many in an mbox. Attachments are left out."""

import codecs
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.headerregistry import BaseHeader, HeaderRegistry, UnstructuredHeader
from email.message import EmailMessage, Message
from typing import cast

from taxonomist.core.errors import FileError
from taxonomist.core.records import Record
from taxonomist.formats import limits
from taxonomist.formats.reading.citation import citation, year_in
from taxonomist.formats.reading.finishing import cause_of
from taxonomist.formats.reading.source import Job, Outcome, Source, in_batches
from taxonomist.formats.reading.web_page import html_text
from taxonomist.formats.text import decode

_ENVELOPE = re.compile(rb"(?:\xef\xbb\xbf)?From \S+ .*\d:\d\d")
# Read as plain text, since the parsers of addresses and ids refuse much real mail.
_HEADERS = HeaderRegistry()
for _name in ("from", "to", "date", "message-id"):
    _HEADERS.map_to_type(_name, cast(type[BaseHeader], UnstructuredHeader))
_POLICY = policy.default.clone(header_factory=_HEADERS)


def read_message(source: Source) -> Iterator[Record]:
    message = _record(source.path.read_bytes())
    yield source.document(message.title, message.text, message.metadata)


def read_mailbox(source: Source) -> Iterator[Outcome | Job]:
    return in_batches(source, _raw_messages(source), _parse_batch, parallel_from_bytes=0)


def _raw_messages(source: Source) -> Iterator[bytes]:
    """The standard library's reader would open the file for writing, and cut at any line like `From here`."""
    message = bytearray()
    with source.path.open("rb") as stream:
        while line := stream.readline(limits.MEGABYTE):
            if _ENVELOPE.match(line):
                if message.strip():
                    yield bytes(message)
                message.clear()
            elif len(message) <= limits.RECORD_CHARACTERS:
                message += line[1:] if line.startswith(b">From ") else line
    if message.strip():
        yield bytes(message)


def _parse_batch(first: int, batch: list[bytes], source: Source) -> Iterator[Outcome]:
    for number, raw in enumerate(batch, first):
        try:
            if len(raw) > limits.RECORD_CHARACTERS:
                raise FileError(limits.over_limit("the message", limits.RECORD_CHARACTERS))
            record = _record(raw)
        except Exception as error:
            yield source.problem(cause_of(error), f"message {number}")
        else:
            record.place = f"message {number}"
            yield record


def _record(raw: bytes) -> Record:
    message = message_from_bytes(raw.removeprefix(codecs.BOM_UTF8).lstrip(), EmailMessage, policy=_POLICY)
    body = message.get_body(("plain", "html"))
    text = _content(body)
    if not text.strip():
        text = _content(message.get_body(("html",)))

    def header(name: str) -> str:
        return str(message.get(name, "")).strip()

    return citation(
        header("message-id").strip("<>"),
        header("subject"),
        [text.replace("\r\n", "\n")],
        [],
        author=header("from"),
        to=header("to"),
        date=header("date"),
        year=year_in(header("date")),
    )


def _content(part: Message | None) -> str:
    if part is None:
        return ""
    if encoding := part.get("content-transfer-encoding"):
        # A space after the name would leave the body undecoded.
        part.replace_header("content-transfer-encoding", encoding.strip())
    content = part.get_payload(decode=True)
    if not isinstance(content, bytes):
        return ""
    try:
        text = content.decode(part.get_content_charset("ascii"))
    except (LookupError, UnicodeError):
        text = decode(content)
    return html_text(text) if part.get_content_subtype() == "html" else text
