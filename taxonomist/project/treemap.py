"""The taxonomy as nested rectangles, each as large as its number of documents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from taxonomist.core.arrays import Ints, ints
from taxonomist.core.decisions import Decisions
from taxonomist.core.progress import Progress
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.evaluation.figures import Summary
from taxonomist.formats.output import new_file

if TYPE_CHECKING:
    from taxonomist.learning.model import Model

TITLE_HEIGHT = 18.0
_BORDER = 2.0
_SMALLEST_AREA = 150.0
"""Classes that would be smaller share one tile, so that the work depends on the picture's size alone."""
_LEGIBLE_AREA, _FEWEST_LEGIBLE = 6000.0, 10
_TAIL_SHARE, _RUNS = 0.25, 4
"""The most room that those shared tiles get, and how many there are then, so that zooming in is quick."""
_DOCUMENTS_READ = 20_000


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Tile:
    classes: tuple[int, ...]
    """One class, or several siblings that are too small to show."""
    box: Box
    opened: bool
    """Whether its children's tiles lie on it, below its title."""


@dataclass(frozen=True, eq=False)
class Treemap:
    """Arrays are by class id, and count a class's descendants too."""

    taxonomy: Taxonomy
    examples: Ints
    suggested: Ints
    """Estimated from a sample in a large collection."""
    f1: dict[int, float | None]

    def documents(self, classes: Sequence[int]) -> int:
        return int(self.examples[list(classes)].sum() + self.suggested[list(classes)].sum())

    def reviewed(self, classes: Sequence[int]) -> float | None:
        """The share of the documents that a person has confirmed."""
        total = self.documents(classes)
        return int(self.examples[list(classes)].sum()) / total if total else None

    def quality(self, classes: Sequence[int]) -> float | None:
        """F1, or its mean over several classes, if at least half of them have one."""
        known = [value for each in classes if (value := self.f1.get(each)) is not None]
        return sum(known) / len(known) if known and 2 * len(known) >= len(classes) else None

    def tiles(self, width: float, height: float, classes: Sequence[int] | None = None) -> list[Tile]:
        """These siblings, or the top level, and what fits inside them. Parents come before their children."""
        # An empty class still gets a sliver, so that a new taxonomy can be seen.
        sizes = (self.examples + self.suggested).astype(np.float64)
        sizes = np.maximum(sizes, (self.taxonomy.end - self.taxonomy.first) / 2)
        top = self.taxonomy.children() if classes is None else classes
        return list(self._within(Box(0, 0, width, height), ints(top), sizes))

    def _within(self, box: Box, classes: Ints, sizes: np.ndarray) -> Iterator[Tile]:
        if not len(classes) or box.width <= 0 or box.height <= 0:
            return
        sized = sorted(_shares(classes, sizes, box.width * box.height), key=lambda each: -each[0])
        for (_, part), place in zip(sized, _squarified([area for area, _ in sized], box), strict=True):
            roomy = place.width > 3 * TITLE_HEIGHT and place.height > 2.5 * TITLE_HEIGHT
            opened = roomy and len(part) == 1 and not self.taxonomy.is_leaf(part[0])
            yield Tile(part, place, opened)
            if opened:
                inner = Box(
                    place.x + _BORDER,
                    place.y + TITLE_HEIGHT,
                    place.width - 2 * _BORDER,
                    place.height - TITLE_HEIGHT - _BORDER,
                )
                yield from self._within(inner, ints(self.taxonomy.children(part[0])), sizes)


def measure(model: "Model", summary: Summary, progress: Progress) -> Treemap:
    from taxonomist.learning.discovery.clustering import spread

    labels, taxonomy = model.labels, model.labels.taxonomy
    progress.report("Counting suggestions")
    sample = model.documents[spread(len(model.documents), _DOCUMENTS_READ)]
    filings = zip(sample.tolist(), model.file(sample, 0), strict=True)
    pairs = ints([(number, each.class_id) for number, filing in filings for each in filing.suggested])
    fresh = Decisions.make(*taxonomy.with_ancestors(*pairs.reshape(-1, 2).T)).without(labels.memberships)
    suggested = (
        np.bincount(fresh.classes, minlength=len(taxonomy.first)) * len(model.documents) / max(1, len(sample))
    )
    f1 = {class_id: each.measures.f1 for class_id, each in summary.classes.items()}
    return Treemap(taxonomy, labels.counts, ints(suggested.round()), f1)


def _shares(classes: Ints, sizes: np.ndarray, room: float) -> list[tuple[float, tuple[int, ...]]]:
    """Each tile's area, and its classes."""
    classes = classes[np.argsort(-sizes[classes], kind="stable")]
    areas = sizes[classes] * room / sizes[classes].sum()
    shown, legible = int(np.sum(areas >= _SMALLEST_AREA)), int(room / _LEGIBLE_AREA)
    runs = 1 if shown else _RUNS
    if areas[shown:].sum() > _TAIL_SHARE * room and legible >= _FEWEST_LEGIBLE:
        # Drawn to scale, a long tail would be one blank tile over the whole picture.
        shown, runs = legible, _RUNS
        areas[:shown] *= (1 - _TAIL_SHARE) * room / areas[:shown].sum()
        areas[shown:] *= (room - areas[:shown].sum()) / areas[shown:].sum()
    parts = [*np.arange(shown)[:, None], *np.array_split(np.arange(shown, len(classes)), runs)]
    return [(float(areas[each].sum()), tuple(classes[each].tolist())) for each in parts if len(each)]


def write_picture(path: Path, content: bytes, overwrite: bool) -> None:
    with new_file(path, overwrite) as stream:
        stream.write(content)


def _squarified(areas: list[float], box: Box) -> Iterator[Box]:
    """Bruls, Huizing and van Wijk: a strip along the shorter side grows while its tiles get squarer."""
    x, y, width, height = box
    start = 0
    while start < len(areas):
        side, end, total, worst = max(min(width, height), 1e-9), start, 0.0, float("inf")
        while end < len(areas):
            depth = (total + areas[end]) / side
            ratio = max(areas[start] / depth**2, depth**2 / areas[end])
            if ratio > worst:
                break
            end, total, worst = end + 1, total + areas[end], ratio
        depth, along, upright = total / side, 0.0, width >= height
        for area in areas[start:end]:
            yield (
                Box(x, y + along, depth, area / depth) if upright else Box(x + along, y, area / depth, depth)
            )
            along += area / depth
        x, width, y, height = (
            (x + depth, width - depth, y, height) if upright else (x, width, y + depth, height - depth)
        )
        start = end
