"""What a lane is taken to look like before the SVM corrects it: the mean of its examples, and its names."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from taxonomist.core.arrays import Floats
from taxonomist.features.matrices import unit
from taxonomist.learning.lesson import Lesson

_NAME_AS_EXAMPLES = 8.0
_NAME_PER_MATCH = 30.0
_NAME_WEIGHTS = (1.0, 4.0)
_SAMPLE = 1000
_EVENING = 0.4
_DISCOUNT = 0.3
_FEW_AND_MANY_LANES = (6, 16)


@dataclass(frozen=True, eq=False)
class Guess:
    """By problem: each lane makes one a fold, without that fold, and a last one on all the documents."""

    directions: Floats
    """Problems × dense dimensions."""
    name_weights: Floats

    @staticmethod
    def of(lesson: Lesson, vectors: Floats) -> "Guess":
        """`vectors` are the dense ones of the whole collection."""
        return Guess(_directions(lesson, vectors), _name_weights(lesson))


def _directions(lesson: Lesson, vectors: Floats) -> Floats:
    lanes, runs, dimensions = lesson.signs.shape[1], lesson.fold_count + 1, vectors.shape[1]
    if not dimensions:
        return np.empty((lanes * runs, 0), np.float32)
    row, lane = np.nonzero(lesson.signs > 0)
    members = sparse.csr_array(
        (np.ones(len(row), np.float32), (lane * runs + lesson.folds[row], lesson.rows[row])),
        (lanes * runs, len(vectors)),
    )
    examples = _without_each((members @ vectors).reshape(lanes, runs, dimensions))
    names = _NAME_AS_EXAMPLES * lesson.name_vectors[:, None]
    # A lane with few rivals is contrasted with the collection instead, whose broad topics count less.
    discount = np.interp(lanes, _FEW_AND_MANY_LANES, (_DISCOUNT, 0))
    scales = np.asarray(1 / (1 + discount * lesson.spread), np.float32)
    sharpened = _rescaled(scales * examples, examples) + scales * names
    directions = _rescaled(sharpened, unit(examples + names))
    # A lane that points along a broad topic would otherwise outscore its rivals on every stray document.
    reach = np.sqrt(directions**2 @ lesson.spread + 1e-6)[..., None]
    evened = directions * (reach.mean(0) / reach) ** _EVENING
    return np.asarray(evened, np.float32).reshape(lanes * runs, dimensions)


def _rescaled(vectors: Floats, models: Floats) -> Floats:
    """So that each gives its model the score that the model gives itself."""
    own, given = ((each * models).sum(-1, keepdims=True) for each in (models, vectors))
    return np.asarray(vectors * own / np.maximum(given, 1e-6), np.float32)


def _name_weights(lesson: Lesson) -> Floats:
    """The words of names count for more where examples tend to contain them."""
    row, lane = np.nonzero(lesson.signs[:: len(lesson.rows) // _SAMPLE + 1] > 0)
    row *= len(lesson.rows) // _SAMPLE + 1
    texts, names = lesson.collection.terms.take(lesson.rows[row]), lesson.name_terms.take(lane)
    matches: Floats = texts.matrix(lesson.width).multiply(names.matrix(lesson.width)).sum(1)
    sums, counts = (
        _without_each(np.bincount(lesson.folds[row], each, lesson.fold_count + 1)[None].astype(np.float32))[0]
        for each in (matches, None)
    )
    weights = np.clip(_NAME_PER_MATCH * sums / (counts + 1), *_NAME_WEIGHTS)
    return np.tile(weights, lesson.signs.shape[1])


def _without_each(by_fold: Floats) -> Floats:
    """The sums without each fold, along the second axis. Its last place is empty, and gets the whole sum."""
    return np.asarray(by_fold.sum(1, keepdims=True) - by_fold)
