"""Looks at a project file without trusting it: its counts, and what is wrong with it."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import cache

from taxonomist.core.wording import counted
from taxonomist.store.schema import HIDDEN, NOT_CONFIRMING, SCHEMA

_LOOSE_ENDS = {
    "a decision is on a missing document": "decisions WHERE document NOT IN (SELECT number FROM documents)",
    "a decision is on a missing class": "decisions WHERE class AND class NOT IN (SELECT id FROM classes)",
    "a decision is stored twice": "decisions GROUP BY document, class HAVING count(*) > 1",
    "a class has no parent": "classes WHERE parent != 0 AND parent NOT IN (SELECT id FROM classes)",
    "a class is stored twice": "classes GROUP BY id HAVING count(*) > 1",
    "a document has no text": "documents WHERE row NOT IN (SELECT row FROM contents)",
    "two documents share an id": "documents GROUP BY id HAVING count(*) > 1",
}


@dataclass(frozen=True, slots=True)
class Info:
    documents: int
    classes: int
    confirmed: int
    """Direct decisions, each on one document and one class; likewise `rejected`."""
    rejected: int

    def __str__(self) -> str:
        classes = counted(self.classes, "class", "classes")
        decisions = f"{self.confirmed:,} confirmed, {self.rejected:,} rejected"
        return f"{counted(self.documents, 'document')}, {classes}, {decisions}"


def revision_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT revision FROM project").fetchone()[0])


def count(connection: sqlite3.Connection) -> Info:
    """From the indexes alone, as the total less the exceptions: a million rows take too long to read."""
    documents, classes, decisions, others, rejected = connection.execute(
        f"""SELECT {_visible("document_rows")}, {_visible("class_rows")}, {_visible("decision_rows")},
                   count(*), count(*) FILTER (WHERE verdict < 0)
            FROM decisions WHERE {NOT_CONFIRMING}"""
    ).fetchone()
    return Info(documents, classes, decisions - others, rejected)


def _visible(table: str) -> str:
    ended = f"died > 0 AND died NOT IN {HIDDEN} AND +born NOT IN {HIDDEN}"
    return f"""(SELECT count(*) FROM {table}) - (SELECT count(*) FROM {table} WHERE born IN {HIDDEN})
               - (SELECT count(*) FROM {table} WHERE {ended})"""


def has_our_tables(connection: sqlite3.Connection) -> bool:
    """A trigger or an altered view in someone else's file would run as our own SQL."""
    return _outline(connection) == _expected_outline()


def fault(connection: sqlite3.Connection, thorough: bool = False) -> str:
    """The first thing found wrong, or nothing. `thorough` also checks indexes and references."""
    verdict = connection.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)").fetchone()[0]
    if verdict != "ok":
        return str(verdict).splitlines()[-1]
    if not thorough:
        return ""
    for cause, rows in _LOOSE_ENDS.items():
        if connection.execute(f"SELECT 1 FROM {rows} LIMIT 1").fetchone():
            return cause
    return ""


def _outline(connection: sqlite3.Connection) -> set[tuple[str, str, str]]:
    rows = connection.execute("SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'")
    return {
        (kind, name, "".join(sql.split()) if kind == "view" else "")
        for kind, name, sql in rows
        if kind != "index"
    }


@cache
def _expected_outline() -> set[tuple[str, str, str]]:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(SCHEMA)
        return _outline(connection)
