"""Importing documents, with the decisions that they carry."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from taxonomist.core.arrays import among, distinct, ints
from taxonomist.core.classes import ROOT
from taxonomist.core.columns import Columns, TablePreview
from taxonomist.core.deciding import contradictions, offer
from taxonomist.core.decisions import Decisions
from taxonomist.core.errors import FileError, RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.overlapping import one_ahead
from taxonomist.core.progress import Progress
from taxonomist.core.records import Problem, Record
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.wording import counted, quoted
from taxonomist.formats import reading
from taxonomist.project.editions import Edition, Editions
from taxonomist.project.following import FormerPaths
from taxonomist.project.labelling import Labelling
from taxonomist.project.matching import Incoming, Matcher
from taxonomist.project.planting import Planter
from taxonomist.store import decisions as stored_decisions
from taxonomist.store import documents as stored_documents
from taxonomist.store.step import Step
from taxonomist.store.store import Store
from taxonomist.store.tidying import tidy

_BATCH_RECORDS = 2048
_BATCH_CHARACTERS = 1_500_000
_FOLDERS = "folders"
_GIVEN = "records from a program"


@dataclass(frozen=True, slots=True)
class ImportOptions:
    ignore_classes: bool = False
    """Takes the documents only: no classes, decisions, folders or subjects."""
    folders_as_classes: bool = True
    subject_fields: tuple[str, ...] = ()
    """Fields such as "650" or "keywords", or "all", whose values are matched to classes as examples."""
    columns: Columns | None = None


@dataclass(slots=True)
class ImportReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    classes: int = 0
    decisions: int = 0
    skipped: list[Problem] = field(default_factory=list)
    """Files and records that could not be read."""
    renamed: list[Problem] = field(default_factory=list)
    """Records whose id a different document has."""
    unmatched: list[Problem] = field(default_factory=list)
    """Classes and subjects that match nothing, or several classes."""
    clashes: list[Problem] = field(default_factory=list)
    """Decisions left out because of one in the project, or another in the file."""
    other_subject_fields: dict[str, int] = field(default_factory=dict)
    """Fields that `subject_fields` could have named, with their number of values."""

    @property
    def problems(self) -> list[Problem]:
        return self.skipped + self.renamed + self.clashes + self.unmatched

    def __str__(self) -> str:
        return (
            f"{counted(self.added, 'document')} added, {self.updated:,} updated, "
            f"{self.unchanged:,} unchanged, {len(self.skipped):,} skipped; "
            f"{counted(self.classes, 'class', 'classes')} and {counted(self.decisions, 'decision')} added."
        )


class Importer:
    def __init__(self, store: Store) -> None:
        self._store = store

    def preview(self, path: Path | str) -> TablePreview | None:
        """A table's first rows and guessed columns; None for any other file."""
        return reading.preview_table(Path(path))

    def documents(
        self,
        paths: Path | str | Iterable[Path | str],
        options: ImportOptions | None = None,
        progress: Progress | None = None,
    ) -> ImportReport:
        """Imports files and folders as one undo step. If it fails or is cancelled, nothing changes."""
        listed = [paths] if isinstance(paths, Path | str) else paths
        return self._run({str(Path(path).resolve()): options or ImportOptions() for path in listed}, progress)

    def records(self, records: Iterable[Record], progress: Progress | None = None) -> ImportReport:
        """The same for records that are in no file."""
        return self._run(
            {_GIVEN: ImportOptions()}, progress, lambda *_: reading.given_documents(records, _GIVEN)
        )

    def taxonomy(self, path: Path | str, language: str = "") -> Edition:
        """Imports a taxonomy file. `Project.editions` can first show what it would change."""
        editions = Editions(self._store)
        return editions.apply(editions.read(path, language))

    def folders(self) -> list[Path]:
        """The folders imported so far."""
        return [Path(folder) for folder in self._folders()]

    def refresh(self, progress: Progress | None = None) -> ImportReport:
        """Picks up what is new or changed in the imported folders."""
        if not self._folders():
            raise RefusedError("No folder has been imported, so there is nothing to refresh.")
        return self._run(self._folders(), progress, revive=False)

    def _folders(self) -> dict[str, ImportOptions]:
        return self._store.snapshot.preference(_FOLDERS, dict[str, ImportOptions], {})

    def _run(
        self,
        sources: dict[str, ImportOptions],
        progress: Progress | None,
        read: Callable[..., Iterator[Record | Problem]] = reading.read_documents,
        revive: bool = True,
    ) -> ImportReport:
        progress = progress or Progress()
        report, matcher = ImportReport(), Matcher()
        labelling = Labelling()
        names = quoted(Path(next(iter(sources))).name) if len(sources) == 1 else counted(len(sources), "item")
        tidy(self._store.database, progress)
        with self._store.staging(f"Import {names}") as staged:
            for options in dict.fromkeys(sources.values()):
                paths = [Path(path) for path, own in sources.items() if own == options]
                items = read(paths, options.columns, progress)
                with closing(
                    self._stage(staged, matcher, _batches(items, report.skipped), progress)
                ) as placed:
                    for number, record in placed:
                        if not options.ignore_classes:
                            labelling.note(number, record, options.folders_as_classes, options.subject_fields)
            report.skipped += matcher.problems
            report.added = matcher.added
            report.updated = len(matcher.updated)
            report.unchanged = matcher.unchanged
            report.renamed = matcher.renamed
            if not (report.added or report.updated or report.unchanged):
                raise FileError(_nothing_imported(report.skipped, list(sources)))
            progress.report("Storing")
            with self._store.action("", staged) as step:
                step.drop_documents(ints(sorted(matcher.updated)))
                former = FormerPaths(step, labelling.documents, revive)
                _take_decisions(step, labelling, former, matcher.met_in, report)
                if folders := {path: options for path, options in sources.items() if Path(path).is_dir()}:
                    step.set_preference(_FOLDERS, self._folders() | folders)
        return report

    def _stage(
        self, staged: int, matcher: Matcher, batches: Iterable[list[Incoming]], progress: Progress
    ) -> Generator[tuple[int, Record], None, None]:
        def place(batch: list[Incoming], may_wait: bool = True) -> list[tuple[int, Record]]:
            with self._store.batch(staged) as step:
                return matcher.place(step, batch, may_wait)

        for placed in one_ahead(place, batches):
            progress.check()
            yield from placed
        yield from place(matcher.doubtful, may_wait=False)
        matcher.doubtful.clear()


