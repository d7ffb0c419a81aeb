"""Which class and which document here is which in another copy."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from taxonomist.core.arrays import Ints, among, ints
from taxonomist.core.classes import ROOT, Class
from taxonomist.core.paths import name_key
from taxonomist.core.progress import Progress
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.wording import quoted
from taxonomist.project.planting import Planter
from taxonomist.store import documents as stored
from taxonomist.store.bulk import EACH, as_json
from taxonomist.store.database import Database
from taxonomist.store.schema import HIDDEN
from taxonomist.store.snapshot import Snapshot
from taxonomist.store.step import Step

PAGE = 1000
GONE = -1
"""Stands for what was removed here. It is not brought back."""


@dataclass(frozen=True, eq=False)
class Side:
    database: Database
    snapshot: Snapshot


@dataclass(eq=False)
class ClassPairs:
    ours: Ints
    """By their class id."""
    new: list[Class]
    remarks: list[str]


@dataclass(eq=False)
class DocumentPairs:
    ours: Ints
    """By their document number. New documents have the numbers that they will get."""
    new: dict[int, str] = field(default_factory=dict)
    """By their number, the id that it will have."""
    remarks: list[str] = field(default_factory=list)


def pair_classes(step: Step, theirs: Taxonomy) -> ClassPairs:
    """By uid, then by path. Nothing is written."""
    mine, planter = step.before.taxonomy, Planter(step)
    known = step.connection.execute(f"SELECT uid FROM class_rows WHERE born NOT IN {HIDDEN}")
    former = {uid for (uid,) in known}
    ours, remarks = np.zeros_like(theirs.first), []
    for class_id in theirs:
        each, path = theirs[class_id], quoted(theirs.path(class_id), 120)
        parent = int(next((ours[up] for up in theirs.lineage(each.parent)[::-1] if ours[up] != GONE), ROOT))
        if found := mine.with_uid(each.uid):
            if replace(each, id=found, parent=parent, position=mine[found].position) != mine[found]:
                remarks.append(f"{path} has another place, description or settings there. Yours is kept.")
        elif namesake := _namesake(mine, theirs, class_id, parent):
            found = namesake
        elif each.uid in former:
            found = _heir(mine, theirs.name(class_id))
            fate = f"merged into {quoted(mine.name(found))}" if found != GONE else "deleted"
            remarks.append(f"{path} was {fate} here.")
        else:
            found = planter.make(parent, each.description, each.uid).id
            planter.new[-1] = replace(planter.new[-1], tuning=each.tuning)
        ours[class_id] = found
    return ClassPairs(ours, planter.new, remarks)


def _namesake(mine: Taxonomy, theirs: Taxonomy, class_id: int, parent: int) -> int | None:
    by_path = mine.at_path(theirs.name(each) for each in theirs.lineage(class_id))
    found = by_path or mine.child_named(parent, theirs.name(class_id))
    # A class that they have too, under its own uid, is not this one.
    return None if found and theirs.with_uid(mine[found].uid) else found


def _heir(mine: Taxonomy, name: str) -> int:
    """A merge leaves a class's name among the other names of its heir."""
    key = name_key(name)
    heirs = [c for c in mine if any(name_key(each.text) == key for each in mine[c].description.other_names)]
    return heirs[0] if len(heirs) == 1 else GONE


def pair_documents(mine: Side, theirs: Side, progress: Progress) -> DocumentPairs:
    """The same id, with the same wording now or at any time before."""
    catalogue = theirs.snapshot.catalogue
    pairs = DocumentPairs(np.full(int(catalogue.numbers.max(initial=0)) + 1, GONE))
    with mine.database.transaction() as connection:
        first_new = stored.next_number(connection)
    for start in range(0, len(catalogue.rows), PAGE):
        progress.report("Matching documents", start, len(catalogue.rows))
        with theirs.database.transaction() as connection:
            page = _versions(connection, f"row IN {EACH}", catalogue.rows[start : start + PAGE].tolist())
        with mine.database.transaction() as connection:
            ours = _versions(connection, f"key IN {EACH}", [each.key for each in page])
            ours += _versions(connection, f"id IN {EACH}", [each.id for each in page])
            _pair_page(connection, mine.snapshot, page, ours, pairs, first_new)
    return pairs


def _pair_page(
    connection: sqlite3.Connection,
    mine: Snapshot,
    page: list[stored.Known],
    ours: list[stored.Known],
    pairs: DocumentPairs,
    first_new: int,
) -> None:
    numbers = ints([each.number for each in ours])
    present = set(numbers[among(numbers, mine.catalogue.numbers)].tolist())
    by_id, by_key = defaultdict(list), defaultdict(list)
    for each in sorted(ours, key=lambda each: (each.number not in present, -each.row)):
        by_id[each.id].append(each)
        by_key[each.key].append(each)
    for each in page:
        # An id that was taken got a suffix, on either side. The key is the id as its file gave it.
        rivals = by_id[each.id] + [e for e in by_key[each.key] if "~" in e.id + each.id]
        twin = next((e for e in rivals if e.fingerprint == each.fingerprint or e.digest == each.digest), None)
        if twin is None:
            id_ = each.id
            if any(e.number in present for e in by_id[id_]):
                id_ = _free_id(connection, each)
                pairs.remarks.append(
                    f"A different document has the id {quoted(each.id)}, so theirs is {quoted(id_)}."
                )
            pairs.ours[each.number] = first_new + len(pairs.new)
            pairs.new[each.number] = id_
        elif twin.number not in present:
            pairs.remarks.append(f"The document {quoted(each.id)} was removed here.")
        else:
            pairs.ours[each.number] = twin.number
            if twin.fingerprint != each.fingerprint:
                pairs.remarks.append(
                    f"The document {quoted(each.id)} is worded otherwise there. Yours is kept."
                )


def _free_id(connection: sqlite3.Connection, document: stored.Known) -> str:
    id_ = f"{document.id}~{document.fingerprint & 0xFFFFFF:06x}"
    while stored.known(connection, [id_], []):
        id_ += "~"
    return id_


def _versions(connection: sqlite3.Connection, condition: str, values: Sequence[object]) -> list[stored.Known]:
    """Past versions and removed documents too."""
    rows = connection.execute(
        f"""SELECT {", ".join(stored.Known._fields)} FROM document_rows
            WHERE {condition} AND +born NOT IN {HIDDEN} ORDER BY number""",
        [as_json(values)],
    )
    return [stored.Known(*row) for row in rows]
