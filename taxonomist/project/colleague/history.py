"""Tells the decisions that two copies inherited from those made since they parted."""

import numpy as np

from taxonomist.core.arrays import Ints, Mask, distinct
from taxonomist.core.decisions import Decisions
from taxonomist.core.errors import RefusedError
from taxonomist.core.progress import Progress
from taxonomist.project.colleague.pairing import GONE, PAGE, Side
from taxonomist.store import decisions as stored

_Mark = tuple[int, bool, str, float]
"""Knows a decision in any copy. It leaves out the class, which a reshape may change."""


class History:
    """One copy's decisions past and present, in this project's numbers."""

    def __init__(self, side: Side, numbers: Ints, ours: Ints, classes: Ints, progress: Progress) -> None:
        """`ours` goes with `numbers`, and `classes` is by that copy's class id."""
        self.standing: dict[int, stored.Entry] = {}
        self._ever: set[_Mark] = set()
        self._now: set[_Mark] = set()
        to_ours, to_class = dict(zip(numbers.tolist(), ours.tolist(), strict=True)), classes.tolist()
        decisions = side.snapshot.labels.decisions
        current = dict(zip(decisions.keys.tolist(), decisions.verdicts.tolist(), strict=True))
        unseen = set(decisions.about(distinct(numbers)).keys.tolist())
        for start in range(0, len(numbers), PAGE):
            progress.report("Comparing decisions", start, len(numbers))
            with side.database.transaction() as connection:
                entries = stored.entries(connection, numbers[start : start + PAGE])
            for each in entries:
                document = to_ours[each.document]
                self._ever.add(_mark(document, each))
                if each.ended is None:
                    self._now.add(_mark(document, each))
                key = each.document << 32 | each.class_id
                if current.get(key) == each.verdict:
                    unseen.discard(key)
                    if to_class[each.class_id] != GONE:
                        self.standing[document << 32 | to_class[each.class_id]] = each
        if unseen:
            raise RefusedError("A decision was undone while the copies were compared. Compare them again.")

    def knew(self, decisions: Decisions, source: "History") -> Mask:
        """Which of another copy's decisions this one has or once had."""
        return _among(decisions, source, self._ever)

    def still_holds(self, decisions: Decisions, source: "History") -> Mask:
        return _among(decisions, source, self._now)


def _among(decisions: Decisions, source: History, marks: set[_Mark]) -> Mask:
    found = (_mark(key >> 32, source.standing[key]) in marks for key in decisions.keys.tolist())
    return np.fromiter(found, np.bool_, len(decisions))


def _mark(document: int, entry: stored.Entry) -> _Mark:
    return document, entry.verdict > 0, entry.author, entry.time
