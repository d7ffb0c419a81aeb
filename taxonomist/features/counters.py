"""Counts terms where the user has changed what a term is, or what a part of a text weighs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from xxhash import xxh3_64_intdigest as digest

from taxonomist.core.arrays import Floats, Ints, Mask, ints
from taxonomist.core.documents import field_text
from taxonomist.core.methods import TermOptions
from taxonomist.features.described import described
from taxonomist.features.languages import stop_words
from taxonomist.features.source import Text
from taxonomist.features.terms import STEM, Bags, Keys, TermCounter
from taxonomist.features.words import MAX_CHARACTERS, Words, lower, split, unaccented

_KIND = np.uint64(3)
_CAPITALS = np.array([0, 0x5DEECE66D0 << 12, 0x2545F4914F6CDD1C], np.uint64)
"""Tell word, Word and WORD apart, and leave a key's kind alone."""
_BREAK = re.compile(
    r"(?P<paragraph>\n[^\S\n]*\n|\n(?=\t| {2}))\s*|(?<=[.!?。！？])[\"'”’)]*\s+|(?<=[。！？])"
)


@dataclass(frozen=True, eq=False)
class _CasedWords(Words):
    capitals: Ints
    """By token: 0 for word, 1 for Word and 2 for WORD."""


def counter_for(language: str, options: TermOptions) -> TermCounter:
    return TermCounter(language) if options == TermOptions() else _CustomCounter(language, options)


class _CustomCounter(TermCounter):
    def __init__(self, language: str, options: TermOptions) -> None:
        super().__init__(language)
        self._options = options
        self._own_stops = split([("", " ".join(options.own_stop_words))]).spellings

    def split(self, texts: Sequence[Text]) -> Words:
        words = split(texts)
        if self._options.fold_case:
            return words
        parts = [part for text in texts for part in text]
        ends = words.places + ints([len(each) for each in words.spellings])[words.tokens]
        owners = np.repeat(np.arange(len(parts)), np.diff(words.bounds))
        spelt = (
            parts[at][start:end]
            for at, start, end in zip(owners.tolist(), words.places.tolist(), ends.tolist(), strict=True)
        )
        return _CasedWords(**vars(words), capitals=ints([w[0].isupper() + (w[1:].isupper()) for w in spelt]))

    def count(self, texts: Sequence[Text]) -> Bags:
        words = self.split(texts)
        keys = self.keys_by_token(words)
        owners, weights = [_owners(words)], [self._zone_weights(texts, words, keys[:, 0])]
        found = [keys]
        for name, weight in self._options.fields:
            values = self.split([("", field_text(described(text).metadata.get(name))) for text in texts])
            found.append(self.keys_by_token(values))
            owners.append(_owners(values))
            weights.append(np.full(len(values.tokens), weight, np.float32))
        # Each pair stands twice in a row of keys, beside each of its words.
        terms = np.delete(np.concatenate(found), -2, axis=1)
        token, column = np.nonzero(terms)
        return _bags(
            np.concatenate(owners)[token],
            terms[token, column],
            np.concatenate(weights)[token],
            self._analyse(words)[2],
        )

    def keys_by_token(self, words: Words) -> Keys:
        keys = super().keys_by_token(words)
        content = np.concatenate([[False], (keys[:, 0] != 0) & (keys[:, 0] & _KIND == STEM), [False]])
        paired = content[:-1] & content[1:] & self._options.pairs
        keys[:, -2] *= paired[:-1]
        keys[:, -1] *= paired[1:]
        if isinstance(words, _CasedWords):
            keys[:, :-2] ^= _CAPITALS[words.capitals, None] * (keys[:, :-2] != 0)
        return keys

    def _keys(self, spellings: list[str], language: str) -> Keys:
        own = self._word_keys(self._own_stops, language)[:, 0]
        keys = self._word_keys(spellings, language)
        dropped = np.isin(keys[:, 0], own)
        if self._options.stop_words == "drop":
            stops = stop_words(language)
            dropped |= np.array([lower(word) in stops for word in spellings], np.bool_)
        keys[dropped] = 0
        return keys

    def _word_keys(self, spellings: list[str], language: str) -> Keys:
        keys = super()._keys(spellings, language).copy()
        if not self._options.stemming:
            whole = np.array([digest(unaccented(lower(word)).encode()) for word in spellings], np.uint64)
            keys[:, 0], keys[:, 1:] = whole & ~_KIND | keys[:, 0] & _KIND, 0
        if self._options.stop_words == "keep":
            keys[:, 0] = keys[:, 0] & ~_KIND | np.uint64(STEM)
        return keys

    def _zone_weights(self, texts: Sequence[Text], words: Words, stems: Keys) -> Floats:
        """A word in several zones takes the highest weight."""
        options = self._options
        weights = np.repeat(
            np.tile(np.array([options.title, 1], np.float32), len(texts)), np.diff(words.bounds)
        )
        if options.first_sentences == options.title_sentences == 1:
            return weights
        for at, (_, text) in enumerate(texts):
            first, body, end = words.bounds[2 * at : 2 * at + 3]
            breaks = list(_BREAK.finditer(text[:MAX_CHARACTERS].replace("\r", " ")))
            sentence = np.searchsorted([each.end() for each in breaks], words.places[body:end], side="right")
            opens = [True, *(bool(each["paragraph"]) or each[0].count("\n") > 1 for each in breaks)]
            by_sentence = np.where(opens, options.first_sentences, 1)
            title = stems[first:body][(stems[first:body] & _KIND == STEM) & (stems[first:body] != 0)]
            np.maximum.at(by_sentence, sentence[np.isin(stems[body:end], title)], options.title_sentences)
            weights[body:end] = by_sentence[sentence]
        return weights


def _owners(words: Words) -> Ints:
    return np.repeat(np.arange(len(words.bounds) // 2), np.diff(words.bounds[::2]))


def _bags(owners: Ints, keys: Keys, weights: Floats, foreign: Mask) -> Bags:
    order = np.lexsort((keys, owners))
    owners, keys = owners[order], keys[order]
    new = np.ones(len(keys), np.bool_)
    new[1:] = (keys[1:] != keys[:-1]) | (owners[1:] != owners[:-1])
    counts = np.bincount(new.cumsum() - 1, weights[order]).astype(np.float32)
    return Bags(np.searchsorted(owners[new], np.arange(len(foreign) + 1)), keys[new], counts, foreign)
