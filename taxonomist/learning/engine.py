"""Keeps a project's model up to date, refitting only what has changed."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path

from taxonomist.core.errors import RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.methods import Method
from taxonomist.core.progress import Progress
from taxonomist.core.settings import Settings
from taxonomist.features import cache as cache_files
from taxonomist.features.collection import Collection, Features
from taxonomist.features.machine import THREADS, serial_algebra
from taxonomist.features.source import TextSource
from taxonomist.learning import nudging
from taxonomist.learning.buckets import Buckets
from taxonomist.learning.group import Group
from taxonomist.learning.model import Learnt, Model
from taxonomist.learning.names import Names
from taxonomist.learning.remembered import Remembered
from taxonomist.learning.syllabus import Syllabus, usual_folds
from taxonomist.learning.tree import Fork, Tree

MAX_FOLDS = 20

_QUICK = 40_000_000
"""Entries times lanes, up to which a refit is quick enough to wait for."""
_ROW_OVERHEAD = 60
_BREATHING_SECONDS = 0.5
_SECONDS_BETWEEN_CHECKS = 0.04


@dataclass(eq=False)
class _Memory:
    """What has been fitted in one generation of features."""

    generation: int
    groups: dict[int, Group] = field(default_factory=dict)
    buckets: dict[int, Buckets] = field(default_factory=dict)


class Engine:
    """`prepare_sentences` may run beside the other methods, which are for one thread at a time."""

    def __init__(self, source: TextSource, cache: Path, shared_cache: Path) -> None:
        self._source = source
        self._path = cache / "weights"
        self._collection = Collection(source, cache, shared_cache)
        self._memory: _Memory | None = None
        self._unsaved = False
        self._names: Names | None = None
        self._tree: Tree | None = None
        self._latest: tuple[Features, Model, Method] | None = None
        self._remembered: tuple[Features | None, Remembered] = None, Remembered()

    def update(
        self, labels: Labels, settings: Settings, progress: Progress, first: int | None = None
    ) -> Iterator[Model]:
        """Yields early for the class `first`, provisionally if its refit is slow; last, the complete model.

        Abandoning the iterator or cancelling loses no finished work.
        """
        features = self._collection.features(settings, progress)
        if self._latest and self._latest[0] is features and self._latest[2] == settings.method:
            model = self._latest[1]
            if model.labels is labels and model.single_label == settings.single_label:
                yield model
                return
        syllabus, tree, memory = self._prepare(
            labels, features, usual_folds(labels), settings.method, progress
        )
        groups = memory.groups
        stale = {
            node
            for node, fork in tree.forks.items()
            if node not in groups or groups[node].signature != syllabus.signature(fork)
        }

        if features is not self._remembered[0]:
            self._remembered = features, Remembered()

        def snapshot(provisional: int | None = None, instead: dict[int, Group] | None = None) -> Model:
            usable = {
                node: group
                for node, group in (groups | (instead or {})).items()
                if group.suits(tree.forks[node], syllabus.fold_count)
            }
            learnt = Learnt(
                features,
                tree,
                usable,
                frozenset(stale),
                syllabus.fold_count,
                self._remembered[1],
                provisional,
            )
            return Model(labels, settings.single_label, learnt, self._source)

        def refit(forks: Iterable[Fork]) -> None:
            wanted = [fork for fork in forks if fork.node in stale]
            self._unsaved |= bool(wanted)
            _fit(wanted, syllabus, groups, progress)
            stale.difference_update(fork.node for fork in wanted)

        if first is not None and first in labels.taxonomy:
            path, (own, place) = [fork for fork, _ in tree.path(first)], tree.above[first]
            slow = [fork for fork in path if fork.node in stale and _is_slow(fork, syllabus, groups)]
            if slow and self._latest and self._latest[2] == settings.method:
                changed = nudging.changed_documents(self._latest[1].labels.decisions, labels.decisions)
                refit(fork for fork in path if fork not in slow)
                if own not in slow:
                    yield snapshot(first)
                elif quick := nudging.nudged(groups[own.node], own, place, changed, syllabus):
                    yield snapshot(first, {own.node: quick})
                # The window reads that result with the cores to itself.
                progress.pause(_BREATHING_SECONDS)
            refit(path)
            if stale:
                yield snapshot()
        refit(tree.forks.values())
        self._latest = features, snapshot(), settings.method
        yield self._latest[1]

    def cross_validate(self, labels: Labels, settings: Settings, folds: int, progress: Progress) -> Model:
        """A model with that many folds. The live one is left alone."""
        if not 2 <= folds <= MAX_FOLDS:
            raise RefusedError(f"The number of folds must be from 2 to {MAX_FOLDS}.")
        features = self._collection.features(settings, progress)
        syllabus, tree, _ = self._prepare(labels, features, folds, settings.method, progress)
        groups: dict[int, Group] = {}
        _fit(list(tree.forks.values()), syllabus, groups, progress)
        return Model(
            labels, settings.single_label, Learnt(features, tree, groups, frozenset(), folds), self._source
        )

    def prepare_sentences(self, settings: Settings, progress: Progress) -> str:
        """Fetches the sentence model and computes the missing vectors. Returns why not, or nothing."""
        return self._collection.prepare_sentences(settings, progress)

    def save(self) -> None:
        if self._unsaved:
            cache_files.write(self._path, self._memory)
            self._unsaved = False

    def _prepare(
        self, labels: Labels, features: Features, folds: int, method: Method, progress: Progress
    ) -> tuple[Syllabus, Tree, _Memory]:
        taxonomy, generation = labels.taxonomy, features.space.generation
        memory = self._memory or cache_files.read(self._path, _Memory)
        self._memory = memory = memory if memory and memory.generation == generation else _Memory(generation)
        if not (self._names and self._names.taxonomy is taxonomy and self._names.space is features.space):
            self._names = Names(taxonomy, features)
        syllabus, tree = Syllabus(labels, features, self._names, folds, method), self._tree
        shape = syllabus.shape(memory.buckets, progress)
        if not (tree and tree.taxonomy is taxonomy and tree.shape == shape):
            self._tree = tree = Tree(taxonomy, shape)
        memory.buckets = shape.buckets
        memory.groups = {node: group for node, group in memory.groups.items() if node in tree.forks}
        return syllabus, tree, memory


def _is_slow(fork: Fork, syllabus: Syllabus, groups: dict[int, Group]) -> bool:
    """Whether its refit takes long, and its earlier group can serve meanwhile."""
    group, rows = groups.get(fork.node), syllabus.features.rows
    if not (group and group.suits(fork, syllabus.fold_count)):
        return False
    a_row: float = len(rows.terms.values) / max(1, len(rows)) + rows.smoothed.shape[1] * (not syllabus.plenty)
    return len(group.documents) * (a_row + _ROW_OVERHEAD) * (len(fork.lanes) + 4) > _QUICK


def _fit(forks: list[Fork], syllabus: Syllabus, groups: dict[int, Group], progress: Progress) -> None:
    """Each finished group goes straight into `groups`. Cancelled fits are left to stop by themselves."""

    def fit(fork: Fork) -> Group:
        progress.check()
        return Group.fit(fork, syllabus, groups.get(fork.node), progress)

    if not forks:
        return
    progress.report("Learning from the examples", 0, len(forks))
    pool = ThreadPoolExecutor(THREADS, "taxonomist")
    try:
        with serial_algebra():
            syllabus.name_rows(progress)
            running = {pool.submit(fit, fork): fork.node for fork in forks}
            while running:
                for future in wait(running, _SECONDS_BETWEEN_CHECKS).done:
                    groups[running[future]] = future.result()
                    del running[future]
                progress.report("Learning from the examples", len(forks) - len(running), len(forks))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
