"""Splits texts into words. Each distinct word of a page becomes one Python string, and no more."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from taxonomist.core.arrays import Codes, Ints, Mask
from taxonomist.features.machine import inlined, kernel
from taxonomist.features.source import Text

MAX_CHARACTERS = 300_000
"""Of one title or body. The rest of a book adds little to what it is about."""

_BREAK, _SPACE, _LETTER, _KATAKANA, _SIGN = range(5)
# Scripts written without spaces. Each sign is a word, so word pairs are their usual bigrams.
_UNSPACED = ((0x0E01, 0x0EFF), (0x3041, 0x309F), (0x3400, 0x9FFF), (0xF900, 0xFAFF), (0xFFFF, 0xFFFF))
_LONGEST_WORD = 48
_ONE = np.uint64(1)


@dataclass(frozen=True, eq=False)
class Words:
    """The words of a page of texts, in order."""

    spellings: list[str]
    """The distinct words, with A to Z in lower case."""
    tokens: NDArray[np.int32]
    """Positions in `spellings`."""
    places: NDArray[np.int32]
    """Where each token begins in its title or body."""
    joined: Mask
    """Whether only spaces or hyphens part each token from the one before."""
    bounds: Ints
    """Text i has its title's tokens from `bounds[2i]`, and its body's from `bounds[2i + 1]`."""


def split(texts: Sequence[Text]) -> Words:
    parts = [part[:MAX_CHARACTERS] for text in texts for part in text]
    ends = np.cumsum([0, *map(len, parts)])
    characters = np.frombuffer("".join(parts).encode("utf-32-le", "replace"), np.uint32)
    size = len(characters)
    tokens, places, joined = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.bool_)
    bounds, spelt = np.zeros(len(ends), np.int64), np.empty(2 * size, np.uint32)
    hashes = np.empty(size + 1, np.uint64)
    length = _split(characters, ends, _kinds(), hashes, tokens, places, joined, bounds, spelt)
    spellings = spelt[:length].tobytes().decode("utf-32-le").split(" ")[:-1]
    return Words(spellings, tokens[: bounds[-1]], places[: bounds[-1]], joined[: bounds[-1]], bounds)


def lower(word: str) -> str:
    """One spelling for every letter case, width and way of composing accents."""
    return word if word.isascii() else unicodedata.normalize("NFKC", word).lower().translate(_INVISIBLE)


def unaccented(word: str) -> str:
    """Without the accents that people leave out. The vowel signs of Indic scripts stay."""
    return word if word.isascii() else unicodedata.normalize("NFD", word.casefold()).translate(_ACCENTS)


_INVISIBLE = dict.fromkeys([0xAD, 0x307])
_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)


@cache
def _kinds() -> Codes:
    """By character. The last entry stands for the rare Chinese characters beyond it."""
    categories = np.array([unicodedata.category(chr(code)) for code in range(0x10000)], "U1")
    kinds = np.where(np.isin(categories, ["L", "M", "N"]), _LETTER, _BREAK).astype(np.int8)
    for first, last in _UNSPACED:
        kinds[first : last + 1] = _SIGN
    kinds[0x30A1:0x30FB] = kinds[0x30FC] = kinds[0xFF66:0xFFA0] = _KATAKANA
    kinds[[ord(each) for each in " \t\r\n-\u00a0\u2010"]] = _SPACE
    kinds[0xAD] = _LETTER
    return kinds


@inlined
def _slot(table: NDArray[np.int32], hashes: NDArray[np.uint64], digest: np.uint64) -> np.uint64:
    mask = np.uint64(len(table) - 1)
    slot = (digest >> np.uint64(32)) & mask
    while table[slot] and hashes[np.uint32(table[slot])] != digest:
        slot = (slot + _ONE) & mask
    return slot


@kernel
def _table_of(hashes: NDArray[np.uint64], count: int) -> NDArray[np.int32]:
    """The places of hashes 1 to `count`, with room for as many again. It is small, to stay in the cache."""
    table = np.zeros(max(1024, 8 * count), np.int32)
    for word in range(1, count + 1):
        table[_slot(table, hashes, hashes[word])] = word
    return table


@kernel
def _split(
    characters: NDArray[np.uint32],
    ends: Ints,
    kinds: Codes,
    hashes: NDArray[np.uint64],
    tokens: NDArray[np.int32],
    places: NDArray[np.int32],
    joined: Mask,
    bounds: Ints,
    spelt: NDArray[np.uint32],
) -> int:
    count = distinct = length = 0
    table = _table_of(hashes, distinct)
    for part in range(len(ends) - 1):
        # Unsigned positions spare numba its test for negative ones.
        at, end, adjacent = np.uint64(ends[part]), np.uint64(ends[part + 1]), False
        while at < end:
            code = characters[at]
            kind = kinds[code] if code < 0xFFFF else _SIGN if 0x20000 <= code < 0x40000 else _BREAK
            if kind < _LETTER:
                adjacent &= kind == _SPACE
                at += _ONE
                continue
            start, digest = at, np.uint64(0)
            while True:
                digest = (digest >> np.uint64(32) ^ digest ^ _small(code)) * np.uint64(0x9E3779B97F4A7C15)
                at += _ONE
                if at == end or kind == _SIGN:
                    break
                code = characters[at]
                if code >= 0xFFFF or kinds[code] != kind:
                    break
            if at - start > _LONGEST_WORD:
                continue
            slot = _slot(table, hashes, digest)
            word = table[slot]
            if not word:
                distinct += 1
                word = table[slot] = distinct
                hashes[distinct] = digest
                for each in range(start, at):
                    spelt[length] = _small(characters[each])
                    length += 1
                spelt[length] = 32
                length += 1
                if 4 * distinct == len(table):
                    table = _table_of(hashes, distinct)
            tokens[count], places[count], joined[count] = word - 1, np.int64(start) - ends[part], adjacent
            count += 1
            adjacent = True
        bounds[part + 1] = count
    return length


@inlined
def _small(code: np.uint32) -> np.uint64:
    """A to Z in lower case."""
    return np.uint64(code | np.uint32(32 * (np.uint32(code - 65) < 26)))
