"""With all of train confirmed: the live figures against test, with shuffled labels, and with swapped ones.

Default settings. Also what a cut-off set for 95% precision gives on the decided documents and on test.
"""

import random

import numpy as np

from tests.benchmarks.corpora import Corpus, confirm
from tests.benchmarks.librarian import Librarian, parser_for, print_head, print_row, undone_afterwards

SWAPPED = 0.05


def live_and_test(corpus, project):
    confirm(project, corpus.train)
    on_test, _ = project.figures.against(corpus.folder / "test.jsonl.gz")
    summaries = project.figures.summary(), project.figures.cross_validate(10).pooled, on_test
    return [f"{100 * each.micro.f1:.1f}" for each in summaries]


def aimed(corpus, project):
    """Mean precision over the classes: as shown, as the note foretells, and on test."""
    librarian, found = Librarian(corpus, project), []
    test = project.documents.numbers([record["id"] for record in corpus.test])
    for path in librarian.spread(20, 100):
        curve, ranking = project.figures.curve(path), project.classifier.candidates(path)
        if cutoff := curve.cutoff_for("precision", 0.95):
            accepted = np.intersect1d(ranking.documents[ranking.scores >= cutoff], test)
            fair = curve.table_for("precision", 0.95).precision
            if len(accepted) and fair:
                found.append(
                    [curve.table_at(cutoff).precision, fair, librarian.belongs(path, accepted).mean()]
                )
    return " / ".join(f"{100 * each:.1f}" for each in np.mean(found, axis=0))


def shuffled(corpus, project):
    """The area under the ROC curve, in the mean over classes: 0.5 is chance. And micro F1 beside chance's."""
    classes = random.Random(0).sample([record["classes"] for record in corpus.train], len(corpus.train))
    confirm(project, [record | {"classes": own} for record, own in zip(corpus.train, classes, strict=True)])
    summary, areas = project.figures.summary(), []
    for class_id, figures in summary.classes.items():
        if figures.examples >= 30 and project.taxonomy.is_leaf(class_id):
            belongs = project.figures.curve(class_id).belongs
            areas.append(np.cumsum(belongs)[~belongs].mean() / belongs.sum())
    # Chance: as many suggestions for each class, dealt at random.
    tables = [each for each in summary.filings.values() if each.positives]
    claimed = np.array([each.true_positives + each.false_positives for each in tables])
    positives = np.array([each.positives for each in tables])
    chance = 2 * (claimed * positives).sum() / len(corpus.train) / (claimed + positives).sum()
    return f"{np.mean(areas):.3f}", f"{100 * summary.micro.f1:.1f} / {100 * chance:.1f}"


def swapped(corpus, project):
    """The share of the swapped labels that are within as many entries of "Check these"."""
    chance, paths = random.Random(0), list(corpus.by_class)
    wrong = {
        record["id"]: [chance.choice([path for path in paths if path not in record["classes"]])]
        for record in chance.sample(corpus.train, round(SWAPPED * len(corpus.train)))
    }
    confirm(
        project, [record | {"classes": wrong.get(record["id"], record["classes"])} for record in corpus.train]
    )
    top = project.review.doubts().documents[: len(wrong)]
    return f"{np.isin(project.documents.numbers(list(wrong)), top).mean():.1%}"


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--words-only", action="store_true")
    arguments = parser.parse_args()
    print_head(
        "Collection",
        "Live",
        "10-fold",
        "Test",
        "95% goal",
        "Shuffled: AUC",
        "Shuffled: F1 / chance",
        "Swapped found",
    )
    for corpus in map(Corpus, arguments.names):
        with corpus.project(arguments.words_only) as project:
            with undone_afterwards(project):
                cells = [*live_and_test(corpus, project), aimed(corpus, project)]
            with undone_afterwards(project):
                cells += shuffled(corpus, project)
            print_row(corpus.name, *cells, swapped(corpus, project))


if __name__ == "__main__":
    main()
