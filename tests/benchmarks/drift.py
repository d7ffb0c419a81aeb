"""How far the figures drift from the truth about the whole collection in a top-down review. Words only.

A class starts with five examples, either alone or beside five for every other class. Its best candidates are
then decided 25 at a time. Errors are in points: the mean, then the mean size.
"""

from collections import defaultdict

import numpy as np

from tests.benchmarks.corpora import confirm
from tests.benchmarks.librarian import Librarian, collections, print_head, print_row, undone_afterwards

STEPS = (50, 200)
CLASSES = 6


def errors(librarian, path):
    project = librarian.project
    truth, live = librarian.truth(path), project.figures.of(path).measures
    projection, cutoff = project.figures.projection(path), project.classifier.candidates(path).cutoff
    forecast = projection.measures_at(cutoff) if projection and cutoff else (None, None)
    shown = live.precision, forecast[0], live.recall, forecast[1]
    true = truth[0], truth[0], truth[1], truth[1]
    bulk = project.review.above_cutoff(path)
    wrong = np.sum(~librarian.belongs(path, bulk.documents))
    found = [np.nan if None in pair else 100 * (pair[0] - pair[1]) for pair in zip(shown, true, strict=True)]
    told = bulk.expected_errors is not None and len(bulk.documents) >= 10
    return [*found, 100 * (bulk.expected_errors - wrong) / len(bulk.documents) if told else np.nan]


def cell(column):
    known = column[~np.isnan(column)]
    return f"{round(known.mean()):+} / {np.abs(known).mean():.0f} ({len(known)})" if len(known) else "-"


def main():
    found = defaultdict(list)
    for corpus in collections(__doc__):
        with corpus.project(words_only=True) as project:
            librarian = Librarian(corpus, project)
            for path in librarian.spread(CLASSES, 100):
                for others, examples in (("empty", corpus.draw(5, 0, [path])), ("5 each", corpus.draw(5, 0))):
                    with undone_afterwards(project):
                        confirm(project, examples)
                        for before, total in zip((0, *STEPS), STEPS, strict=False):
                            librarian.review(path, total - before, 25)
                            found[others, total].append(errors(librarian, path))
    print_head(
        "Other classes",
        "Reviewed",
        "Precision, decided",
        "Precision, forecast",
        "Recall, decided",
        "Recall, forecast",
        "Bulk errors",
    )
    for key, rows in found.items():
        print_row(*key, *map(cell, np.array(rows).T))


if __name__ == "__main__":
    main()
