"""Exporting labelled collections and the taxonomy."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from taxonomist.core.arrays import Ints, among, distinct
from taxonomist.core.classes import ROOT
from taxonomist.core.documents import Filing, Suggestion
from taxonomist.core.errors import FileError, RefusedError
from taxonomist.core.exports import Written
from taxonomist.core.overlapping import one_ahead
from taxonomist.core.progress import Progress
from taxonomist.core.records import LabelledDocument
from taxonomist.core.verdicts import Decision, Verdict
from taxonomist.formats.output import already_exists
from taxonomist.formats.taxonomies import write_taxonomy
from taxonomist.formats.writing import split_for_testing, write_collection
from taxonomist.project.classifier import Classifier
from taxonomist.project.decisions import in_full
from taxonomist.project.documents import Documents
from taxonomist.project.references import ClassReference
from taxonomist.store import decisions as stored
from taxonomist.store.snapshot import Snapshot
from taxonomist.store.store import Store

_PAGE = 4000


@dataclass(frozen=True, slots=True)
class ExportOptions:
    class_: ClassReference | None = None
    """Only this class's examples, its descendants' included. None: every document."""
    with_suggestions: bool = False
    """Adds the suggested classes, and with `class_` the documents suggested for it."""
    top: int = 0
    """Adds this many best classes to each document, whatever the cut-off."""
    format: str | None = None
    """A key of `COLLECTION_FORMATS`. None: told by the extension."""
    overwrite: bool = False
    test_share: float = 0.0
    """Above 0, writes the confirmed documents as NAME-train and NAME-test, stratified by class."""
    subject_source: str = ""
    """For MARC: the taxonomy's source code, such as "yso" or "ddc"."""


@dataclass(frozen=True, slots=True)
class ExportCounts:
    documents: int
    confirmed: int
    """Of those, how many are confirmed in some class (or in the chosen one)."""


