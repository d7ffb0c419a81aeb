"""From paths to records: find the files, unpack them, pick each one's reader and keep the order."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from taxonomist.core.columns import Columns, TablePreview
from taxonomist.core.errors import FileError
from taxonomist.core.progress import Progress
from taxonomist.core.records import Problem
from taxonomist.formats.reading import registry
from taxonomist.formats.reading.archives import Unpacker
from taxonomist.formats.reading.finishing import finished, run_job
from taxonomist.formats.reading.folders import find_files
from taxonomist.formats.reading.source import Job, MissingColumnError, Outcome, Source
from taxonomist.formats.reading.workers import Workers

_STAGE = "Reading documents"
_WAITING_RECORDS = 200
_JOBS_PER_WORKER = 3
_FILES_FOR_A_TOTAL = 10


class _Running(NamedTuple):
    future: Future[list[Outcome]]
    source: Source
    place: str


class _FileDone:
    """Marks the end of one of the user's files."""


# A path is an unpacked copy, to delete once everything before it is done.
_Step = Outcome | _Running | Path | _FileDone


def read(paths: Sequence[Path], columns: Columns, progress: Progress) -> Iterator[Outcome]:
    files = list(find_files(paths, columns, progress))
    files_done = count = 0
    with closing(Unpacker(progress)) as unpacker, closing(Workers()) as workers:
        steps = _steps(files, unpacker, workers)
        with closing(steps):
            for step in _look_ahead(steps, workers.count * _JOBS_PER_WORKER):
                if isinstance(step, Path):
                    step.unlink(missing_ok=True)
                elif isinstance(step, _FileDone):
                    files_done += 1
                    if len(files) >= _FILES_FOR_A_TOTAL:
                        progress.report(_STAGE, files_done, len(files))
                else:
                    for outcome in _collect(step, progress) if isinstance(step, _Running) else (step,):
                        if count % 500 == 0 and len(files) < _FILES_FOR_A_TOTAL:
                            progress.report(_STAGE, count)
                        progress.check()
                        count += 1
                        yield outcome


def preview(path: Path) -> TablePreview | None:
    from taxonomist.formats.reading import table

    path = path.resolve()
    source = Source(path, str(path), path.name, Columns())
    try:
        with closing(Unpacker(Progress())) as unpacker, closing(Workers()) as workers:
            form = registry.identify(source)
            if form is registry.GZIP:
                source = unpacker.beginning(source)
                form = registry.identify(source)
            if form is registry.WORKBOOK:
                return workers.submit(table.preview, source).result()
            return table.preview(source) if form is registry.TABLE else None
    except (OSError, FileError):
        return None


def _steps(
    files: list[Source | Problem], unpacker: Unpacker, workers: Workers
) -> Generator[_Step, None, None]:
    for file in files:
        for found in (file,) if isinstance(file, Problem) else unpacker.contents(file):
            if isinstance(found, Problem | Path):
                yield found
                continue
            source, form = found
            empty = True
            for item in finished(form.read, source):
                empty = False
                if isinstance(item, Job):
                    yield _Running(workers.submit(run_job, item, source), source, item.place)
                else:
                    yield item
            if empty:
                yield source.problem("it holds no records")
        yield _FileDone()


def _look_ahead(steps: Iterator[_Step], jobs: int) -> Iterator[_Step]:
    """The same steps, drawn early enough to keep the workers busy."""
    waiting: deque[_Step] = deque()
    running = 0
    for step in steps:
        waiting.append(step)
        running += isinstance(step, _Running)
        while waiting and (
            not isinstance(waiting[0], _Running) or running >= jobs or len(waiting) > _WAITING_RECORDS
        ):
            running -= isinstance(waiting[0], _Running)
            yield waiting.popleft()
    yield from waiting


def _collect(job: _Running, progress: Progress) -> list[Outcome]:
    while not wait([job.future], timeout=0.05).done:
        progress.check()
    try:
        return job.future.result()
    except MissingColumnError:
        raise
    except FileError as error:
        return [job.source.problem(str(error), job.place)]
