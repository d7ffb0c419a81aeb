"""Cross-validation, pooled and as the mean over folds."""

from collections import defaultdict
from dataclasses import dataclass

from taxonomist.core.arrays import Ints, distinct
from taxonomist.core.decisions import Decisions
from taxonomist.core.labels import Labels
from taxonomist.core.progress import Progress
from taxonomist.evaluation.figures import ENOUGH_EXAMPLES, Measures, Summary, summarise
from taxonomist.evaluation.table import Table


@dataclass(frozen=True, slots=True)
class FoldMeans:
    """Each measure is worked out fold by fold, and averaged over the folds in which it is defined."""

    classes: dict[int, Measures]
    micro: Measures
    macro: Measures
    hierarchical: Measures


@dataclass(frozen=True, slots=True)
class CrossValidation:
    folds: int
    pooled: Summary
    mean: FoldMeans


def fold_means(
    labels: Labels, accepted: Decisions, documents: Ints, folds: Ints, pooled: Summary, progress: Progress
) -> FoldMeans:
    """Whether a class has enough examples is judged once, on all the folds together."""
    by_class, by_filing = defaultdict(list), defaultdict(list)
    micro, hierarchical = [], []
    numbers = distinct(folds).tolist()
    for done, fold in enumerate(numbers):
        progress.report("Scoring the folds", done, len(numbers))
        own = documents[folds == fold]
        part = summarise(Labels(labels.taxonomy, labels.decisions.about(own)), accepted.about(own), progress)
        micro.append(Measures.of(sum(part.filings.values(), Table()), 1))
        hierarchical.append(Measures.of(sum((each.table for each in part.classes.values()), Table()), 1))
        for class_id, figures in pooled.classes.items():
            if not figures.examples_needed:
                by_class[class_id].append(Measures.of(part.classes[class_id].table, 1))
            if pooled.filings[class_id].positives >= ENOUGH_EXAMPLES:
                by_filing[class_id].append(Measures.of(part.filings[class_id], 1))
    enough = pooled.micro != Measures()
    return FoldMeans(
        {class_id: Measures.mean(by_class[class_id]) for class_id in pooled.classes},
        Measures.mean(micro if enough else []),
        Measures.mean([Measures.mean(each) for each in by_filing.values()]),
        Measures.mean(hierarchical if enough else []),
    )
