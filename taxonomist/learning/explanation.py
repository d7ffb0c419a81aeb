"""Which of a text's words counted for or against a class."""

from collections import defaultdict

import numpy as np

from taxonomist.core.arrays import Floats
from taxonomist.features.counters import counter_for
from taxonomist.features.matrices import Columns
from taxonomist.features.source import Text
from taxonomist.features.space import Space


def word_weights(
    text: Text, space: Space, terms: Columns, weights: Floats, dense: Floats
) -> list[tuple[str, float]]:
    """Most in favour first. A term's part in the margin is shared among the words that make it up."""
    counter = counter_for(space.recipe.language, space.recipe.terms)
    words = counter.split([text])
    row = space.vocabulary.weigh(counter.count([text]))
    by_term = np.zeros(len(space.vocabulary) + 1, np.float32)
    by_term[terms] = weights
    parts = np.zeros_like(by_term)
    parts[row.columns] = row.values * by_term[row.columns] + space.mixer.term_parts(row, dense)
    keys = counter.keys_by_token(words)
    # The extra last column takes the unknown terms.
    columns = space.vocabulary.columns(keys.ravel()).reshape(keys.shape) % len(parts)
    by_token = (parts[columns] / np.bincount(columns.ravel())[columns]).sum(1)
    totals: dict[str, float] = defaultdict(float)
    for at in np.flatnonzero(by_token).tolist():
        start = words.places[at]
        part = text[int(at >= words.bounds[1])]
        totals[part[start : start + len(words.spellings[words.tokens[at]])]] += float(by_token[at])
    return sorted(totals.items(), key=lambda each: -each[1])
