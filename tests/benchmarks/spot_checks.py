"""How often a spot check's 95% intervals hold the truth, and how wide they are. Words only.

Every class has five examples. It is checked at once, and after a top-down review of half, and of one and a
half times, as many candidates as it has members.
"""

from collections import defaultdict

import numpy as np

from taxonomist import Advice
from tests.benchmarks.corpora import confirm
from tests.benchmarks.librarian import Librarian, collections, print_head, print_row, undone_afterwards

ANSWERS = (50, 200)
DRAWS = 6
CLASSES = 4
RARE = 0.01
"""Of the collection."""


def check(librarian, path, seed, truth):
    """For each number of answers: the findings, and the true values of what they estimate."""
    project, given = librarian.project, 0
    project.spot_checks.start(path, seed)
    with undone_afterwards(project):
        for total in ANSWERS:
            # Documents that were drawn are never decided otherwise here, so each question is one answer.
            asked = project.spot_checks.questions(path)[: total - given]
            project.spot_checks.answer(
                path, dict(zip(asked.tolist(), librarian.belongs(path, asked), strict=True))
            )
            given, size = total, len(librarian.members[path])
            yield (
                total,
                project.spot_checks.of(path).findings,
                (*truth, size - len(project.decisions.examples(path)), size),
            )


def summarise(trials):
    cells = []
    for at, name in enumerate(("precision", "recall", "still_to_find")):
        pairs = [(getattr(found, name), truth) for found, truth in trials if truth[at] is not None]
        held = np.mean(
            [bool(each) and each.low - 1e-6 <= truth[at] <= each.high + 1e-6 for each, truth in pairs]
        )
        width = np.mean([each.width * (1 if at == 2 else 100) for each, _ in pairs if each])
        cells.append(f"{held:.0%} / {width:.0f}")
    stops = [truth[2] / truth[3] > 0.2 for found, truth in trials if found.advice == Advice.STOP]
    return [
        len(trials),
        *cells,
        f"{np.mean([found.telling for found, _ in trials]):.0%}",
        f"{sum(stops)} of {len(stops)}",
    ]


def main():
    print_head(
        "Collection",
        "Classes",
        "Answers",
        "Checks",
        "Precision",
        "Recall",
        "Still to find",
        "Enough",
        "Wrong stops",
    )
    for corpus in collections(__doc__):
        with corpus.project(words_only=True) as project:
            confirm(project, corpus.draw(5, seed=0))
            librarian, trials = Librarian(corpus, project), defaultdict(list)
            rare = RARE * len(project.documents)
            for kind, paths in (
                ("common", librarian.spread(CLASSES, rare)),
                ("rare", librarian.spread(CLASSES, 15, rare)),
            ):
                for path in paths:
                    with undone_afterwards(project):
                        size = len(librarian.members[path])
                        for reviewed in (0, size // 2, size):
                            librarian.review(path, reviewed, max(reviewed // 3, 1))
                            precision, recall = librarian.truth(path)
                            # With nothing suggested, precision is known without asking, and proves nothing.
                            open_ = len(project.review.above_cutoff(path).documents)
                            truth = precision if open_ else None, recall
                            for draw in range(DRAWS):
                                seed = [draw, reviewed, project.taxonomy.find(path)]
                                for total, *trial in check(
                                    librarian, path, np.random.default_rng(seed).integers(2**32), truth
                                ):
                                    trials[kind, total].append(trial)
            for (kind, total), own in trials.items():
                print_row(corpus.name, kind, total, *summarise(own))


if __name__ == "__main__":
    main()
