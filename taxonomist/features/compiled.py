"""numba's cache of compiled kernels, with checksums: it would run a damaged file as machine code."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import xxhash


def guarded(dispatcher: Any) -> Any:
    """Makes a damaged file a miss, and a failed write harmless. numba has no public hook for either."""
    cache, files = dispatcher._cache, dispatcher._cache._cache_file
    load_index, load_data = files._load_index, files._load_data
    open_for_write, save = files._open_for_write, cache.save_overload

    @contextmanager
    def open_and_seal(path: str) -> Iterator[BinaryIO]:
        with open_for_write(path) as file:
            yield file
            file.flush()
            file.write(xxhash.xxh3_64_digest(Path(file.name).read_bytes()))

    def save_if_possible(*overload: object) -> None:
        with suppress(OSError):
            save(*overload)

    files._load_index = lambda: load_index() if _is_sealed(files._index_path) else {}
    files._load_data = lambda name: load_data(name) if _is_sealed(files._data_path(name)) else None
    files._open_for_write, cache.save_overload = open_and_seal, save_if_possible
    return dispatcher


def _is_sealed(path: str) -> bool:
    with suppress(OSError):
        content = Path(path).read_bytes()
        return xxhash.xxh3_64_digest(content[:-8]) == content[-8:]
    return False
