"""The names and places that classes have had."""

import sqlite3
from collections import defaultdict

import msgspec

from taxonomist.core.classes import Description
from taxonomist.core.paths import name_key
from taxonomist.store.schema import HIDDEN


def by_parent_and_name(connection: sqlite3.Connection) -> dict[tuple[int, str], set[int]]:
    """The ids of the classes that were since changed or deleted, under what they then were."""
    found: dict[tuple[int, str], set[int]] = defaultdict(set)
    for class_id, parent, description in connection.execute(
        f"SELECT id, parent, description FROM class_rows WHERE died IS NOT NULL AND died NOT IN {HIDDEN}"
    ):
        for name in msgspec.json.decode(description, type=Description).names:
            found[parent, name_key(name.text)].add(class_id)
    return found
