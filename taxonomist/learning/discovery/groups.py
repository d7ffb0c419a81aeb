"""Named groups of documents, one or two levels deep."""

from dataclasses import dataclass, replace

import numpy as np

from taxonomist.core.arrays import Floats, Ints
from taxonomist.core.groups import Group
from taxonomist.core.progress import Progress
from taxonomist.features.source import Text, TextSource, pages
from taxonomist.learning.discovery.clustering import SAMPLE, Clusters, cluster, spread
from taxonomist.learning.discovery.phrases import Phrases, as_name
from taxonomist.learning.model import Model

_PHRASES_IN_NAME = 3
_CHARACTERS_READ = 700
_READ_IN_ALL = 2000
_FEWEST_READ, _MOST_READ = 20, 150
_BACKGROUND = 400
_SMALLEST_DIVIDED = 12
_MOST_SUBGROUPS = 6
_BLANK = "No words to go by"


@dataclass(frozen=True, eq=False)
class Finder:
    model: Model
    source: TextSource
    progress: Progress

    def groups(self, documents: Ints, count: int | None, levels: int = 1, most: int = 25) -> list[Group]:
        """Largest first. Documents without a known word come last, as a group of their own."""
        self.progress.report("Grouping documents")
        sample = self.model.vectors(documents[spread(len(documents), SAMPLE)])
        sample = sample[sample.any(1)]
        if not len(sample):
            return [Group(_BLANK, documents)]
        clusters = cluster(sample, count, most, self.progress)
        nearest, likeness = self._nearest(documents, clusters)
        order = np.lexsort((-likeness, nearest))
        blank, *parts = np.split(order, np.bincount(nearest, minlength=2).cumsum()[:-1])
        parts = sorted((each for each in parts if len(each)), key=len, reverse=True)
        phrases = self._phrases([documents[each] for each in parts])
        groups = [
            Group(as_name(phrases.best(at, _PHRASES_IN_NAME)) or f"Group {at + 1}", documents[part])
            for at, part in enumerate(parts)
        ]
        if levels > 1:
            groups = [self._divided(each) for each in groups]
        if len(blank):
            groups.append(Group(_BLANK, documents[blank]))
        return _told_apart(groups)

    def phrases(self, documents: Ints, count: int) -> list[str]:
        """What sets these documents apart from the collection."""
        return self._phrases([documents]).best(0, count)

    def _divided(self, group: Group) -> Group:
        if len(group.documents) < _SMALLEST_DIVIDED:
            return group
        children = self.groups(np.sort(group.documents), None, most=_MOST_SUBGROUPS)
        return replace(group, children=tuple(children)) if len(children) > 1 else group

    def _nearest(self, documents: Ints, clusters: Clusters) -> tuple[Ints, Floats]:
        """Each document's group, counted from 1, or 0 for none; and how typical of it the document is."""
        nearest, likeness = np.empty(len(documents), np.int64), np.empty(len(documents), np.float32)
        for start in range(0, len(documents), SAMPLE):
            self.progress.report("Grouping documents", start, len(documents))
            page = slice(start, start + SAMPLE)
            vectors = self.model.vectors(documents[page])
            to_centres = clusters.likeness(vectors)
            nearest[page] = np.where(vectors.any(1), to_centres.argmax(1) + 1, 0)
            likeness[page] = to_centres.max(1)
        return nearest, likeness

    def _phrases(self, parts: list[Ints]) -> Phrases:
        self.progress.report("Naming groups")
        each = int(np.clip(_READ_IN_ALL // len(parts), _FEWEST_READ, _MOST_READ))
        # Random ones, since the most typical are often one thread or one series.
        samples = [part[spread(len(part), each)] for part in parts]
        others = self.model.documents[spread(len(self.model.documents), _BACKGROUND)]
        samples.append(others[~np.isin(others, np.concatenate(parts))])
        return Phrases([self._beginnings(sample) for sample in samples], self.model.language)

    def _beginnings(self, documents: Ints) -> list[Text]:
        self.progress.check()
        found = pages(self.source, documents)
        return [(title[:_CHARACTERS_READ], text[:_CHARACTERS_READ]) for page in found for title, text in page]


def _told_apart(groups: list[Group]) -> list[Group]:
    names = [each.name.casefold() for each in groups]
    return [
        replace(each, name=f"{each.name} ({at + 1})") if names[at] in names[:at] else each
        for at, each in enumerate(groups)
    ]
