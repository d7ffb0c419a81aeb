"""Runs readers in other processes, so that one that hangs or crashes costs only its own job."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

import loky
import psutil

from taxonomist.core.errors import CancelledError, FileError
from taxonomist.formats import limits

_Result = TypeVar("_Result")


class Workers:
    """Each thread watches a process of its own: in a shared pool one crash would fail every job.

    The processes are loky's, which start without importing the caller's script again.
    """

    def __init__(self) -> None:
        self.count = min(os.cpu_count() or 1, 8)
        self._threads = ThreadPoolExecutor(self.count, "reader")
        self._processes: dict[int, Any] = {}
        self._closing = threading.Event()

    def submit(self, function: Callable[..., _Result], *arguments: object) -> Future[_Result]:
        """The future raises `FileError` if the process died or passed a limit."""
        return self._threads.submit(self._run, function, *arguments)

    def close(self) -> None:
        self._closing.set()
        self._threads.shutdown(cancel_futures=True)
        for thread in list(self._processes):
            self._stop(thread)

    def _run(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        thread = threading.get_ident()
        try:
            executor, pid = self._living(thread)
            future: Future[_Result] = executor.submit(function, *arguments)
            self._watch(future, pid)
        except BrokenExecutor as error:
            self._stop(thread)
            raise FileError("its reader was stopped before it began") from error
        except BaseException:
            self._stop(thread)
            raise
        failure = future.exception()
        if failure is not None and not isinstance(failure, FileError):
            self._stop(thread)
            raise FileError("it crashed its reader") from failure
        return future.result()

    def _living(self, thread: int) -> tuple[Any, int]:
        """The thread's process and its id. One that died between two jobs is no fault of the next file."""
        if executor := self._processes.get(thread):
            with suppress(BrokenExecutor):
                return executor, executor.submit(os.getpid).result()
            self._stop(thread)
        executor = loky.ProcessPoolExecutor(1, initializer=_end_with, initargs=(os.getpid(),))
        self._processes[thread] = executor
        return executor, executor.submit(os.getpid).result()

    def _watch(self, future: Future[Any], pid: int) -> None:
        deadline = time.monotonic() + limits.READER_SECONDS
        while not wait([future], timeout=0.1).done:
            if self._closing.is_set():
                raise CancelledError
            if time.monotonic() > deadline:
                raise FileError(f"reading it took more than the limit of {limits.READER_SECONDS} seconds")
            with suppress(psutil.Error):
                if psutil.Process(pid).memory_info().rss > limits.READER_MEMORY_BYTES:
                    raise FileError(limits.over_limit("the memory to read it", limits.READER_MEMORY_BYTES))

    def _stop(self, thread: int) -> None:
        if executor := self._processes.pop(thread, None):
            executor.shutdown(kill_workers=True)


def _end_with(parent: int) -> None:
    """Leaves no orphan behind when the program is killed."""
    # loky would swap a process that has grown for a new one, behind the back of the thread that watches it.
    loky.process_executor._MAX_MEMORY_LEAK_SIZE = limits.READER_MEMORY_BYTES

    def wait_for_parent() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    threading.Thread(target=wait_for_parent, daemon=True).start()
