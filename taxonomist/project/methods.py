"""How the project learns: choosing a classifier, seeing what it has learnt, and comparing it with others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from taxonomist.core.changes import Change
from taxonomist.core.errors import RefusedError
from taxonomist.core.methods import Method
from taxonomist.core.progress import Progress
from taxonomist.core.telling import Branch, TellingTerm
from taxonomist.core.wording import quoted
from taxonomist.project.classifier import Classifier
from taxonomist.project.comparing import Comparer, MethodComparison, every_learner
from taxonomist.project.documents import Documents
from taxonomist.project.references import ClassReference, named
from taxonomist.project.workload import Workload
from taxonomist.store.store import Store

if TYPE_CHECKING:
    from taxonomist.learning.model import Model


class Methods:
    """The project's own method is a setting: `configure(method=...)`."""

    def __init__(self, store: Store, documents: Documents, classifier: Classifier) -> None:
        self._store, self._documents, self._classifier = store, documents, classifier

    def of(self, class_: ClassReference) -> Method:
        snapshot = self._store.snapshot
        return snapshot.taxonomy[snapshot.taxonomy.find(class_)].tuning.method or snapshot.settings.method

    def override(self, class_: ClassReference, method: Method | None) -> Change:
        """None returns the class to the project's method."""
        if method:
            method.check()
        return self._tune(class_, "Change the classifier of", method=method)

    def banned(self, class_: ClassReference) -> tuple[str, ...]:
        taxonomy = self._store.snapshot.taxonomy
        return taxonomy[taxonomy.find(class_)].tuning.banned

    def ban(self, class_: ClassReference, *terms: str) -> Change:
        """The class's classifier learns again without these words or word pairs."""
        for term in terms:
            if not any(map(str.isalnum, term)) or len(term.split()) > 2:
                raise RefusedError(f"{quoted(term)} cannot be banned: give one word, or two in a row.")
        banned = dict.fromkeys([*self.banned(class_), *(" ".join(each.split()) for each in terms)])
        return self._tune(class_, "Ban a term for", banned=tuple(banned))

    def allow(self, class_: ClassReference, *terms: str) -> Change:
        freed, banned = {each.casefold() for each in terms}, self.banned(class_)
        if missing := freed - {each.casefold() for each in banned}:
            raise RefusedError(f"{quoted(min(missing))} is not banned for that class.")
        kept = tuple(each for each in banned if each.casefold() not in freed)
        return self._tune(class_, "Allow a term for", banned=kept)

    def telling_terms(self, class_: ClassReference, count: int = 20) -> list[TellingTerm]:
        """Up to `count` that speak for the class, and then as many against it, the strongest first."""
        from taxonomist.learning.toolbox.insight import telling_terms

        return telling_terms(*self._model_of(class_), count)

    def tree(self, class_: ClassReference) -> Branch | None:
        """None unless the class learns by a decision tree, and has examples."""
        from taxonomist.learning.toolbox.insight import decision_tree

        return decision_tree(*self._model_of(class_))

    def workload(self) -> Workload:
        """For telling beforehand how long a method would take."""
        return Workload.of(self._store.snapshot, self._documents)

    def every_learner(self) -> list[Method]:
        """The project's method, and each other classifier with its usual settings."""
        return every_learner(self._store.snapshot.settings.method)

    def compare(
        self,
        methods: Sequence[Method] | None = None,
        folds: int = 5,
        curves: bool = True,
        progress: Progress | None = None,
    ) -> MethodComparison:
        """Each as the project's method, with its rules and the classes' own choices. Nothing is changed."""
        progress = progress or Progress()
        for method in methods or ():
            method.check()
        if not self._classifier.in_background:
            self._classifier.prepare_sentences(progress)
        return Comparer(self._store, self._classifier, folds, progress).run(
            methods or self.every_learner(), curves
        )

    def _model_of(self, class_: ClassReference) -> tuple["Model", int]:
        class_id = self._store.snapshot.taxonomy.find(class_)
        return self._classifier.required_model(class_id), class_id

    def _tune(self, class_: ClassReference, label: str, **changes: Any) -> Change:
        with self._store.action(label) as step:
            taxonomy = step.before.taxonomy
            old = taxonomy[taxonomy.find(class_)]
            step.label = f"{label} {named(taxonomy, [old.id])}"
            step.put_classes([replace(old, tuning=replace(old.tuning, **changes))])
        return step.change
