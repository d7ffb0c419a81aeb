"""Counts the terms of texts. A term is known by a 64-bit key, whose lowest two bits give its kind."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest as digest

from taxonomist.core.arrays import Floats, Ints, Mask
from taxonomist.features.languages import languages_of, stem, stop_words
from taxonomist.features.machine import kernel
from taxonomist.features.source import Text
from taxonomist.features.words import Words, lower, split, unaccented

Keys = NDArray[np.uint64]

STEM, PIECE, PAIR, STOP = range(4)
"""A piece is the start or the end of a long word, which links compounds and technical terms."""

TITLE_WEIGHT = 2.0
_PIECE_LENGTH = 5
_LONG_WORD = 7
_LONGEST_STOP_WORD = 4


@dataclass(frozen=True, eq=False)
class Bags:
    """Text i has the terms from `starts[i]` up to `starts[i + 1]`."""

    starts: Ints
    keys: Keys
    counts: Floats
    foreign: Mask
    """Which texts are not in the main language."""


class TermCounter:
    """Safe to share between threads. It remembers the words that it has stemmed."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._stemmed: dict[str, _Stemmed] = defaultdict(_Stemmed)
        self._lock = threading.Lock()

    @property
    def remembered(self) -> int:
        with self._lock:
            return sum(map(len, self._stemmed.values()))

    def split(self, texts: Sequence[Text]) -> Words:
        return split(texts)

    def count(self, texts: Sequence[Text]) -> Bags:
        words = split(texts)
        keys, tokens, foreign = self._analyse(words)
        size = 4 * len(tokens)
        starts = np.zeros(len(texts) + 1, np.int64)
        found = np.empty(size, np.uint64)
        counts = np.empty(size, np.float32)
        longest = int(np.diff(words.bounds[::2]).max(initial=0))
        table = np.full(8 << longest.bit_length(), -1, np.int32)
        _count(keys, tokens, words.joined, words.bounds, table, starts, found, counts)
        return Bags(starts, found[: starts[-1]].copy(), counts[: starts[-1]].copy(), foreign)

    def keys_by_token(self, words: Words) -> Keys:
        """For each token of one text: its stem, its pieces, and its pairs with the words on either side."""
        keys, tokens, _ = self._analyse(words)
        stems, pairs = keys[tokens, 0], np.zeros(len(tokens) + 1, np.uint64)
        pairs[1:-1] = pair_key(stems[:-1], stems[1:]) * words.joined[1:]
        return np.column_stack([keys[tokens], pairs[:-1], pairs[1:]])

    def _analyse(self, words: Words) -> tuple[Keys, NDArray[np.int32], Mask]:
        """The keys of a stem and two pieces (0 for none), each token's row in them, and `Bags.foreign`."""
        languages = np.array(languages_of(words, self._language), np.str_)
        keys = [self._keys(words.spellings, self._language)]
        tokens = words.tokens
        foreign = languages != self._language
        if foreign.any():
            tokens, lengths = tokens.copy(), np.diff(words.bounds[::2])
            for language in set(languages[foreign].tolist()):
                own = np.repeat(languages == language, lengths)
                used, position = np.unique(tokens[own], return_inverse=True)
                tokens[own] = position + sum(map(len, keys))
                keys.append(self._keys([words.spellings[each] for each in used.tolist()], language))
        return np.concatenate(keys), tokens, foreign

    def _keys(self, spellings: list[str], language: str) -> Keys:
        with self._lock:
            return self._stemmed[language].keys(spellings, language)


class _Stemmed:
    """The keys of the words met so far in one language."""

    def __init__(self) -> None:
        self._rows: dict[str, int] = {}
        self._keys = np.empty((0, 3), np.uint64)

    def __len__(self) -> int:
        return len(self._rows)

    def keys(self, spellings: list[str], language: str) -> Keys:
        """`spellings` are distinct."""
        rows = np.fromiter(map(self._rows.get, spellings, repeat(-1)), np.int64, len(spellings))
        unknown = np.flatnonzero(rows < 0)
        new = [spellings[at] for at in unknown.tolist()]
        first, end = len(self._rows), len(self._rows) + len(new)
        if end > len(self._keys):
            self._keys = np.resize(self._keys, (2 * end, 3))
        self._keys[first:end], rows[unknown] = _keys_of(new, language), np.arange(first, end)
        self._rows.update(zip(new, range(first, end), strict=True))
        return self._keys[rows]


def _keys_of(spellings: list[str], language: str) -> Keys:
    """By word: its stem, and the two pieces of a long one."""
    words = list(map(lower, spellings))
    roots = list(map(unaccented, stem(words, language)))
    long = np.fromiter(map(len, roots), np.int64) >= _LONG_WORD
    long_roots = list(compress(roots, long.tolist()))
    stop = np.fromiter(map(_short_stop_words(language).__contains__, words), np.bool_)
    stop |= np.fromiter(map(str.isdigit, words), np.bool_)
    keys = np.zeros((len(words), 3), np.uint64)
    keys[:, 0] = _digests(roots, 0) | np.where(stop, STOP, STEM).astype(np.uint64)
    keys[long, 1] = _digests([root[:_PIECE_LENGTH] for root in long_roots], 1) | PIECE
    keys[long, 2] = _digests([root[-_PIECE_LENGTH:] for root in long_roots], 2) | PIECE
    return keys


def _digests(terms: list[str], seed: int) -> Keys:
    return np.fromiter(map(digest, map(str.encode, terms), repeat(seed)), np.uint64) & ~np.uint64(3)


@cache
def _short_stop_words(language: str) -> frozenset[str]:
    """The lists hold longer words too that carry meaning, such as "computer"."""
    return frozenset(w for w in stop_words(language) if len(w) <= _LONGEST_STOP_WORD and w < "\u3400")


@kernel
def pair_key(first: Any, second: Any) -> Any:
    """Of two keys, or of two arrays of them."""
    mixed = (first ^ first >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15) + second
    return mixed & ~np.uint64(3) | np.uint64(PAIR)


@kernel
def _count(
    keys: Keys,
    tokens: NDArray[np.int32],
    joined: Mask,
    bounds: Ints,
    table: NDArray[np.int32],
    starts: Ints,
    found: Keys,
    counts: Floats,
) -> None:
    size = 0
    for text in range(len(starts) - 1):
        first, body, end = bounds[2 * text], bounds[2 * text + 1], bounds[2 * text + 2]
        # A short text uses a corner of the table. Entries left by earlier texts count as free.
        mask = 7
        while mask < 8 * (end - first) - 1:
            mask = 2 * mask + 1
        previous = np.uint64(0)
        for at in range(first, end):
            word = keys[tokens[at], 0]
            content = word & np.uint64(3) == STEM
            for which in range(4):
                if which < 3:
                    key = keys[tokens[at], which]
                else:
                    key = pair_key(previous, word) if previous and content and joined[at] else np.uint64(0)
                if key:
                    slot = np.int64(key >> np.uint64(20)) & mask
                    while table[slot] >= starts[text] and found[table[slot]] != key:
                        slot = (slot + 1) & mask
                    if table[slot] < starts[text]:
                        table[slot], found[size], counts[size] = size, key, 0
                        size += 1
                    counts[table[slot]] += TITLE_WEIGHT if at < body else 1
            previous = word if content else np.uint64(0)
        starts[text + 1] = size
