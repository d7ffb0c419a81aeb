"""Times the real window, from an input event to the paint that shows its result. Words only.

Run: python -m tests.benchmarks.window [--keep FOLDER] [--first] [--compile] [NAME...]
A name is a collection, `million` or `books`. Without a screen, put `xvfb-run -a` in front.
"""

import json
import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

from tests.benchmarks.corpora import Corpus
from tests.benchmarks.kept import Kept, elsewhere, parser_with_keep, projects_folder
from tests.benchmarks.timing import print_table, timed_python

_CLASSES = 10
_WORDS = ["laser", "the", "energy systems", "comput*", '"finite element"']
_HEADER = ["Times", "Median, ms", "95th percentile", "Longest", "CPU, 95th percentile", "CPU, longest"]


def review_plan(name, decisions):
    """The largest classes, each with the ids of its members and a word from a title in it."""
    corpus = Corpus(name)
    paths = sorted(corpus.by_class, key=lambda path: -len(corpus.by_class[path]))[:_CLASSES]
    members = {path: {} for path in paths}
    for record in corpus.train + corpus.test:
        for path in paths:
            if any(each == path or each.startswith(f"{path} > ") for each in record["classes"]):
                members[path][record["id"]] = True
    titles = ((word for each in corpus.by_class[path] for word in each["title"].split()) for path in paths)
    words = [next(word for word in own if len(word) > 4 and word.isalpha()) for own in titles]
    return {"scene": "review", "members": members, "words": words, "decisions": decisions // _CLASSES}


def plan_for(kept, decisions):
    if kept.name == "million":
        return {"scene": "handle_many", "words": _WORDS, "more": str(kept.varied("records", 100, 1_000_000))}
    if kept.name == "books":
        return {"scene": "read_books", "words": _WORDS}
    return elsewhere(review_plan, kept.name, decisions)


def show(title, kept, plan):
    with tempfile.TemporaryDirectory() as folder:
        given, found = Path(folder, "plan.json"), Path(folder, "times.json")
        given.write_text(
            json.dumps(plan | {"project": str(kept.path), "settings": folder, "launched": time.time()})
        )
        peak = timed_python("-m", "tests.benchmarks.scenes", given, found).peak_bytes
        rows = [_row(name, 1000 * np.array(pairs)) for name, pairs in json.loads(found.read_text()).items()]
    print_table([f"{title}: peak memory {peak / 1e9:.2f} GB", *_HEADER], rows)


def _row(name, pairs):
    figures = (*np.percentile(pairs[:, 0], [50, 95, 100]), *np.percentile(pairs[:, 1], [95, 100]))
    return [name, *(f"{each:,.0f}" for each in (len(pairs), *figures))]


def main():
    parser = parser_with_keep(__doc__)
    parser.add_argument("names", nargs="*", default=["newsgroups", "tib-en", "finna-titles"])
    parser.add_argument("--decisions", type=int, default=50)
    parser.add_argument("--first", action="store_true", help="also the first classification, in the window")
    parser.add_argument("--compile", action="store_true", help="likewise, with nothing compiled yet")
    options = parser.parse_args()
    with projects_folder(options) as folder:
        for name in options.names:
            kept = Kept(folder, name).built()
            if options.compile:
                kept.forget_classifying()
                with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, NUMBA_CACHE_DIR=empty):
                    show(f"{name}, first compilation", kept, {"scene": "wait"})
            if options.first:
                kept.forget_classifying()
                show(f"{name}, first classification", kept, {"scene": "wait"})
            kept.run("classify")
            kept.run("duplicates")
            show(name, kept, plan_for(kept, options.decisions))


if __name__ == "__main__":
    main()
