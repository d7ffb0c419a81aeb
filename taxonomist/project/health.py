"""What to do next to improve the taxonomy."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from taxonomist.core.arrays import Ints, among, ints
from taxonomist.core.labels import Labels
from taxonomist.core.paths import name_key
from taxonomist.core.progress import Progress
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.wording import counted, quoted
from taxonomist.evaluation.confusion import confusion
from taxonomist.evaluation.figures import ENOUGH_EXAMPLES, Summary
from taxonomist.project.classifier import Classifier
from taxonomist.project.discovery import Discovery
from taxonomist.project.figures import Figures
from taxonomist.project.treemap import Treemap, measure

if TYPE_CHECKING:
    from taxonomist.learning.model import Model

Kind = Literal["fits_nowhere", "confused", "two_topics", "duplicate_name", "few_examples"]

_CONFUSED_SHARE, _FEWEST_CONFUSED = 0.1, 3
_UNRELATED = 0.05
"""Two halves of a class are two topics below this ratio of likeness across to likeness within."""
_SMALLER_TOPIC_SHARE = 0.25
_EXAMPLES_READ = 200
_UNSORTED_READ = 10_000
_LARGE_SHARE, _SMALLEST_GROUP = 0.02, 20
"""In smaller groups, unrelated documents look alike by chance."""
_MOST_GROUPS = 16
_COHERENT = 0.35
"""The least length of a group's mean vector. Unrelated documents cancel out."""


@dataclass(frozen=True, eq=False)
class HealthItem:
    kind: Kind
    classes: tuple[int, ...]
    message: str
    documents: Ints = field(default_factory=ints)
    """For a group that fits nowhere, the most typical first."""
    name: str = ""
    """The name proposed for that group."""


class Health:
    def __init__(self, discovery: Discovery, classifier: Classifier, figures: Figures) -> None:
        self._figures = figures
        self._discovery = discovery
        self._classifier = classifier

    def items(self, progress: Progress | None = None) -> list[HealthItem]:
        """Kind by kind, and the most pressing of each first."""
        progress = progress or Progress()
        model = self._current_model(progress)
        labels = model.labels
        return [
            *self._fitting_nowhere(model, progress),
            *_confused(model, progress),
            *_two_topics(model, progress),
            *_duplicate_names(labels.taxonomy),
            *_few_examples(labels, self._figures.summary(progress)),
        ]

    def treemap(self, progress: Progress | None = None) -> Treemap:
        """What a picture of the taxonomy shows."""
        progress = progress or Progress()
        return measure(self._current_model(progress), self._figures.summary(progress), progress)

    def _current_model(self, progress: Progress) -> "Model":
        if not self._classifier.is_current():
            self._classifier.catch_up(progress)
        return self._classifier.required_model()

    def _fitting_nowhere(self, model: "Model", progress: Progress) -> Iterator[HealthItem]:
        from taxonomist.learning.discovery.clustering import spread

        progress.report("Looking for documents that fit nowhere")
        unsorted = model.documents[~among(model.documents, model.labels.filed)]
        sample = unsorted[spread(len(unsorted), _UNSORTED_READ)]
        strays = sample[[not each.suggested for each in model.file(sample, 0)]] if len(sample) else sample
        scale = len(unsorted) / max(1, len(sample))
        least = max(_SMALLEST_GROUP, _LARGE_SHARE * len(model.documents))
        # As many groups as could be large enough: fewer would each be too broad for a class.
        if not (count := min(_MOST_GROUPS, int(len(strays) * scale / least))):
            return
        for group in self._discovery.groups(strays, count, progress=progress):
            size, centre = len(group.documents) * scale, model.vectors(group.documents).mean(0)
            if size >= least and centre @ centre >= _COHERENT**2:
                amount = f"{size:,.0f}" if len(sample) == len(unsorted) else f"About {round(size, -1):,.0f}"
                message = f"{amount} similar documents fit no class: {quoted(group.name)}."
                yield HealthItem("fits_nowhere", (), message, group.documents, group.name)


def _confused(model: "Model", progress: Progress) -> Iterator[HealthItem]:
    """A mix-up counts against the two siblings at which the paths of its classes part."""
    progress.report("Comparing siblings")
    labels, taxonomy = model.labels, model.labels.taxonomy
    mixed = confusion(labels, model.held_out_accepted())
    documents = defaultdict(set)
    for each, actual, suggested in zip(
        mixed.documents.tolist(), mixed.actual.tolist(), mixed.suggested.tolist(), strict=True
    ):
        lines = zip(taxonomy.lineage(actual), taxonomy.lineage(suggested), strict=False)
        if fork := next((pair for pair in lines if pair[0] != pair[1]), None):
            documents[min(fork), max(fork)].add(each)
    shares = {pair: len(found) / int(labels.counts[list(pair)].sum()) for pair, found in documents.items()}
    for pair in sorted(shares, key=lambda pair: -len(documents[pair])):
        if shares[pair] >= _CONFUSED_SHARE and len(documents[pair]) >= _FEWEST_CONFUSED:
            one, other = (quoted(taxonomy.name(each)) for each in pair)
            message = f"{one} and {other} are mixed up on {shares[pair]:.0%} of their examples."
            yield HealthItem("confused", pair, message, ints(sorted(documents[pair])))


def _two_topics(model: "Model", progress: Progress) -> Iterator[HealthItem]:
    from taxonomist.learning.discovery.clustering import spread, two_topics

    labels, taxonomy = model.labels, model.labels.taxonomy
    leaves = [
        each for each in taxonomy if taxonomy.is_leaf(each) and labels.counts[each] >= 2 * ENOUGH_EXAMPLES
    ]
    for at, class_id in enumerate(sorted(leaves, key=lambda each: -labels.counts[each])):
        progress.report("Looking for classes with two topics", at, len(leaves))
        examples = labels.members(class_id)
        examples = examples[spread(len(examples), _EXAMPLES_READ)]
        likeness, smaller = two_topics(model.vectors(examples))
        if likeness < _UNRELATED and smaller >= max(ENOUGH_EXAMPLES, _SMALLER_TOPIC_SHARE * len(examples)):
            message = f"The examples of {quoted(taxonomy.name(class_id))} look like two topics."
            yield HealthItem("two_topics", (class_id,), message)


def _duplicate_names(taxonomy: Taxonomy) -> Iterator[HealthItem]:
    namesakes = defaultdict(list)
    for each in taxonomy:
        namesakes[name_key(taxonomy[each].description.name(taxonomy.language).text)].append(each)
    for ids in namesakes.values():
        if ids[1:]:
            name = taxonomy[ids[0]].description.name(taxonomy.language).text
            yield HealthItem("duplicate_name", tuple(ids), f"{len(ids):,} classes are called {quoted(name)}.")


def _few_examples(labels: Labels, summary: Summary) -> Iterator[HealthItem]:
    """Too few for figures, as the tree has it. Those nearest to having enough come first."""
    taxonomy, counts = labels.taxonomy, labels.counts.tolist()
    needed = {each: figures.examples_needed for each, figures in summary.classes.items()}
    short = [
        each
        for each in taxonomy
        if needed.get(each, counts[each] < ENOUGH_EXAMPLES)
        and taxonomy.is_leaf(each)
        and not taxonomy[each].description.heading
    ]
    for each in sorted(short, key=lambda each: -counts[each]):
        has = f"only {counted(counts[each], 'example')}" if counts[each] else "no examples"
        if counts[each] >= ENOUGH_EXAMPLES:
            has = "too few examples that were confirmed one by one"
        yield HealthItem("few_examples", (each,), f"{quoted(taxonomy.name(each))} has {has}.")
