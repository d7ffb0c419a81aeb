"""Classes for texts and files from outside the project, which is left as it is."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from taxonomist.core.columns import Columns
from taxonomist.core.documents import Filing
from taxonomist.core.errors import FileError, RefusedError
from taxonomist.core.exports import Written
from taxonomist.core.extras import require_extra
from taxonomist.core.progress import Progress
from taxonomist.core.records import LabelledDocument, Problem, Record
from taxonomist.core.wording import counted, quoted
from taxonomist.formats import limits, reading
from taxonomist.formats.output import already_exists
from taxonomist.formats.text import decode
from taxonomist.formats.writing import format_for, write_collection
from taxonomist.project.classifier import Classifier
from taxonomist.project.matching import Incoming
from taxonomist.store.store import Store

if TYPE_CHECKING:
    from taxonomist.learning.model import Model

Page = list[Record]

_PAGE_RECORDS = 2000
_PAGE_CHARACTERS = 1_500_000
_LISTED_PROBLEMS = 1000


@dataclass(frozen=True, slots=True)
class SuggestOptions:
    top: int = 0
    """Adds this many best classes to each document, whatever the cut-off."""
    format: str | None = None
    """A key of an export format. None: told by the extension."""
    overwrite: bool = False
    subject_source: str = ""
    """For MARC: the taxonomy's source code, such as "yso" or "ddc"."""
    columns: Columns | None = None
    scheduler: str = ""
    """The address of a Dask scheduler, whose workers are sent the model and the texts. Empty: none."""


class Suggester:
    def __init__(self, store: Store, classifier: Classifier) -> None:
        self._store, self._classifier = store, classifier

    def texts(self, texts: Iterable[str | Record], top: int = 5) -> list[Filing]:
        """What each would be suggested as an undecided document of the project. A blank one gets nothing."""
        from taxonomist.formats.reading.finishing import clean

        _check_top(top)
        given = (Record(text=each) if isinstance(each, str) else each for each in _one_or_many(texts))
        records = [Record(clean(each.title), clean(each.text), each.id, each.metadata) for each in given]
        filings = chain.from_iterable(
            self._classifier.suggest(page, top) for page in _pages(filter(_has_words, records))
        )
        return [next(filings) if _has_words(each) else Filing() for each in records]

    def files(
        self,
        paths: Path | str | Iterable[Path | str],
        out: Path | str,
        options: SuggestOptions | None = None,
        progress: Progress | None = None,
    ) -> Written:
        """Streams files, folders and archives to `out` with their suggested classes, all or nothing."""
        options, progress, out = options or SuggestOptions(), progress or Progress(), Path(out)
        sources = [Path(each) for each in ([paths] if isinstance(paths, Path | str) else paths)]
        _check_top(options.top)
        if options.scheduler:
            require_extra("cluster")
        _check_target(out, sources, self._store.database.path, options.overwrite)
        intake = _Intake(sources, options.columns, progress)
        self._classifier.catch_up(progress)
        model = self._classifier.required_model()
        if not len(model.labels.taxonomy):
            raise RefusedError("The project has no classes to suggest.")
        with ExitStack() as stack:
            filed = ((page, file_page(model, page, options.top)) for page in intake.pages)
            if options.scheduler:
                from taxonomist.project.cluster import Cluster

                cluster = stack.enter_context(Cluster(options.scheduler, model, progress))
                filed = cluster.file(intake.pages, options.top)
            written = write_collection(
                _labelled(filed, options.top, progress),
                model.labels.taxonomy,
                out,
                options.format,
                options.overwrite,
                intake.columns,
                options.subject_source,
            )
        return Written(written.count, intake.problems(out, options.format) + written.problems)


def read_text(stream: BinaryIO) -> str:
    """All of a stream, in whatever encoding a text file might have."""
    content = stream.read(limits.RECORD_CHARACTERS + 1)
    if len(content) > limits.RECORD_CHARACTERS:
        raise FileError(f"{limits.over_limit('The text', limits.RECORD_CHARACTERS)}.")
    return decode(content)


