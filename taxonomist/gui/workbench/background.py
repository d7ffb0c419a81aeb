"""Long reads that belong to one widget."""

from collections.abc import Callable
from typing import Generic, TypeVar

import shiboken6
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from taxonomist.core.errors import CancelledError
from taxonomist.core.progress import Progress
from taxonomist.gui.session import Session
from taxonomist.gui.tasks import Failed

_T = TypeVar("_T")


class LatestJob(QObject):
    """Only the latest job is delivered. It stops when another starts, or when the widget is hidden."""

    def __init__(self, session: Session, owner: QWidget) -> None:
        super().__init__(owner)
        self._session = session
        self._progress: Progress | None = None
        owner.installEventFilter(self)

    @property
    def running(self) -> bool:
        return self._progress is not None

    def start(
        self, title: str, work: Callable[[Progress], _T], done: Callable[[_T], object], failed: Failed
    ) -> None:
        self.cancel()

        def is_latest() -> bool:
            latest = shiboken6.isValid(self) and self._progress is progress
            if latest:
                self._progress = None
            return latest

        tasks = self._session.tasks
        tasks.job(
            title,
            work,
            lambda found: done(found) if is_latest() else None,
            lambda error: failed(error) if is_latest() else None,
        )
        progress = self._progress = tasks.jobs[-1].progress

    def cancel(self) -> None:
        if self._progress:
            self._progress.cancel()
        self._progress = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.cancel()
        return False


class Follower(LatestJob, Generic[_T]):
    """Reads something of the whole project again, while the widget is in view and the classifier at rest."""

    def __init__(
        self,
        session: Session,
        owner: QWidget,
        title: str,
        work: Callable[[Progress], _T],
        done: Callable[[_T], object],
    ) -> None:
        self._owner, self._title, self._work, self._done = owner, title, work, done
        self._stale = True
        super().__init__(session, owner)
        session.ranked.connect(self._go_stale)
        session.status_changed.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and not self.running:
            self._stale |= not self._session.project.classifier.is_current()
            if self._stale:
                self._read()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            self._stale |= self.running
        return super().eventFilter(watched, event)

    def _go_stale(self) -> None:
        self._stale = True
        self.cancel()

    def _follow(self) -> None:
        if self._stale and self._session.status.up_to_date and self._owner.isVisible():
            self._read()

    def _read(self) -> None:
        self._stale = False
        self.start(self._title, self._work, self._done, self._failed)

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, CancelledError):
            self._session.unless_gone(error)
