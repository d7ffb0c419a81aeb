"""The full-text index, and queries against it."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterable
from functools import reduce
from typing import Any

import msgspec
import numpy as np

from taxonomist.core.arrays import Ints, Mask, among, distinct
from taxonomist.core.documents import Document
from taxonomist.core.query import And, Near, Not, Or, Phrase, Query
from taxonomist.store.bulk import EACH, as_json, int_columns

# These scripts have no spaces, so each character is indexed as a word and a word is found as a phrase.
_UNSPACED = re.compile("([\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff])")
_WORD = re.compile(r"[^\W_]+")


def index(
    connection: sqlite3.Connection, documents: Iterable[tuple[int, Document]], remove: bool = False
) -> None:
    connection.executemany(
        "INSERT INTO search (search, rowid, title, text, metadata) VALUES (?,?,?,?,?)",
        [
            (
                "delete" if remove else None,
                row,
                _indexed(d.title),
                _indexed(d.text),
                _indexed(_flat(d.metadata)),
            )
            for row, d in documents
        ],
    )


def matching(connection: sqlite3.Connection, query: Query, rows: Ints, fields: list[str]) -> Mask:
    """Which of these document rows match. `fields` are the metadata fields that exist."""
    match query:
        case Not(part):
            return ~matching(connection, part, rows, fields)
        case And(parts) | Or(parts):
            every = isinstance(query, And)
            masks = (matching(connection, part, rows, fields) for part in parts)
            return reduce(np.logical_and if every else np.logical_or, masks, np.full(len(rows), every))
    phrases = query.phrases if isinstance(query, Near) else (query,)
    if not any(_WORD.search(phrase.text) for phrase in phrases) and not phrases[0].field:
        # Punctuation between words, as in "cats & dogs", asks for nothing.
        return np.ones(len(rows), dtype=np.bool_)
    return among(rows, distinct(_rows(connection, query, phrases, fields)))


def _rows(
    connection: sqlite3.Connection, query: Phrase | Near, phrases: tuple[Phrase, ...], fields: list[str]
) -> Ints:
    first, field = phrases[0], phrases[0].field.casefold()
    own = [name for name in fields if name.casefold() == field]
    if field == "id":
        return _with_id(connection, first.text, first.prefix)
    if field and field not in ("title", "text") and not own:
        # No such field: the colon belongs to the words, as in "Re:mail" or an id.
        literal = Phrase(f"{first.field}:{first.text}", first.prefix)
        return _rows(connection, literal, (literal,), fields)
    terms = " ".join(
        '"{}"{}'.format(_indexed(p.text).replace('"', " ").replace("\0", " "), "*" * p.prefix)
        for p in phrases
    )
    if isinstance(query, Near):
        terms = f"NEAR({terms}, {query.distance})"
    column = field if field in ("title", "text") else "metadata"
    found = int_columns(connection, ["rowid"], "search(?)", [f"{column}: {terms}" if field else terms])[0]
    if not field:
        return np.concatenate([found, _with_id(connection, first.text, False)])
    return _in_field(connection, found, own, phrases) if column == "metadata" else found


def _with_id(connection: sqlite3.Connection, text: str, prefix: bool) -> Ints:
    last = text + "\U0010ffff" * prefix
    return int_columns(connection, ["row"], "document_rows WHERE id BETWEEN ? AND ?", [text, last])[0]


def _in_field(
    connection: sqlite3.Connection, rows: Ints, names: list[str], phrases: tuple[Phrase, ...]
) -> Ints:
    """The index holds all metadata as one column, so its hits are checked against the one field."""
    wanted = [f" {_words(phrase.text)}{'' if phrase.prefix else ' '}" for phrase in phrases]
    kept = []
    for row, stored in connection.execute(
        f"SELECT row, metadata FROM contents WHERE row IN {EACH}", [as_json(rows)]
    ):
        metadata = msgspec.json.decode(stored)
        value = f" {_words(_flat([metadata.get(name) for name in names]))} "
        if all(phrase in value for phrase in wanted):
            kept.append(row)
    return np.array(kept, dtype=np.int64)


def _indexed(text: str) -> str:
    return text if text.isascii() else _UNSPACED.sub(r" \1 ", unicodedata.normalize("NFKC", text))


def _words(text: str) -> str:
    bare = (
        c for c in unicodedata.normalize("NFD", _indexed(text).casefold()) if not unicodedata.combining(c)
    )
    return " ".join(_WORD.findall("".join(bare)))


def _flat(value: Any) -> str:
    if isinstance(value, dict | list):
        return "\n".join(map(_flat, value.values() if isinstance(value, dict) else value))
    return "" if value is None else str(value)
