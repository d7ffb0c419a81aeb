"""Every classifier with its usual settings: all of train confirmed, scored on test. Words only.

A cell is the share of documents whose first class is right, micro F1 and macro F1. The processor time of
each, beside the time that the project foretold, goes to standard error.
"""

import sys
import time
from collections import defaultdict

from taxonomist import Method
from taxonomist.core.methods import LEARNERS
from tests.benchmarks.corpora import Corpus, confirm
from tests.benchmarks.librarian import parser_for, print_head, print_row
from tests.benchmarks.measures import f1, top_1


def score(project, corpus, method):
    project.configure(method=method)
    start = time.process_time()
    project.classify()
    seconds = time.process_time() - start
    filings = project.classifier.filings([record["id"] for record in corpus.test], top=1)
    truth = [list(map(project.taxonomy.find, record["classes"])) for record in corpus.test]
    found = f1([[each.class_id for each in filing.suggested] for filing in filings], truth)
    first = top_1([filing.ranked[0].class_id for filing in filings], truth)
    cell = " / ".join(f"{each:.1f}" for each in (first, *found.values()))
    foretold = project.methods.workload().seconds(method)
    print(f"{corpus.name}, {method}: {cell}; {seconds:.0f} s, {foretold:.0f} s foretold", file=sys.stderr)
    return cell


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--only", nargs="+", choices=list(LEARNERS), default=list(LEARNERS))
    arguments, cells = parser.parse_args(), defaultdict(list)
    for corpus in map(Corpus, arguments.names):
        with corpus.project(words_only=True) as project:
            project.classify()
            confirm(project, corpus.train)
            for learner in arguments.only:
                cells[learner].append(score(project, corpus, Method(learner)))
    print_head("Classifier", *arguments.names)
    for learner, own in cells.items():
        print_row(LEARNERS[learner], *own)


if __name__ == "__main__":
    main()
