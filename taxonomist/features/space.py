"""One frozen generation of features. Any text gets the same row in it, stored or not."""

import secrets
from dataclasses import dataclass, field

import numpy as np

from taxonomist.core.arrays import Floats, Ints, Mask, distinct
from taxonomist.core.methods import TermOptions
from taxonomist.core.progress import Progress
from taxonomist.features import latent
from taxonomist.features.machine import in_threads
from taxonomist.features.matrices import Rows, Sparse, unit
from taxonomist.features.neighbours import Neighbourhood
from taxonomist.features.products import product
from taxonomist.features.vocabulary import Vocabulary

_SAMPLE = 30_000
_ANCHORS = 60_000
_LATENT_WEIGHT = 0.6
"""Beside a sentence vector."""
_MIXED_DIMENSIONS = 256
_HUGE = 200_000
_PAGE = 4096


@dataclass(frozen=True, slots=True)
class Recipe:
    """The settings that features depend on. Changing one starts a new generation."""

    language: str
    model: str
    """The key of the sentence model. Empty: words only."""
    told: bool = field(compare=False)
    """Whether the language was told from the documents."""
    terms: TermOptions = field(default_factory=TermOptions)
    edition: int = 0
    """Of the documents, where metadata is read: fingerprints do not cover it."""


@dataclass(frozen=True, eq=False)
class Reading:
    """Some texts, before their dense vectors are made."""

    terms: Sparse
    sentences: Floats
    """No columns without a model. Zeros where it has no vector, or cannot read the language."""
    provisional: Mask

    def take(self, rows: Ints) -> "Reading":
        return Reading(self.terms.take(rows), self.sentences[rows], self.provisional[rows])


@dataclass(frozen=True, eq=False)
class Mixer:
    """Makes one centred dense vector of a text's latent dimensions and its sentence vector."""

    directions: Floats
    latent_centre: Floats
    sentence_centre: Floats
    axes: Floats | None = None

    @staticmethod
    def of(sample: Reading, width: int, progress: Progress) -> "Mixer":
        directions = latent.find_directions(sample.terms, width, progress)
        centres = _centre(latent.project(sample.terms, directions)), _centre(sample.sentences)
        mixer = Mixer(directions, *centres)
        # A small collection has too few texts to show which axes matter.
        if not sample.sentences.size or len(sample.terms) < 4 * _MIXED_DIMENSIONS:
            return mixer
        axes, _ = latent.principal_axes(mixer.mix(sample))
        return Mixer(directions, *centres, axes[:, :_MIXED_DIMENSIONS])

    def mix(self, reading: Reading, names: bool = False) -> Floats:
        """A class's name lacks the words that all documents share, so none are taken from it."""
        words = latent.project(reading.terms, self.directions)
        words = words if names else _centred(words, self.latent_centre)
        mixed = np.hstack([_LATENT_WEIGHT * words, _centred(reading.sentences, self.sentence_centre)])
        return unit(mixed if self.axes is None else mixed @ self.axes)

    def term_parts(self, texts: Sparse, weights: Floats) -> Floats:
        """Roughly what each entry adds to the product of its text's dense vector with `weights`."""
        if not len(weights):
            return np.zeros_like(texts.values)
        on_latent = (weights if self.axes is None else self.axes @ weights)[: self.directions.shape[1]]
        share = _LATENT_WEIGHT / np.hypot(_LATENT_WEIGHT, len(self.sentence_centre) > 0)
        by_term = np.append(self.directions @ on_latent * share, 0).take(texts.columns, mode="clip")
        lengths = np.linalg.norm(product(texts, self.directions), axis=1).clip(1e-6)
        return np.asarray(by_term * texts.values / np.repeat(lengths, np.diff(texts.starts)), np.float32)


@dataclass(frozen=True, eq=False)
class Space:
    generation: int
    recipe: Recipe
    built_from: Ints
    """The sorted fingerprints of the documents."""
    vocabulary: Vocabulary
    mixer: Mixer
    neighbourhood: Neighbourhood

    @staticmethod
    def of(
        recipe: Recipe, fingerprints: Ints, vocabulary: Vocabulary, reading: Reading, progress: Progress
    ) -> "Space":
        # The order of fingerprints is a random one that does not depend on the order of import.
        shuffled = np.unique(fingerprints, return_index=True)[1]
        progress.report("Finding the collection's topics")
        mixer = Mixer.of(reading.take(shuffled[:_SAMPLE]), len(vocabulary), progress)
        progress.report("Finding similar documents")
        anchors = reading.take(shuffled[:_ANCHORS])
        neighbourhood = Neighbourhood.of(mixer.mix(anchors), anchors.terms, len(vocabulary), progress)
        return Space(secrets.randbits(62), recipe, distinct(fingerprints), vocabulary, mixer, neighbourhood)

    def rows(self, reading: Reading, progress: Progress) -> Rows:
        count = len(reading.terms)
        smoothed = np.empty((count, self.neighbourhood.anchors.shape[1]), np.float32)
        dense = np.empty((count, smoothed.shape[1] if len(self.built_from) < _HUGE else 0), np.float32)

        def place(start: int) -> int:
            page = np.arange(start, min(count, start + _PAGE))
            own = reading.take(page)
            lightly, smoothed[page] = self.neighbourhood.smooth(self.mixer.mix(own), own.terms, progress)
            dense[page] = lightly[:, : dense.shape[1]]
            return start

        for done in in_threads(place, range(0, count, _PAGE)):
            progress.report("Placing documents among their neighbours", done, count)
        return Rows(reading.terms, dense, smoothed, reading.provisional)


def _centre(vectors: Floats) -> Floats:
    # Slightly short of the mean, so that a collection of one document still has a direction.
    return np.asarray(vectors.sum(0) / (vectors.any(1).sum() + 1), np.float32)


def _centred(vectors: Floats, centre: Floats) -> Floats:
    """An empty vector stays empty."""
    return unit(vectors - centre * vectors.any(1, keepdims=True))
