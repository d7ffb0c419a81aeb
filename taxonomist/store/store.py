"""An open project file: its snapshot, its actions, and their undo."""

import getpass
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from taxonomist.core.changes import Change, Part
from taxonomist.core.errors import ProjectError, RefusedError
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.store.backups import open_upgraded
from taxonomist.store.inspection import revision_of
from taxonomist.store.snapshot import EMPTY, Snapshot, follow, load
from taxonomist.store.step import Step


class _Listed(NamedTuple):
    number: int
    label: str
    parts: int
    author: str
    revision: int


class Store:
    def __init__(self, path: Path, author: str = "") -> None:
        self.database = open_upgraded(path)
        self.author = author or os.environ.get("TAXONOMIST_AUTHOR") or getpass.getuser()
        self.uid = self.database.uid
        self.listeners: list[Callable[[Change], None]] = []
        self.undo_label = self.redo_label = ""
        self.snapshot = EMPTY
        """Replaced whole after each change, so any thread may read it without a lock."""
        self._own_steps: set[tuple[int, int]] = set()
        try:
            with self.read() as connection:
                self._opened_at = revision_of(connection)
                self._catch_up(connection)
        except BaseException:
            self.database.close()
            raise

    def read(self) -> AbstractContextManager[sqlite3.Connection]:
        return self.database.transaction()

    def refresh(self) -> Change:
        """Takes in what other programs have changed."""
        with self.read() as connection:
            return self._catch_up(connection)

    @contextmanager
    def action(self, label: str, staged: int | None = None) -> Iterator[Step]:
        """One transaction, one undo step and one change report. With `staged`, it publishes that step."""
        with self.database.lock:
            with self.database.transaction(write=True) as connection:
                self._catch_up(connection)
                step = self._resume(connection, staged) if staged else self._begin(connection, label)
                yield step
                if not step.parts:
                    connection.rollback()
                    return
                connection.execute("UPDATE steps SET state = 'discarded' WHERE state = 'undone'")
                connection.execute(
                    "UPDATE steps SET label = ?, parts = ? WHERE id = ?",
                    (step.label, step.parts.value, step.number),
                )
                after = self._set_state(connection, step.number, "done", step.parts, step.taxonomy_after)
                labels = self._labels(connection)
            self._publish(after, labels, step.change)

    @contextmanager
    def staging(self, label: str) -> Iterator[int]:
        """A step to be filled in short hidden batches, so that it never holds up a decision."""
        with self.database.transaction(write=True) as connection:
            self._catch_up(connection)
            number = self._begin(connection, label).number
        try:
            yield number
        finally:
            # If this fails, the step stays hidden all the same, and the next import discards it.
            with suppress(ProjectError), self.database.transaction(write=True) as connection:
                connection.execute(
                    "UPDATE steps SET state = 'discarded' WHERE id = ? AND state = 'staged'", [number]
                )

    @contextmanager
    def batch(self, staged: int) -> Iterator[Step]:
        """Only for adding documents: anything else belongs in the action that publishes the step."""
        with self.database.transaction(write=True) as connection:
            step = self._resume(connection, staged)
            yield step
            connection.execute("UPDATE steps SET parts = ? WHERE id = ?", (step.parts.value, staged))

    def undo(self) -> Change:
        return self._travel("Undo", "done", "undone")

    def redo(self) -> Change:
        return self._travel("Redo", "undone", "done")

    def forget_undo(self) -> None:
        """Makes the steps so far part of the project's starting point."""
        with self.database.transaction(write=True) as connection:
            connection.execute("UPDATE steps SET label = ''")
        self.undo_label = ""

    def _travel(self, verb: str, source: str, target: str) -> Change:
        with self.database.lock:
            with self.database.transaction(write=True) as connection:
                self._catch_up(connection)
                step = _latest(connection, source)
                if step is None:
                    raise RefusedError(f"There is nothing to {verb.lower()}.")
                if not self._is_mine(step):
                    raise RefusedError(
                        f"Cannot {verb.lower()} “{step.label}”: {step.author} did that elsewhere."
                    )
                after = self._set_state(connection, step.number, target, Part(step.parts))
                labels = self._labels(connection)
            change = Change(step.label, Part(step.parts), outcome="Undone" if verb == "Undo" else "Redone")
            self._publish(after, labels, change)
            return change

    def _is_mine(self, step: _Listed) -> bool:
        return (step.number, step.revision) in self._own_steps or (
            step.author == self.author and step.revision <= self._opened_at
        )

    def _begin(self, connection: sqlite3.Connection, label: str) -> Step:
        number = connection.execute(
            "INSERT INTO steps (state, parts, label, author, time) VALUES ('staged', 0, ?, ?, ?)",
            (label, self.author, time.time()),
        ).lastrowid
        return Step(connection, number or 0, label, self.snapshot)

    def _resume(self, connection: sqlite3.Connection, number: int) -> Step:
        state, label, parts = connection.execute(
            "SELECT state, label, parts FROM steps WHERE id = ?", [number]
        ).fetchone()
        if state != "staged":
            raise RefusedError(
                "The project's documents were changed meanwhile, so nothing was imported. Try again."
            )
        step = Step(connection, number, label, self.snapshot)
        step.parts = Part(parts)
        return step

    def _set_state(
        self,
        connection: sqlite3.Connection,
        number: int,
        state: str,
        parts: Part,
        taxonomy: Taxonomy | None = None,
    ) -> Snapshot:
        connection.execute("UPDATE project SET revision = revision + 1")
        connection.execute(
            "UPDATE steps SET state = ?, revision = (SELECT revision FROM project) WHERE id = ?",
            (state, number),
        )
        self._own_steps.add((number, revision_of(connection)))
        if Part.DOCUMENTS in parts:
            # A staged import matched its records against documents that have now changed.
            connection.execute("UPDATE steps SET state = 'discarded' WHERE state = 'staged'")
        return follow(connection, self.snapshot, parts, number, taxonomy)

    def _catch_up(self, connection: sqlite3.Connection) -> Change:
        if revision_of(connection) == self.snapshot.revision:
            return Change("")
        snapshot, parts = load(connection, self.database.path, self.snapshot)
        change = Change("Changed in another window", parts)
        self._publish(snapshot, self._labels(connection), change)
        return change

    def _labels(self, connection: sqlite3.Connection) -> list[str]:
        steps = (_latest(connection, state) for state in ("done", "undone"))
        return [step.label if step and self._is_mine(step) else "" for step in steps]

    def _publish(self, snapshot: Snapshot, labels: list[str], change: Change) -> None:
        """Cannot fail, so that an action that has been stored is never reported as lost."""
        self.snapshot = snapshot
        self.undo_label, self.redo_label = labels
        for listener in list(self.listeners):
            listener(change)


def _latest(connection: sqlite3.Connection, state: str) -> _Listed | None:
    row = connection.execute(
        "SELECT id, label, parts, author, revision FROM steps WHERE state = ? ORDER BY revision DESC LIMIT 1",
        [state],
    ).fetchone()
    return _Listed(*row) if row and row[1] else None
