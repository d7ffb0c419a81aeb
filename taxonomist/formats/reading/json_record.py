"""One JSON object as a record: our own shape, Annif's, CSL's, or any with familiar keys."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from taxonomist.core.columns import Columns
from taxonomist.core.errors import FileError
from taxonomist.core.records import Record, Subject
from taxonomist.formats.json_decisions import decisions_from
from taxonomist.formats.reading import annif, csl, roles
from taxonomist.formats.reading.citation import split_keywords


def record_from(value: Any, chosen: Columns) -> Record:
    if not isinstance(value, dict):
        raise FileError("it is not a JSON object")
    if csl.is_item(value):
        return csl.record_from(value)
    columns, others = _roles(tuple(value), chosen)
    given = value.get("metadata") or {}
    metadata = dict(given) if isinstance(given, dict) else {"metadata": given}
    for key in others:
        metadata.setdefault(key, value[key])
    title = _text(value, columns.title or "", " ")
    if not columns.title and isinstance(metadata.get("title"), str):
        title = metadata.pop("title")
    record = Record(
        id=_text(value, columns.id or "", " "),
        title=title,
        text="\n\n".join(filter(None, (_text(value, key, "\n\n") for key in columns.text or ()))),
        metadata=metadata,
        decisions=decisions_from(
            _paths(value, columns.classes or ()),
            _paths(value, columns.rejected or ()),
            value.get("decisions"),
        ),
        subjects=[subject for key in columns.subjects or () for subject in _subjects(key, value[key])],
    )
    if not (columns.title or title or columns.text or record.decisions):
        raise FileError(f"it has no title and no text; its keys are {', '.join(list(value)[:20]) or 'none'}")
    return record


@lru_cache(maxsize=256)
def _roles(keys: tuple[str, ...], chosen: Columns) -> tuple[Columns, list[str]]:
    """The role of each key, and the keys that are metadata. A user's choice holds where its keys exist."""
    columns = roles.guess_by_name(keys)
    if "text" in keys and "title" in keys and "classes" in keys:
        # Our own shape, where other keys are metadata however they are spelt.
        rejected = ("rejected",) if "rejected" in keys else ()
        columns = replace(columns, title="title", text=("text",), classes=("classes",), rejected=rejected)
    given: dict[str, Any] = {
        role: names
        for role, names in asdict(chosen).items()
        if names and set([names] if isinstance(names, str) else names) <= set(keys)
    }
    columns = replace(columns, **given)
    spent = {*roles.used_names(replace(columns, id="", subjects=())), "metadata", "decisions", annif.FIELD}
    if roles.is_plain_id(columns.id or ""):
        spent.add(columns.id or "")
    return columns, [key for key in keys if key not in spent and not roles.is_ignored(key)]


def _text(record: dict[str, Any], key: str, joiner: str) -> str:
    value = record.get(key)
    if isinstance(value, str):
        return value
    return joiner.join(_scalar(key, item) for item in _as_list(value))


def _paths(record: dict[str, Any], keys: Iterable[str]) -> list[str]:
    return [path for key in keys for item in _as_list(record[key]) if (path := _scalar(key, item).strip())]


def _subjects(key: str, value: Any) -> list[Subject]:
    if isinstance(value, str):
        value = split_keywords(value) if "keyword" in key.lower() else value.split(";")
    subjects = []
    for item in _as_list(value):
        if isinstance(item, dict):
            parts = [item.get("label") or item.get("name"), item.get("uri"), item.get("notation")]
            if any(parts):
                subjects.append(Subject(key, *(str(part or "") for part in parts)))
        elif isinstance(item, str | int | float):
            subjects += roles.subjects_in(key, [str(item)])
    return subjects


def _as_list(value: Any) -> list[Any]:
    return [item for item in (value if isinstance(value, list) else [value]) if item is not None]


def _scalar(key: str, value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("name") or value.get("label") or value
    if isinstance(value, dict | list):
        raise FileError(f'"{key}" must be a text or a list of texts')
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
