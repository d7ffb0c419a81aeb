"""Sentence vectors by the fingerprint of their text, in one file a model, shared by all projects."""

import contextlib
import sqlite3
import statistics
from collections.abc import Iterator
from itertools import compress
from pathlib import Path

import numpy as np

from taxonomist.core.arrays import Floats, Ints, Mask, among, distinct, ints
from taxonomist.core.progress import Progress

_PAGE = 900
_ROUNDING = 0.002


class VectorStore:
    """Safe from any thread or process. A store that cannot be read is an empty one."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def has(self, fingerprints: Ints) -> Mask:
        return among(fingerprints, distinct([row[0] for row in self._select("fingerprint", fingerprints)]))

    def get(self, fingerprints: Ints) -> dict[int, bytes]:
        """Half-precision vectors. Rows carry no checksum, but a sound vector has a length of 1."""
        rows = [row for row in self._select("fingerprint, vector", fingerprints) if type(row[1]) is bytes]
        size = statistics.mode([len(vector) for _, vector in rows] or [0]) // 2 * 2
        rows = [row for row in rows if len(row[1]) == size]
        sound: list[tuple[int, bytes]] = []
        for start in range(0, len(rows), _PAGE):
            page = rows[start : start + _PAGE]
            vectors = np.frombuffer(b"".join(vector for _, vector in page), np.float16)
            with np.errstate(all="ignore"):
                squares = np.square(vectors, dtype=np.float32).reshape(len(page), size // 2).sum(1)
            sound += compress(page, abs(squares - 1) < _ROUNDING)
        return dict(sound)

    def has_sound(self, fingerprints: Ints, progress: Progress) -> Mask:
        """Slower than `has`, since it reads each vector."""
        sound: list[int] = []
        for start in range(0, len(fingerprints), 10 * _PAGE):
            progress.check()
            sound += self.get(fingerprints[start : start + 10 * _PAGE])
        return among(fingerprints, distinct(sound))

    def put(self, fingerprints: Ints, vectors: list[Floats]) -> None:
        """Raises `OSError` or `sqlite3.Error` if the cache cannot be written."""
        rows = zip(
            ints(fingerprints).tolist(), (each.astype(np.float16).tobytes() for each in vectors), strict=True
        )
        with self._connected() as database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)

    def _select(self, columns: str, fingerprints: Ints) -> list[tuple[int, bytes]]:
        rows: list[tuple[int, bytes]] = []
        wanted = distinct(fingerprints).tolist()
        with contextlib.suppress(OSError, sqlite3.Error), self._connected() as database:
            for start in range(0, len(wanted), _PAGE):
                page = wanted[start : start + _PAGE]
                marks = ",".join("?" * len(page))
                rows += database.execute(
                    f"SELECT {columns} FROM vectors WHERE fingerprint IN ({marks})", page
                )
        return rows

    @contextlib.contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with contextlib.closing(sqlite3.connect(self._path, timeout=30)) as database, database:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS vectors (fingerprint INTEGER PRIMARY KEY, vector BLOB)"
                )
                yield database
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                self._path.unlink(missing_ok=True)
            raise
