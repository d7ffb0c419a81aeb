"""Makes the automatic backups, and tells a window what is wrong with the project's file."""

import logging
from collections.abc import Callable

from taxonomist.core.errors import ProjectError
from taxonomist.core.progress import Progress
from taxonomist.project.worker import Worker
from taxonomist.store import backups
from taxonomist.store.store import Store

_SECONDS_BETWEEN = 300
_QUICK_BYTES = 30_000_000
"""A window must close at once, so it leaves the backup of a larger project to its next opening."""

_log = logging.getLogger(__name__)


class Keeper:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._changed = False
        self._worker: Worker | None = None
        self._warn: Callable[[str, bool], None] = lambda *_: None
        self._failure = ""
        store.listeners.append(lambda _: self._on_change())

    def start(self, warn: Callable[[str, bool], None]) -> None:
        """`warn` gets the present warning, if any, and whether it means that nothing can be stored."""
        self._warn = warn
        if self._worker is None:
            self._worker = Worker(self._look_after, lambda _: None, self._note)
            self._worker.request()

    def look(self) -> None:
        if self._worker:
            obstacle = self._store.database.obstacle()
            self._warn(obstacle or self._failure, bool(obstacle))

    def close(self) -> None:
        worker, self._worker = self._worker, None
        changed, self._changed = self._changed, False
        if worker:
            worker.cancel(for_good=True)
        try:
            if changed and (
                not worker or (worker.wait() and self._store.database.path.stat().st_size < _QUICK_BYTES)
            ):
                self._back_up_if_due(0, Progress())
        except (ProjectError, OSError) as error:
            # The project's own changes are stored, so this must not look like a failed action.
            _log.warning("No backup was made. %s", error)

    def _on_change(self) -> None:
        self._changed = True
        if self._worker:
            self._worker.request()

    def _look_after(self, progress: Progress) -> None:
        self._store.database.verify(progress)
        self._back_up_if_due(_SECONDS_BETWEEN, progress)
        self._note("")

    def _note(self, failure: str) -> None:
        self._failure = failure and f"No backup could be made. {failure}"
        self.look()

    def _back_up_if_due(self, least_seconds: float, progress: Progress) -> None:
        snapshot = self._store.snapshot
        worth_it = len(snapshot.taxonomy) or len(snapshot.catalogue.numbers)
        if worth_it and backups.is_due(self._store.database, snapshot.revision, least_seconds):
            backups.back_up(self._store.database, "automatic", progress)
