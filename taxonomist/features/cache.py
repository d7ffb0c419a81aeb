"""Cache files: dataclasses of arrays, written atomically and checked when read. Nothing is pickled."""

import contextlib
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
import xxhash

from taxonomist.scratch import scratch_folder

_Value = TypeVar("_Value")

_VERSION = 7
"""Raise this whenever features or fitted weights come to mean something else."""
_ALIGNMENT = 64
_FOOTER = 16


def write(path: Path, value: object) -> None:
    """The arrays, a description of the value, its length and a checksum. Failing costs only time later."""
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch_folder(path.parent) as folder:
            draft, checksum = Path(folder, path.name), xxhash.xxh3_64(seed=_VERSION)
            with draft.open("wb") as file:

                def put(content: Any) -> None:
                    file.write(content)
                    checksum.update(content)

                def put_array(array: Any) -> object:
                    put(bytes(-file.tell() % _ALIGNMENT))
                    start = file.tell()
                    put(array.ravel().view(np.uint8).data)
                    return array.dtype.str, array.shape, start, file.tell()

                description = msgspec.msgpack.encode(value, enc_hook=put_array)
                put(description + len(description).to_bytes(8))
                file.write(checksum.digest())
            draft.replace(path)


def read(path: Path, kind: type[_Value]) -> _Value | None:
    """None if the file is missing, damaged or from another version."""
    try:
        content = np.fromfile(path, np.uint8)
    except OSError:
        return None
    if xxhash.xxh3_64_digest(content[:-8].data, _VERSION) != content[-8:].tobytes():
        return None

    def get_array(_: type, place: Any) -> object:
        dtype, shape, start, end = place
        return content[start:end].view(dtype).reshape(shape)

    length = int.from_bytes(content[-_FOOTER:-8].tobytes())
    try:
        return msgspec.msgpack.decode(
            content[-_FOOTER - length : -_FOOTER].data, type=kind, dec_hook=get_array
        )
    except msgspec.DecodeError:
        return None