def _batches(items: Iterable[Record | Problem], problems: list[Problem]) -> Iterator[list[Incoming]]:
    batch: list[Incoming] = []
    size = 0
    for item in items:
        if isinstance(item, Problem):
            problems.append(item)
            continue
        batch.append(Incoming.of(item))
        size += len(item.title) + len(item.text)
        if len(batch) >= _BATCH_RECORDS or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _nothing_imported(skipped: list[Problem], paths: list[str]) -> str:
    if not skipped:
        return f"{', '.join(paths)}: there are no documents in it."
    others = (
        f" Nothing was imported; there were {counted(len(skipped) - 1, 'more problem')}."
        if skipped[1:]
        else ""
    )
    return f"{str(skipped[0]).rstrip('.')}.{others}"


def _take_decisions(
    step: Step, labelling: Labelling, former: FormerPaths, met_in: dict[int, str], report: ImportReport
) -> None:
    planter, single_label = Planter(step), step.before.settings.single_label
    resolved = labelling.resolve(step.before.taxonomy, planter, former)
    taxonomy, existing = resolved.taxonomy, step.before.labels.decisions
    # What someone took back or moved away must not return with the next import of the same file.
    keys = resolved.decisions.keys
    withdrawn = among(keys, stored_decisions.withdrawn(step.connection)) & ~among(keys, existing.keys)
    outcome = offer(Labels(taxonomy, existing), resolved.decisions[~withdrawn], single_label)
    step.apply(outcome, resolved.details)
    internal = contradictions(taxonomy, outcome.clashes, single_label)
    opposed = contradictions(taxonomy, internal)
    for lost, cause in (
        (resolved.decisions[withdrawn], "it was taken back or replaced in the project"),
        (outcome.clashes.without(internal), "it clashes with a decision in the project"),
        (opposed, "the record contradicts itself"),
        (internal.without(opposed), "the record has several classes, and the project is single-label"),
    ):
        report.clashes += _left_out(step, taxonomy, lost, cause, met_in)
    report.classes, report.decisions = len(planter.new), len(outcome.added)
    report.unmatched, report.other_subject_fields = labelling.problems, dict(labelling.other_subject_fields)


def _left_out(
    step: Step, taxonomy: Taxonomy, lost: Decisions, cause: str, met_in: dict[int, str]
) -> list[Problem]:
    numbers = distinct(lost.documents)
    # A document that this import adds is not in the catalogue yet, and its row is its number.
    rows = step.before.catalogue.rows_of(numbers)
    documents = stored_documents.ids_and_sources(step.connection, np.where(rows, rows, numbers))
    problems = []
    for number, class_id in zip(lost.documents.tolist(), lost.classes.tolist(), strict=True):
        name = quoted(taxonomy.path(class_id) if class_id != ROOT else "no class", 120)
        id_, source = documents[number]
        problems.append(
            Problem(met_in.get(number, source), f"id {quoted(id_)}", f"{name} was left out: {cause}")
        )
    return problems
