"""A class's rules: keeping them, trying one out, and telling which fired."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from taxonomist.core.arrays import Ints
from taxonomist.core.changes import Change
from taxonomist.core.errors import QueryError, RefusedError
from taxonomist.core.query import parse_query
from taxonomist.core.rules import Rule
from taxonomist.evaluation.figures import class_figures
from taxonomist.evaluation.table import Table
from taxonomist.project.classifier import Classifier
from taxonomist.project.documents import DocumentReferences, Documents
from taxonomist.project.references import ClassReference, named
from taxonomist.store.store import Store

MAX_RULES = 500


@dataclass(frozen=True, eq=False)
class Trial:
    matches: Ints
    table: Table
    """On the decided documents. For an exclusion, the positives are those that do not belong in the class."""


class Rules:
    def __init__(self, store: Store, documents: Documents, classifier: Classifier) -> None:
        self._store, self._documents, self._classifier = store, documents, classifier

    def of(self, class_: ClassReference) -> tuple[Rule, ...]:
        taxonomy = self._store.snapshot.taxonomy
        return taxonomy[taxonomy.find(class_)].tuning.rules

    def add(self, class_: ClassReference, *rules: Rule) -> Change:
        return self.set(class_, [*self.of(class_), *rules])

    def set(self, class_: ClassReference, rules: Iterable[Rule]) -> Change:
        """Replaces the class's rules. Raises `QueryError` for a malformed one."""
        kept = tuple(dict.fromkeys(replace(each, query=_checked(each.query).strip()) for each in rules))
        if len(kept) > MAX_RULES:
            raise RefusedError(f"A class can have at most {MAX_RULES} rules. Join some with OR.")
        with self._store.action("Change rules") as step:
            taxonomy = step.before.taxonomy
            old = taxonomy[taxonomy.find(class_)]
            if old.description.heading and any(each.include for each in kept):
                raise RefusedError("A heading takes no documents, so its rules can only exclude.")
            step.label = f"Change the rules of {named(taxonomy, [old.id])}"
            step.put_classes([replace(old, tuning=replace(old.tuning, rules=kept))])
        return step.change

    def try_out(self, class_: ClassReference, rule: Rule) -> Trial:
        """What one rule would match, and how well it agrees with the decisions. Nothing is stored."""
        labels = self._store.snapshot.labels
        matches = self._documents.search(_checked(rule.query))
        table = class_figures(labels, labels.taxonomy.find(class_), matches).table
        if not rule.include:
            table = Table(
                table.false_positives, table.true_positives, table.true_negatives, table.false_negatives
            )
        return Trial(matches, table)

    def fired(self, documents: DocumentReferences) -> list[list[tuple[int, Rule]]]:
        """For each document, the rules that have their way with it, each with its class."""
        from taxonomist.learning.ruled import RuledModel

        numbers, model = self._documents.numbers(documents), self._classifier.model()
        if not isinstance(model, RuledModel):
            return [[] for _ in numbers]
        taxonomy = self._store.snapshot.taxonomy
        return [[each for each in fired if each[0] in taxonomy] for fired in model.rules_on(numbers)]


def _checked(query: str) -> str:
    if not any(map(str.isalnum, query)):
        raise QueryError("A rule needs at least one word.", 0)
    parse_query(query)
    return query
