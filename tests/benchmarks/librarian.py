"""Known labels standing in for a person, for the simulations of the figures."""

import argparse
from collections import defaultdict
from contextlib import contextmanager

import numpy as np

from tests.benchmarks.corpora import Corpus


def parser_for(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "names", nargs="*", default=["newsgroups", "reuters", "ohsumed"], metavar="COLLECTION"
    )
    return parser


def collections(description):
    return map(Corpus, parser_for(description).parse_args().names)


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_head(*names):
    print_row(*names)
    print_row(*["---"] * len(names))


@contextmanager
def undone_afterwards(project):
    """So that every trial starts alike, without the cost of a new project."""
    labels = project.labels.decisions.keys
    yield
    while not np.array_equal(project.labels.decisions.keys, labels):
        project.undo()


class Librarian:
    def __init__(self, corpus, project):
        self.project = project
        records, members = corpus.train + corpus.test, defaultdict(list)
        for number, record in zip(
            project.documents.numbers([r["id"] for r in records]), records, strict=True
        ):
            for path in record["classes"]:
                members[path].append(number)
        taxonomy = project.taxonomy
        self.members = {
            path: np.array(own) for path, own in members.items() if taxonomy.is_leaf(taxonomy.find(path))
        }

    def belongs(self, path, documents):
        return np.isin(documents, self.members[path])

    def spread(self, count, least, most=np.inf):
        """Classes with that many members, evenly spread from the smallest to the largest."""
        fitting = sorted((len(own), path) for path, own in self.members.items() if least <= len(own) < most)
        places = np.linspace(0, len(fitting) - 1, min(count, len(fitting))).round().astype(int)
        return [fitting[at][1] for at in places]

    def review(self, path, count, at_once):
        """Decides on the best candidates, which are ranked again after each few."""
        for _ in range(count // at_once):
            best = self.project.classifier.candidates(path).documents[:at_once]
            belongs = self.belongs(path, best)
            self.project.decisions.confirm(path, best[belongs])
            self.project.decisions.reject(path, best[~belongs])

    def truth(self, path):
        """Precision and recall over the whole collection, out of fold where the classifier has learnt."""
        project = self.project
        curve = project.figures.curve(path)
        settled = np.isin(curve.documents, project.labels.settled(project.taxonomy.find(path)))
        suggested = project.classifier.suggested_for(project.taxonomy.find(path))
        accepted = np.union1d(curve.documents[settled & curve.accepted], suggested)
        right = self.belongs(path, accepted).sum()
        return right / len(accepted) if len(accepted) else None, right / len(self.members[path])
