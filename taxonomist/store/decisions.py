"""Reading who decided what, and when."""

import sqlite3
import time
from typing import NamedTuple

from taxonomist.core.arrays import Ints, distinct
from taxonomist.core.decisions import Decisions
from taxonomist.store.bulk import EACH, as_json, int_columns
from taxonomist.store.schema import HIDDEN


class Entry(NamedTuple):
    document: int
    class_id: int
    verdict: int
    origin: int
    author: str
    time: float
    probability: float | None
    ended: float | None
    """When it was taken back or replaced."""
    ended_by: str | None


def entries(connection: sqlite3.Connection, documents: Ints) -> list[Entry]:
    """Every decision ever made on these documents and not undone, oldest first."""
    rows = connection.execute(
        f"""SELECT document, class, verdict, origin, coalesce(d.author, made.author),
                   coalesce(d.time, made.time), probability, ended.time, ended.author
            FROM decision_rows AS d INDEXED BY decision_rows_pair
            CROSS JOIN steps AS made ON made.id = born AND made.state = 'done'
            LEFT JOIN steps AS ended ON ended.id = died AND ended.state = 'done'
            WHERE document IN {EACH} ORDER BY row""",
        [as_json(documents)],
    )
    return list(map(Entry._make, rows))


def details(connection: sqlite3.Connection, decisions: Decisions) -> list[Entry]:
    """The entries of these decisions, even if they have been changed or undone since the snapshot."""
    latest = {
        (each.document, each.class_id, each.verdict): each
        for each in entries(connection, distinct(decisions.documents))
    }
    columns = (decisions.documents, decisions.classes, decisions.verdicts, decisions.origins)
    return [
        latest.get((document, class_id, verdict))
        or Entry(document, class_id, verdict, origin, "", time.time(), None, None, None)
        for document, class_id, verdict, origin in zip(*(column.tolist() for column in columns), strict=True)
    ]


def withdrawn(connection: sqlite3.Connection) -> Ints:
    """The keys of the pairs whose confirmation or rejection someone took back or replaced."""
    source = f"decision_rows WHERE died IS NOT NULL AND died NOT IN {HIDDEN} AND verdict != 0"
    return distinct(int_columns(connection, ["document << 32 | class"], source)[0])
