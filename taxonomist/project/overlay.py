"""Finds where a project's rules fire, and lays them over a model."""

from collections.abc import Sequence

import numpy as np

from taxonomist.core.arrays import Ints, among
from taxonomist.core.progress import Progress
from taxonomist.core.query import parse_query
from taxonomist.features.described import described
from taxonomist.features.source import Text
from taxonomist.learning.model import Model
from taxonomist.learning.ruled import RuledModel
from taxonomist.learning.rulings import Rulings, rules_of
from taxonomist.project.documents import Documents
from taxonomist.store.documents import metadata_fields
from taxonomist.store.search import Index
from taxonomist.store.store import Store


class Overlay:
    """Remembers each rule's matches until the documents change, so that a decision repeats no search."""

    def __init__(self, store: Store, documents: Documents) -> None:
        self._store, self._documents = store, documents
        self._known: tuple[object, dict[str, Ints]] = None, {}

    def over(self, model: Model, progress: Progress) -> Model:
        """The model itself, if there are no rules."""
        taxonomy = model.labels.taxonomy
        rules = rules_of(taxonomy)
        if not rules:
            return model
        catalogue, (searched, known) = self._store.snapshot.catalogue, self._known
        matches: dict[str, Ints] = {}
        for _, rule in rules:
            progress.check()
            fresh = searched is not catalogue or rule.query not in known
            matches[rule.query] = self._documents.search(rule.query) if fresh else known[rule.query]
        self._known = catalogue, matches
        found = (matches[rule.query] for _, rule in rules)
        rows = [np.searchsorted(model.documents, each[among(each, model.documents)]) for each in found]

        def fire_on(texts: Sequence[Text]) -> Rulings:
            return Rulings.of(taxonomy, rules, self._match_new([rule.query for _, rule in rules], texts))

        return RuledModel(model, Rulings.of(taxonomy, rules, rows), fire_on)

    def _match_new(self, queries: list[str], texts: Sequence[Text]) -> list[Ints]:
        rows = np.arange(len(texts))
        with self._store.read() as connection:
            stored = Index(connection, metadata_fields(connection), self._store.snapshot.catalogue.rows)
            with stored.of_new([described(each) for each in texts]) as index:
                return [rows[index.matching(parse_query(query), rows)] for query in queries]
