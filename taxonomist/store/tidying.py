"""Frees the space of steps that can never come back: cancelled imports, and what was undone for good."""

from taxonomist.core.progress import Progress
from taxonomist.store import documents, search
from taxonomist.store.bulk import EACH, as_json, int_columns
from taxonomist.store.database import Database

_DISCARDED = "(SELECT id FROM steps WHERE state = 'discarded')"
_BATCH = 500


def tidy(database: Database, progress: Progress) -> None:
    while True:
        progress.check()
        with database.transaction(write=True) as connection:
            source = f"(SELECT row FROM document_rows WHERE born IN {_DISCARDED} LIMIT {_BATCH})"
            rows = int_columns(connection, ["row"], source)[0]
            search.index(
                connection, zip(rows.tolist(), documents.read(connection, rows), strict=True), remove=True
            )
            for table in ("contents", "document_rows"):
                connection.execute(f"DELETE FROM {table} WHERE row IN {EACH}", [as_json(rows)])
            if len(rows) < _BATCH:
                connection.execute(f"DELETE FROM decision_rows WHERE born IN {_DISCARDED}")
                return
