"""The one way off the UI thread. Callbacks run on the UI thread."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from taxonomist.core.progress import Progress
from taxonomist.project.live import Work

_T = TypeVar("_T")
Failed = Callable[[Exception], None]
_READERS = 4
_GIVING_WAY_MILLISECONDS = 80
_WRITING_SECONDS = 0.5


class Job:
    """Long work that the status line shows, with a button to cancel it."""

    def __init__(self, title: str) -> None:
        self.work = Work(title)
        self.progress = Progress(self._note)

    def _note(self, stage: str, done: int, total: int) -> None:
        self.work = Work(stage, done, total)


@dataclass(eq=False)
class _Task:
    work: Callable[[], Any]
    done: Callable[[Any], object] | None
    failed: Failed
    channel: tuple[QObject, str] | None = None
    job: Job | None = None
    dropped: bool = False
    result: Any = field(default=None, repr=False)
    error: Exception | None = None

    @property
    def is_write(self) -> bool:
        return not (self.channel or self.job)


class Tasks(QObject):
    """An error goes to `on_error`, unless the caller passes `failed`."""

    _finished = Signal(object)

    def __init__(self, parent: QObject, on_error: Failed) -> None:
        super().__init__(parent)
        self.on_error = on_error
        self.jobs: list[Job] = []
        self._open: set[_Task] = set()
        self._latest: dict[tuple[QObject, str], _Task] = {}
        self._closed = False
        self._reads: SimpleQueue[_Task | None] = SimpleQueue()
        self._writes: SimpleQueue[_Task | None] = SimpleQueue()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._writer = start_thread(lambda: self._serve(self._writes))
        for _ in range(_READERS):
            start_thread(lambda: self._serve(self._reads))

    @property
    def idle(self) -> bool:
        return not self._open

    def read(
        self,
        owner: QObject,
        work: Callable[[], _T],
        done: Callable[[_T], object],
        failed: Failed | None = None,
        channel: str = "",
        urgent: bool = True,
    ) -> None:
        """Only the latest read of an owner and channel is delivered, and none once the owner is deleted.

        One that is not urgent starts a moment later, and so leaves the cores to what the user is waiting for.
        """
        self.drop(owner, channel)
        task = self._latest[owner, channel] = _Task(work, done, failed or self.on_error, (owner, channel))
        self._open.add(task)
        if urgent:
            self._reads.put(task)
        else:
            QTimer.singleShot(_GIVING_WAY_MILLISECONDS, self, partial(self._reads.put, task))

    def drop(self, owner: QObject, channel: str = "") -> None:
        if earlier := self._latest.pop((owner, channel), None):
            earlier.dropped = True

    def write(
        self, work: Callable[[], _T], done: Callable[[_T], object] | None = None, failed: Failed | None = None
    ) -> None:
        """Writes run one at a time, in the order asked, and are never dropped."""
        task = _Task(work, done, failed or self.on_error)
        self._open.add(task)
        self._writes.put(task)

    def job(
        self,
        title: str,
        work: Callable[[Progress], _T],
        done: Callable[[_T], object],
        failed: Failed | None = None,
    ) -> None:
        job = Job(title)
        task = _Task(lambda: work(job.progress), done, failed or self.on_error, job=job)
        self._open.add(task)
        self.jobs.append(job)
        start_thread(lambda: self._perform(task))

    def finish_writing(self, later: Callable[[], object]) -> bool:
        """Whether every write is stored, after a short wait. If not, `later` runs once they all are."""
        if not (writes := [task for task in self._open if task.is_write]):
            return True
        for job in self.jobs:
            job.progress.cancel()
        written = threading.Event()
        self._writes.put(_Task(written.set, None, self.on_error))
        if written.wait(_WRITING_SECONDS) and not any(task.error for task in writes):
            return True
        self.write(lambda: None, lambda _: any(task.error for task in writes) or later())
        return False

    def close(self) -> None:
        """Cancels jobs and drops reads, but stores every write that was asked for, or tells why not."""
        self._closed = True
        for task in self._latest.values():
            task.dropped = True
        for job in self.jobs:
            job.progress.cancel()
        for queue in (self._writes, *[self._reads] * _READERS):
            queue.put(None)
        self._writer.join()
        for task in self._open:
            if task.is_write and task.error:
                self.on_error(task.error)

    def _serve(self, queue: "SimpleQueue[_Task | None]") -> None:
        while task := queue.get():
            self._perform(task)
            del task

    def _perform(self, task: _Task) -> None:
        try:
            if not task.dropped:
                task.result = task.work()
        except Exception as error:
            task.error = error
        except BaseException as panic:  # As a Rust library raises.
            task.error = RuntimeError()
            task.error.__cause__ = panic
        if not self._closed:
            self._finished.emit(task)

    @Slot(object)
    def _deliver(self, task: _Task) -> None:
        self._open.discard(task)
        if task.job:
            self.jobs.remove(task.job)
        if self._closed or task.dropped:
            return
        if task.channel:
            del self._latest[task.channel]
            if not shiboken6.isValid(task.channel[0]):
                return
        if task.error:
            task.failed(task.error)
        elif task.done:
            task.done(task.result)


def start_thread(work: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=work, name="taxonomist-window", daemon=True)
    thread.start()
    return thread
