"""Puts the failures of a project file plainly."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from taxonomist.core.errors import DamagedError, ProjectError
from taxonomist.store.shelf import Shelf

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program is using it, so nothing was stored. Try again in a moment",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened or written. Check its permissions and its folder's",
    sqlite3.SQLITE_FULL: "the disk is full, so nothing was stored",
    sqlite3.SQLITE_IOERR: "the disk is full or does not answer, so nothing was stored",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only, or it was replaced, so nothing was stored",
}


def damage(path: Path, cause: str, without_backup: type[ProjectError] = DamagedError) -> ProjectError:
    """Offers the last good backup. Where there is one, whatever now lies at `path` was once a project."""
    backup = Shelf(path).last_good()
    if backup is None:
        return without_backup(f"{path}: {cause}.")
    error = DamagedError(f"{path}: {cause}. Its last good backup, of {backup.date}, can be restored.")
    error.restorable = path
    return error


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError as error:
        raise ProjectError(f"{path}: the text holds a broken character, so nothing was stored.") from error
    except OSError as error:
        raise ProjectError(
            f"{path}: it can no longer be reached ({error.strerror}), so nothing was stored."
        ) from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            raise damage(path, "it is not a Taxonomist project", ProjectError) from error
        if code == sqlite3.SQLITE_CORRUPT:
            raise damage(path, "it is damaged") from error
        raise ProjectError(f"{path}: {_CAUSES.get(code, str(error).rstrip('.'))}.") from error
