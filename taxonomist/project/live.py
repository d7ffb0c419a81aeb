"""Keeps the classifier and its figures up to date in the background, as decisions come in."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from taxonomist.core.changes import Change
from taxonomist.core.errors import CancelledError, TaxonomistError
from taxonomist.core.progress import Progress
from taxonomist.evaluation.figures import Summary
from taxonomist.project.classifier import Classifier, same_lesson
from taxonomist.project.figures import Figures
from taxonomist.store.snapshot import Snapshot
from taxonomist.store.store import Store

_CLOSING_SECONDS = 1.0
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Work:
    stage: str
    done: int = 0
    total: int = 0


@dataclass(frozen=True, slots=True)
class LiveStatus:
    results: int = 0
    """Goes up whenever there are new rankings to read."""
    summary: Summary | None = None
    """The latest figures of all classes; stale unless `up_to_date`."""
    up_to_date: bool = False
    classifying: Work | None = None
    sentences: Work | None = None
    notice: str = ""
    """Why the project works on words only, if it was not asked to."""
    error: str = ""


class _Worker:
    """Runs one job on its own thread whenever asked. Requests that come in a burst merge into one run."""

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
        self.thread = threading.Thread(target=self._loop, name="taxonomist-live", daemon=True)
        self.thread.start()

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
            except Exception as error:
                _log.exception("Classifying failed")
                self._fail(
                    f"Classifying failed unexpectedly ({type(error).__name__}). Your decisions are safe."
                )
            if not self.wanted:
                self._show(None)


class LiveLoop:
    """`listener` is called from any thread, often, and must return at once."""

    def __init__(
        self, store: Store, classifier: Classifier, figures: Figures, listener: Callable[[LiveStatus], None]
    ) -> None:
        self._store, self._classifier, self._figures, self._listener = store, classifier, figures, listener
        self._lock = threading.RLock()
        self._seen: Snapshot = store.snapshot
        self._focus: int | None = None
        self._interruptible = self._closed = False
        self.status = LiveStatus()
        classifier.in_background = True
        self._fitter = _Worker(self._fit, lambda work: self._tell(classifying=work), self._fail)
        self._encoder = _Worker(self._encode, lambda work: self._tell(sentences=work), self._fail)
        store.listeners.append(self._on_change)
        if store.snapshot.settings.classify_automatically:
            self.classify()

    def focus(self, class_id: int | None) -> None:
        """This class is refitted and published before the others."""
        self._focus = class_id

    def classify(self) -> None:
        """Starts a round now, also where automatic classifying is off or was cancelled."""
        self._tell(classifying=Work("Classifying"), error="")
        self._fitter.request(restart=self._interruptible)
        self._encoder.request()

    def cancel(self) -> None:
        """Stops the present round. The next decision starts another."""
        self._fitter.cancel()

    def pause_sentences(self) -> None:
        """Until `classify` is called or documents are added. What has been computed is kept."""
        self._encoder.cancel()

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._store.listeners.remove(self._on_change)
        for worker in (self._fitter, self._encoder):
            worker.cancel(for_good=True)
        for worker in (self._fitter, self._encoder):
            worker.thread.join(_CLOSING_SECONDS / 2)
        if not self._fitter.thread.is_alive():
            self._classifier.save()
        self._classifier.in_background = False

    def _on_change(self, change: Change) -> None:
        before, now = self._seen, self._store.snapshot
        self._seen = now
        if same_lesson(before, now):
            return
        self._tell(up_to_date=False)
        if before.settings != now.settings:
            self._encoder.cancel()
        if now.settings.classify_automatically:
            self._fitter.request(restart=self._interruptible)
            if before.catalogue is not now.catalogue or before.settings != now.settings:
                self._encoder.request()

    def _fit(self, progress: Progress) -> None:
        # Once the class in view is published, the rest of a round gives way to a newer decision.
        try:
            progress.report("Classifying")
            with closing(self._classifier.update(progress, self._focus)) as models:
                for _ in models:
                    self._interruptible = True
                    self._tell(results=self.status.results + 1, error="")
                    if self._fitter.wanted:
                        return
            summary = self._figures.summary(progress)
            with self._lock:
                self._tell(summary=summary, up_to_date=self._classifier.is_current())
        finally:
            self._interruptible = False

    def _encode(self, progress: Progress) -> None:
        self._classifier.prepare_sentences(progress)
        self._tell(notice=self._classifier.notice)
        if not self._store.snapshot.settings.words_only:
            self._fitter.request()

    def _fail(self, message: str) -> None:
        self._tell(error=message)

    def _tell(self, **news: Any) -> None:
        with self._lock:
            self.status = replace(self.status, **news)
            if not self._closed:
                self._listener(self.status)
