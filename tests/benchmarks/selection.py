"""What keeping a tenth and a hundredth of the terms costs under each measure. Words only.

Terms are chosen on train, among those that occur there. A linear SVM for each class learns from them, and a
cell is the share of test documents whose best class is right.
"""

from collections import defaultdict

import numpy as np
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from taxonomist import Progress, Selection
from taxonomist.core.methods import MEASURES
from taxonomist.features.selection import select
from tests.benchmarks.corpora import Corpus
from tests.benchmarks.librarian import parser_for, print_head, print_row

PARTS = (10, 100)


def matrices(corpus):
    """The project's own tf-idf rows and the true signs, of train and of test."""
    with corpus.project(words_only=True) as project:
        features = project.classifier.engine._collection.features(project.settings, Progress())
        everything = features.rows.terms.matrix(len(features.space.vocabulary)).astype(np.float64)
        for records in (corpus.train, corpus.test):
            rows = features.rows_of(project.documents.numbers([record["id"] for record in records]))
            belongs = [[path in record["classes"] for path in corpus.by_class] for record in records]
            yield everything[rows], np.where(belongs, 1, -1).astype(np.int8)


def first_right(train, test, terms):
    seen, unseen = (normalize(matrix[:, terms]) for matrix, _ in (train, test))
    svm = LinearSVC(dual=True, tol=0.1, random_state=0)
    margins = np.column_stack([svm.fit(seen, signs).decision_function(unseen) for signs in train[1].T])
    return f"{100 * np.mean(test[1][np.arange(len(margins)), margins.argmax(1)] > 0):.1f}"


def main():
    names, cells = parser_for(__doc__).parse_args().names, defaultdict(list)
    for corpus in map(Corpus, names):
        train, test = matrices(corpus)
        used = np.unique(train[0].indices)
        cells["Every term"].append(f"{first_right(train, test, used)} ({len(used):,} terms)")
        for measure, name in MEASURES.items():
            kept = (select(train[0][:, used], train[1], Selection(measure, len(used) // n)) for n in PARTS)
            cells[name].append(" / ".join(first_right(train, test, used[each]) for each in kept))
    print_head("A tenth / a hundredth, by", *names)
    for name, own in cells.items():
        print_row(name, *own)


if __name__ == "__main__":
    main()
