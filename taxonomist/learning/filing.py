"""From accepted and likely classes to what is suggested, within what people have decided."""

from itertools import pairwise

import numpy as np

from taxonomist.core.arrays import Ints, Mask, among, distinct, ints
from taxonomist.core.documents import Filing, Suggestion
from taxonomist.core.labels import Labels, Standing
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.learning.walk import Visits


def unsettled(accepted: Visits, documents: Ints, labels: Labels, single_label: bool) -> Visits:
    numbers = documents[accepted.walkers]
    settled = np.isin(
        labels.standings(numbers, accepted.nodes).values,
        (Standing.MEMBER, Standing.REJECTED, Standing.EXCLUDED),
    )
    return accepted[~(settled | (single_label & among(numbers, labels.filed)))]


def unrejected(likely: Visits, documents: Ints, labels: Labels) -> Visits:
    return likely[labels.standings(documents[likely.walkers], likely.nodes).values != Standing.REJECTED]


def suggested(accepted: Visits, taxonomy: Taxonomy, single_label: bool) -> Visits:
    """The most specific accepted classes, best first."""
    accepted = accepted[~_headings(accepted.nodes, taxonomy)]
    walkers, ancestors = taxonomy.with_ancestors(accepted.walkers, taxonomy.parents[accepted.nodes])
    specific, ranks = accepted[~among(_pairs(accepted), distinct(walkers << 32 | ancestors))].best_first()
    return specific[ranks == 0] if single_label else specific


def towards_the_best(accepted: Visits, taxonomy: Taxonomy) -> Visits:
    """In single-label mode, only the classes on the way to the one suggested stay accepted."""
    best = suggested(accepted, taxonomy, single_label=True)
    walkers, classes = taxonomy.with_ancestors(best.walkers, best.nodes)
    return accepted[among(_pairs(accepted), distinct(walkers << 32 | classes))]


def ranked(likely: Visits, taxonomy: Taxonomy, top: int) -> Visits:
    ordered, ranks = likely[~_headings(likely.nodes, taxonomy)].best_first()
    return ordered[ranks < top]


def filings(suggestions: Visits, ranking: Visits, count: int) -> list[Filing]:
    def by_walker(visits: Visits) -> list[tuple[Suggestion, ...]]:
        each = tuple(map(Suggestion, visits.nodes.tolist(), visits.scores.tolist()))
        return [
            each[start:end]
            for start, end in pairwise(np.searchsorted(visits.walkers, np.arange(count + 1)).tolist())
        ]

    return list(map(Filing, by_walker(suggestions), by_walker(ranking)))


def _pairs(visits: Visits) -> Ints:
    return visits.walkers << 32 | visits.nodes


def _headings(classes: Ints, taxonomy: Taxonomy) -> Mask:
    headings = [each for each in distinct(classes).tolist() if taxonomy[each].description.heading]
    return among(classes, ints(headings))
