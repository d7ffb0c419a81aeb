"""Scores down the tree. A path score is the product of the chances along the way."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from taxonomist.core.arrays import Floats, Ints, Mask, among, ints, run_starts
from taxonomist.core.classes import ROOT
from taxonomist.features.machine import THREADS, in_threads
from taxonomist.features.matrices import Rows, positions
from taxonomist.learning.cutoffs import Cutoffs
from taxonomist.learning.group import Group
from taxonomist.learning.tree import Fork, Tree

_HOPELESS = 0.002
"""Below this score a fork is not asked, and all its lanes get this chance."""
_BEAM = 8
_SPARE = 4
"""Classes beyond those asked for, since some may be headings or rejected."""
_PAGE = 700_000
_CACHEFUL = 4096
_WORTH_THREADS = 4000


@dataclass(frozen=True, eq=False)
class Walkers:
    """The texts to score."""

    collection: Rows
    rows: Ints
    documents: Ints | None = None
    """With `folds`, asks for held-out scores."""
    folds: Ints | None = None

    def take(self, which: Ints) -> "Walkers":
        held_out = (None if each is None else each[which] for each in (self.documents, self.folds))
        return Walkers(self.collection, self.rows[which], *held_out)


@dataclass(frozen=True, eq=False)
class Visits:
    """Pairs of a walker, by position, and a node."""

    walkers: Ints
    nodes: Ints
    scores: Floats
    accepted: Mask

    @staticmethod
    def join(parts: list["Visits"]) -> "Visits":
        if len(parts) < 2:
            return parts[0] if parts else Visits(ints(), ints(), np.empty(0, np.float32), np.empty(0, bool))
        return Visits(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def __getitem__(self, which: Ints | Mask | slice) -> "Visits":
        return Visits(self.walkers[which], self.nodes[which], self.scores[which], self.accepted[which])

    def best_first(self) -> tuple["Visits", Ints]:
        """By walker and then by falling score, and each visit's rank for its walker."""
        # The bits of a positive float order as it does.
        ordered = self[np.argsort((self.walkers << 32) - self.scores.view(np.int32), kind="stable")]
        return ordered, np.arange(len(self.walkers)) - np.searchsorted(ordered.walkers, ordered.walkers)


