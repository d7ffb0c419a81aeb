"""What is kept in memory of a project, and how it follows the file."""

import sqlite3
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np

from taxonomist.core.arrays import Ints, among, distinct, ints
from taxonomist.core.changes import Part
from taxonomist.core.classes import ROOT, Class, Description, Tuning
from taxonomist.core.decisions import Decisions
from taxonomist.core.errors import RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.settings import Settings
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.store.bulk import int_columns
from taxonomist.store.failures import damage
from taxonomist.store.inspection import revision_of

T = TypeVar("T")

_DESCRIPTION = msgspec.json.Decoder(Description)
_TUNING = msgspec.json.Decoder(Tuning)


@dataclass(frozen=True, eq=False)
class Catalogue:
    """The documents by number, each with the row of its present version."""

    numbers: Ints
    rows: Ints
    fingerprints: Ints

    def rows_of(self, numbers: Ints) -> Ints:
        """In the same order, with 0 for a document that is gone."""
        rows = np.zeros_like(numbers)
        present = among(numbers, self.numbers)
        rows[present] = self.rows[np.searchsorted(self.numbers, numbers[present])]
        return rows


@dataclass(frozen=True, eq=False)
class Snapshot:
    revision: int
    preferences: dict[str, str]
    settings: Settings
    catalogue: Catalogue
    labels: Labels

    @property
    def taxonomy(self) -> Taxonomy:
        return self.labels.taxonomy

    def preference(self, name: str, kind: type[T], default: T) -> T:
        return msgspec.json.decode(self.preferences[name], type=kind) if name in self.preferences else default


EMPTY = Snapshot(-1, {}, Settings(), Catalogue(ints(), ints(), ints()), Labels(Taxonomy(), Decisions.make()))


def load(connection: sqlite3.Connection, path: Path, old: Snapshot = EMPTY) -> tuple[Snapshot, Part]:
    """The project as others left it, and the parts that differ from `old`."""
    parts = ~Part.NOTHING if old is EMPTY else Part.NOTHING
    try:
        for (each,) in connection.execute(
            "SELECT DISTINCT parts FROM steps WHERE revision > ?", [old.revision]
        ):
            parts |= Part(each)
        if connection.execute(
            "SELECT 1 FROM class_rows WHERE id NOT BETWEEN 1 AND (SELECT count(*) FROM class_rows)"
        ).fetchone():
            raise ValueError("a class has an impossible id")
        new = follow(connection, old, parts, None)
    except (ValueError, TypeError, RefusedError, msgspec.DecodeError) as error:
        raise damage(path, f"it is damaged ({str(error).rstrip('.')})") from error
    if not np.isin(new.labels.decisions.classes, [ROOT, *new.taxonomy]).all():
        raise damage(path, "it is damaged (a decision is on a missing class)")
    return new, parts


def follow(
    connection: sqlite3.Connection,
    old: Snapshot,
    parts: Part,
    step: int | None,
    known: Taxonomy | None = None,
) -> Snapshot:
    """`old` after a step changed state, reading only the rows that it touches; for None, all of `parts`."""
    touched = "1" if step is None else f"born = {step} OR died = {step}"
    base = EMPTY if step is None else old
    preferences, settings, catalogue = old.preferences, old.settings, old.catalogue
    taxonomy, decisions = old.taxonomy, old.labels.decisions
    if Part.PREFERENCES in parts:
        preferences = dict(connection.execute("SELECT name, value FROM preferences"))
        settings = msgspec.json.decode(preferences.get("settings", "{}"), type=Settings)
    if known is not None:
        taxonomy = known
    elif Part.CLASSES in parts or settings.display_language != taxonomy.language:
        taxonomy = Taxonomy(_classes(connection, base.taxonomy, touched), settings.display_language)
    if Part.DOCUMENTS in parts:
        catalogue = _catalogue(connection, base.catalogue, touched)
    if Part.DECISIONS in parts:
        decisions = _decisions(connection, base.labels.decisions, touched)
    same = taxonomy is old.taxonomy and decisions is old.labels.decisions
    labels = old.labels if same else Labels(taxonomy, decisions)
    return Snapshot(revision_of(connection), preferences, settings, catalogue, labels)


def _classes(connection: sqlite3.Connection, old: Taxonomy, touched: str) -> list[Class]:
    stale = {row[0] for row in connection.execute(f"SELECT id FROM class_rows WHERE {touched}")}
    rows = connection.execute(
        f"SELECT id, uid, parent, position, description, tuning FROM classes WHERE {touched}"
    )
    tuning = cache(_TUNING.decode)
    fresh = [
        Class(row[0], row[1], row[2], row[3], _DESCRIPTION.decode(row[4]), tuning(row[5])) for row in rows
    ]
    return [old[each] for each in old if each not in stale] + fresh


def _catalogue(connection: sqlite3.Connection, old: Catalogue, touched: str) -> Catalogue:
    stale = int_columns(connection, ["row"], f"document_rows WHERE {touched}")[0] if len(old.rows) else ints()
    kept = ~among(old.rows, distinct(stale))
    fresh = int_columns(connection, ["number", "row", "fingerprint"], f"documents WHERE {touched}")
    columns = [
        np.concatenate([column[kept], added])
        for column, added in zip((old.numbers, old.rows, old.fingerprints), fresh, strict=True)
    ]
    order = np.argsort(columns[0], kind="stable")
    return Catalogue(*(column[order] for column in columns))


def _decisions(connection: sqlite3.Connection, old: Decisions, touched: str) -> Decisions:
    fresh = Decisions.make(
        *int_columns(connection, ["document", "class", "verdict", "origin"], f"decisions WHERE {touched}")
    )
    if not len(old):
        return fresh
    stale = Decisions.make(*int_columns(connection, ["document", "class"], f"decision_rows WHERE {touched}"))
    return old.without(stale).plus(fresh)
