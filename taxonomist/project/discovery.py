"""Finding classes in a heap of documents, and taking them into the taxonomy."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from taxonomist.core.arrays import Ints, among, distinct, ints
from taxonomist.core.changes import Change
from taxonomist.core.classes import ROOT
from taxonomist.core.deciding import offer
from taxonomist.core.decisions import Decisions
from taxonomist.core.errors import FileError, RefusedError
from taxonomist.core.groups import Group
from taxonomist.core.labels import Labels
from taxonomist.core.paths import name_key, tidy_name
from taxonomist.core.progress import Progress
from taxonomist.core.verdicts import Origin, Verdict
from taxonomist.core.wording import counted, quoted
from taxonomist.formats.text import read_text
from taxonomist.project.classifier import Classifier
from taxonomist.project.documents import DocumentReferences, Documents
from taxonomist.project.planting import Planter
from taxonomist.project.provenance import only_for, passed_on
from taxonomist.project.references import ClassReference, find_parent
from taxonomist.store.store import Store

if TYPE_CHECKING:
    from taxonomist.learning.discovery.groups import Finder

MOST_GROUPS = 500


class _Listed(msgspec.Struct):
    name: str
    ids: list[str] = []
    groups: list["_Listed"] = []


class Discovery:
    """Only `accept` changes the project."""

    def __init__(self, store: Store, documents: Documents, classifier: Classifier) -> None:
        self._store = store
        self._documents = documents
        self._classifier = classifier

    def groups(
        self,
        documents: DocumentReferences | None = None,
        count: int | None = None,
        two_levels: bool = False,
        progress: Progress | None = None,
    ) -> list[Group]:
        """Clusters these documents, or all, into `count` groups or a proposed number. Largest first."""
        if count is not None and not 1 <= count <= MOST_GROUPS:
            raise RefusedError(f"The number of groups must be from 1 to {MOST_GROUPS}.")
        numbers = self._documents.all() if documents is None else distinct(self._documents.numbers(documents))
        if len(numbers) < max(2, count or 0):
            asked = counted(count, "group") if count else "groups"
            raise RefusedError(
                f"{counted(len(numbers), 'document is', 'documents are')} too few for {asked}."
            )
        return self._finder(numbers, progress).groups(numbers, count, 1 + two_levels)

    def documents_of(self, class_: ClassReference) -> Ints:
        """What clustering one class takes in: its examples, and the documents suggested for it."""
        labels = self._store.snapshot.labels
        class_id = labels.taxonomy.find(class_)
        return distinct(np.concatenate([labels.members(class_id), self._classifier.suggested_for(class_id)]))

    def other_names(
        self, class_: ClassReference, count: int = 10, progress: Progress | None = None
    ) -> list[str]:
        """Distinctive phrases of the class's examples that are not yet among its names."""
        labels = self._store.snapshot.labels
        class_id = labels.taxonomy.find(class_)
        examples, about = labels.members(class_id), labels.taxonomy[class_id].description
        if not len(examples):
            raise RefusedError(
                f"{quoted(labels.taxonomy.name(class_id))} has no examples to take names from."
            )
        known = {name_key(name.text) for name in (*about.names, *about.other_names)}
        phrases = self._finder(examples, progress).phrases(examples, count + len(known))
        return [each for each in phrases if name_key(each) not in known][:count]

    def read(self, path: Path | str) -> list[Group]:
        """Groups from a JSON list of objects with `name`, `ids` and perhaps `groups`."""
        try:
            listed = msgspec.json.decode(read_text(Path(path)), type=list[_Listed])
        except OSError as error:
            raise FileError(f"{path}: it cannot be read ({error.strerror}).") from error
        except (msgspec.DecodeError, RecursionError) as error:
            raise FileError(
                f"{path}: it is no list of groups, each with a name and ids ({error})."
            ) from error

        def group(each: _Listed) -> Group:
            return Group(each.name, self._documents.numbers(each.ids), tuple(map(group, each.groups)))

        return [group(each) for each in listed]

    def accept(self, groups: Sequence[Group], parent: ClassReference | None = None) -> Change:
        """Makes a class of each group under `parent`, with the documents given as its examples.

        Examples of `parent` move down as they are, which splits it. Other documents are confirmed in
        bulk, unless that would override a decision.
        """
        with self._store.action("Add classes") as step:
            before, planter = step.before.labels, Planter(step)
            parent_id = find_parent(before.taxonomy, parent)
            pairs = [ints(each) for each in self._planted(planter, groups, parent_id)]
            taxonomy, new = planter.plant(), counted(len(planter.new), "class", "classes")
            step.label = f"Split {quoted(taxonomy.name(parent_id))} into {new}" if parent_id else f"Add {new}"
            documents, classes = np.concatenate([ints([[], []]), *pairs], axis=1)
            wanted = Decisions.make(documents, classes, Verdict.CONFIRMED, Origin.BULK)
            own = before.decisions.about(distinct(documents))
            moving = own[(own.classes == parent_id) & (own.verdicts > 0) & (parent_id != ROOT)]
            heirs = wanted[among(wanted.documents, moving.documents)]
            moved, details = passed_on(
                step, moving[np.searchsorted(moving.documents, heirs.documents)], heirs.classes
            )
            wanted = wanted.plus(Decisions.make(moved.documents, moved.classes, origins=moved.origins))
            outcome = offer(Labels(taxonomy, own.without(moving)), wanted, step.before.settings.single_label)
            step.drop_decisions(moving[among(moving.documents, outcome.added.documents)])
            step.apply(outcome, only_for(outcome.added, details))
            if left_out := len(distinct(outcome.clashes.documents)):
                step.note = f"Left out: {counted(left_out, 'document')} that had been decided otherwise."
        return step.change

    def _planted(self, planter: Planter, groups: Sequence[Group], parent: int) -> Iterator[tuple[Ints, Ints]]:
        taxonomy = self._store.snapshot.taxonomy
        for group in groups:
            if not tidy_name(group.name):
                raise RefusedError("A class needs a name.")
            class_id = planter.at_path((tidy_name(group.name),), parent)
            deeper = list(self._planted(planter, group.children, class_id))
            numbers = self._documents.numbers(group.documents)
            numbers = numbers[~np.isin(numbers, np.concatenate([ints(), *(each[0] for each in deeper)]))]
            if len(numbers) and class_id in taxonomy and taxonomy[class_id].description.heading:
                raise RefusedError(f"{quoted(group.name)} is a heading already. Give the group another name.")
            yield from deeper
            yield numbers, np.full(len(numbers), class_id)

    def _finder(self, documents: Ints, progress: Progress | None) -> "Finder":
        from taxonomist.learning.discovery.groups import Finder
        from taxonomist.project.texts import Texts

        progress = progress or Progress()
        model = self._classifier.model() if self._classifier.in_background else None
        if model is None or not among(documents, model.documents).all():
            self._classifier.catch_up(progress)
            model = self._classifier.required_model()
        return Finder(model, Texts(self._store, self._documents), progress)
