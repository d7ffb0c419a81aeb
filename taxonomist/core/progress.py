"""How a long job tells where it is, and learns that it should stop."""

import threading
from collections.abc import Callable

from taxonomist.core.errors import CancelledError


class Progress:
    """Passed to a job. `listener` gets the stage, the work done and the total (0 when unknown)."""

    def __init__(self, listener: Callable[[str, int, int], None] | None = None) -> None:
        self._listener = listener
        self._cancelled = threading.Event()

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        self.check()
        if self._listener:
            self._listener(stage, done, total)

    def check(self) -> None:
        if self._cancelled.is_set():
            raise CancelledError

    def pause(self, seconds: float) -> None:
        self._cancelled.wait(seconds)
        self.check()

    def cancel(self) -> None:
        """Safe from any thread. The job raises `CancelledError` at its next report."""
        self._cancelled.set()
