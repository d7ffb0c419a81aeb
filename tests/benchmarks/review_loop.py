"""Counts the wrong candidates read before 90% of a class is found, with known labels as the librarian.

Run: python -m tests.benchmarks.review_loop [COLLECTION ...] [--classes N] [--words-only]
The peer is the same loop on scikit-learn's tf-idf and LinearSVC. docs/quality.md gives the method.
"""

import argparse
import math

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from tests.benchmarks.corpora import Corpus


def wrong_ones_read(members, start, rank):
    """`rank` is told of the newly read documents, and returns the unread ones, best first."""
    wanted, found, wrong, batch = math.ceil(0.9 * members.sum()), 1, 0, np.array([start])
    while True:
        batch = rank(batch)[: max(5, (found + wrong) // 10)]
        for member in members[batch].tolist():
            found, wrong = found + member, wrong + (not member)
            if found == wanted:
                return wrong


def ours(project, numbers, path, members):
    places = np.zeros(numbers.max() + 1, np.int64)
    places[numbers] = np.arange(len(numbers))
    class_id = project.taxonomy.find(path)

    def rank(read):
        for decide, which in (
            (project.decisions.confirm, members[read]),
            (project.decisions.reject, ~members[read]),
        ):
            if which.any():
                decide(class_id, numbers[read[which]])
        return places[project.classifier.candidates(class_id).documents]

    return rank


def plain(matrix, members):
    seen = []

    def rank(read):
        seen.extend(read.tolist())
        if members[seen].all():
            scores = matrix @ np.asarray(matrix[seen].mean(0))[0]
        else:
            scores = (
                LinearSVC(class_weight="balanced").fit(matrix[seen], members[seen]).decision_function(matrix)
            )
        scores[seen] = -np.inf
        return np.argsort(-scores)[: -len(seen)]

    return rank


def compare(corpus, class_count, words_only):
    records, totals = corpus.train + corpus.test, np.zeros(2, np.int64)
    ids = [record["id"] for record in records]
    matrix = TfidfVectorizer(sublinear_tf=True).fit_transform(
        f"{each['title']} {each['text']}" for each in records
    )
    with corpus.project(words_only) as project:
        numbers = project.documents.numbers(ids)
        for path in corpus.common_classes(class_count, seed=0):
            members = np.array([path in record["classes"] for record in records])
            start = ids.index(corpus.draw(1, 0, [path])[0]["id"])
            project.classes.delete(list(project.taxonomy))
            project.classes.add_path(path)
            rankers = ours(project, numbers, path, members), plain(matrix, members)
            counts = [wrong_ones_read(members, start, each) for each in rankers]
            totals += counts
            print(corpus.name, path, members.sum(), *counts, sep="\t", flush=True)
    print(corpus.name, "All of these", "", *totals, f"{1 - totals[0] / totals[1]:.0%} fewer", sep="\t")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="*", default=["newsgroups", "ohsumed"])
    parser.add_argument("--classes", type=int, default=8)
    parser.add_argument("--words-only", action="store_true")
    arguments = parser.parse_args()
    print("Collection", "Class", "Members", "Taxonomist", "LinearSVC", sep="\t")
    for name in arguments.collections:
        compare(Corpus(name), arguments.classes, arguments.words_only)


if __name__ == "__main__":
    main()
