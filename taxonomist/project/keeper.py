"""Makes the automatic backups: in the background while a window is open, and on closing."""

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
        store.listeners.append(lambda _: self._on_change())

    def start(self, warn: Callable[[str], None]) -> None:
        if self._worker is None:
            self._worker = Worker(self._look_after, lambda _: None, warn)
            self._worker.request()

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

    def _back_up_if_due(self, least_seconds: float, progress: Progress) -> None:
        snapshot = self._store.snapshot
        worth_it = len(snapshot.taxonomy) or len(snapshot.catalogue.numbers)
        if worth_it and backups.is_due(self._store.database, snapshot.revision, least_seconds):
            backups.back_up(self._store.database, "automatic", progress)
