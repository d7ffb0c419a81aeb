"""The features of a project's documents, kept up to date and cached."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from taxonomist.core.arrays import Floats, Ints, Mask, among, ints, shared_start
from taxonomist.core.progress import Progress
from taxonomist.core.settings import Settings
from taxonomist.features import cache
from taxonomist.features.counters import counter_for
from taxonomist.features.encoder import ModelError
from taxonomist.features.languages import commonest_language
from taxonomist.features.machine import in_threads, serial_algebra
from taxonomist.features.matrices import Rows, Sparse, positions
from taxonomist.features.sentences import Sentences, download, wanted_model
from taxonomist.features.source import Text, TextSource, pages
from taxonomist.features.space import Reading, Recipe, Space
from taxonomist.features.terms import Bags, TermCounter
from taxonomist.features.vocabulary import Vocabulary
from taxonomist.features.words import split

_TURNOVER = 0.1
"""The share of documents that may be new or gone before a new generation is built."""
_LANGUAGE_SAMPLE = 300
_REMEMBERED_WORDS = 200_000


@dataclass(frozen=True, eq=False)
class Features:
    """An immutable snapshot, a row a document."""

    numbers: Ints
    fingerprints: Ints
    rows: Rows
    space: Space
    sentences: Sentences | None

    @cached_property
    def stamps(self) -> Ints:
        """By row, a hash that changes whenever the row does."""
        return self.fingerprints ^ self.rows.provisional

    @cached_property
    def shuffled(self) -> Ints:
        """The rows in a random order that depends on their text alone."""
        return np.argsort(self.fingerprints, kind="stable")

    def rows_of(self, numbers: Ints) -> Ints:
        """-1 for a document that is not here."""
        return positions(numbers, self.numbers)

    def of_texts(self, texts: Sequence[Text], progress: Progress) -> Rows:
        with serial_algebra():
            return self.space.rows(self._read(texts, progress, keep=False), progress)

    def of_names(self, texts: Sequence[Text], progress: Progress) -> Rows:
        """For the descriptions of classes. These are not smoothed, which would blur them."""
        reading = self._read(texts, progress, keep=True)
        dense = self.space.mixer.mix(reading, names=True)
        return Rows(reading.terms, dense, dense, reading.provisional)

    @cached_property
    def _counter(self) -> TermCounter:
        """Kept for a while, so that new texts do not stem the same words again."""
        return counter_for(self.space.recipe.language, self.space.recipe.terms)

    def _read(self, texts: Sequence[Text], progress: Progress, keep: bool) -> Reading:
        bags = self._counter.count(texts)
        if self._counter.remembered > _REMEMBERED_WORDS:
            vars(self).pop("_counter", None)
        vectors: Floats = np.zeros((len(texts), 0), np.float32)
        if self.sentences:
            vectors = self.sentences.of_texts(texts, len(self.space.mixer.sentence_centre), progress, keep)
        return _reading([bags], self.space.vocabulary, vectors, self.sentences)


@dataclass(frozen=True, eq=False)
class _Stored:
    generation: int
    fingerprints: Ints
    rows: Rows


class Collection:
    def __init__(self, source: TextSource, folder: Path, shared_folder: Path) -> None:
        self._source = source
        self._folder = folder
        self._vectors_folder = shared_folder / "sentences"
        self._features: Features | None = None
        self._checked: tuple[object, ...] = ()
        self._preparations = 0
        self._built = ints()
        """The fingerprints that the generation was built from, in the order of their documents."""

    def features(self, settings: Settings, progress: Progress) -> Features:
        """Up to date, and the same object as last time if nothing has changed. For one thread at a time."""
        state = (
            settings.language,
            settings.words_only,
            settings.sentence_model,
            settings.terms,
            self._preparations,
        )
        numbers, fingerprints = self._source.fingerprints()
        old = self._features
        if old and old.numbers is numbers and old.fingerprints is fingerprints and state == self._checked:
            return old
        space, known = (old.space, _Stored(0, old.fingerprints, old.rows)) if old else self._load()
        if space and self._has_turned_over(space, fingerprints):
            space = None
        told = not settings.language
        language = space.recipe.language if space and told and space.recipe.told else self._language(settings)
        sentences = self._usable_sentences(wanted_model(settings, language), fingerprints, space)
        edition = self._source.edition() if settings.terms.fields else 0
        recipe = Recipe(language, sentences.key if sentences else "", told, settings.terms, edition)
        with serial_algebra():
            if space and known and space.recipe == recipe:
                rows = self._extend(space, known, numbers, fingerprints, sentences, progress)
            else:
                space, rows = self._build(recipe, numbers, fingerprints, sentences, progress)
        self._features, self._checked = Features(numbers, fingerprints, rows, space, sentences), state
        return self._features

    def prepare_sentences(self, settings: Settings, progress: Progress) -> str:
        """Safe beside `features`. Returns why the project works on words alone, if that was not asked for."""
        if settings.words_only or not len(self._source.fingerprints()[0]):
            return ""
        name = wanted_model(settings, self._language(settings))
        if not name:
            return "Working on words alone: the standard language model reads only English."
        try:
            if not Sentences.find(name, self._vectors_folder):
                download(name, progress)
            sentences = Sentences.find(name, self._vectors_folder)
            if not sentences:
                raise ModelError("its files cannot be read")
            sentences.complete(self._source, progress)
        except ModelError as error:
            return f"Working on words alone, without the language model: {error}."
        self._preparations += 1
        return ""

    def _usable_sentences(self, name: str, fingerprints: Ints, space: Space | None) -> Sentences | None:
        """A generation starts with every vector ready. It goes on while a few newcomers wait for theirs."""
        sentences = Sentences.find(name, self._vectors_folder) if name and len(fingerprints) else None
        if sentences and (
            (space and space.recipe.model == sentences.key) or sentences.ready(fingerprints).all()
        ):
            return sentences
        return None

    def _language(self, settings: Settings) -> str:
        if settings.language:
            return settings.language
        numbers, fingerprints = self._source.fingerprints()
        sample = numbers[np.sort(np.argsort(fingerprints)[:_LANGUAGE_SAMPLE])]
        return commonest_language(
            split([(title, text[:2000]) for page in pages(self._source, sample) for title, text in page])
        )

    def _build(
        self,
        recipe: Recipe,
        numbers: Ints,
        fingerprints: Ints,
        sentences: Sentences | None,
        progress: Progress,
    ) -> tuple[Space, Rows]:
        bags = self._count(numbers, recipe, progress)
        vocabulary = Vocabulary.of(bags)
        vectors = sentences.stored(fingerprints) if sentences else np.zeros((len(numbers), 0), np.float32)
        reading = _reading(bags, vocabulary, vectors, sentences)
        del bags
        space = Space.of(recipe, fingerprints, vocabulary, reading, progress)
        rows = self._marking_edited(space.rows(reading, progress), numbers, fingerprints)
        self._built = fingerprints
        cache.write(self._folder / "space", space)
        cache.write(self._folder / "rows", _Stored(space.generation, fingerprints, rows))
        return space, rows

    def _extend(
        self,
        space: Space,
        known: _Stored,
        numbers: Ints,
        fingerprints: Ints,
        sentences: Sentences | None,
        progress: Progress,
    ) -> Rows:
        """Reuses the rows that are known, and projects the others into the same generation."""
        appended = shared_start(known.fingerprints, fingerprints) == len(known.rows)
        appended &= not known.rows.provisional.any()
        sources = np.arange(len(fingerprints)) if appended else _reusable(known, fingerprints)
        new = sources[len(known.rows) :] if appended else np.flatnonzero(sources < 0)
        if not len(new):
            return known.rows if appended else known.rows.take(sources)
        width = len(space.mixer.sentence_centre)
        vectors = (
            sentences.stored(fingerprints[new], width) if sentences else np.zeros((len(new), 0), np.float32)
        )
        bags = self._count(numbers[new], space.recipe, progress)
        added = space.rows(_reading(bags, space.vocabulary, vectors, sentences), progress)
        added = self._marking_edited(added, numbers[new], fingerprints[new])
        rows = Rows.stack([known.rows, added])
        if not appended:
            sources[new] = len(known.rows) + np.arange(len(new))
            rows = rows.take(sources)
        later = np.arange(len(self._built), len(fingerprints))
        if shared_start(self._built, fingerprints) < len(self._built):
            later = np.flatnonzero(~among(fingerprints, space.built_from))
        cache.write(
            self._folder / "later-rows", _Stored(space.generation, fingerprints[later], rows.take(later))
        )
        return rows

    def _has_turned_over(self, space: Space, now: Ints) -> bool:
        before, most = space.built_from, _TURNOVER * max(1, len(space.built_from))
        # After an import, only the end differs, and nothing needs sorting.
        if len(before) + len(now) - 2 * shared_start(self._built, now) <= most:
            return False
        gone = np.count_nonzero(~among(before, np.sort(now)))
        return bool(np.count_nonzero(~among(np.sort(now), before)) + gone > most)

    def _count(self, numbers: Ints, recipe: Recipe, progress: Progress) -> list[Bags]:
        bags, done = [], 0
        for page in in_threads(
            counter_for(recipe.language, recipe.terms).count, pages(self._source, numbers)
        ):
            bags.append(page)
            done += len(page.foreign)
            progress.report("Counting words", done, len(numbers))
        return bags

    def _marking_edited(self, rows: Rows, numbers: Ints, fingerprints: Ints) -> Rows:
        """A document edited or removed while it was read must not lend that row to its former text."""
        now, texts_now = self._source.fingerprints()
        if texts_now is fingerprints:
            return rows
        places = positions(numbers, now)
        edited: Mask = (places < 0) | (np.append(texts_now, 0)[places] != fingerprints)
        return replace(rows, provisional=rows.provisional | edited)

    def _load(self) -> tuple[Space | None, _Stored | None]:
        space = cache.read(self._folder / "space", Space)
        found = (cache.read(self._folder / name, _Stored) for name in ("rows", "later-rows"))
        parts = [each for each in found if space and each and each.generation == space.generation]
        self._built = parts[0].fingerprints if parts else ints()
        if len(parts) < 2:
            return space, next(iter(parts), None)
        fingerprints = ints(np.concatenate([each.fingerprints for each in parts]))
        return space, _Stored(parts[0].generation, fingerprints, Rows.stack([each.rows for each in parts]))


def _reusable(known: _Stored, fingerprints: Ints) -> Ints:
    """For each text, a row that `known` has for it, or -1."""
    final = np.flatnonzero(~known.rows.provisional)
    order = final[np.argsort(known.fingerprints[final])]
    return np.append(order, -1)[positions(fingerprints, known.fingerprints[order])]


def _reading(
    bags: list[Bags], vocabulary: Vocabulary, vectors: Floats, sentences: Sentences | None
) -> Reading:
    provisional = np.logical_and(sentences is not None, ~vectors.any(1))
    if sentences and sentences.english_only:
        vectors[np.concatenate([page.foreign for page in bags])] = 0
    return Reading(Sparse.stack(list(in_threads(vocabulary.weigh, bags))), vectors, provisional)
