"""Between words and the columns of a vocabulary, which knows its terms only by their hashes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from taxonomist.core.arrays import Ints, Mask, distinct, ints
from taxonomist.features.counters import counter_for
from taxonomist.features.source import Text
from taxonomist.features.space import Space
from taxonomist.features.terms import PAIR, STEM, pair_key


def whole_words(space: Space) -> Mask:
    """By column: a word, and neither a stop word, a piece nor a pair."""
    return np.asarray(space.vocabulary.keys & 3 == STEM)


def readable(space: Space) -> Mask:
    return np.asarray(whole_words(space) | (space.vocabulary.keys & 3 == PAIR))


def columns_of(space: Space, terms: Iterable[str]) -> Ints:
    """For a word: itself, its pieces and every pair that it is in. For several words: their pairs."""
    counter, vocabulary = counter_for(space.recipe.language, space.recipe.terms), space.vocabulary
    wanted = [np.empty(0, np.uint64)]
    for term in terms:
        keys = counter.keys_by_token(counter.split([("", term)]))
        if len(keys) == 1:
            partners = vocabulary.keys[whole_words(space)]
            word = np.full_like(partners, keys[0, 0])
            wanted += [keys[0], pair_key(word, partners), pair_key(partners, word)]
        else:
            wanted.append(keys[:, -1])
    columns = vocabulary.columns(np.concatenate(wanted))
    return distinct(columns[columns >= 0])


def spellings_of(space: Space, columns: Ints, pages: Iterable[Sequence[Text]]) -> dict[int, list[str]]:
    """How these texts spell the words and pairs in these columns, the commonest way first."""
    counter = counter_for(space.recipe.language, space.recipe.terms)
    found: dict[int, Counter[str]] = defaultdict(Counter)
    for texts in pages:
        words = counter.split(texts)
        keys, parts = counter.keys_by_token(words), [part for text in texts for part in text]
        owners = np.repeat(np.arange(len(parts)), np.diff(words.bounds))
        ends = words.places + ints([len(each) for each in words.spellings])[words.tokens]
        for length, terms in enumerate((keys[:, 0], keys[:, -1])):
            own = space.vocabulary.columns(terms.copy())
            for at in np.flatnonzero(np.isin(own, columns)).tolist():
                spelt = " ".join(parts[owners[at]][words.places[at] : ends[at + length]].split())
                found[int(own[at])][spelt.lower() if space.recipe.terms.fold_case else spelt] += 1
    return {column: [spelt for spelt, _ in counts.most_common()] for column, counts in found.items()}
