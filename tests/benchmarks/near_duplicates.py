"""Which altered copies are found as duplicates, and how the time grows with the collection."""

import random
import time
from itertools import pairwise

import numpy as np

from taxonomist.evaluation.duplicates import group, sketch
from tests.benchmarks.corpora import Corpus
from tests.benchmarks.librarian import print_head, print_row

CHANGED = (0.01, 0.03, 0.05, 0.1, 0.2)
SIZES = (40_000, 160_000, 633_000)


def groups(texts):
    pages = pairwise([*range(0, len(texts), 500), len(texts)])
    return group(np.concatenate([sketch(texts[start:end]) for start, end in pages]))


def main():
    chance, texts = random.Random(0), [record["text"].split() for record in Corpus("ohsumed").train]
    print_head("Words replaced", "Copies found")
    for share in CHANGED:
        copies = []
        for words in texts:
            changed = chance.sample(range(len(words)), round(share * len(words)))
            copies.append([f"new{at}" if at in changed else word for at, word in enumerate(words)])
        found = groups([("", " ".join(words)) for words in texts + copies])
        print_row(f"{share:.0%}", f"{np.mean(found[: len(texts)] == found[len(texts) :]):.1%}")
    titles = [(record["title"], record["text"]) for record in Corpus("finna-titles").train]
    print()
    print_head("Titles", "Processor microseconds each")
    for size in SIZES:
        start = time.process_time()
        groups(titles[:size])
        print_row(f"{size:,}", f"{1e6 * (time.process_time() - start) / size:.0f}")


if __name__ == "__main__":
    main()
