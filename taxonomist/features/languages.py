"""Tells a text's language from its function words, and stems words."""

from collections import defaultdict
from functools import cache
from itertools import repeat

import numpy as np
import Stemmer
import stopwordsiso

from taxonomist.core.arrays import Floats, Ints
from taxonomist.core.languages import LANGUAGES, STEMMED
from taxonomist.features.products import sum_of_distinct
from taxonomist.features.words import Words

_NOT_IN_LISTS = {
    "ne": "र छ हो छन् पनि यो लागि भएको गर्न गरेको थियो मा को ले तथा",
    "sr": "и је у да се на за су од са који што као или је i je u da se na za su od sa koji što kao ili",
    "ta": "ஒரு மற்றும் இந்த என்று இது அந்த என்ற உள்ள ஆகும் அல்லது மேலும்",
    "yi": "און די דער איז פון פֿון אין מיט ניט דאס דאָס צו אויף",
}
_LEAD = 1.5
"""How much evidence, in words that belong to one language alone, sets a text apart from its collection."""


@cache
def stop_words(language: str) -> frozenset[str]:
    return frozenset(_NOT_IN_LISTS.get(language, "").split() or stopwordsiso.stopwords(language))


def stem(words: list[str], language: str) -> list[str]:
    if language not in STEMMED:
        return words
    stems: list[str] = Stemmer.Stemmer(language, 0).stemWords(words)
    return stems


def commonest_language(words: Words) -> str:
    """The language of most of these texts. English, where they give no sign."""
    evidence = _evidence(words)
    return LANGUAGES[int((evidence**2 / (1 + evidence.max(1, keepdims=True) ** 2)).sum(0).argmax())]


def languages_of(words: Words, main: str) -> list[str]:
    """Each text's language: the main one, unless another is clearly ahead."""
    evidence = _evidence(words)
    own = evidence[:, LANGUAGES.index(main)] if main in LANGUAGES else np.inf
    best: Ints = np.where(evidence.max(1) >= 1.5 * own + _LEAD, evidence.argmax(1), -1)
    return [main if each < 0 else LANGUAGES[each] for each in best.tolist()]


def _evidence(words: Words) -> Floats:
    """Texts × languages. A word counts once a text, so that a table of units or names misleads little."""
    rows, weights = _clues()
    clue = np.fromiter(map(rows.get, map(str.lower, words.spellings), repeat(-1)), np.int32)[words.tokens]
    return sum_of_distinct(words.bounds[::2].copy(), clue, weights)


@cache
def _clues() -> tuple[dict[str, int], Floats]:
    """Function words, and what each says for each language that has it."""
    owners = defaultdict(list)
    for column, language in enumerate(LANGUAGES):
        for word in stop_words(language):
            if word.isalpha() or not word.isascii():
                owners[word].append(column)
    weights = np.zeros((len(owners), len(LANGUAGES)), np.float32)
    for row, (word, columns) in enumerate(owners.items()):
        # One or two Latin letters are as likely to be an initial, a unit or a country code.
        weights[row, columns] = (min(1, 0.2 * len(word) ** 1.5) if word.isascii() else 1) / len(
            columns
        ) ** 0.5
    return {word: row for row, word in enumerate(owners)}, weights
