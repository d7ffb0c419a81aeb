"""A project's counts. Reading them loads nothing else, so that `taxonomist info` answers at once."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from taxonomist.store.database import Database


@dataclass(frozen=True, slots=True)
class Info:
    documents: int
    classes: int
    confirmed: int
    """Direct decisions, each on one document and one class; likewise `rejected`."""
    rejected: int


def count(database: Database) -> Info:
    return Info(*database.counts())


def read_info(path: Path) -> Info:
    with closing(Database(path)) as database:
        return count(database)
