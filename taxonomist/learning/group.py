"""What has been learnt at one fork."""

from dataclasses import dataclass

import numpy as np

from taxonomist.core.arrays import Floats, Ints, among
from taxonomist.core.classes import ROOT
from taxonomist.core.progress import Progress
from taxonomist.learning import coverage
from taxonomist.learning.calibration import Calibration
from taxonomist.learning.svm import LinearSvm
from taxonomist.learning.syllabus import Syllabus
from taxonomist.learning.tree import Fork

_UNSORTED_SAMPLE = 2000


@dataclass(frozen=True, eq=False)
class Group:
    signature: int
    lanes: tuple[int, ...]
    documents: Ints
    """Those that it was trained on."""
    classifier: LinearSvm
    calibration: Calibration
    examples: Ints
    """By lane."""
    waiting: float
    """The share of its documents that were dropped on the parent and not refined."""
    bars: Floats | None
    """At the root, by run: see `coverage`."""

    @staticmethod
    def fit(fork: Fork, syllabus: Syllabus, previous: "Group | None", progress: Progress) -> "Group":
        lesson, own = syllabus.lesson(fork, progress)
        runs_and_lanes = (lesson.fold_count + 1, lesson.signs.shape[1])
        alike = (
            previous and previous.lanes == fork.lanes and previous.calibration.offsets.shape == runs_and_lanes
        )
        classifier = LinearSvm.fit(lesson, previous.classifier if previous and alike else None, progress)
        margins, signs, folds = classifier.held_out(np.flatnonzero(own)), lesson.signs[own], lesson.folds[own]
        taxonomy = syllabus.labels.taxonomy
        sizes = np.bincount(
            fork.lane_of, taxonomy.end[fork.classes] - taxonomy.first[fork.classes], signs.shape[1]
        )
        calibration = Calibration.fit(
            margins, signs, folds, lesson.fold_count, np.maximum(sizes, 1).astype(np.int64)
        )
        bars = None
        if fork.node == ROOT:
            features = syllabus.features
            unsorted = features.shuffled[~among(features.numbers, syllabus.labels.decided)[features.shuffled]]
            best = classifier.margins(features.rows, unsorted[:_UNSORTED_SAMPLE], lesson.width).max(1)
            bars = coverage.fit_bars(margins.max(1), folds, lesson.fold_count, best)
        waiting = (np.count_nonzero(~signs.any(1)) + 0.1) / (len(signs) + 1)
        examples = np.count_nonzero(signs > 0, axis=0)
        return Group(
            syllabus.signature(fork),
            fork.lanes,
            lesson.documents,
            classifier,
            calibration,
            examples,
            float(waiting),
            bars,
        )

    def chances(self, margins: Floats, runs: Ints | int) -> Floats:
        """Of each lane, for documents that belong under the fork."""
        chances = self.calibration.chances(margins, runs)
        if self.bars is not None:
            chances *= coverage.passing(margins.max(1), self.bars[runs])[:, None]
        return chances

    def stopping(self, chances: Floats) -> Floats:
        """The chance that a document goes no deeper than the fork's own class."""
        stopping = np.float32(self.waiting) * (1 - chances.max(1))
        if chances.shape[1] > len(self.lanes):
            stopping = np.maximum(stopping, chances[:, -1])
        return np.asarray(stopping, np.float32)
