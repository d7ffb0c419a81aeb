"""Times text to tf-idf, with stemming, beside scikit-learn's `TfidfVectorizer` without.

Run: python -m tests.benchmarks.tfidf [COLLECTION]
Both start from the training documents in memory and end with a matrix.
Ours also counts word pairs and pieces of long words.
"""

import sys

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from taxonomist.features.machine import in_threads
from taxonomist.features.matrices import Sparse
from taxonomist.features.source import pages
from taxonomist.features.terms import TermCounter
from taxonomist.features.vocabulary import Vocabulary
from tests.benchmarks.corpora import Corpus
from tests.benchmarks.timing import print_table, timed

REPEATS = 3


class Listed(list):
    def texts(self, numbers):
        return self[numbers[0] : numbers[-1] + 1]


def ours(texts, language):
    """The steps by which a project builds its terms. No stemmed word is remembered from an earlier call."""
    bags = list(in_threads(TermCounter(language).count, pages(Listed(texts), np.arange(len(texts)))))
    return Sparse.stack(list(in_threads(Vocabulary.of(bags).weigh, bags)))


def compare(corpus, repeats=REPEATS):
    """Our best `Timing` and scikit-learn's, taken in turns."""
    texts = [(each["title"], each["text"]) for each in corpus.train]
    joined = [f"{title} {text}" for title, text in texts]
    ours(texts[:100], corpus.language)
    rounds = [
        (timed(ours, texts, corpus.language), timed(TfidfVectorizer(sublinear_tf=True).fit_transform, joined))
        for _ in range(repeats)
    ]
    return tuple(map(min, zip(*rounds, strict=True)))


if __name__ == "__main__":
    name = sys.argv[1] if sys.argv[1:] else "tib-en"
    own, peer = compare(Corpus(name))
    print_table(
        ["Text to tf-idf", "Taxonomist", "scikit-learn", "Ratio"],
        [[name, own, peer, f"{peer.seconds / own.seconds:.1f}×"]],
    )
