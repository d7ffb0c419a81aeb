"""Takes a few new decisions into a group at once, where a refit would keep the user waiting."""

from dataclasses import replace

import numpy as np

from taxonomist.core.arrays import Ints, among, distinct
from taxonomist.core.decisions import Decisions
from taxonomist.learning.group import Group
from taxonomist.learning.svm import LinearSvm
from taxonomist.learning.syllabus import Syllabus
from taxonomist.learning.tree import Fork

_MOST = 300
"""Documents. More changes than that wait for the refit."""
_PASSES = 5
_RIDGE = 1 / 3


def changed_documents(before: Decisions, now: Decisions) -> Ints:
    one, other = (each.keys << 3 | each.verdicts & 7 for each in (before, now))
    # Both are sorted, and a stable sort merges two such runs in one pass.
    both = np.sort(np.concatenate([one, other]), kind="stable")
    twinned = np.append(both[1:] == both[:-1], False)[: len(both)]
    return distinct(both[~(twinned | np.roll(twinned, 1))] >> 35)


def nudged(group: Group, fork: Fork, place: int, documents: Ints, syllabus: Syllabus) -> Group | None:
    """Solves for these documents alone, in the lane at that place. None where that cannot be done."""
    svm, features = group.classifier, syllabus.features
    if not isinstance(svm, LinearSvm) or place >= len(fork.lanes) or len(documents) > _MOST:
        return None
    documents, width = documents[among(documents, syllabus.labels.decided)], len(features.space.vocabulary)
    rows = features.rows_of(documents)
    margins, texts = svm.margins(features.rows, rows, width), features.rows.terms.take(rows).matrix(width)
    signs = syllabus.labels.standings(documents, fork.lanes[place]).signs
    likeness, duals = (texts @ texts.T).toarray(), np.zeros(len(rows), np.float32)
    for row in np.tile(np.flatnonzero(signs), _PASSES).tolist():
        margin = margins[row, place] + likeness[row] @ (duals * signs)
        slack = 1 - signs[row] * margin - _RIDGE * duals[row]
        duals[row] = max(0, duals[row] + slack / (likeness[row, row] + _RIDGE))
    # The margins from before the nudge are the new documents' held-out ones.
    new = ~among(documents, svm.documents)
    places = np.searchsorted(svm.documents, documents[new])
    svm = replace(
        svm.plus(place, texts.T @ (duals * signs)),
        documents=np.insert(svm.documents, places, documents[new]),
        held_out_margins=np.insert(svm.held_out_margins, places, margins[new], axis=0),
    )
    return replace(group, documents=svm.documents, classifier=svm)
