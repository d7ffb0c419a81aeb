"""A train/test split that is stratified, repeatable and keeps duplicates together."""

import numpy as np

from taxonomist.core.arrays import Ints, Mask, join, run_starts
from taxonomist.core.decisions import Decisions
from taxonomist.core.errors import RefusedError


def stratified_split(documents: Ints, fingerprints: Ints, decisions: Decisions, test_share: float) -> Mask:
    """A text is stratified by its rarest confirmed class, and every class keeps a text for training."""
    if not 0 < test_share < 1:
        raise RefusedError("The share for testing must be above 0 and below 1.")
    if not len(documents):
        return np.zeros(0, dtype=np.bool_)
    texts, text_of, copies = np.unique(fingerprints, return_inverse=True, return_counts=True)
    confirmed = decisions[decisions.verdicts > 0]
    asked, entry = join(documents, confirmed.documents)
    labelled, classes = text_of[asked], confirmed.classes[entry]

    rarest_first = np.lexsort((classes, np.bincount(classes)[classes], labelled))
    firsts = rarest_first[run_starts(labelled[rarest_first])]
    strata = np.full(len(texts), -1, dtype=np.int64)
    strata[labelled[firsts]] = classes[firsts]

    # Along the texts, stratum by stratum, one is taken whenever the test set falls behind its share.
    order = np.lexsort((texts, strata))
    due = np.cumsum(copies[order]) * test_share
    for_testing = np.zeros(len(texts), dtype=np.bool_)
    for_testing[order] = _taken(due.tolist(), copies[order].tolist())

    trained = np.bincount(classes, ~for_testing[labelled]) > 0
    untrained = np.flatnonzero(~trained[classes])
    untrained = untrained[np.lexsort((labelled[untrained], classes[untrained]))]
    for_testing[labelled[untrained[run_starts(classes[untrained])]]] = False
    return for_testing[text_of]


def _taken(due: list[float], copies: list[int]) -> list[bool]:
    """Takes a text when at least half of its copies are owed, so that large sets don't swell the share."""
    taken, total = [], 0
    for owed, count in zip(due, copies, strict=True):
        taken.append(2 * (owed - total) >= count)
        total += count * taken[-1]
    return taken