@dataclass(frozen=True, eq=False)
class Walk:
    tree: Tree
    groups: dict[int, Group]
    cutoffs: Cutoffs
    width: int

    def step(self, fork: Fork, walkers: Walkers, which: Ints, scores: Floats, lanes: Ints) -> Floats:
        """The chances in some of a fork's classifiers, for walkers that reached it with these scores."""
        group = self.groups.get(fork.node)
        chances = np.full((len(which), len(lanes)), _HOPELESS, np.float32)
        hopeful = np.flatnonzero(scores >= _HOPELESS)
        if group and len(hopeful):
            chances[hopeful] = self._chances(group, walkers, which[hopeful], lanes)
        return chances

    def chances_of(self, fork: Fork, lanes: Ints, walkers: Walkers, scores: Floats) -> Floats:
        """The same for all the walkers, on every core."""

        def of_page(page: Ints) -> Floats:
            return self.step(fork, walkers, page, scores[page], lanes)

        if len(scores) < _WORTH_THREADS:
            return of_page(np.arange(len(scores)))
        pages = np.array_split(np.arange(len(scores)), THREADS * (len(scores) // _PAGE + 1))
        return np.concatenate(list(in_threads(of_page, pages)))

    def search(self, walkers: Walkers, top: int, least: float = 0) -> tuple[Visits, Visits]:
        """Every accepted class with its path score; and likely classes, with the score for filing there.

        `least`, if given, stands in for every cut-off.
        """
        count = len(walkers.rows)
        frontier = Visits(
            np.arange(count), np.full(count, ROOT), np.ones(count, np.float32), np.zeros(count, np.bool_)
        )
        accepted, filings = [], []
        forks, lowest = self.cutoffs.lowest_by_fork
        while len(frontier.nodes) and len(forks):
            frontier = frontier[np.argsort(frontier.nodes, kind="stable")]
            bounds = [*run_starts(frontier.nodes).tolist(), len(frontier.nodes)]
            parts = [frontier[start:end] for start, end in pairwise(bounds)]
            mapper = in_threads if count > _WORTH_THREADS / 8 else map
            results = list(mapper(lambda part: self._expand(part, walkers, top, least), parts))
            filings += [stopped for _, stopped in results]
            reached = Visits.join([below for below, _ in results])
            accepted.append(reached[reached.accepted])
            reached, ranks = reached[~among(reached.nodes, self.tree.opened)].best_first()
            fork = positions(reached.nodes, forks)
            filings.append(reached[(fork < 0) & (ranks < (top and top + _SPARE))])
            likely = ranks < (top and max(top, _BEAM))
            if top:
                # Scores only fall on the way down, so a fork below enough finished classes is out.
                finished, places = Visits.join(filings).best_first()
                filings, last = [finished[places < top + _SPARE]], finished[places == top + _SPARE - 1]
                floors = np.zeros(count, np.float32)
                floors[last.walkers] = last.scores
                likely &= reached.scores > floors[reached.walkers]
            frontier = reached[(fork >= 0) & (likely | (reached.scores >= (least or lowest[fork])))]
        return Visits.join(accepted), Visits.join(filings)

    def _expand(self, arrivals: Visits, walkers: Walkers, top: int, least: float) -> tuple[Visits, Visits]:
        """From one fork: the visits to its lanes that may matter, and those that end at its own class."""
        fork = self.tree.forks[int(arrivals.nodes[0])]
        chances = self.step(
            fork, walkers, arrivals.walkers, arrivals.scores, np.arange(len(fork.lanes) + len(fork.stops))
        )
        opened = (any_of(chances[:, beneath]) for beneath in fork.beneath)
        scores = arrivals.scores[:, None] * np.column_stack([chances[:, : len(fork.lanes)], *opened])
        run = -1 if walkers.folds is None else walkers.folds[arrivals.walkers]
        accepted = scores >= (least or self.cutoffs.of_outcomes(fork)[run])
        wanted = scores >= (least or self.cutoffs.lowest_below[fork.node])
        if top:
            place = max(0, len(fork.lanes) - max(top + _SPARE, _BEAM))
            wanted |= scores >= (np.sort(scores[:, : len(fork.lanes)])[:, place, None] if place else 0)
        row, place_of = np.nonzero(wanted)
        nodes = np.array(fork.outcomes)[place_of]
        below = Visits(arrivals.walkers[row], nodes, scores[row, place_of], accepted[row, place_of])
        stopping = dict(zip(fork.stops, chances[:, len(fork.lanes) :].T, strict=True))
        if fork.node > ROOT:
            group = self.groups.get(fork.node)
            unrefined = (group.waiting if group else 1.0) * (1 - chances.max(1))
            stopping[fork.node] = np.maximum(unrefined, stopping.get(fork.node, 0))
        stopped = [
            Visits(
                arrivals.walkers,
                np.full_like(arrivals.nodes, class_id),
                arrivals.scores * chance,
                arrivals.accepted,
            )
            for class_id, chance in (stopping if top else {}).items()
        ]
        return below, Visits.join(stopped)

    def _chances(self, group: Group, walkers: Walkers, which: Ints, lanes: Ints) -> Floats:
        if walkers.documents is None or walkers.folds is None:
            margins = group.classifier.margins(walkers.collection, walkers.rows[which], self.width)
            return np.concatenate([group.chances(margins[part], -1, lanes) for part in _parts(which)])
        # A document that the group never trained on is held out already.
        places = positions(walkers.documents[which], group.documents)
        trained = places >= 0
        margins = np.empty((len(which), group.lane_count), np.float32)
        margins[trained] = group.classifier.held_out(places[trained])
        if not trained.all():
            margins[~trained] = group.classifier.margins(
                walkers.collection, walkers.rows[which[~trained]], self.width
            )
        folds = walkers.folds[which]
        return np.concatenate([group.chances(margins[part], folds[part], lanes) for part in _parts(which)])


def _parts(rows: Ints) -> list[slice]:
    """Small enough for their intermediate results to stay in the processor's cache."""
    return [slice(start, start + _CACHEFUL) for start in range(0, len(rows), _CACHEFUL)]


def any_of(chances: Floats) -> Floats:
    """The chance that one column or another claims a document, and never less than any one of them."""
    claimed = np.zeros(len(chances), np.float32)
    for column in chances.T:
        claimed = np.maximum(claimed + (1 - claimed) * column, column)
    return claimed
