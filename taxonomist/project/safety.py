"""Counting, checking and restoring a project file that need not be open, or even sound."""

from contextlib import closing
from pathlib import Path

from taxonomist.core.errors import ProjectError, RefusedError
from taxonomist.store import backups, inspection
from taxonomist.store.database import Database
from taxonomist.store.failures import damage
from taxonomist.store.inspection import Info
from taxonomist.store.shelf import Backup, Shelf

__all__ = ["Backup", "Info", "check_project", "list_backups", "read_info", "restore_backup"]


def read_info(path: Path | str) -> Info:
    """Loads nothing else, so that `taxonomist info` answers at once."""
    with closing(backups.open_upgraded(Path(path))) as database, database.transaction() as connection:
        return inspection.count(connection)


def check_project(path: Path | str) -> Info:
    """Reads the whole file and changes nothing. Raises `DamagedError` if anything is wrong with it."""
    from taxonomist.store.snapshot import load

    with closing(Database(Path(path))) as database, database.transaction() as connection:
        if cause := inspection.fault(connection, thorough=True):
            raise damage(Path(path), f"it is damaged ({cause})")
        load(connection, database.path)
        return inspection.count(connection)


def list_backups(path: Path | str) -> list[Backup]:
    """Newest first. The project may be damaged, or gone."""
    try:
        with closing(Database(Path(path))) as database:
            return database.shelf.backups()
    except ProjectError:
        return Shelf(Path(path)).backups()


def restore_backup(path: Path | str, backup: Backup | None = None) -> Path | None:
    """Puts back a backup, by default the last good one. Returns where the replaced state has been kept."""
    backup = backup or next((each for each in list_backups(path) if each.info(verify=True)), None)
    if backup is None:
        raise RefusedError(f"{path}: there is no good backup of it on this machine.")
    return backups.restore(Path(path), backup)
