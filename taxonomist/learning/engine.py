"""Keeps a project's model up to date, refitting only what has changed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from taxonomist.core.errors import RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.methods import Method
from taxonomist.core.progress import Progress
from taxonomist.core.settings import Settings
from taxonomist.features import cache as cache_files
from taxonomist.features.collection import Collection, Features
from taxonomist.features.source import TextSource
from taxonomist.learning import nudging
from taxonomist.learning.buckets import Buckets
from taxonomist.learning.group import Group
from taxonomist.learning.model import Learnt, Model
from taxonomist.learning.names import Names
from taxonomist.learning.refitting import Round
from taxonomist.learning.remembered import Remembered
from taxonomist.learning.syllabus import Syllabus, usual_folds
from taxonomist.learning.tree import Tree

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
        self._remembered: tuple[Features | None, Remembered] = None, Remembered()

    def update(
        self, labels: Labels, settings: Settings, progress: Progress, first: int | None = None
    ) -> Iterator[Model]:
        """Yields early where refits are slow, and once the class `first` is done; last, the complete model.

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
        if features is not self._remembered[0]:
            self._remembered = features, Remembered()
        work = Round(syllabus, tree, memory.groups)
        self._unsaved |= bool(work.stale)

        def model_of(learnt: Learnt) -> Model:
            return Model(labels, settings.single_label, learnt, self._source)

        path = [fork for fork, _ in tree.path(first)] if first and first in labels.taxonomy else []
        if slow := work.slow():
            work.refit((fork for fork in path if fork.node not in slow), progress)
            yield model_of(self._nudged(work, slow, first if path else None))
        if path:
            work.refit(path, progress)
            if work.stale:
                yield model_of(self._learnt(work))
        work.refit(tree.forks.values(), progress)
        self._latest = features, model_of(self._learnt(work)), settings.method
        yield self._latest[1]

    def cross_validate(self, labels: Labels, settings: Settings, folds: int, progress: Progress) -> Model:
        """A model with that many folds. The live one is left alone."""
        if not 2 <= folds <= MAX_FOLDS:
            raise RefusedError(f"The number of folds must be from 2 to {MAX_FOLDS}.")
        features = self._collection.features(settings, progress)
        syllabus, tree, _ = self._prepare(labels, features, folds, settings.method, progress)
        work = Round(syllabus, tree, {})
        work.refit(tree.forks.values(), progress)
        learnt = Learnt(features, tree, work.groups, frozenset(), folds)
        return Model(labels, settings.single_label, learnt, self._source)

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

    def _learnt(self, work: Round) -> Learnt:
        features, folds = work.syllabus.features, work.syllabus.fold_count
        return Learnt(features, work.tree, work.usable(), frozenset(work.stale), folds, self._remembered[1])

    def _nudged(self, work: Round, slow: frozenset[int], class_id: int | None) -> Learnt:
        """With the slow forks put off. If the class's own is one, it takes in the new decisions cheaply."""
        learnt = replace(self._learnt(work), put_off=slow)
        if class_id is None or not self._latest or work.tree.above[class_id][0].node not in slow:
            return learnt
        fork, place = work.tree.above[class_id]
        changed = nudging.changed_documents(self._latest[1].labels.decisions, work.syllabus.labels.decisions)
        group = nudging.nudged(learnt.groups[fork.node], fork, place, changed, work.syllabus)
        return (
            replace(learnt, groups=learnt.groups | {fork.node: group}, nudged=class_id) if group else learnt
        )
