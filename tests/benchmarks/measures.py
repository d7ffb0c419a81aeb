"""Scores predictions against a collection's own labels. Each argument has an entry a document."""

from collections import Counter
from statistics import fmean


def top_1(best, truth):
    return 100 * fmean(first in right for first, right in zip(best, truth, strict=True))


def f1(suggested, truth):
    """Micro F1, and macro F1 over the classes that some document is in."""
    hits, claims, members = Counter(), Counter(), Counter()
    for said, right in zip(suggested, truth, strict=True):
        hits.update(set(said) & set(right))
        claims.update(said)
        members.update(right)
    micro = 200 * hits.total() / (claims.total() + members.total())
    return {
        "micro F1": micro,
        "macro F1": fmean(200 * hits[each] / (claims[each] + members[each]) for each in members),
    }
