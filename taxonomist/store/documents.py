"""Writing and reading documents."""

import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
import xxhash

from taxonomist.core.arrays import Ints
from taxonomist.core.documents import Document, DocumentRow, Metadata, Original, fingerprint
from taxonomist.store import search
from taxonomist.store.bulk import EACH, as_json, insert_rows
from taxonomist.store.schema import HIDDEN, VISIBLE

BEGINNING_LENGTH = 200


class Version(NamedTuple):
    """A document to store, with the marks by which a later import knows it."""

    document: Document
    key: str
    fingerprint: int
    digest: int
    """Of the record as it was imported, so that an unchanged record leaves a user's edits alone."""


class Known(NamedTuple):
    row: int
    number: int
    id: str
    key: str
    fingerprint: int
    digest: int
    source: str
    born: int


def digest(wording: int, metadata: Metadata, original: Original | None) -> int:
    content = msgspec.json.encode([wording, metadata]) + (original.content if original else b"")
    return xxhash.xxh3_64_intdigest(content) - 2**63


def next_number(connection: sqlite3.Connection) -> int:
    """Above every number and row ever used."""
    row = connection.execute("SELECT seq FROM sqlite_sequence WHERE name = 'document_rows'").fetchone()
    return int(row[0]) + 1 if row else 1


def insert(connection: sqlite3.Connection, versions: Sequence[Version], step: int) -> None:
    heads, contents, fields = [], [], dict[str, Any]()
    first = next_number(connection)
    for row, version in enumerate(versions, first):
        each = version.document
        marks = version.key, version.fingerprint, version.digest
        heads.append((row, each.number, each.id, each.title, each.source, each.whole_file, *marks, step))
        original = (each.original.format, each.original.content) if each.original else (None, None)
        contents.append((row, as_json(each.metadata), each.text[:BEGINNING_LENGTH], each.text, *original))
        fields |= each.metadata
    columns = "row, number, id, title, source, whole_file, key, fingerprint, digest, born"
    insert_rows(connection, f"document_rows ({columns})", heads)
    insert_rows(connection, "contents", contents)
    connection.executemany("INSERT OR IGNORE INTO fields VALUES (?, ?)", [(name, step) for name in fields])
    search.index(connection, enumerate((version.document for version in versions), first))


def edited(connection: sqlite3.Connection, row: int, document: Document) -> Version:
    key, imported = connection.execute(
        "SELECT key, digest FROM document_rows WHERE row = ?", (row,)
    ).fetchone()
    return Version(document, key, fingerprint(document.title, document.text), imported)


def known(connection: sqlite3.Connection, ids: list[str], keys: list[str], step: int = 0) -> list[Known]:
    """The documents with any of these ids or keys, including those that `step` has staged."""
    rows = connection.execute(
        f"""SELECT {", ".join(Known._fields)} FROM document_rows
            WHERE (id IN {EACH} OR key IN {EACH}) AND (+born = ? OR {VISIBLE}) ORDER BY row""",
        (as_json(ids), as_json(keys), step),
    )
    return [Known(*row) for row in rows]


def read(connection: sqlite3.Connection, rows: Ints) -> list[Document]:
    columns = "number, d.id, title, text, metadata, source, whole_file, original_format, original"
    return [
        Document(
            number,
            id_,
            title,
            text,
            msgspec.json.decode(metadata),
            source,
            bool(whole),
            form and Original(form, raw),
        )
        for number, id_, title, text, metadata, source, whole, form, raw in _select(connection, columns, rows)
    ]


def read_rows(connection: sqlite3.Connection, rows: Ints) -> list[DocumentRow]:
    found = _select(connection, "number, d.id, title, beginning, metadata", rows)
    return [
        DocumentRow(row[0], row[1], row[2], " ".join(row[3].split()), msgspec.json.decode(row[4]))
        for row in found
    ]


def read_texts(connection: sqlite3.Connection, rows: Ints) -> list[tuple[str, str]]:
    return _select(connection, "coalesce(title, ''), coalesce(text, '')", rows, keep_missing=True)


def ids_and_sources(connection: sqlite3.Connection, rows: Ints) -> dict[int, tuple[str, str]]:
    return {
        number: (id_, source) for number, id_, source in _select(connection, "number, d.id, source", rows)
    }


def sort_values(connection: sqlite3.Connection, rows: Ints, field: str) -> list[str]:
    """The text of `title`, `id` or a metadata field, row by row."""
    own = {"title": "iif(title = '', beginning, title)", "id": "d.id"}
    value = own.get(field, "(SELECT f.value FROM json_each(metadata) AS f WHERE f.key = ?)")
    found = _select(connection, f"coalesce({value}, '') || ''", rows, True, [] if field in own else [field])
    return [row[0] for row in found]


def metadata_fields(connection: sqlite3.Connection) -> list[str]:
    rows = connection.execute(f"SELECT name FROM fields WHERE born NOT IN {HIDDEN} ORDER BY rowid")
    return list(dict.fromkeys(row[0] for row in rows))


def _select(
    connection: sqlite3.Connection,
    columns: str,
    rows: Ints,
    keep_missing: bool = False,
    parameters: Sequence[str] = (),
) -> list[Any]:
    # Either kind of join pins the order of the loops, and so that of the result.
    kind = "LEFT" if keep_missing else "CROSS"
    return connection.execute(
        f"""SELECT {columns} FROM json_each(?) AS asked
            {kind} JOIN document_rows AS d ON d.row = asked.value
            {kind} JOIN contents AS c ON c.row = d.row""",
        (*parameters, as_json(rows)),
    ).fetchall()
