"""A job that runs on its own thread whenever it is asked to."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass

from taxonomist.core.errors import CancelledError, TaxonomistError
from taxonomist.core.progress import Progress

_STOPPING_SECONDS = 0.4
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Work:
    stage: str
    done: int = 0
    total: int = 0


class Worker:
    """Requests that come in a burst merge into one run."""

    def __init__(
        self,
        job: Callable[[Progress], None],
        show: Callable[[Work | None], None],
        fail: Callable[[str], None],
    ) -> None:
        self._job, self._show, self._fail = job, show, fail
        self._condition = threading.Condition()
        self._progress = Progress()
        self._closed = self.wanted = False
        self._thread = threading.Thread(target=self._loop, name="taxonomist-live", daemon=True)
        self._thread.start()

    def request(self, restart: bool = False) -> None:
        with self._condition:
            if restart:
                self._progress.cancel()
            self.wanted = True
            self._condition.notify()

    def cancel(self, for_good: bool = False) -> None:
        with self._condition:
            self.wanted = False
            self._closed |= for_good
            self._progress.cancel()
            self._condition.notify()

    def wait(self) -> bool:
        """After `cancel(for_good=True)`: whether it has stopped. One that is slow to is left to the exit."""
        self._thread.join(_STOPPING_SECONDS)
        return not self._thread.is_alive()

    def _loop(self) -> None:
        while True:
            with self._condition:
                self._condition.wait_for(lambda: self.wanted or self._closed)
                if self._closed:
                    return
                self.wanted = False
                progress = self._progress = Progress(lambda *work: self._show(Work(*work)))
            try:
                self._job(progress)
            except CancelledError:
                pass
            except TaxonomistError as error:
                self._fail(str(error))
            except BaseException as error:  # A panic in a Rust library is no `Exception`.
                _log.exception("Background work failed")
                self._fail(
                    f"Background work failed unexpectedly ({type(error).__name__}). Your decisions are safe."
                )
            if not self.wanted:
                self._show(None)
