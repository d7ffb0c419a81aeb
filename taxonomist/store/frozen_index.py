"""Queries on new texts, without the project file."""

from collections.abc import Iterable, Iterator

from taxonomist.core.query import And, Not, Or, Phrase, Query, TermTest
from taxonomist.store.search import Index


class FrozenIndex(Index):
    """Good for `of_new` alone. It holds all that some queries take from a project, and no connection."""

    def __init__(self, index: Index, queries: Iterable[Query]) -> None:
        self._fields = index._fields
        self._rarities = {phrase: index.rarity(phrase) for query in queries for phrase in _weighted(query)}

    def rarity(self, phrase: Phrase) -> float:
        return self._rarities[phrase]


def _weighted(query: Query) -> Iterator[Phrase]:
    match query:
        case Not(part):
            yield from _weighted(part)
        case And(parts) | Or(parts):
            yield from (phrase for part in parts for phrase in _weighted(part))
        case TermTest(phrase, True):
            yield phrase
