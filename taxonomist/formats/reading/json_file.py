"""JSON Lines, and JSON as a list, one object, or a list inside an object."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from taxonomist.core.errors import FileError
from taxonomist.formats import limits
from taxonomist.formats.own_columns import is_known_column
from taxonomist.formats.reading.finishing import TOO_DEEP
from taxonomist.formats.reading.json_record import record_from
from taxonomist.formats.reading.source import Outcome, Source
from taxonomist.formats.text import open_text, read_lines

_BLOCK = 262_144
# Python writes NaN for a missing value, and people leave tabs and line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_ONE_A_LINE = re.compile(r"^\{.*\}[ \t,]*\r?$", re.MULTILINE)
_COMMENTS = ("//", "#", "```")
_BETWEEN = re.compile(rf"(?:[\s,\[\]\ufeff]+|(?:{'|'.join(_COMMENTS)}).*)*")
_WRAPPERS = ("items", "records", "documents", "docs", "results", "data", "rows", "entries", "articles")

_Values = Iterator[tuple[str, Any]]
"""Each with its place. A `FileError` stands for one that could not be parsed."""


def read(source: Source) -> Iterator[Outcome]:
    with open_text(source.path) as stream:
        head = stream.read(_BLOCK).lstrip()
        stream.seek(0)
        spread = re.match(r"\[\s*(?:\{|\]\s*$)|\{\s*\n", head)
        by_line = not spread and (source.suffix in (".jsonl", ".ndjson") or _ONE_A_LINE.search(head))
        for place, value in _lines(stream) if by_line else _values(stream):
            if (inner := _wrapped(value)) is None:
                yield _outcome(source, value, place)
            else:
                for number, item in enumerate(inner, 1):
                    yield _outcome(source, item, f"{place}, item {number}")


def _outcome(source: Source, value: Any, place: str) -> Outcome:
    if isinstance(value, FileError):
        return source.problem(str(value), place)
    try:
        record = record_from(value, source.columns)
    except FileError as error:
        return source.problem(str(error), place)
    record.place = place
    return record


def _wrapped(value: Any) -> list[Any] | None:
    """The records inside a service's answer, such as `{"response": {"docs": [...]}}`."""
    if not isinstance(value, dict) or "text" in value or "id" in value:
        return None
    levels = [value] if "title" in value else [value, *(v for v in value.values() if isinstance(v, dict))]
    lists = [level.get(key) for level in levels for key in _WRAPPERS]
    if len(value) == 1 and not any(map(is_known_column, value)):
        lists += value.values()
    return next(
        (found for found in lists if found and isinstance(found, list) and type(found[0]) is dict), None
    )


def _lines(stream: TextIO) -> _Values:
    for number, line in enumerate(read_lines(stream), 1):
        if (line := line.strip(" \t\r\n,\ufeff\x1a")) and not line.startswith(_COMMENTS):
            try:
                yield f"line {number}", _DECODER.decode(line)
            except (ValueError, RecursionError) as error:
                yield f"line {number}", _fault(error)


def _values(stream: TextIO) -> _Values:
    """The members of a list, or objects one after another, without holding the whole file."""
    buffer, start, number = "", 0, 0
    more = True
    while True:
        gap = _BETWEEN.match(buffer, start)
        start = gap.end() if gap else start
        failure: Exception | None = None
        if start < len(buffer):
            try:
                value, start = _DECODER.raw_decode(buffer, start)
            except (ValueError, RecursionError) as error:
                failure = error
            else:
                number += 1
                yield f"record {number}", value
                continue
        if failure and not (more and _may_be_cut(failure, buffer)):
            # The next record starts a line, indented as this one is.
            indent = buffer[buffer.rfind("\n", 0, start) + 1 : start]
            resume = buffer.find("\n" + re.sub(r"\S", " ", indent) + "{", start)
            if resume >= 0 or not more or len(buffer) - start > limits.RECORD_CHARACTERS:
                number += 1
                ending = "" if resume >= 0 else ", and nothing after it can be read"
                yield f"record {number}", FileError(f"{_fault(failure)}{ending}")
                if resume < 0:
                    return
                start = resume
                continue
        if not more:
            return
        if len(buffer) - start > limits.RECORD_CHARACTERS:
            raise FileError(limits.over_limit("a JSON object", limits.RECORD_CHARACTERS))
        block = stream.read(max(_BLOCK, len(buffer) - start))
        kept = min(start, 80)
        buffer, start, more = buffer[start - kept :] + block, kept, bool(block)


def _may_be_cut(error: Exception, buffer: str) -> bool:
    if not isinstance(error, json.JSONDecodeError):
        return False
    return error.msg.startswith("Unterminated") or error.pos > len(buffer) - 20


def _fault(error: Exception) -> FileError:
    if isinstance(error, RecursionError):
        return FileError(TOO_DEEP)
    detail = error.msg.removesuffix(" at").removesuffix(" starting") if hasattr(error, "msg") else str(error)
    return FileError(f"it is not valid JSON ({detail[:1].lower()}{detail[1:100]})")
