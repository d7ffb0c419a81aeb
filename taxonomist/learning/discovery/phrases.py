"""The phrases that set some documents apart from others."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from taxonomist.core.arrays import Ints, distinct, ints, run_starts
from taxonomist.features.languages import languages_of, stem, stop_words
from taxonomist.features.source import Text
from taxonomist.features.words import lower, split

_ADDRESS = re.compile(r"(?<!\S)\S*(?:@|://|www\.)\S*")
_LENGTH_WEIGHTS = np.array([1.0, 1.7, 1.9])
"""By number of words. A phrase is rarer than its words, and says more."""
_OUTSIDE_TITLES = 0.4
"""The weight of a phrase that no title has. Texts also hold signatures and boilerplate."""
_CONSIDERED = 60
_SHARED_BEGINNING = 6
_BITS = 21


class Phrases:
    """Runs of one to three words in several sets of texts. The last set is only a background."""

    def __init__(self, sets: Sequence[Sequence[Text]], language: str) -> None:
        texts = [(title, _ADDRESS.sub(",", text)) for each in sets for title, text in each]
        self._parts = [part for text in texts for part in text]
        self._sizes = ints([len(each) for each in sets])
        words = self._words = split(texts)
        lowered, spoken = [lower(each) for each in words.spellings], Counter(languages_of(words, language))
        stops = stop_words(language).union(
            *(stop_words(k) for k, n in spoken.items() if n > len(texts) / 100)
        )
        self._roots, stems = np.unique(np.array(stem(lowered, language), np.str_), return_inverse=True)
        self._stems = stems[words.tokens] + 1
        # The lists hold long words too that carry meaning, such as "computer": those only weigh less.
        worth = np.array([_worth(word, word in stops) for word in lowered])[words.tokens]
        self._part_of = np.repeat(np.arange(len(self._parts)), np.diff(words.bounds))
        starts, keys, weights = self._runs(worth)
        _, first, phrases = np.unique(keys, return_index=True, return_inverse=True)
        self._starts, self._phrases, self._keys, self._weights = starts, phrases, keys[first], weights[first]
        self._set_of = np.repeat(np.arange(len(sets)), self._sizes)[self._part_of[starts] // 2]
        self._pairs = distinct(self._part_of[starts] // 2 << 32 | phrases)
        self._everywhere = np.bincount(self._pairs & 0xFFFFFFFF, minlength=len(first))

    def best(self, which: int, count: int) -> list[str]:
        """For one set, the most telling phrases that share no word, spelt as they most often are."""
        size, first = int(self._sizes[which]), int(self._sizes[:which].sum())
        low, high = np.searchsorted(self._pairs, [first << 32, first + size << 32])
        own = np.sort(self._pairs[low:high] & 0xFFFFFFFF)
        starts = run_starts(own)
        phrases, inside = own[starts], np.diff(starts, append=len(own))
        uses = np.flatnonzero(self._set_of == which)
        titled = distinct(self._phrases[uses[self._part_of[self._starts[uses]] % 2 == 0]])
        share = (inside - 0.9) / max(size, 1)
        outside = (self._everywhere[phrases] - inside + 1) / (self._sizes.sum() - size + 2)
        scores = share * np.log(inside / max(size, 1) / outside) * self._weights[phrases]
        scores *= np.where(np.isin(phrases, titled), 1, _OUTSIDE_TITLES)
        chosen: list[str] = []
        used: set[str] = set()
        for phrase in phrases[np.argsort(-scores, kind="stable")[:_CONSIDERED]].tolist():
            stems = [
                each for at in range(3) if (each := int(self._keys[phrase]) >> _BITS * at & 2**_BITS - 1)
            ]
            # Their beginnings, so that "Armenia" does not follow "Armenians".
            roots = {self._roots[each - 1][:_SHARED_BEGINNING] for each in stems}
            if used.isdisjoint(roots) and len(chosen) < count:
                used |= roots
                chosen.append(self._spelling(self._starts[uses[self._phrases[uses] == phrase]], len(stems)))
        return chosen

    def _runs(self, worth: np.ndarray) -> tuple[Ints, Ints, np.ndarray]:
        """Each run that begins and ends with a telling word: its first token, its key and its weight."""
        starts, keys = np.flatnonzero(worth), self._stems[worth > 0]
        joined, found = np.append(self._words.joined, False), []
        for extra, weight in enumerate(_LENGTH_WEIGHTS):
            if extra:
                goes_on = joined[starts + extra]
                starts = starts[goes_on]
                keys = keys[goes_on] << _BITS | self._stems[starts + extra]
            weights = weight * np.sqrt(worth[starts] * worth[starts + extra])
            found.append((starts[weights > 0], keys[weights > 0], weights[weights > 0]))
        all_starts, all_keys, all_weights = map(np.concatenate, zip(*found, strict=True))
        return all_starts, all_keys, all_weights

    def _spelling(self, starts: Ints, length: int) -> str:
        words, seen = self._words, Counter[str]()
        for start in starts[:200].tolist():
            last = start + length - 1
            end = words.places[last] + len(words.spellings[words.tokens[last]])
            seen[" ".join(self._parts[self._part_of[start]][words.places[start] : end].split())] += 1
        forms = Counter[str]()
        for spelling, count in seen.items():
            forms[spelling.lower()] += count
        form = forms.most_common(1)[0][0]
        # Capitals are kept only where nobody leaves them out: titles and headlines have them on every word.
        variants = [each for each in seen if each.lower() == form]
        return max(variants, key=lambda each: (4 * seen[each] >= forms[form] and each == form, seen[each]))


def as_name(phrases: Sequence[str]) -> str:
    name = ", ".join(phrases)
    return name[:1].upper() + name[1:] if name[:2].islower() else name


def _worth(word: str, listed: bool) -> float:
    if word >= "\u0e00":
        return 0.5
    if len(word) < 2 or word[0].isdigit() or (listed and len(word) <= 4):
        return 0.0
    return 0.4 if listed or len(word) == 2 else 1.0
