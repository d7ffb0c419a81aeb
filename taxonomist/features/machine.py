"""Compiled kernels, and the threads that run them."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeVar, cast

import numba
import platformdirs
import threadpoolctl

from taxonomist.features.compiled import guarded

_Function = TypeVar("_Function", bound=Callable[..., object])
_In = TypeVar("_In")
_Out = TypeVar("_Out")

THREADS = min(os.cpu_count() or 1, 8)

# By default numba writes beside the source, which may be read-only.
_CACHE = os.environ.get("TAXONOMIST_CACHE") or platformdirs.user_cache_dir("taxonomist", appauthor=False)
os.environ.setdefault("NUMBA_CACHE_DIR", f"{_CACHE}{os.sep}compiled")
numba.config.reload_config()  # type: ignore[no-untyped-call]


def kernel(function: _Function) -> _Function:
    """Compiles on first use. A kernel releases the GIL, so that the window keeps painting."""
    compiler = numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
    return cast(_Function, guarded(compiler(function)))


def inlined(function: _Function) -> _Function:
    """A part of several kernels, which costs no call."""
    return cast(_Function, numba.njit(inline="always", fastmath=True, error_model="numpy")(function))


def serial_algebra() -> AbstractContextManager[object]:
    """Keeps BLAS to one thread. Its own spin while they wait, and crawl on a busy machine."""
    limit: AbstractContextManager[object] = _libraries().limit(limits=1, user_api="blas")
    return limit


@cache
def _libraries() -> Any:
    return threadpoolctl.ThreadpoolController()


def give_way() -> None:
    """For a thread with hours of work. Other systems favour the program in front of their own accord."""
    if sys.platform == "linux":
        # On Linux this is the calling thread's priority alone.
        os.nice(max(0, 10 - os.nice(0)))


def in_threads(function: Callable[[_In], _Out], items: Iterable[_In]) -> Iterator[_Out]:
    """Like `map`, on every core. Takes items only a little ahead, so that a caller can stop soon."""
    if isinstance(items, Sized) and len(items) < 2:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(THREADS, "taxonomist")
    running: deque[Future[_Out]] = deque()
    try:
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > 2 * THREADS:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
