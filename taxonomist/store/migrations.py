"""Brings a project stored by an earlier release to the present format."""

import sqlite3

MIGRATIONS: list[tuple[str, ...]] = []
"""The statements from format 1 to 2, from 2 to 3, and so on. The tests keep a project of each format."""


def latest_version() -> int:
    return len(MIGRATIONS) + 1


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """Within the caller's transaction, so that a project is never between two formats."""
    for statements in MIGRATIONS[version_of(connection) - 1 :]:
        for statement in statements:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {latest_version()}")
