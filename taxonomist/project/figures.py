"""Precision, recall and F1, always from documents that the classifier did not train on."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from taxonomist.core.arrays import Ints, among, ints, join
from taxonomist.core.decisions import Decisions
from taxonomist.core.documents import fingerprint
from taxonomist.core.errors import FileError, RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.progress import Progress
from taxonomist.core.records import Problem, Record
from taxonomist.evaluation.figures import ClassFigures, Summary, class_figures, summarise
from taxonomist.formats.reading import read_documents
from taxonomist.project.classes import ClassReference
from taxonomist.project.classifier import Classifier
from taxonomist.project.labelling import Labelling
from taxonomist.store.store import Store

if TYPE_CHECKING:
    from taxonomist.learning.model import Model

_PAGE = 2000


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
        held_out = model.held_out(class_id)
        return class_figures(model.labels, class_id, held_out.documents[held_out.accepted])

    def summary(self, progress: Progress | None = None) -> Summary:
        """The same for every class, with the averages."""
        model = self._model()
        return summarise(model.labels, model.held_out_accepted(), progress or Progress())

    def against(self, path: Path | str, progress: Progress | None = None) -> tuple[Summary, list[Problem]]:
        """Figures on a labelled file, which is not imported; and what in it could not be used."""
        model, progress = self._model(), progress or Progress()
        taxonomy, labelling = model.labels.taxonomy, Labelling()
        problems: list[Problem] = []
        records = _records(read_documents([Path(path)], progress=progress), problems)
        fingerprints: list[int] = []
        suggested: list[tuple[int, int]] = []
        while page := list(islice(records, _PAGE)):
            filings = model.file_texts([(record.title, record.text) for record in page], 0)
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

    def _model(self) -> "Model":
        model = self._classifier.model()
        if model is None:
            raise RefusedError("There are no figures until the project has been classified.")
        return model


def _records(items: Iterable[Record | Problem], problems: list[Problem]) -> Iterable[Record]:
    for item in items:
        if isinstance(item, Problem):
            problems.append(item)
        else:
            yield item
