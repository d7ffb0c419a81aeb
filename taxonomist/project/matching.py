"""Tells, for each imported record, whether it is a document that the project already has.

It is when its id matches, and its text or its source does too. A record with no id is known by its
text; or by its title, in the same file, if the text has changed only a little.
"""

import os
import re
from collections import defaultdict, deque
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

import xxhash

from taxonomist.core.arrays import ints
from taxonomist.core.documents import Document, fingerprint
from taxonomist.core.records import Problem, Record
from taxonomist.core.wording import quoted
from taxonomist.store import documents as stored
from taxonomist.store.documents import Known, Version
from taxonomist.store.step import Step

_MOST_NAMESAKES = 20
"""Among more records with one title, such as "Editorial", a changed one is not looked for."""
_LONGEST_STOCK_PHRASE = 8
"""In words. Unrelated records can share a text such as "No abstract is available"."""


class Incoming(NamedTuple):
    record: Record
    id: str
    key: str
    fingerprint: int
    digest: int

    @staticmethod
    def of(record: Record) -> "Incoming":
        wording = fingerprint(record.title, record.text)
        key = record.id or "\x1f" + xxhash.xxh3_64_hexdigest((record.title or record.text[:80]).encode())
        digest = stored.digest(wording, record.metadata, record.original)
        return Incoming(record, record.id or f"{wording + 2**63:016x}"[:12], key, wording, digest)


class _Batch:
    """The documents that some records might be, including those that the batch itself adds."""

    def __init__(self, step: Step, incoming: list[Incoming]) -> None:
        self.step = step
        self.by_id: dict[str, Known] = {}
        self.by_key: dict[str, dict[int, Known]] = defaultdict(dict)
        self.by_text: dict[tuple[str, int], deque[Known]] = defaultdict(deque)
        self.versions: list[Version] = []
        self.first_row = stored.next_number(step.connection)
        ids, keys = [each.id for each in incoming], [each.key for each in incoming]
        ids += [id_ for each in incoming for id_ in _other_ids(each.record)]
        # A document's staged version comes after its old one, and stands for it.
        for known in {
            each.number: each for each in stored.known(step.connection, ids, keys, step.number)
        }.values():
            self._remember(known)

    def stage(self, version: Version) -> None:
        document = version.document
        row = self.first_row + len(self.versions)
        self.versions.append(version)
        marks = version.key, version.fingerprint, version.digest, document.source, self.step.number
        self._remember(Known(row, document.number, document.id, *marks))

    def read(self, known: Known) -> Document:
        return stored.read(self.step.connection, ints([known.row]))[0]

    def is_staged(self, known: Known) -> bool:
        return known.born == self.step.number

    def has_id(self, id_: str) -> bool:
        return id_ in self.by_id or bool(stored.known(self.step.connection, [id_], [], self.step.number))

    def _remember(self, known: Known) -> None:
        self.by_id[known.id] = known
        for key in {known.key, known.id}:
            self.by_key[key][known.number] = known
            self.by_text[key, known.fingerprint].append(known)


