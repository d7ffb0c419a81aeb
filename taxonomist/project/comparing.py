"""Cross-validates several set-ups on the same folds."""

import copy
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from taxonomist.core.arrays import Ints, among, distinct, ints
from taxonomist.core.decisions import Decisions
from taxonomist.core.errors import RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.methods import LEARNERS, Method
from taxonomist.core.progress import Progress
from taxonomist.evaluation.comparison import CurvePoint, Result, Score, diagnose, recommend
from taxonomist.evaluation.figures import summarise
from taxonomist.evaluation.folds import fold_means
from taxonomist.project.classifier import Classifier
from taxonomist.store.store import Store

if TYPE_CHECKING:
    from taxonomist.learning.model import Model

_SHARES = (0.125, 0.25, 0.5)
_LEAST_DOCUMENTS = 8
_TRAINING_SAMPLE = 3000


@dataclass(frozen=True, slots=True)
class MethodComparison:
    results: list[Result]
    """The project's present set-up comes first."""
    recommended: Method | None
    """None unless one beats the present set-up by more than the noise."""
    verdict: str
    curves: dict[Method, list[CurvePoint]]
    """Of the present set-up, and of the best of the others."""
    outlook: str
    """Whether more examples would help the present set-up. Empty without curves."""


def every_learner(current: Method) -> list[Method]:
    return [current, *(Method(each) for each in LEARNERS if each != current.learner)]


class Comparer:
    """Works on the project as it stood at the start, with an engine of its own: no decision waits for it."""

    def __init__(self, store: Store, classifier: Classifier, folds: int, progress: Progress) -> None:
        self._snapshot = store.snapshot
        self._classifier = classifier
        self._folds = folds
        self._progress = progress
        self._engine = classifier.new_engine()

    def run(self, methods: Sequence[Method], curves: bool) -> MethodComparison:
        labels = self._snapshot.labels
        if not len(labels.taxonomy) or not len(labels.decided):
            raise RefusedError("There is nothing to compare by until some documents are confirmed.")
        current = self._snapshot.settings.method.essential()
        methods = list(dict.fromkeys([current, *(each.essential() for each in methods)]))
        steps = len(methods) + 2 * curves
        # Loading the features and the libraries would otherwise count against whichever came first.
        self._fit(Method("names"), Labels(labels.taxonomy, Decisions.make()), self._progress)
        import sklearn.svm  # noqa: F401

        results, fits = [], {}
        for done, method in enumerate(methods):
            progress, start = self._step(f"Trying {method}", done, steps), time.perf_counter()
            model = self._fit(method, labels, progress)
            accepted = model.held_out_accepted()
            seconds = time.perf_counter() - start
            results.append(Result(method, *_scores(model, accepted, progress), seconds))
            fits[method] = _training_score(model, progress) if curves else None
        recommended, verdict = recommend(results[0], results[1:])
        rival = recommended or max(results[1:], key=lambda each: each.micro.pooled or 0, default=None)
        drawn = {
            each.method: self._curve(
                each, fits[each.method], self._step("Drawing learning curves", done, steps)
            )
            for done, each in enumerate((results[0], rival) if curves else (), len(methods))
            if each
        }
        outlook = diagnose(drawn[current], results[0].micro) if curves else ""
        return MethodComparison(results, recommended.method if recommended else None, verdict, drawn, outlook)

    def _step(self, stage: str, done: int, steps: int) -> Progress:
        self._progress.report(stage, done, steps)
        return _Within(self._progress)

    def _fit(self, method: Method, labels: Labels, progress: Progress) -> "Model":
        settings = replace(self._snapshot.settings, method=method)
        return self._classifier.with_rules(
            self._engine.cross_validate(labels, settings, self._folds, progress), progress
        )

    def _curve(self, result: Result, fit: float | None, progress: Progress) -> list[CurvePoint]:
        """Every point is judged on all the decided documents, each by a fit that did not see it."""
        labels, catalogue = self._snapshot.labels, self._snapshot.catalogue
        # The high bits of a fingerprint order at random, keep duplicates together, and choose no fold.
        places = catalogue.fingerprints[among(catalogue.numbers, labels.decided)] / 2**64 + 0.5
        points = []
        for documents in (labels.decided[places < share] for share in _SHARES):
            if len(documents) >= _LEAST_DOCUMENTS:
                model = self._fit(
                    result.method, Labels(labels.taxonomy, labels.decisions.about(documents)), progress
                )
                held_out = summarise(labels, _seen_with(model, labels).held_out_accepted(), progress).micro.f1
                points.append((len(documents), _training_score(model, progress), held_out))
        points.append((len(labels.decided), fit, result.micro.pooled))
        return [
            CurvePoint(n, own, other) for n, own, other in points if own is not None and other is not None
        ]


class _Within(Progress):
    """Can be cancelled through the outer job, and leaves the reporting to it."""

    def __init__(self, outer: Progress) -> None:
        super().__init__()
        self._outer = outer

    def check(self) -> None:
        self._outer.check()


def _seen_with(model: "Model", labels: Labels) -> "Model":
    """The same classifiers, asked about other decisions."""
    other = copy.copy(model)
    other.labels = labels
    return other


def _scores(model: "Model", accepted: Decisions, progress: Progress) -> tuple[Score, Score]:
    labels = model.labels
    pooled, dealt = summarise(labels, accepted, progress), model.held_out(next(iter(labels.taxonomy)))
    folds = [dealt.folds == fold for fold in distinct(dealt.folds)]
    each = [
        fold_means(labels, accepted, dealt.documents[own], dealt.folds[own], pooled, progress)
        for own in folds
    ]
    return (
        Score(pooled.micro.f1, tuple(fold.micro.f1 for fold in each)),
        Score(pooled.macro.f1, tuple(fold.macro.f1 for fold in each)),
    )


def _training_score(model: "Model", progress: Progress) -> float | None:
    """Micro F1 on the documents that it learnt from."""
    taxonomy, decided = model.labels.taxonomy, model.labels.decided
    documents: Ints = decided[among(decided, model.documents)][:: len(decided) // _TRAINING_SAMPLE + 1]
    filings = _seen_with(model, Labels(taxonomy, Decisions.make())).file(documents, 0)
    suggested = np.repeat(documents, [len(filing.suggested) for filing in filings])
    classes = ints([each.class_id for filing in filings for each in filing.suggested])
    accepted = Decisions.make(*taxonomy.with_ancestors(suggested, classes))
    return summarise(Labels(taxonomy, model.labels.decisions.about(documents)), accepted, progress).micro.f1
