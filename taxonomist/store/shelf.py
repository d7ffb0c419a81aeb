"""Where backups are kept, which there are, and which may go."""

import math
import os
import re
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import xxhash

from taxonomist.places import data_folder
from taxonomist.store import inspection
from taxonomist.store.inspection import Info

_ALWAYS_KEPT = 3
_MOST_BYTES = 4 * 2**30
_NAME = re.compile(
    r"(?P<place>\w{16})-(?P<project>\w{16})-(?P<time>\d+)-(?P<revision>\d+)-(?P<reason>[a-z]+)\.taxo"
)


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    time: float
    revision: int
    reason: str
    """Why it was made: "automatic", "manual", "upgrade" or "restore"."""

    @property
    def date(self) -> str:
        return f"{datetime.fromtimestamp(self.time):%Y-%m-%d %H:%M:%S}"

    def info(self, verify: bool = False) -> Info | None:
        """None if it cannot be read."""
        if not self.path.is_file():
            return None
        with suppress(sqlite3.Error), closing(sqlite3.connect(self.path)) as connection:
            return None if verify and inspection.fault(connection) else inspection.count(connection)
        return None


class Shelf:
    """The backups of one project. They are in the user's data folder, to outlive the project's folder."""

    def __init__(self, project: Path, uid: str = "") -> None:
        """Without `uid`, as for a file that is gone or unreadable, it is known by its place alone."""
        self.folder = Path(os.environ.get("TAXONOMIST_BACKUPS") or Path(data_folder(), "backups"))
        self._place = _hashed(os.fsencode(project.resolve()))
        self._project = uid and _hashed(uid.encode())

    @property
    def seal(self) -> Path:
        """Records the state in which the project was last known to be sound."""
        return self.folder / f"{self._place}.seal"

    def backups(self, here_only: bool = False) -> list[Backup]:
        """Newest first, with those made when the project had another name or place."""
        found = []
        with suppress(OSError):
            for path in self.folder.glob(f"*-{self._project}-*" if self._project else f"{self._place}-*"):
                name = _NAME.fullmatch(path.name)
                if name and (name["place"] == self._place or not here_only):
                    found.append(Backup(path, int(name["time"]) / 1e6, int(name["revision"]), name["reason"]))
        return sorted(found, key=lambda each: -each.time)

    def last_good(self) -> Backup | None:
        return next((each for each in self.backups() if each.info(verify=True)), None)

    def new(self, revision: int, reason: str) -> Backup:
        now = time.time_ns() // 1000
        path = self.folder / f"{self._place}-{self._project}-{now}-{revision}-{reason}.taxo"
        return Backup(path, now / 1e6, revision, reason)

    def rotate(self) -> None:
        """Keeps the newest few automatic backups, and before those one for each doubling of age."""
        automatic = [each for each in self.backups(here_only=True) if each.reason == "automatic"]
        # The oldest of each span stays, or none would ever grow old enough for the next.
        spans = {int(math.log2(1 + (automatic[0].time - each.time) / 600)): each for each in automatic}
        size = 0
        for place, each in enumerate(automatic):
            size += each.path.stat().st_size * (place < _ALWAYS_KEPT or each in spans.values())
            if place >= _ALWAYS_KEPT and (each not in spans.values() or size > _MOST_BYTES):
                each.path.unlink(missing_ok=True)


def _hashed(content: bytes) -> str:
    return xxhash.xxh3_64_hexdigest(content)
