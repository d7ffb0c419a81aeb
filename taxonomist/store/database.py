"""One SQLite connection to a project file, shared by threads, with its failures put plainly."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from taxonomist.core.errors import ProjectError
from taxonomist.store.schema import APPLICATION_ID, SCHEMA, VERSION

BUSY_SECONDS = 10.0

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program is using it. Try again in a moment",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened or written. Check its permissions and its folder's",
    sqlite3.SQLITE_CORRUPT: "it is damaged",
    sqlite3.SQLITE_FULL: "the disk is full, so nothing was stored",
    sqlite3.SQLITE_IOERR: "the disk or share does not answer, so nothing was stored",
    sqlite3.SQLITE_NOTADB: "it is not a Taxonomist project",
    sqlite3.SQLITE_READONLY: "it is read-only or has been moved, so nothing was stored",
}


class Database:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise ProjectError(f"{path}: {'it is a folder' if path.is_dir() else 'there is no such file'}.")
        self.path = path.resolve()
        self.lock = threading.RLock()
        """Held by every transaction."""
        with _plain_errors(path):
            self._connection = sqlite3.connect(
                self.path,
                timeout=BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
            try:
                self._check_format(path)
                self._connection.executescript(
                    "PRAGMA trusted_schema = OFF; PRAGMA secure_delete = FAST; PRAGMA cache_size = -65536;"
                )
            except BaseException:
                self._connection.close()
                raise

    @staticmethod
    def create(path: Path) -> None:
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise ProjectError(f"{path}: it already exists.") from None
        except OSError as error:
            raise ProjectError(f"{path}: it cannot be created ({error.strerror}).") from error
        try:
            with _plain_errors(path), closing(sqlite3.connect(path)) as connection:
                connection.executescript(f"BEGIN; {SCHEMA} COMMIT;")
        except BaseException:
            path.unlink()
            raise

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. Inside another transaction of the same thread, it is part of that one."""
        with self.lock, _plain_errors(self.path):
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self._connection:
                yield self._connection

    def counts(self) -> tuple[int, int, int, int]:
        """Documents, classes, confirmations and rejections."""
        with self.transaction() as connection:
            row: tuple[int, int, int, int] = connection.execute(
                """SELECT (SELECT count(*) FROM documents), (SELECT count(*) FROM classes),
                          count(*) FILTER (WHERE verdict > 0 AND class != 0),
                          count(*) FILTER (WHERE verdict < 0)
                   FROM decisions"""
            ).fetchone()
        return row

    def close(self) -> None:
        with self.lock:
            self._connection.close()

    def _check_format(self, path: Path) -> None:
        if self._connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            cause = "is not" if path.stat().st_size else "is empty, and so not"
            raise ProjectError(f"{path}: it {cause} a Taxonomist project.")
        if self._connection.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise ProjectError(f"{path}: a newer version of Taxonomist made it. Upgrade to open it.")


@contextmanager
def _plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError as error:
        raise ProjectError(f"{path}: the text holds a broken character, so nothing was stored.") from error
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error).rstrip("."))
        raise ProjectError(f"{path}: {cause}.") from error
