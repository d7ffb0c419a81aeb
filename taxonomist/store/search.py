"""The full-text index, and queries against it. Stored documents and new texts are judged by the same code."""

import operator
import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import reduce
from typing import Protocol

import msgspec
import numpy as np

from taxonomist.core.arrays import Ints, Mask, among, distinct, ints
from taxonomist.core.documents import Document, Metadata, field_text, field_values
from taxonomist.core.paths import name_key
from taxonomist.core.query import And, Comparison, Equals, Near, Not, Or, Phrase, Query, TermTest
from taxonomist.store.bulk import EACH, as_json, insert_rows, int_columns
from taxonomist.store.schema import SEARCH_TABLE

# These scripts have no spaces, so each character is indexed as a word and a word is found as a phrase.
_UNSPACED = re.compile("([\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff])")
_WORD = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"(?:(?<!\S)-)?\d+(?:\.\d+)?")
_LAST = "\U0010ffff"
_PLACES = "CREATE VIRTUAL TABLE IF NOT EXISTS temp.places USING fts5vocab(main, search, instance)"
_RELATIONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


class Searchable(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def metadata(self) -> Metadata: ...


def index(
    connection: sqlite3.Connection, documents: Iterable[tuple[int, Document]], remove: bool = False
) -> None:
    _insert(connection, ((row, d.title, d.text, field_text(d.metadata)) for row, d in documents), remove)


class Index:
    """The search table on one connection. `fields` are the metadata fields, and `rows` the documents."""

    def __init__(self, connection: sqlite3.Connection, fields: list[str], rows: Ints) -> None:
        self._connection, self._fields, self._rows = connection, fields, rows

    def matching(self, query: Query, rows: Ints) -> Mask:
        """Which of these document rows match."""
        match query:
            case Not(part):
                return ~self.matching(part, rows)
            case And(parts) | Or(parts):
                every = isinstance(query, And)
                masks = (self.matching(part, rows) for part in parts)
                return reduce(np.logical_and if every else np.logical_or, masks, np.full(len(rows), every))
            case TermTest(phrase, weighted, relation, value):
                found = self._occurrences(phrase)
                counts = np.searchsorted(found, rows, side="right") - np.searchsorted(found, rows)
                return np.asarray(
                    _RELATIONS[relation](counts * (self.rarity(phrase) if weighted else 1), value)
                )
            case Comparison():
                return self._compared(query, rows)
            case Equals():
                return self._equal(query, rows)
        phrases = query.phrases if isinstance(query, Near) else (query,)
        if not any(_WORD.search(phrase.text) for phrase in phrases) and not phrases[0].field:
            # Punctuation between words, as in "cats & dogs", asks for nothing.
            return np.ones(len(rows), dtype=np.bool_)
        return among(rows, distinct(self._found(query, phrases)))

    def rarity(self, phrase: Phrase) -> float:
        """The inverse document frequency in the project."""
        having = int(np.count_nonzero(self.matching(phrase, self._rows)))
        return float(np.log10(max(1, len(self._rows)) / max(1, having)))

    @contextmanager
    def of_new(self, texts: Sequence[Searchable]) -> Iterator["Index"]:
        """An index of texts from outside the project, whose rows are their positions."""
        entries = ((row, each.title, each.text, field_text(each.metadata)) for row, each in enumerate(texts))
        with _in_memory(entries) as connection:
            yield _NewTexts(connection, self, texts)

    def _found(self, query: Phrase | Near, phrases: tuple[Phrase, ...]) -> Ints:
        first, field = phrases[0], phrases[0].field.casefold()
        if field == "id":
            return self._with_id(first.text, first.prefix)
        if not self._has_field(field):
            return self._found(_literal(first), (_literal(first),))
        terms = " ".join(
            '"{}"{}'.format(_indexed(p.text).replace('"', " ").replace("\0", " "), "*" * p.prefix)
            for p in phrases
        )
        if isinstance(query, Near):
            terms = f"NEAR({terms}, {query.distance})"
        if not field:
            return np.concatenate([_hits(self._connection, terms), self._with_id(first.text, False)])
        if field in ("title", "text"):
            return _hits(self._connection, f"{field}: {terms}")
        with self._field_alone(field, _hits(self._connection, f"metadata: {terms}")) as connection:
            return _hits(connection, terms)

    def _occurrences(self, phrase: Phrase) -> Ints:
        """Sorted rows, each as often as the phrase stands in it."""
        field = phrase.field.casefold()
        if field == "id":
            return distinct(self._with_id(phrase.text, phrase.prefix))
        if not self._has_field(field):
            return self._occurrences(_literal(phrase))
        if field in ("", "title", "text"):
            return _occurrences(self._connection, phrase, field)
        with self._field_alone(field, self._found(phrase, (phrase,))) as connection:
            return _occurrences(connection, phrase, "")

    def _compared(self, query: Comparison, rows: Ints) -> Mask:
        if not self._names(query.field):
            # No such field, so these are just words.
            return self.matching(And((Phrase(query.field), Phrase(query.number))), rows)
        holds, bound = _RELATIONS[query.relation], float(query.number)
        numbers = ((row, _NUMBER.search(value)) for row, value in self._values(query.field, rows))
        return among(
            rows, distinct([row for row, found in numbers if found and holds(float(found[0]), bound)])
        )

    def _equal(self, query: Equals, rows: Ints) -> Mask:
        names, phrase = self._names(query.field), Phrase(query.value)
        if not names:
            return self.matching(Phrase(query.value, field=query.field), rows)
        wanted, likely = name_key(query.value), rows[self.matching(phrase, rows)]
        values = (
            (row, field_values([each.get(name) for name in names])) for row, each in self._metadata(likely)
        )
        return among(rows, distinct([row for row, own in values if wanted in map(name_key, own or [""])]))

    def _names(self, field: str) -> list[str]:
        return [name for name in self._fields if name.casefold() == field.casefold()]

    def _has_field(self, field: str) -> bool:
        return field in ("", "title", "text") or bool(self._names(field))

    @contextmanager
    def _field_alone(self, field: str, rows: Ints) -> Iterator[sqlite3.Connection]:
        """The index holds all metadata as one column, so its hits are indexed again with the one field."""
        with _in_memory((row, "", "", value) for row, value in self._values(field, rows)) as connection:
            yield connection

    def _values(self, field: str, rows: Ints) -> Iterator[tuple[int, str]]:
        names = self._names(field)
        for row, metadata in self._metadata(rows):
            yield row, field_text([metadata.get(name) for name in names])

    def _metadata(self, rows: Ints) -> Iterator[tuple[int, Metadata]]:
        found = self._connection.execute(
            f"SELECT row, metadata FROM contents WHERE row IN {EACH}", [as_json(rows)]
        )
        return ((row, msgspec.json.decode(stored)) for row, stored in found)

    def _with_id(self, text: str, prefix: bool) -> Ints:
        bounds = [text, text + _LAST * prefix]
        return int_columns(self._connection, ["row"], "document_rows WHERE id BETWEEN ? AND ?", bounds)[0]


class _NewTexts(Index):
    def __init__(self, connection: sqlite3.Connection, project: Index, texts: Sequence[Searchable]) -> None:
        fields = dict.fromkeys([*project._fields, *(name for each in texts for name in each.metadata)])
        super().__init__(connection, list(fields), np.arange(len(texts)))
        self._project, self._texts = project, texts

    def rarity(self, phrase: Phrase) -> float:
        return self._project.rarity(phrase)

    def _metadata(self, rows: Ints) -> Iterator[tuple[int, Metadata]]:
        return ((row, self._texts[row].metadata) for row in rows.tolist())

    def _with_id(self, text: str, prefix: bool) -> Ints:
        last = text + _LAST * prefix
        return ints([row for row, each in enumerate(self._texts) if each.id and text <= each.id <= last])


def _literal(phrase: Phrase) -> Phrase:
    """Where there is no such field, the colon belongs to the words, as in "Re:mail" or an id."""
    return Phrase(f"{phrase.field}:{phrase.text}", phrase.prefix)


def _insert(
    connection: sqlite3.Connection, entries: Iterable[tuple[int, str, str, str]], remove: bool = False
) -> None:
    insert_rows(
        connection,
        "search (search, rowid, title, text, metadata)",
        [("delete" if remove else None, row, *map(_indexed, columns)) for row, *columns in entries],
    )


@contextmanager
def _in_memory(entries: Iterable[tuple[int, str, str, str]]) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute(SEARCH_TABLE)
        with connection:
            _insert(connection, entries)
        yield connection


def _hits(connection: sqlite3.Connection, terms: str) -> Ints:
    return int_columns(connection, ["rowid"], "search(?)", [terms])[0]


def _occurrences(connection: sqlite3.Connection, phrase: Phrase, column: str) -> Ints:
    # SQLite splits the phrase, so that its words are spelt as the index spells them.
    with _in_memory([(0, phrase.text.replace("\0", " "), "", "")]) as splitter:
        splitter.execute(_PLACES)
        words = [row[0] for row in splitter.execute("SELECT term FROM places ORDER BY offset")]
    connection.execute(_PLACES)
    place = "(doc << 32) + ((col = 'text') << 30) + ((col = 'metadata') << 31) + offset"
    starts = ints()
    for at, word in enumerate(words):
        last = word + _LAST * (phrase.prefix and at == len(words) - 1)
        source = "places WHERE term >= ? AND term <= ? AND ? IN ('', col)"
        found = np.sort(int_columns(connection, [place], source, [word, last, column])[0]) - at
        starts = starts[among(starts, found)] if at else found
    return starts >> 32


def _indexed(text: str) -> str:
    if text.isascii():
        return text
    return _UNSPACED.sub(r" \1 ", unicodedata.normalize("NFKC", text)).encode(errors="replace").decode()
