"""How well documents are filed from no, few and many examples, through the public API.

Run: python -m tests.benchmarks.quality [COLLECTION ...] [--words-only] [--plot FILE]
Annif is run beside it when `annif` is on PATH. docs/quality.md gives the method.
"""

import argparse
from statistics import fmean

from tests.benchmarks import annif_peer
from tests.benchmarks.corpora import Corpus, confirm, keep_only
from tests.benchmarks.measures import f1, top_1
from tests.benchmarks.timing import print_row

ALL, PARTIAL = "all", "partial"
TRIALS = {
    "newsgroups": [0, 1, 5, 20, ALL, PARTIAL],
    "ohsumed": [0, 1, 5, 20, ALL, PARTIAL],
    "reuters": [0, 1, 5, 20, ALL],
    "tib-en": [ALL],
    "tib-de": [ALL],
    "finna-titles": [ALL],
}
DRAWS = 3
PARTIAL_DRAWS = 10
"""Which five classes are drawn moves that figure by ten points."""
MEASURES = ("top-1", "micro F1", "macro F1")


def score(project, corpus, examples, classes=None):
    def within(record):
        return [path for path in record["classes"] if classes is None or path in classes]

    if classes:
        keep_only(project, classes)
    if examples:
        confirm(project, [record | {"classes": within(record)} for record in examples])
    project.classify()
    if project.classifier.notice and corpus.language == "en":
        raise SystemExit(project.classifier.notice)
    filings = project.classifier.filings([record["id"] for record in corpus.test], top=1)
    truth = [[project.taxonomy.find(path) for path in within(record)] for record in corpus.test]
    for _ in range(bool(classes) + bool(examples)):
        project.undo()
    found = (
        f1([[each.class_id for each in filing.suggested] for filing in filings], truth) if examples else {}
    )
    return (
        found if classes else found | {"top-1": top_1([each.ranked[0].class_id for each in filings], truth)}
    )


def run(project, corpus, trial):
    if trial == PARTIAL:
        chosen = [corpus.common_classes(5, seed) for seed in range(PARTIAL_DRAWS)]
        draws = [
            score(project, corpus, corpus.draw(10, seed, each), each) for seed, each in enumerate(chosen)
        ]
    else:
        seeds = range(1 if trial in (0, ALL) else DRAWS)
        draws = [score(project, corpus, examples_for(corpus, trial, seed)) for seed in seeds]
    return {measure: fmean(each[measure] for each in draws) for measure in draws[0]}


def examples_for(corpus, trial, seed):
    return corpus.train if trial == ALL else corpus.draw(trial, seed)


def results_for(corpus, words_only):
    """Yields the system, the trial and its measures."""
    with corpus.project(words_only=True) as project:
        for trial in TRIALS[corpus.name]:
            yield "Words only", trial, run(project, corpus, trial)
        if not words_only and corpus.language == "en" and corpus.name != "finna-titles":
            project.configure(words_only=False)
            for trial in TRIALS[corpus.name]:
                yield "Default", trial, run(project, corpus, trial)
    truth = [record["classes"] for record in corpus.test]
    for trial in TRIALS[corpus.name] if annif_peer.INSTALLED else []:
        if trial not in (0, PARTIAL):
            yield "Annif", trial, annif_peer.scores(corpus, examples_for(corpus, trial, 0), truth)


def plot(results, path):
    """`results` maps a collection, a system and a trial to its measures."""
    from matplotlib import pyplot

    steps = [0, 1, 5, 20, ALL]
    names = [name for name in TRIALS if (name, "Words only", 1) in results]
    figure, (panels,) = pyplot.subplots(
        1, len(names), figsize=(3.4 * len(names), 3.2), sharey=True, squeeze=False
    )
    for name, panel in zip(names, panels, strict=True):
        for system, style in {"Default": "o-", "Words only": "s--", "Annif": "^:"}.items():
            heights = [results.get((name, system, step), {}).get("top-1", float("nan")) for step in steps]
            panel.plot(["names", *map(str, steps[1:])], heights, style, label=system)
        panel.set(title=name, xlabel="Examples a class", ylim=(0, 100))
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("First class right, %")
    panels[0].legend(loc="lower right")
    figure.savefig(path, dpi=110, bbox_inches="tight")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="*", default=list(TRIALS)[:-1], help=", ".join(TRIALS))
    parser.add_argument("--words-only", action="store_true")
    parser.add_argument("--plot", help="an image file for the learning curves")
    arguments, results = parser.parse_args(), {}
    print_row(["Collection", "System", "Examples", *MEASURES])
    print_row(["---"] * 6)
    for name in arguments.collections:
        for system, trial, found in results_for(Corpus(name), arguments.words_only):
            results[name, system, trial] = found
            figures = (f"{found[each]:.1f}" if each in found else "" for each in MEASURES)
            print_row([name, system, trial, *figures])
    if arguments.plot:
        plot(results, arguments.plot)


if __name__ == "__main__":
    main()