def file_page(model: "Model", page: Page, top: int) -> list[Filing]:
    """The same here and on a cluster's workers."""
    from taxonomist.features.described import as_text

    return model.file_texts(list(map(as_text, page)), top)


class _Intake:
    """The records of some files in pages, and what has to be said of them afterwards."""

    def __init__(self, sources: list[Path], columns: Columns | None, progress: Progress) -> None:
        self._skipped: list[Problem] = []
        self._unlisted = 0
        self._fields: dict[str, None] = {}
        pages = _pages(self._readable(reading.read_documents(sources, columns, progress)))
        first = next(pages, None)
        if first is None:
            cause = str(self._skipped[0]).rstrip(".") if self._skipped else "There are no documents to read"
            raise FileError(f"{cause}. Nothing was written.")
        self.pages = chain([first], pages)
        self.columns = list(self._fields)
        """A table's header is written before the later pages are read."""

    def problems(self, out: Path, format: str | None) -> list[Problem]:
        found = list(self._skipped)
        if self._unlisted:
            found.append(Problem("", "", f"{counted(self._unlisted, 'more record')} could not be read"))
        late = list(self._fields)[len(self.columns) :]
        if late and (format or format_for(out)) in ("csv", "xlsx"):
            names = ", ".join(map(quoted, late[:20]))
            cause = f"fields that the first records lack have no column ({names}). JSON Lines keeps them"
            found.append(Problem(str(out), "", cause))
        return found

    def _readable(self, items: Iterable[Record | Problem]) -> Iterator[Record]:
        for item in items:
            if isinstance(item, Record) and _has_words(item):
                self._fields.update(dict.fromkeys(item.metadata))
                yield item
            elif len(self._skipped) >= _LISTED_PROBLEMS:
                self._unlisted += 1
            elif isinstance(item, Record):
                self._skipped.append(Problem(item.source, item.place, "it has no title and no text"))
            else:
                self._skipped.append(item)


def _pages(records: Iterable[Record]) -> Iterator[Page]:
    page: Page = []
    size = 0
    for record in records:
        page.append(record)
        size += len(record.title) + len(record.text)
        if len(page) >= _PAGE_RECORDS or size >= _PAGE_CHARACTERS:
            yield page
            page, size = [], 0
    if page:
        yield page


def _labelled(
    filed: Iterable[tuple[Page, list[Filing]]], top: int, progress: Progress
) -> Iterator[LabelledDocument]:
    done = 0
    for page, filings in filed:
        progress.check()
        for record, filing in zip(page, filings, strict=True):
            done += 1
            document = record.as_document(done, record.id or Incoming.of(record).id)
            yield LabelledDocument(
                document, suggested=filing.suggested, ranked=filing.ranked if top else None
            )


def _has_words(record: Record) -> bool:
    return bool(record.title.strip() or record.text.strip())


def _one_or_many(texts: Iterable[str | Record]) -> Iterable[str | Record]:
    """A string is one text, not one a letter."""
    return [texts] if isinstance(texts, str) else texts


def _check_top(top: int) -> None:
    if top < 0:
        raise RefusedError("The number of best classes must be at least 0.")


def _check_target(out: Path, sources: Sequence[Path], project: Path, overwrite: bool) -> None:
    """Before any long work."""
    if not out.exists():
        return
    if out.samefile(project):
        raise FileError(f"{out}: that is the project itself.")
    for source in filter(Path.exists, sources):
        if (
            out.samefile(source)
            or source.resolve() in out.resolve().parents
            or out.resolve() in source.resolve().parents
        ):
            raise FileError(f"{out}: it is among the files to read. Choose another name.")
    if out.is_file() and not overwrite:
        raise already_exists(out)
