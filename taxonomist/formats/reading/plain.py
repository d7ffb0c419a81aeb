"""Plain text and Markdown."""

import re
from collections.abc import Iterator

from taxonomist.core.errors import FileError
from taxonomist.core.records import Record
from taxonomist.formats import limits
from taxonomist.formats.reading.source import Source
from taxonomist.formats.text import open_text

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w+:.*?)\n---[ \t]*\n", re.DOTALL)
_FIELD = re.compile(r"^(\w+):[ \t]+(\S.*)", re.MULTILINE)
_HEADING = re.compile(r"\s*+(?:#{1,6}[^\S\n]+(.+)|(.+)\n===)")


def read(source: Source) -> Iterator[Record]:
    yield source.document("", _text(source))


def read_markdown(source: Source) -> Iterator[Record]:
    text = re.sub(r"\r\n?", "\n", _text(source))
    metadata = {}
    if front := _FRONT_MATTER.match(text):
        metadata = {name: value.strip().strip("\"'") for name, value in _FIELD.findall(front[1])}
        text = text[front.end() :]
    heading = _HEADING.match(text)
    title = metadata.pop("title", "") or ((heading[1] or heading[2]).rstrip("# ") if heading else "")
    yield source.document(title, text, metadata)


def _text(source: Source) -> str:
    with open_text(source.path) as stream:
        text = stream.read(limits.RECORD_CHARACTERS + 1)
    if len(text) > limits.RECORD_CHARACTERS:
        raise FileError(limits.over_limit("the text", limits.RECORD_CHARACTERS))
    return text
