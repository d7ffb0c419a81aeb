"""Moves many numbers in and out of SQLite as one string, so that no Python loop holds up the window."""

import sqlite3
from collections.abc import Sequence
from itertools import chain
from typing import Any

import msgspec
import numpy as np

from taxonomist.core.arrays import Ints

EACH = "(SELECT value FROM json_each(?))"
"""For `IN`, with `as_json` of the values as its parameter."""
_MOST_ROWS = 2048


def as_json(value: object) -> str:
    return msgspec.json.encode(value.tolist() if isinstance(value, np.ndarray) else value).decode()


def insert_rows(connection: sqlite3.Connection, target: str, rows: Sequence[Sequence[object]]) -> None:
    """Many rows a statement: `executemany` would wait for the interpreter's lock after each one."""
    start = 0
    while start < len(rows):
        # In powers of two, so that the same few statements are compiled and reused.
        count = min(_MOST_ROWS, 1 << (len(rows) - start).bit_length() - 1)
        marks = ",".join([f"({','.join('?' * len(rows[0]))})"] * count)
        values = list(chain.from_iterable(rows[start : start + count]))
        connection.execute(f"INSERT INTO {target} VALUES {marks}", values)
        start += count


def int_columns(
    connection: sqlite3.Connection, columns: Sequence[str], source: str, parameters: Sequence[Any] = ()
) -> list[Ints]:
    """`SELECT columns FROM source` as arrays, in one shared but unspecified order."""
    selected = ", ".join(f"coalesce(group_concat({column}), '')" for column in columns)
    row = connection.execute(f"SELECT {selected} FROM {source}", parameters).fetchone()
    return [np.fromstring(text, dtype=np.int64, sep=",") for text in row]
