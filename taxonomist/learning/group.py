"""What has been learnt at one fork."""

from dataclasses import dataclass

import numpy as np

from taxonomist.core.arrays import Floats, Ints, among
from taxonomist.core.classes import ROOT
from taxonomist.core.progress import Progress
from taxonomist.learning.calibration import Calibration, Contest, Lanes
from taxonomist.learning.coverage import Coverage
from taxonomist.learning.svm import LinearSvm
from taxonomist.learning.syllabus import Syllabus
from taxonomist.learning.toolbox.panel import Panel, teach
from taxonomist.learning.tree import Fork

_SAMPLE = 2000
_ENOUGH_UNSORTED = 10
_ENOUGH_DECIDED = 100


@dataclass(frozen=True, eq=False)
class Group:
    signature: int
    layout: int
    documents: Ints
    """Those that it was trained on."""
    classifier: LinearSvm | Panel
    calibration: Calibration
    waiting: float
    """The share of its documents that were dropped on the parent and not refined."""
    coverage: Coverage | None
    """None without enough documents that are still to be sorted at this fork."""

    @staticmethod
    def fit(fork: Fork, syllabus: Syllabus, previous: "Group | None", progress: Progress) -> "Group":
        lesson = syllabus.lesson(fork, progress)
        warm = previous.classifier if previous and previous.suits(fork, lesson.fold_count) else None
        classifier = teach(fork, syllabus, lesson, warm, progress)
        margins, signs, folds = classifier.held_out(np.arange(len(lesson.rows))), lesson.signs, lesson.folds
        taxonomy = syllabus.labels.taxonomy
        sizes = np.bincount(
            fork.lane_of, taxonomy.end[fork.classes] - taxonomy.first[fork.classes], signs.shape[1]
        )
        calibration = Calibration.fit(
            margins, signs, folds, lesson.fold_count, np.maximum(sizes, 1).astype(np.int64)
        )
        waiting = ~signs.any(1)
        if fork.node == ROOT:
            features = syllabus.features
            rows = features.shuffled[~among(features.numbers, syllabus.labels.decided)[features.shuffled]]
            unsorted = classifier.margins(features.rows, rows[:_SAMPLE], lesson.width)
        else:
            rows = np.flatnonzero(waiting)
            unsorted = margins[rows[:_SAMPLE]]
        coverage = None
        if len(unsorted) >= _ENOUGH_UNSORTED:
            sample = np.flatnonzero(~waiting)[:: len(margins) // _SAMPLE + 1]
            coverage = Coverage.fit(
                margins[sample],
                signs[sample] > 0,
                folds[sample],
                unsorted,
                len(rows) / len(unsorted),
                calibration,
            )
        elif fork.node == ROOT and len(margins) < _ENOUGH_DECIDED:
            coverage = Coverage.of_few(margins, signs > 0, folds, unsorted, lesson.fold_count + 1)
        return Group(
            syllabus.signature(fork),
            fork.layout,
            lesson.documents,
            classifier,
            calibration,
            float((waiting.sum() + 0.1) / (len(signs) + 1)),
            coverage,
        )

    @property
    def lane_count(self) -> int:
        return int(self.calibration.offsets.shape[1])

    def suits(self, fork: Fork, fold_count: int) -> bool:
        """Whether it answers the questions that the fork now asks, even if from older decisions."""
        return self.layout == fork.layout and len(self.calibration.slopes) == fold_count + 1

    def chances(self, margins: Floats, runs: Ints | int, lanes: Lanes) -> Floats:
        """Of these lanes, for documents that belong under the fork."""
        chances = self._calibrated(margins, runs, lanes)
        if isinstance(self.classifier, Panel):
            chances *= self.classifier.trust(margins)[:, lanes]
        return chances

    def _calibrated(self, margins: Floats, runs: Ints | int, lanes: Lanes) -> Floats:
        if self.coverage is None:
            return self.calibration.chances(Contest(margins), runs, lanes)
        chances = self.calibration.chances(
            Contest(margins), runs, lanes, self.coverage.shifts[:, lanes][runs]
        )
        return chances * self.coverage.covered(margins, runs, lanes)