class Exporter:
    def __init__(self, store: Store, documents: Documents, classifier: Classifier) -> None:
        self._store = store
        self._documents = documents
        self._classifier = classifier

    def counts(self, options: ExportOptions) -> ExportCounts:
        snapshot = self._store.snapshot
        numbers = self._chosen(snapshot, options)
        class_id = snapshot.taxonomy.find(options.class_) if options.class_ else None
        confirmed = snapshot.labels.members(class_id) if class_id else _confirmed(snapshot)
        return ExportCounts(len(numbers), int(among(numbers, confirmed).sum()))

    def documents(
        self, path: Path | str, options: ExportOptions | None = None, progress: Progress | None = None
    ) -> Written:
        """Writes the project as it stood when the export began, all or nothing."""
        options, progress = options or ExportOptions(), progress or Progress()
        if not 0 <= options.test_share < 1 or options.top < 0:
            raise RefusedError(
                "The test share must be from 0 to below 1, and the number of best classes at least 0."
            )
        targets = [self._target(each, options) for each in self.paths(path, options)]
        if (options.with_suggestions or options.top) and not self._classifier.is_current():
            self._classifier.catch_up(progress)
        snapshot = self._store.snapshot
        parts = [self._chosen(snapshot, options)]
        if options.test_share:
            fingerprints = snapshot.catalogue.fingerprints[among(snapshot.catalogue.numbers, parts[0])]
            test = split_for_testing(parts[0], fingerprints, snapshot.labels.decisions, options.test_share)
            parts = [parts[0][~test], parts[0][test]]
        fields = self._documents.metadata_fields()
        written = [
            write_collection(
                self._labelled(snapshot, numbers, options, watcher),
                snapshot.taxonomy,
                target,
                options.format,
                options.overwrite,
                fields,
                options.subject_source,
            )
            # Once the training part is in place, it is too late to cancel: the pair is finished.
            for target, numbers, watcher in zip(targets, parts, (progress, Progress()), strict=False)
        ]
        return Written(
            sum(each.count for each in written), [problem for each in written for problem in each.problems]
        )

    @staticmethod
    def paths(path: Path | str, options: ExportOptions) -> list[Path]:
        """The files that an export to `path` writes."""
        path = Path(path)
        if not options.test_share:
            return [path]
        suffix = "".join(path.suffixes[-2:]) if path.suffix == ".gz" else path.suffix
        return [
            path.with_name(f"{path.name.removesuffix(suffix)}-{part}{suffix}") for part in ("train", "test")
        ]

    def taxonomy(self, path: Path | str, format: str | None = None, overwrite: bool = False) -> None:
        snapshot = self._store.snapshot
        target = self._target(Path(path), ExportOptions(overwrite=overwrite))
        write_taxonomy(snapshot.taxonomy, target, overwrite, format, snapshot.settings.language)

    def _target(self, path: Path, options: ExportOptions) -> Path:
        if path.is_file() and path.samefile(self._store.database.path):
            raise FileError(f"{path}: that is the project itself.")
        if path.is_file() and not options.overwrite:
            raise already_exists(path)
        return path

    def _chosen(self, snapshot: Snapshot, options: ExportOptions) -> Ints:
        if not options.class_:
            return _confirmed(snapshot) if options.test_share else snapshot.catalogue.numbers
        class_id = snapshot.taxonomy.find(options.class_)
        members = snapshot.labels.members(class_id)
        if not options.with_suggestions or options.test_share:
            return members
        return distinct(np.concatenate([members, self._classifier.suggested_for(class_id)]))

    def _labelled(
        self, snapshot: Snapshot, numbers: Ints, options: ExportOptions, progress: Progress
    ) -> Iterator[LabelledDocument]:
        def file(start: int) -> tuple[int, Ints, list[Filing]]:
            page, asked = numbers[start : start + _PAGE], options.with_suggestions or options.top
            return (
                start,
                page,
                self._classifier.filings(page, options.top) if asked else [Filing()] * len(page),
            )

        for start, page, filings in one_ahead(file, range(0, len(numbers), _PAGE)):
            progress.report("Exporting", start, len(numbers))
            decided = self._decided(snapshot, page)
            for document, filing in zip(self._documents.read(page, snapshot), filings, strict=True):
                progress.check()
                confirmed, rejected, decisions = decided.get(document.number, ((), (), ()))
                yield LabelledDocument(
                    document,
                    tuple(confirmed),
                    tuple(rejected),
                    tuple(decisions),
                    suggested=_known(filing.suggested, snapshot) if options.with_suggestions else None,
                    ranked=_known(filing.ranked, snapshot) if options.top else None,
                )

    def _decided(self, snapshot: Snapshot, numbers: Ints) -> dict[int, tuple[list[Any], ...]]:
        """By document: its confirmed classes, its rejected ones, and its decisions in full."""
        with self._store.read() as connection:
            entries = stored.details(connection, snapshot.labels.decisions.about(numbers))
        found: dict[int, tuple[list[Any], ...]] = defaultdict(lambda: ([], [], []))
        # Decisions made together are alike but for their document.
        alike: dict[tuple[object, ...], Decision] = {}
        for entry in entries:
            confirmed, rejected, decisions = found[entry.document]
            if entry.verdict > 0 and entry.class_id != ROOT:
                confirmed.append(entry.class_id)
            elif entry.verdict < 0:
                rejected.append(entry.class_id)
            if entry[1:] not in alike:
                alike[entry[1:]] = in_full(snapshot.taxonomy, entry)
            decisions.append(alike[entry[1:]])
        return found


def _known(suggestions: tuple[Suggestion, ...], snapshot: Snapshot) -> tuple[Suggestion, ...]:
    """Without classes that were added while the export ran."""
    taxonomy = snapshot.taxonomy
    return tuple([each for each in suggestions if each.class_id in taxonomy])


def _confirmed(snapshot: Snapshot) -> Ints:
    labels = snapshot.labels
    return labels.filed[~among(labels.filed, labels.direct(ROOT, Verdict.HERE_ONLY))]
