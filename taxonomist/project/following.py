"""Files go on naming a class as they always did, after it was renamed, moved or deleted in the project."""

from functools import cached_property

import numpy as np

from taxonomist.core.arrays import Ints, among, distinct
from taxonomist.core.classes import ROOT
from taxonomist.core.paths import name_key
from taxonomist.store import decisions as stored_decisions
from taxonomist.store import former_classes
from taxonomist.store.step import Step


class FormerPaths:
    def __init__(self, step: Step, documents: Ints, revive: bool) -> None:
        """`documents` are those being imported. With `revive`, a deleted class is left to be made anew."""
        self._step, self._documents, self._revive = step, documents, revive
        self._former = former_classes.by_parent_and_name(step.connection)

    def class_at(self, names: tuple[str, ...]) -> int | None:
        """The class that once had this path, if any of the documents has been in it. It may be gone."""
        taxonomy, found = self._step.before.taxonomy, {ROOT}
        for name in names if self._former else ():
            living = (each for each in found if each == ROOT or each in taxonomy)
            present = {child for parent in living for child in taxonomy.children_named(parent, name)}
            found = present.union(*(self._former.get((parent, name_key(name)), ()) for parent in found))
        known = (each for each in found if each != ROOT and each in self._used)
        return max((each for each in known if each in taxonomy or not self._revive), default=None)

    @cached_property
    def _used(self) -> set[int]:
        standing = self._step.before.labels.decisions.keys
        keys = np.concatenate([standing, stored_decisions.withdrawn(self._step.connection)])
        return set(distinct(keys[among(keys >> 32, distinct(self._documents))] & 0xFFFFFFFF).tolist())
