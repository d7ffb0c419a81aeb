"""A fork's classifier where its lanes do not all learn in the standard way."""

import numpy as np
from msgspec import Struct

from taxonomist.core.arrays import Floats, Ints, among, ints
from taxonomist.core.progress import Progress
from taxonomist.features.matrices import Columns, Rows
from taxonomist.learning.lesson import Lesson
from taxonomist.learning.svm import LinearSvm
from taxonomist.learning.syllabus import Syllabus
from taxonomist.learning.toolbox.part import Part
from taxonomist.learning.toolbox.plans import Plan
from taxonomist.learning.tree import Fork

_ABSTAINING = 0.1
"""Scales the chance of a document inside the margin to below any cut-off that is chosen automatically."""


class Panel(Struct, frozen=True, array_like=True):
    """Cached as an array, which tells it from a `LinearSvm`."""

    standard: LinearSvm
    """For all the lanes. The parts take over theirs, on its scale."""
    parts: list[Part]

    def margins(self, collection: Rows, rows: Ints, width: int) -> Floats:
        margins = self.standard.margins(collection, rows, width).copy()
        for part in self.parts:
            margins[:, part.lanes] = part.run.margins(collection, rows, width)
        return margins

    def held_out(self, places: Ints) -> Floats:
        margins = self.standard.held_out(places).copy()
        for part in self.parts:
            margins[:, part.lanes] = part.held_out[places]
        return margins

    def weights(self, lane: int) -> tuple[Columns, Floats, Floats]:
        if found := self.part_of(lane):
            terms, weights, dense = found[0].run.weights(found[1])
            return terms.astype(np.int32), weights, dense
        return self.standard.weights(lane)

    def trust(self, margins: Floats) -> Floats:
        """A factor for each chance, which is below 1 where a lane abstains inside its margin."""
        trust = np.ones_like(margins)
        for part in self.parts:
            if part.abstains:
                trust[:, part.lanes] = np.where(margins[:, part.lanes] < part.run.gauge.edge, _ABSTAINING, 1)
        return trust

    def part_of(self, lane: int) -> tuple[Part, int] | None:
        """And the lane's place in it."""
        found = ((part, int(np.searchsorted(part.lanes, lane))) for part in self.parts if lane in part.lanes)
        return next(found, None)


def teach(
    fork: Fork, syllabus: Syllabus, lesson: Lesson, previous: LinearSvm | Panel | None, progress: Progress
) -> LinearSvm | Panel:
    warm, plans = previous.standard if isinstance(previous, Panel) else previous, syllabus.plans.of(fork)
    standard = LinearSvm.fit(lesson, warm, progress)
    if not plans:
        return standard
    plans.pop(Plan(), None)
    features = syllabus.features
    unsorted = features.shuffled[~among(features.numbers, syllabus.labels.decided)[features.shuffled]]
    # A twin of a decided document would let its fold see it.
    unsorted = unsorted[~np.isin(features.fingerprints[unsorted], features.fingerprints[lesson.rows])]
    parts = [
        Part.fit(lesson, ints(lanes), plan, standard, features, unsorted, progress)
        for plan, lanes in plans.items()
    ]
    return Panel(standard, parts)
