"""The terms of a collection, and their tf-idf weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from taxonomist.core.arrays import Floats, Ints
from taxonomist.features.machine import kernel
from taxonomist.features.matrices import Columns, Sparse
from taxonomist.features.terms import PAIR, STOP, Bags, Keys

_KIND_WEIGHTS = np.array([1.0, 0.75, 0.5, 0.5], np.float32)
"""Of stems, pieces, pairs and stop words."""
_SMALL_COLLECTION = 2000
"""Below this, a word of one document alone is kept: a class's name or the next import may have it."""
_COMMON = 0.1
"""A stop word in a larger share of the documents only costs time."""
_MAX_TERMS = 1_000_000


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """By column, the commonest term first."""

    keys: Keys
    weights: Floats

    @staticmethod
    def of(pages: Sequence[Bags]) -> "Vocabulary":
        documents = sum(len(page.foreign) for page in pages)
        keys = np.concatenate([np.empty(0, np.uint64), *(page.keys for page in pages)])
        keys.sort()
        starts = np.flatnonzero(np.concatenate([[len(keys) > 0], keys[1:] != keys[:-1]]))
        keys, frequencies = keys[starts], np.diff(starts, append=len(keys))
        least = 1 + (documents >= _SMALL_COLLECTION) + (keys & 3 == PAIR)
        everywhere = (keys & 3 == STOP) & (frequencies > _COMMON * documents + 10)
        kept = np.flatnonzero((frequencies >= least) & ~everywhere)
        kept = kept[np.argsort(-frequencies[kept], kind="stable")][:_MAX_TERMS]
        rarity = np.log(documents / frequencies[kept]) + 0.3
        return Vocabulary(keys[kept], (rarity * _KIND_WEIGHTS[keys[kept] & 3]).astype(np.float32))

    def __len__(self) -> int:
        return len(self.keys)

    def columns(self, keys: Keys) -> Columns:
        """-1 for a term that is not in the vocabulary."""
        found = np.empty(len(keys), np.int32)
        _look_up(self._table, self.keys, keys, found)
        return found

    def weigh(self, bags: Bags) -> Sparse:
        starts, columns, values = bags.starts.copy(), self.columns(bags.keys), 1 + np.log(bags.counts)
        _weigh(starts, columns, values, self.weights)
        return Sparse(starts, columns[: starts[-1]], values[: starts[-1]])

    @cached_property
    def _table(self) -> Columns:
        table = np.full(4 << len(self).bit_length(), -1, np.int32)
        _fill(table, self.keys)
        return table


@kernel
def _slot(table: Columns, known: Keys, key: np.uint64) -> int:
    slot = int(np.int64(key >> np.uint64(20))) & (len(table) - 1)
    while table[slot] >= 0 and known[table[slot]] != key:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def _fill(table: Columns, known: Keys) -> None:
    for column in range(len(known)):
        table[_slot(table, known, known[column])] = column


@kernel
def _look_up(table: Columns, known: Keys, keys: Keys, found: Columns) -> None:
    for at in range(len(keys)):
        found[at] = table[_slot(table, known, keys[at])]


@kernel
def _weigh(starts: Ints, columns: Columns, values: Floats, weights: Floats) -> None:
    """In place: drops unknown terms, and scales each row to length 1."""
    size = start = 0
    for row in range(len(starts) - 1):
        square = 0.0
        for at in range(start, starts[row + 1]):
            if columns[at] >= 0:
                columns[size], values[size] = columns[at], values[at] * weights[columns[at]]
                square += values[size] * values[size]
                size += 1
        start, starts[row + 1] = starts[row + 1], size
        for at in range(starts[row], size):
            values[at] /= np.sqrt(square)
