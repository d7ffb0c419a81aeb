"""What every reader's output goes through: clean text, its place, and failures turned into problems."""

import errno
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from taxonomist.core.errors import FileError
from taxonomist.core.records import Record, Subject
from taxonomist.formats import limits
from taxonomist.formats.own_columns import SUGGESTED_FOLDER
from taxonomist.formats.reading.source import Job, MissingColumnError, Outcome, Source

_SURROGATE = re.compile("[\ud800-\udfff]")
_Item = TypeVar("_Item", bound=Outcome | Job)

TOO_DEEP = f"it is nested more than {limits.NESTING} levels deep"


def finished(
    read: Callable[[Source], Iterable[_Item]], source: Source, place: str = ""
) -> Iterator[_Item | Outcome]:
    try:
        for item in read(source):
            yield _finish(item, source) if isinstance(item, Record) else item
    except MissingColumnError:
        raise
    except Exception as error:
        # Libraries raise all sorts on a damaged file, and none of it may stop the other files.
        yield source.problem(cause_of(error), place)


def run_job(job: Job, source: Source) -> list[Outcome]:
    return list(finished(job.work, source, job.place))


def cause_of(error: Exception) -> str:
    if isinstance(error, FileError):
        return str(error)
    if isinstance(error, RecursionError):
        return TOO_DEEP
    if isinstance(error, FileNotFoundError):
        return "there is no such file or folder"
    # A damaged zip makes its reader seek to nowhere.
    if isinstance(error, OSError) and error.strerror and error.errno != errno.EINVAL:
        return f"it cannot be read ({error.strerror.lower()})"
    return f"it is damaged ({str(error)[:200] or type(error).__name__})"


def clean(text: str) -> str:
    """NFC, without the characters that databases and encoders refuse."""
    if "\0" in text:
        text = text.replace("\0", "")
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text))


def _finish(record: Record, source: Source) -> Outcome:
    if len(record.title) + len(record.text) > limits.RECORD_CHARACTERS:
        return source.problem(limits.over_limit("the text", limits.RECORD_CHARACTERS), record.place)
    record.id, record.title, record.text = clean(record.id), clean(record.title), clean(record.text)
    # An id with classes is enough to label a document that the project already has.
    if not (record.title.strip() or record.text.strip() or (record.id and record.decisions)):
        return source.problem("it has no title and no text", record.place)
    try:
        record.metadata = _clean_value(record.metadata, 0)
    except FileError as error:
        return source.problem(str(error), record.place)
    for index, subject in enumerate(record.subjects):
        if not _is_clean(f"{subject.field} {subject.label} {subject.uri} {subject.notation}"):
            parts = (subject.field, subject.label, subject.uri, subject.notation)
            record.subjects[index] = Subject(*map(clean, parts))
    for index, decision in enumerate(record.decisions):
        if not _is_clean(f"{decision.path} {decision.author}"):
            record.decisions[index] = replace(
                decision, path=clean(decision.path), author=clean(decision.author)
            )
    record.source = _SURROGATE.sub("\ufffd", source.origin)
    record.folders = () if SUGGESTED_FOLDER in source.folders else tuple(map(clean, source.folders))
    record.place = clean(source.locate(record.place))
    return record


def _is_clean(text: str) -> bool:
    return clean(text) == text


def _clean_value(value: Any, depth: int) -> Any:
    if isinstance(value, str):
        return clean(value)
    if depth > limits.NESTING:
        raise FileError(TOO_DEEP)
    if isinstance(value, dict):
        return {clean(key): _clean_value(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list):
        return [_clean_value(inner, depth + 1) for inner in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
