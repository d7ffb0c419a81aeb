"""The writes that make up one action."""

import sqlite3
from collections.abc import Iterable, Sequence

from taxonomist.core.arrays import Ints
from taxonomist.core.changes import Change, Part
from taxonomist.core.classes import Class
from taxonomist.core.deciding import Outcome
from taxonomist.core.decisions import Decisions
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.verdicts import Decision
from taxonomist.store import documents
from taxonomist.store.bulk import EACH, as_json, insert_rows
from taxonomist.store.schema import VISIBLE
from taxonomist.store.snapshot import Snapshot

_PAIRS = "(SELECT value >> 32, value & 0xFFFFFFFF FROM json_each(?))"


class Step:
    """Decide what to write from `before`: it is the project as it stands, under the write lock."""

    def __init__(self, connection: sqlite3.Connection, number: int, label: str, before: Snapshot) -> None:
        self.connection = connection
        self.number = number
        self.before = before
        self.label = label
        self.note = ""
        self.parts = Part.NOTHING
        self.taxonomy_after: Taxonomy | None = None
        """Set by an action that has built it anyway, to spare reading the classes back."""

    @property
    def change(self) -> Change:
        return Change(self.label, self.parts, self.note)

    def set_preference(self, name: str, value: object) -> None:
        if self.before.preferences.get(name) != as_json(value):
            self._end("preference_rows", f"name IN {EACH}", [name], Part.PREFERENCES)
            self.connection.execute(
                "INSERT INTO preference_rows (name, value, born) VALUES (?, ?, ?)",
                (name, as_json(value), self.number),
            )

    def next_class_id(self) -> int:
        """Above every id ever used, so that an old decision never points at a new class."""
        return int(self.connection.execute("SELECT coalesce(max(id), 0) + 1 FROM class_rows").fetchone()[0])

    def put_classes(self, classes: Iterable[Class]) -> None:
        taxonomy = self.before.taxonomy
        changed = [each for each in classes if each.id not in taxonomy or taxonomy[each.id] != each]
        self.drop_classes([each.id for each in changed])
        insert_rows(
            self.connection,
            "class_rows (id, uid, parent, position, description, tuning, born)",
            [
                (c.id, c.uid, c.parent, c.position, as_json(c.description), as_json(c.tuning), self.number)
                for c in changed
            ],
        )

    def drop_classes(self, class_ids: Sequence[int]) -> None:
        self._end("class_rows", f"id IN {EACH}", class_ids, Part.CLASSES)

    def add_documents(self, versions: Sequence[documents.Version]) -> None:
        """New documents, and new versions of ones whose old rows this step drops."""
        if versions:
            documents.insert(self.connection, versions, self.number)
            self.parts |= Part.DOCUMENTS

    def drop_documents(self, numbers: Ints) -> None:
        self._end("document_rows", f"row IN {EACH}", self.before.catalogue.rows_of(numbers), Part.DOCUMENTS)

    def apply(self, outcome: Outcome, details: dict[int, Decision] | None = None) -> None:
        self.drop_decisions(outcome.removed)
        self.add_decisions(outcome.added, details)

    def drop_decisions(self, decisions: Decisions) -> None:
        self._end("decision_rows", f"(document, class) IN {_PAIRS}", decisions.keys, Part.DECISIONS)

    def add_decisions(self, decisions: Decisions, details: dict[int, Decision] | None = None) -> None:
        """`details`, by pair key, holds what differs from this step: author, time, probability."""
        if not len(decisions):
            return
        self.parts |= Part.DECISIONS
        packed = (
            decisions.documents << 32
            | decisions.classes << 4
            | decisions.origins << 2
            | decisions.verdicts + 1
        )
        self.connection.execute(
            """INSERT INTO decision_rows (document, class, origin, verdict, born)
               SELECT value >> 32, (value & 0xFFFFFFFF) >> 4, (value >> 2) & 3, (value & 3) - 1, ?
               FROM json_each(?)""",
            (self.number, as_json(packed)),
        )
        self.connection.executemany(
            """UPDATE decision_rows INDEXED BY decision_rows_pair SET author = ?, time = ?, probability = ?
               WHERE document = ? AND class = ? AND born = ?""",
            [
                (each.author or None, each.time, each.probability, key >> 32, key & 0xFFFFFFFF, self.number)
                for key, each in (details or {}).items()
            ],
        )

    def _end(self, table: str, condition: str, values: Ints | Sequence[object], part: Part) -> None:
        if len(values):
            self.connection.execute(
                f"UPDATE {table} SET died = ? WHERE {condition} AND {VISIBLE}", (self.number, as_json(values))
            )
            self.parts |= part
