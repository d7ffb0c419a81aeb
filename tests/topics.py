"""A made-up collection whose right answers are known, for driving the learner without a project file."""

import random

import numpy as np

from taxonomist import ROOT, Class, Description, Name, Progress, Settings, Taxonomy, Verdict
from taxonomist.core.decisions import Decisions
from taxonomist.core.documents import fingerprint
from taxonomist.core.labels import Labels

WORDS_ONLY = Settings(language="en", words_only=True)


class Shelf:
    """A `TextSource`. Documents are numbered from 0."""

    def __init__(self, texts):
        self.read = 0
        self.replace(texts)

    def replace(self, texts):
        self.all = list(texts)
        self._listing = (
            np.arange(len(self.all)),
            np.array([fingerprint(*text) for text in self.all], np.int64),
        )

    def fingerprints(self):
        return self._listing

    def texts(self, numbers):
        self.read += len(numbers)
        return [self.all[number] for number in numbers]


def word(topic, which):
    """Short, so that it is neither stemmed nor cut into pieces. Word 0 names the topic."""
    return f"t{topic}w{which}"


def writings(topics, each, seed=0, own_words=6):
    """Document n is about topic `n % topics`."""
    chance = random.Random(seed)

    def about(topic):
        words = [word(topic, int(25 * chance.random() ** 3)) for _ in range(own_words)]
        words += [word(chance.randrange(topics), chance.randrange(25)) for _ in range(4)]
        words += [f"any{chance.randrange(200)}" for _ in range(10)]
        chance.shuffle(words)
        return " ".join(words[:3]), " ".join(words[3:])

    return [about(number % topics) for number in range(topics * each)]


def taxonomy_of(parents, **changed):
    """From a dict of class id to parent. Class n is named after topic n - 1; `c3=Class` replaces class 3."""
    return Taxonomy(
        changed.get(f"c{id_}") or Class(id_, str(id_), parent, id_, Description((Name(word(id_ - 1, 0)),)))
        for id_, parent in parents.items()
    )


def flat(count):
    return taxonomy_of(dict.fromkeys(range(1, count + 1), ROOT))


def examples(topics, each, classes=None):
    """The first documents of each topic, as pairs of document and class."""
    return [(turn * topics + id_ - 1, id_) for id_ in classes or range(1, topics + 1) for turn in range(each)]


def labels_of(taxonomy, decisions):
    """From tuples of a document, a class and, unless it is confirmed, a verdict."""
    rows = [(*each, Verdict.CONFIRMED)[:3] for each in decisions]
    return Labels(taxonomy, Decisions.make(*np.array(rows, np.int64).reshape(-1, 3).T))


def learn(engine, labels, settings=WORDS_ONLY, progress=None):
    *_, model = engine.update(labels, settings, progress or Progress())
    return model
