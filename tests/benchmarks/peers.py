"""Times Taxonomist beside scikit-learn, LIBLINEAR, Omikuji, napkinXC and Annif, in one run. Words only.

Run: python -m tests.benchmarks.peers [tfidf] [liblinear] [tib-en] [finna-titles] [annif]
It needs the extra `peers`, and `annif` on PATH. The peers' own progress goes to standard error.
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks import annif_peer, solver, tfidf
from tests.benchmarks.corpora import Corpus
from tests.benchmarks.kept import Kept, elsewhere
from tests.benchmarks.timing import print_table, timed
from tests.benchmarks.trees import compare_trees


def counting():
    ours, theirs = tfidf.compare(Corpus("tib-en"))
    return [("Text to tf-idf, tib-en", "scikit-learn", theirs.seconds, ours.seconds, "")]


def solving():
    found = {name: solver.compare(Corpus(name)) for name in ("reuters", "newsgroups")}
    return [
        (f"Fit every node, {name}", "LIBLINEAR", theirs, ours, f"margins differ by {gap:.3f}")
        for name, (ours, theirs, gap) in found.items()
    ]


def from_files():
    corpus = Corpus("tib-en")
    with tempfile.TemporaryDirectory() as folder:
        kept = Kept(folder, corpus.name)

        def ours():
            kept.afresh()
            kept.run("import-taxonomy", corpus.folder / "classes.csv")
            kept.run("import", corpus.folder / "train.jsonl.gz")
            kept.run("import", corpus.folder / "test.jsonl.gz", "--ignore-classes")
            kept.run("classify")
            kept.run("export", kept.folder / "out.jsonl", "--with-suggestions", "--top", 5)

        seconds = timed(ours).seconds
        theirs = annif_peer.seconds_from_files(Path(folder, "annif"), corpus)
    return [("Files to suggestions by the command line, tib-en", "Annif", theirs, seconds, "")]


PARTS = {
    "tfidf": (counting,),
    "liblinear": (solving,),
    "tib-en": (compare_trees, "tib-en", True),
    "finna-titles": (compare_trees, "finna-titles", False),
    "annif": (from_files,),
}


def rows(names):
    for name in names:
        for work, peer, theirs, ours, remark in elsewhere(*PARTS[name]):
            yield work, peer, f"{theirs:.2f} s", f"{ours:.2f} s", f"{theirs / ours:.1f}×", remark


if __name__ == "__main__":
    print_table(["Work", "Peer", "Its time", "Ours", "Ratio", "Quality"], rows(sys.argv[1:] or PARTS))
