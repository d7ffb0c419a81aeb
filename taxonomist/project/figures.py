"""Precision, recall and F1, always from documents that the classifier did not train on."""

import threading
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from taxonomist.core.arrays import Ints, Mask, among, highest_first, ints, join
from taxonomist.core.decisions import Decisions
from taxonomist.core.documents import fingerprint
from taxonomist.core.errors import FileError, RefusedError
from taxonomist.core.labels import Labels, Standing
from taxonomist.core.progress import Progress
from taxonomist.core.records import Problem, Record
from taxonomist.evaluation.confusion import Confusion, confusion
from taxonomist.evaluation.curve import Curve
from taxonomist.evaluation.figures import ClassFigures, Summary, class_figures, summarise
from taxonomist.evaluation.folds import CrossValidation, fold_means
from taxonomist.evaluation.projection import Projection, project
from taxonomist.features.described import as_text
from taxonomist.formats.reading import read_documents
from taxonomist.project.classifier import Classifier
from taxonomist.project.labelling import Labelling
from taxonomist.project.references import ClassReference
from taxonomist.store.store import Store

if TYPE_CHECKING:
    from taxonomist.learning.model import Model

_PAGE = 2000
_reading = threading.Lock()
_latest_curves: "WeakKeyDictionary[Model, tuple[int, Curve]]" = WeakKeyDictionary()


class Figures:
    def __init__(self, store: Store, classifier: Classifier) -> None:
        self._store = store
        self._classifier = classifier

    def of(self, class_: ClassReference) -> ClassFigures | None:
        """Out-of-fold figures over the decided documents. None until the class is first classified."""
        class_id = self._store.snapshot.taxonomy.find(class_)
        model = self._classifier.model_knowing(class_id)
        if model is None:
            return None
        curve = curve_of(model, class_id)
        return class_figures(model.labels, class_id, np.sort(curve.documents[curve.accepted]))

    def summary(self, progress: Progress | None = None) -> Summary:
        """The same for every class, with the averages."""
        model = self._classifier.required_model()
        return summarise(model.labels, model.held_out_accepted(progress), progress or Progress())

    def cross_validate(self, folds: int = 10, progress: Progress | None = None) -> CrossValidation:
        """Learns afresh with that many folds."""
        progress = progress or Progress()
        model = self._classifier.with_folds(folds, progress)
        labels, accepted = model.labels, model.held_out_accepted()
        if not len(labels.taxonomy):
            raise RefusedError("There are no figures until the project has classes.")
        pooled = summarise(labels, accepted, progress)
        # Every class has the same folds.
        dealt = model.held_out(next(iter(labels.taxonomy)))
        return CrossValidation(
            folds, pooled, fold_means(labels, accepted, dealt.documents, dealt.folds, pooled, progress)
        )

    def curve(self, class_: ClassReference) -> Curve:
        """The documents behind `of`, and how they fare at every cut-off."""
        class_id = self._store.snapshot.taxonomy.find(class_)
        return curve_of(self._classifier.required_model(class_id), class_id)

    def projection(self, class_: ClassReference) -> Projection | None:
        """A forecast for the whole collection. None while the class has too few decisions either way."""
        class_id = self._store.snapshot.taxonomy.find(class_)
        model = self._classifier.required_model(class_id)
        unknown = ~known_standing(model.labels, model.documents, class_id, model.single_label)
        curve = curve_of(model, class_id)
        return project(
            curve, ~among(curve.documents, model.documents[unknown]), model.scores(class_id)[unknown]
        )

    def confusion(self) -> Confusion:
        """Which classes the decided documents are mistaken for, out of fold."""
        model = self._classifier.required_model()
        return confusion(model.labels, model.held_out_accepted())

    def against(self, path: Path | str, progress: Progress | None = None) -> tuple[Summary, list[Problem]]:
        """Figures on a labelled file, which is not imported; and what in it could not be used."""
        model, progress = self._classifier.required_model(), progress or Progress()
        taxonomy, labelling = model.labels.taxonomy, Labelling()
        problems: list[Problem] = []
        records = _records(read_documents([Path(path)], progress=progress), problems)
        fingerprints: list[int] = []
        suggested: list[tuple[int, int]] = []
        while page := list(islice(records, _PAGE)):
            filings = model.file_texts(list(map(as_text, page)), 0)
            for record, filing in zip(page, filings, strict=True):
                labelling.note(len(fingerprints), record)
                suggested += [(len(fingerprints), each.class_id) for each in filing.suggested]
                fingerprints.append(fingerprint(record.title, record.text))
        truth = labelling.resolve(taxonomy).decisions
        if not len(truth):
            raise FileError(
                str(problems[0]) if problems else f"{path}: no record in it has a class of this project."
            )
        accepted = Decisions.make(*taxonomy.with_ancestors(*ints(suggested).reshape(-1, 2).T))
        accepted = self._held_out_where_trained(model, ints(fingerprints), accepted)
        return summarise(Labels(taxonomy, truth), accepted, progress), problems + labelling.problems

    def _held_out_where_trained(self, model: "Model", fingerprints: Ints, accepted: Decisions) -> Decisions:
        """A record that is also a decided document is judged by a model that did not see it."""
        catalogue = self._store.snapshot.catalogue
        decided = among(catalogue.numbers, model.labels.decided)
        trained, first = np.unique(catalogue.fingerprints[decided], return_index=True)
        records, twins = join(fingerprints, trained)
        held_out = model.held_out_accepted()
        record_at, entry = join(catalogue.numbers[decided][first[twins]], held_out.documents)
        unseen = accepted[~among(accepted.documents, records)]
        return unseen.plus(Decisions.make(records[record_at], held_out.classes[entry]))


def curve_of(model: "Model", class_id: int) -> Curve:
    """Remembered, since several parts of the window ask for the same one after each decision."""
    with _reading:
        if model not in _latest_curves or _latest_curves[model][0] != class_id:
            _latest_curves[model] = class_id, _new_curve(model, class_id)
        return _latest_curves[model][1]


def _new_curve(model: "Model", class_id: int) -> Curve:
    held_out = model.held_out(class_id)
    found = model.labels.standings(held_out.documents, class_id)
    at = np.flatnonzero(found.evidence & (found.signs != 0))
    at = at[highest_first(held_out.scores[at])]
    return Curve(
        held_out.documents[at],
        held_out.scores[at],
        found.signs[at] > 0,
        held_out.accepted[at],
        held_out.folds[at],
        model.cutoff(class_id),
    )


def known_standing(labels: Labels, documents: Ints, class_id: int, single_label: bool) -> Mask:
    """Where a person has said whether the document belongs. With one class each, filing it elsewhere does."""
    found = labels.standings(documents, class_id)
    return np.asarray(
        found.evidence & (found.signs != 0) & (single_label or found.values != Standing.PRESUMED)
    )


def _records(items: Iterable[Record | Problem], problems: list[Problem]) -> Iterable[Record]:
    for item in items:
        if isinstance(item, Problem):
            problems.append(item)
        else:
            yield item
