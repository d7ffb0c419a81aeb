"""Lets work that releases the interpreter's lock, such as SQLite's, run beside work that holds it."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_In = TypeVar("_In")
_Out = TypeVar("_Out")


def one_ahead(function: Callable[[_In], _Out], items: Iterable[_In]) -> Iterator[_Out]:
    """Like `map`, one item at a time, on a thread that works while the caller does. It stops at a failure."""
    with ThreadPoolExecutor(1, "taxonomist") as thread:
        running: Future[_Out] | None = None
        for item in items:
            results = [running.result()] if running else []
            running = thread.submit(function, item)
            yield from results
        if running:
            yield running.result()
