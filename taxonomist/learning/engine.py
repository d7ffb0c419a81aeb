"""Keeps a project's model up to date, refitting only what has changed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from taxonomist.core.errors import RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.methods import Method
from taxonomist.core.progress import Progress
from taxonomist.core.settings import Settings
from taxonomist.features import cache as cache_files
from taxonomist.features.collection import Collection, Features
from taxonomist.features.machine import in_threads, serial_algebra
from taxonomist.features.source import TextSource
from taxonomist.learning.buckets import Buckets
from taxonomist.learning.group import Group
from taxonomist.learning.model import Learnt, Model
from taxonomist.learning.names import Names
from taxonomist.learning.syllabus import Syllabus, usual_folds
from taxonomist.learning.tree import Fork, Tree

MAX_FOLDS = 20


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

    def update(
        self, labels: Labels, settings: Settings, progress: Progress, first: int | None = None
    ) -> Iterator[Model]:
        """Yields early once the class `first` is current, and last the complete model.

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

        def snapshot() -> Model:
            usable = {
                node: group
                for node, group in groups.items()
                if group.suits(tree.forks[node], syllabus.fold_count)
            }
            learnt = Learnt(features, tree, usable, frozenset(stale), syllabus.fold_count)
            return Model(labels, settings.single_label, learnt, self._source)

        self._unsaved |= bool(stale)
        if first is not None and first in labels.taxonomy:
            urgent = [fork for fork, _ in tree.path(first) if fork.node in stale]
            _fit(urgent, syllabus, groups, progress)
            stale -= {fork.node for fork in urgent}
            if stale:
                yield snapshot()
        self._unsaved |= bool(stale)
        _fit([fork for node, fork in tree.forks.items() if node in stale], syllabus, groups, progress)
        stale.clear()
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


def _fit(forks: list[Fork], syllabus: Syllabus, groups: dict[int, Group], progress: Progress) -> None:
    """Each finished group goes straight into `groups`."""

    def fit(fork: Fork) -> None:
        progress.check()
        groups[fork.node] = Group.fit(fork, syllabus, groups.get(fork.node), progress)

    if forks:
        progress.report("Learning from the examples", 0, len(forks))
        with serial_algebra():
            syllabus.name_rows(progress)
            for done, _ in enumerate(in_threads(fit, forks), 1):
                progress.report("Learning from the examples", done, len(forks))