class Matcher:
    def __init__(self) -> None:
        self.added = self.unchanged = 0
        self.updated: set[int] = set()
        self.problems: list[Problem] = []
        self.renamed: list[Problem] = []
        self.doubtful: list[Incoming] = []
        """To be placed last: a record further down may turn out to be their document exactly."""
        self.met_in: dict[int, str] = {}
        """The file that named each document that the project had already."""
        self._claims: dict[int, str] = {}
        self._repeats: dict[str, int] = {}

    def place(self, step: Step, incoming: list[Incoming], may_wait: bool = True) -> list[tuple[int, Record]]:
        """Stages what is new or changed. Returns the records placed, each with its document's number."""
        batch = _Batch(step, incoming)
        numbers = [self._place(batch, each, may_wait) for each in incoming]
        step.add_documents(batch.versions)
        return [(number, each.record) for number, each in zip(numbers, incoming, strict=True) if number]

    def _place(self, batch: _Batch, incoming: Incoming, may_wait: bool) -> int | None:
        record = incoming.record
        if not (record.title or record.text):
            return self._decisions_only(record, batch.by_id.get(record.id))
        if twin := _same_file(batch, record) or self._twin(batch, incoming):
            return self._revisit(batch, incoming, twin)
        namesakes = batch.by_key[incoming.key]
        few = list(namesakes.values()) if len(namesakes) <= _MOST_NAMESAKES else []
        own = [each for each in few if each.source == record.source]
        if record.id and not own:
            earlier = [each for each in few if _is_respelt(batch.read(each), record)][:1]
        else:
            earlier = [each for each in own if not self._is_taken(batch, each, record)]
        if earlier and not (record.id and len(own) <= 1):
            if may_wait:
                self.doubtful.append(incoming)
                return None
            earlier = [e for e in earlier if e.digest == incoming.digest or _resembles(batch.read(e), record)]
        return self._revisit(batch, incoming, earlier[0]) if len(earlier) == 1 else self._add(batch, incoming)

    def _twin(self, batch: _Batch, incoming: Incoming) -> Known | None:
        twins = batch.by_text[incoming.key, incoming.fingerprint]
        # Rows of one file that repeat a text and have no id are documents of their own.
        while twins and not incoming.record.id and self._is_taken(batch, twins[0], incoming.record):
            twins.popleft()
        return twins[0] if twins else None

    def _is_taken(self, batch: _Batch, known: Known, record: Record) -> bool:
        return (
            self._claims.get(known.number, known.source if batch.is_staged(known) else None) == record.source
        )

    def _decisions_only(self, record: Record, known: Known | None) -> int | None:
        if known is None:
            cause = "it has no title or text" + (
                f", and no document has the id {quoted(record.id)}" if record.id else ""
            )
            self.problems.append(Problem(record.source, record.place, cause))
            return None
        self.met_in[known.number] = record.source
        self.unchanged += 1
        return known.number

    def _revisit(self, batch: _Batch, incoming: Incoming, known: Known) -> int:
        record = incoming.record
        moved = record.whole_file and record.source != known.source and not os.path.lexists(known.source)
        unchanged = incoming.digest == known.digest and not moved
        settled = unchanged or batch.is_staged(known) or known.number in self.updated
        self._claims[known.number] = self.met_in[known.number] = record.source
        if not settled:
            old = batch.read(known)
            if record.source == known.source:
                new = record.as_document(known.number, known.id)
                marks = incoming.fingerprint, incoming.digest
            else:
                # Another file may add to what is known of a document, but does not speak for it.
                metadata = old.metadata | {k: v for k, v in record.metadata.items() if k not in old.metadata}
                new = replace(old, metadata=metadata, original=old.original or record.original)
                new = replace(new, source=record.source, whole_file=True) if moved else new
                marks = known.fingerprint, known.digest
            if new != old:
                batch.stage(Version(new, known.key, *marks))
                self.updated.add(known.number)
                return known.number
        self.unchanged += 1
        return known.number

    def _add(self, batch: _Batch, incoming: Incoming) -> int:
        record, id_ = incoming.record, incoming.id
        if id_ in batch.by_id:
            while batch.has_id(id_):
                self._repeats[incoming.id] = self._repeats.get(incoming.id, 1) + 1
                id_ = f"{incoming.id}~{self._repeats[incoming.id]}"
            if record.id:
                cause = f"a different document has the id {quoted(record.id)}, so this one is {quoted(id_)}"
                self.renamed.append(Problem(record.source, record.place, cause))
        number = batch.first_row + len(batch.versions)
        batch.stage(
            Version(record.as_document(number, id_), incoming.key, incoming.fingerprint, incoming.digest)
        )
        self.added += 1
        return number


def _other_ids(record: Record) -> list[str]:
    """A file's id is its path below the imported folder, which may have been any of those above it."""
    parts = PurePath(record.source).parts if record.whole_file else ()
    return ["/".join(parts[start:]) for start in range(1, len(parts))]


def _same_file(batch: _Batch, record: Record) -> Known | None:
    found = (batch.by_id.get(id_) for id_ in _other_ids(record))
    return next((known for known in found if known and known.source == record.source), None)


def _is_respelt(document: Document, record: Record) -> bool:
    """The same text, as another format punctuates it, or under a title that is missing or was changed."""
    words = _words(record.text)
    if words != _words(document.text):
        return False
    shorter, longer = sorted((_words(document.title), _words(record.title)), key=len)
    if not words:
        return shorter == longer != []
    return len(words) > _LONGEST_STOCK_PHRASE or longer[: len(shorter)] == shorter


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _resembles(document: Document, record: Record) -> bool:
    old, new = set(document.text.casefold().split()), set(record.text.casefold().split())
    if not old or not new:
        return document.metadata == record.metadata
    return 2 * len(old & new) >= min(len(old), len(new))
