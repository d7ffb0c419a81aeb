"""Making backups of an open project, and putting one back."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from taxonomist.core.changes import Part
from taxonomist.core.errors import DamagedError, ProjectError
from taxonomist.core.progress import Progress
from taxonomist.scratch import scratch_folder
from taxonomist.store import inspection, migrations
from taxonomist.store.database import Database, connect, interruptible
from taxonomist.store.failures import damage, plain_errors
from taxonomist.store.inspection import revision_of
from taxonomist.store.shelf import Backup

_PAGES_AT_ONCE = 1000
_BYTES_A_SECOND = 100_000
"""A backup stays fresh for a second for each so many bytes, so that copying takes little of the time."""
_ABANDONED_SECONDS = 24 * 3600


def is_due(database: Database, revision: int, least_seconds: float) -> bool:
    with suppress(OSError):
        for last in database.shelf.backups(here_only=True)[:1]:
            wait = max(least_seconds, last.path.stat().st_size / _BYTES_A_SECOND - 2)
            return last.revision != revision and not 0 <= time.time() - last.time < wait
    return True


def back_up(database: Database, reason: str, progress: Progress) -> Backup:
    """Copies a few pages at a time, so that no decision waits. Only a sound copy is kept."""

    def between_steps(status: int, remaining: int, total: int) -> None:
        database.lock.release()
        try:
            progress.report("Backing up", total - remaining, total)
            time.sleep(0.001)
        finally:
            database.lock.acquire()

    with database.noting_damage(), _draft(database.shelf.folder) as draft:
        with plain_errors(database.shelf.folder), closing(connect(draft)) as copy:
            with database.lock:
                database.connection.backup(copy, pages=_PAGES_AT_ONCE, progress=between_steps)
            with plain_errors(database.path), interruptible(copy, progress):
                if inspection.fault(copy):
                    raise damage(database.path, "it is damaged")
            backup = database.shelf.new(revision_of(copy), reason)
        draft.replace(backup.path)
        database.shelf.rotate()
    return backup


def open_upgraded(path: Path) -> Database:
    """Opens a project, first backing it up and migrating it if an earlier release stored it."""
    database = Database(path)
    if database.version == migrations.latest_version():
        return database
    with closing(database):
        back_up(database, "upgrade", Progress())
        with database.transaction(write=True) as connection:
            migrations.migrate(connection)
    return Database(path)


def restore(path: Path, backup: Backup) -> Path | None:
    """Returns where the state that it replaces has been kept, if there was one."""
    if backup.info(verify=True) is None:
        raise ProjectError(f"The backup of {backup.date} is damaged or gone. Choose another.")
    with _draft(path.parent) as draft:
        shutil.copyfile(backup.path, draft)
        try:
            with closing(Database(path)) as database:
                return _overwrite(database, draft)
        except ProjectError as error:
            if path.exists() and not isinstance(error, DamagedError):
                raise
        aside = path.with_name(f"{path.stem} (damaged {time.strftime('%Y-%m-%d %H.%M.%S')}){path.suffix}")
        # A journal left beside the restored file would be played back into it.
        for suffix in ("-journal", ""):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
        draft.replace(path)
        return aside if aside.exists() else None


def _overwrite(database: Database, draft: Path) -> Path:
    """Through SQLite, so that a window that has the project open sees the restore as one more change."""
    kept = back_up(database, "restore", Progress())
    with database.transaction() as connection:
        last_step = connection.execute("SELECT coalesce(max(id), 0) FROM steps").fetchone()[0]
    with plain_errors(database.path), closing(connect(draft)) as restored:
        restored.execute("UPDATE project SET revision = max(revision, ?) + 1", [kept.revision])
        restored.execute("UPDATE steps SET state = 'discarded' WHERE state != 'done'")
        restored.execute(
            """INSERT INTO steps SELECT max(?, (SELECT coalesce(max(id), 0) FROM steps)) + 1,
                                        'done', revision, ?, '', '', ? FROM project""",
            (last_step, (~Part.NOTHING).value, time.time()),
        )
        restored.backup(database.connection, progress=_fail_when_busy)
    return kept.path


def _fail_when_busy(status: int, remaining: int, total: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise ProjectError(
            "Another program is using the project, so nothing was restored. Try again in a moment."
        )


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for left in folder.glob(".taxonomist-draft-*"):
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(left, ignore_errors=True)
        with scratch_folder(folder, ".taxonomist-draft-") as inner:
            yield Path(inner, "draft.taxo")
    except OSError as error:
        raise ProjectError(f"{folder}: the copy cannot be written ({error.strerror}).") from error
