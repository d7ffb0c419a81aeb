"""A served project, kept up to date while it answers."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from taxonomist.core.errors import CancelledError, TaxonomistError
from taxonomist.core.progress import Progress
from taxonomist.project.project import Project

LOOKING_SECONDS = 1.0


class Follower:
    """`project` is always classified. Until it has learnt a change, it answers as before."""

    def __init__(self, path: Path, progress: Progress, tell: Callable[[str], None]) -> None:
        self.name = path.stem
        self._path, self._tell = path.absolute(), tell
        self._progress, self._closing = Progress(), threading.Event()
        self._open(progress)
        self._thread = threading.Thread(target=self._follow, name="taxonomist-follower")
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._progress.cancel()
        self._thread.join()
        self.project.close()

    def _open(self, progress: Progress) -> None:
        identity, project = self._identify(), Project(self._path)
        try:
            project.classifier.in_background = True
            self._learn(project, progress)
        except BaseException:
            project.close()
            raise
        self.project, self._identity = project, identity

    def _learn(self, project: Project, progress: Progress) -> None:
        project.classify(progress)
        # So that the first client does not wait for code and weights to be loaded.
        project.suggest("A first text.")
        self.learnt_at = time.time()

    def _follow(self) -> None:
        told = ""
        while not self._closing.wait(LOOKING_SECONDS):
            try:
                self._look()
                told = ""
            except CancelledError:
                return
            except Exception as error:  # Whatever it was, the next change must still be followed.
                cause = str(error) if isinstance(error, TaxonomistError) else repr(error)
                if told != cause:
                    self._tell(f"Still answering as before. {cause}")
                told = cause

    def _look(self) -> None:
        old = self.project
        if self._identify() != self._identity:
            self._open(self._progress)
            old.close()
            return
        old.refresh()
        if not old.classifier.is_current():
            self._learn(old, self._progress)

    def _identify(self) -> int | None:
        """Changes when another file takes the project's name, as a restored backup or a new copy does."""
        with suppress(OSError):
            return self._path.stat().st_ino
        return None
