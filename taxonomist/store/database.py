"""One SQLite connection to a project file, shared by threads. It writes only to a file known to be sound."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from taxonomist.core.errors import DamagedError, ProjectError
from taxonomist.core.progress import Progress
from taxonomist.store import inspection
from taxonomist.store.failures import damage, plain_errors
from taxonomist.store.migrations import latest_version, version_of
from taxonomist.store.schema import APPLICATION_ID, SCHEMA
from taxonomist.store.shelf import Shelf

BUSY_SECONDS = 10.0


class Database:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise damage(path, "it is a folder" if path.is_dir() else "there is no such file", ProjectError)
        self.path = path.resolve()
        self.lock = threading.RLock()
        """Held by every transaction."""
        self._damage: DamagedError | None = None
        self._verifying = threading.Lock()
        with plain_errors(path):
            self.connection = connect(self.path)
            try:
                self.uid, self.version = self._identify(path)
                # A large action stays in memory, and so shuts other programs out only at its end.
                self.connection.execute("PRAGMA cache_spill = -65536")
                self._others_writes = self._count_others_writes()
                self._inode, self._opened_writable = self.path.stat().st_ino, os.access(self.path, os.W_OK)
            except BaseException:
                self.connection.close()
                raise
        self.shelf = Shelf(self.path, self.uid)
        self._sound_state = ""
        with suppress(OSError, ValueError):
            self._sound_state = (
                self.shelf.seal.read_text() if self.shelf.seal.read_text() == self._state() else ""
            )

    @staticmethod
    def create(path: Path) -> None:
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise ProjectError(f"{path}: it already exists.") from None
        except OSError as error:
            raise ProjectError(f"{path}: it cannot be created ({error.strerror}).") from error
        try:
            with plain_errors(path), closing(connect(path)) as connection:
                connection.executescript(f"BEGIN; PRAGMA user_version = {latest_version()}; {SCHEMA} COMMIT;")
        except BaseException:
            path.unlink()
            raise

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. Inside another transaction of the same thread, it is part of that one."""
        with self.lock, self.noting_damage(), plain_errors(self.path):
            if self.connection.in_transaction:
                yield self.connection
                return
            self.connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                with self.connection:
                    if write:
                        self._insist_on_soundness()
                    yield self.connection
            finally:
                if write and self._sound_state:
                    with suppress(OSError):
                        self._sound_state = self._state()

    @contextmanager
    def noting_damage(self) -> Iterator[None]:
        try:
            yield
        except DamagedError as error:
            self._damage, self._sound_state = error, ""
            raise

    def verify(self, progress: Progress | None = None) -> None:
        """Reads the whole file, unless it is as Taxonomist left it. The first write waits for this."""
        with self._verifying, self.noting_damage(), plain_errors(self.path):
            if self._sound_state:
                return
            state = self._state()
            with closing(connect(self.path)) as connection, interruptible(connection, progress):
                if inspection.fault(connection):
                    raise damage(self.path, "it is damaged")
            self._sound_state = state

    def obstacle(self) -> str:
        """Why a write would be refused, as far as that can be told without trying one."""
        if self._damage:
            return str(self._damage)
        try:
            replaced = self.path.stat().st_ino != self._inode
        except OSError as error:
            return f"{self.path}: it can no longer be reached ({error.strerror}), so nothing can be stored."
        if replaced:
            return f"{self.path}: another file has replaced it, so nothing can be stored. Open it again."
        if not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)):
            return f"{self.path}: it or its folder is read-only, so nothing can be stored."
        if not self._opened_writable:
            return f"{self.path}: it was read-only when opened, so nothing can be stored. Open it again."
        return ""

    def close(self) -> None:
        with self.lock:
            self.connection.close()
            with suppress(OSError):
                if self._sound_state == self._state():
                    self.shelf.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                    self.shelf.seal.write_text(self._sound_state)

    def _insist_on_soundness(self) -> None:
        if self._damage:
            raise self._damage
        if obstacle := self.obstacle():
            raise ProjectError(obstacle)
        others_writes = self._count_others_writes()
        if self._state() != self._sound_state and others_writes == self._others_writes:
            # Changed, and not through SQLite: a sync program, a copy cut short, a failing disk.
            self._sound_state = ""
        self._others_writes = others_writes
        self.verify()

    def _count_others_writes(self) -> int:
        return int(self.connection.execute("PRAGMA data_version").fetchone()[0])

    def _state(self) -> str:
        status = self.path.stat()
        return f"{status.st_ino} {status.st_size} {status.st_mtime_ns}"

    def _identify(self, path: Path) -> tuple[str, int]:
        if self.connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            cause = "is not" if path.stat().st_size else "is empty, and so not"
            raise damage(path, f"it {cause} a Taxonomist project", ProjectError)
        version = version_of(self.connection)
        if version > latest_version():
            raise ProjectError(f"{path}: a newer version of Taxonomist made it. Upgrade to open it.")
        sound = version >= 1 and (version < latest_version() or inspection.has_our_tables(self.connection))
        row = sound and self.connection.execute("SELECT uid || '' FROM project").fetchone()
        if not row:
            raise damage(path, "it is damaged (its tables are not those of a project)")
        return row[0], version


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        # EXTRA also flushes the journal's deletion: without it a power cut can take back the last commit.
        connection.executescript(
            """PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA synchronous = EXTRA;
               PRAGMA secure_delete = FAST; PRAGMA cache_size = -8192;"""
        )
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def interruptible(connection: sqlite3.Connection, progress: Progress | None) -> Iterator[None]:
    """Lets a cancel stop a long statement."""
    if progress:
        connection.set_progress_handler(progress.check, 20_000)
    try:
        yield
    except sqlite3.OperationalError:
        if progress:
            progress.check()
        raise
