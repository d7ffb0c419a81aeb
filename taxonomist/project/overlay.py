"""Finds where a project's rules fire, and lays them over a model."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from taxonomist.core.arrays import Ints, among
from taxonomist.core.progress import Progress
from taxonomist.core.query import parse_query
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.features.described import described
from taxonomist.features.source import Text
from taxonomist.learning.model import Model
from taxonomist.learning.ruled import RuledModel
from taxonomist.learning.rulings import ClassRule, Rulings, rules_of
from taxonomist.project.documents import Documents
from taxonomist.store.documents import metadata_fields
from taxonomist.store.frozen_index import FrozenIndex
from taxonomist.store.search import Index
from taxonomist.store.store import Store


class Overlay:
    """Remembers each rule's matches until the documents change, so that a decision repeats no search."""

    def __init__(self, store: Store, documents: Documents) -> None:
        self._store, self._documents = store, documents
        self._known: tuple[object, dict[str, Ints], FrozenIndex | None] = None, {}, None

    def over(self, model: Model, progress: Progress) -> Model:
        """The model itself, if there are no rules."""
        taxonomy = model.labels.taxonomy
        rules = rules_of(taxonomy)
        if not rules:
            return model
        catalogue, (searched, known, frozen) = self._store.snapshot.catalogue, self._known
        matches: dict[str, Ints] = {}
        for _, rule in rules:
            progress.check()
            fresh = searched is not catalogue or rule.query not in known
            matches[rule.query] = self._documents.search(rule.query) if fresh else known[rule.query]
        if frozen is None or searched is not catalogue or known.keys() != matches.keys():
            with self._store.read() as connection:
                index = Index(connection, metadata_fields(connection), catalogue.rows)
                frozen = FrozenIndex(index, map(parse_query, matches))
        self._known = catalogue, matches, frozen
        found = (matches[rule.query] for _, rule in rules)
        rows = [np.searchsorted(model.documents, each[among(each, model.documents)]) for each in found]
        fire_on = partial(_fire_on, taxonomy, rules, frozen)
        return RuledModel(model, Rulings.of(taxonomy, rules, rows), fire_on)


def _fire_on(taxonomy: Taxonomy, rules: list[ClassRule], frozen: Index, texts: Sequence[Text]) -> Rulings:
    rows = np.arange(len(texts))
    with frozen.of_new([described(each) for each in texts]) as index:
        matches = [rows[index.matching(parse_query(rule.query), rows)] for _, rule in rules]
    return Rulings.of(taxonomy, rules, matches)
