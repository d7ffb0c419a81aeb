"""What becomes of classes and decisions when some classes give way to others."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from taxonomist.core.arrays import Ints, among, distinct, ints, join
from taxonomist.core.classes import ROOT, Class, Description, Link
from taxonomist.core.deciding import contradictions
from taxonomist.core.decisions import Decisions
from taxonomist.core.errors import RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.paths import name_key
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.verdicts import Origin, Verdict
from taxonomist.project.provenance import only_for, passed_on
from taxonomist.project.references import ClassReference, class_ids
from taxonomist.store.step import Step

_FIRMNESS = np.argsort([Origin.BULK, Origin.IMPORT, Origin.INDIVIDUAL, Origin.SPOT_CHECK])
"""By origin: which of two like decisions on one document stands for both."""


@dataclass(frozen=True, slots=True)
class Clash:
    """A document that a merge would leave both confirmed and rejected. Classes are those before it."""

    document: int
    confirmed_in: int
    rejected_for: int


class Fusion:
    """Each class that is a key of `heirs` gives way to its value."""

    def __init__(self, labels: Labels, heirs: dict[int, int], keep_names: bool) -> None:
        old = self._old = labels.taxonomy
        self._gone = list(heirs)
        self._heir = np.arange(len(old.first))
        self._heir[self._gone] = list(heirs.values())
        self._classes = _reshaped(old, heirs, keep_names)
        self._new = Taxonomy(self._classes.values(), old.language)
        moved = ints([each for each in self._new if old.parent(each) != self._new.parent(each)])
        touched = labels.in_branches(np.concatenate([ints(self._gone), moved]))[1]
        own = self._own = labels.decisions.about(distinct(touched.documents))
        to = self._heir[own.classes]
        leaving = to != own.classes
        closed = [ROOT, *(each for each in heirs.values() if each and self._new[each].description.heading)]
        homeless = leaving & (own.verdicts > 0) & np.isin(to, closed)
        self.homeless = own[homeless]
        # Rejecting a class says nothing of its ancestors, so that does not follow upwards.
        stuck = leaving & (own.verdicts <= 0) & old.within(own.classes, to)
        self._stuck, self._following = own[stuck], own[~stuck & ~homeless]

    @staticmethod
    def merging(
        labels: Labels, classes: ClassReference | Iterable[ClassReference], into: ClassReference
    ) -> "Fusion":
        taxonomy = labels.taxonomy
        target = taxonomy.find(into)
        heirs = {each: target for each in class_ids(taxonomy, classes) if each != target}
        if not heirs:
            raise RefusedError("Choose at least two different classes to merge.")
        if taxonomy.within(target, ints(list(heirs))).any():
            raise RefusedError("A class cannot be merged into its own descendant. Merge the other way round.")
        waiting = [[target, *heirs]]
        while waiting:
            namesakes: dict[str, list[int]] = {}
            for child in (c for each in waiting.pop() for c in taxonomy.children(each) if c not in heirs):
                if not taxonomy.within(target, child):
                    namesakes.setdefault(name_key(taxonomy.name(child)), []).append(child)
            for first, *others in (each for each in namesakes.values() if each[1:]):
                heirs |= dict.fromkeys(others, first)
                waiting.append([first, *others])
        return Fusion(labels, heirs, keep_names=True)

    def clashes(self) -> list[Clash]:
        confirmed, rejected = self._clashing(self._following)
        columns = (confirmed.documents.tolist(), confirmed.classes.tolist(), rejected.classes.tolist())
        return [Clash(*each) for each in zip(*columns, strict=True)]

    def write(self, step: Step, keep_rejected: Ints) -> None:
        confirmed, rejected = self._clashing(self._following)
        upheld = among(confirmed.documents, keep_rejected)
        lost = np.concatenate([confirmed.keys[upheld], rejected.keys[~upheld]])
        kept = self._following[~np.isin(self._following.keys, lost)]
        kept = kept[self._weakest_first(kept)]
        # A rejection that cannot follow still holds for the children that it implied.
        stranded = self._stuck.plus(self._following[np.isin(self._following.keys, rejected.keys[~upheld])])
        stranded = stranded[(stranded.verdicts < 0) & np.isin(stranded.classes, self._gone)]
        final = Decisions.make(kept.documents, self._heir[kept.classes], kept.verdicts, kept.origins)
        winners = kept[len(kept) - 1 - np.unique(self._keys(kept)[::-1], return_index=True)[1]]
        arriving = winners[self._heir[winners.classes] != winners.classes]
        added, details = passed_on(step, arriving, self._heir[arriving.classes])
        implied, implied_details = passed_on(step, *self._for_children(stranded))
        implied = implied.without(final[final.verdicts != Verdict.SKIPPED])
        implied = implied.without(contradictions(self._new, final.plus(implied)))
        standing = np.isin(self._own.keys, winners.keys) & (
            self._heir[self._own.classes] == self._own.classes
        )
        step.drop_decisions(self._own[~standing | among(self._own.keys, implied.keys)])
        step.add_decisions(added.plus(implied), details | only_for(implied, implied_details))
        step.drop_classes(self._gone)
        step.put_classes(self._classes.values())

    def _keys(self, decisions: Decisions) -> Ints:
        return decisions.documents << 32 | self._heir[decisions.classes]

    def _weakest_first(self, decisions: Decisions) -> Ints:
        staying = self._heir[decisions.classes] == decisions.classes
        return np.lexsort((staying, _FIRMNESS[decisions.origins], decisions.verdicts != Verdict.SKIPPED))

    def _clashing(self, decisions: Decisions) -> tuple[Decisions, Decisions]:
        """Side by side, confirmations and the rejections that would newly cover them."""
        confirmed, rejected = decisions[decisions.verdicts > 0], decisions[decisions.verdicts < 0]
        left, right = join(confirmed.documents, rejected.documents)
        confirmed, rejected = confirmed[left], rejected[right]
        clash = self._new.within(self._heir[confirmed.classes], self._heir[rejected.classes])
        clash &= ~self._old.within(confirmed.classes, rejected.classes)
        return confirmed[clash], rejected[clash]

    def _for_children(self, rejections: Decisions) -> tuple[Decisions, Ints]:
        """Each rejection once for every topmost descendant that survives, and those descendants."""
        below: dict[int, list[int]] = {}
        for each in sorted(self._gone, key=lambda each: -self._old.first[each]):
            below[each] = [c for child in self._old.children(each) for c in below.get(child, [child])]
        lists = [below[each] for each in rejections.classes.tolist()]
        repeated = np.repeat(np.arange(len(lists)), ints([len(each) for each in lists]))
        return rejections[repeated], ints([child for each in lists for child in each])


def _reshaped(taxonomy: Taxonomy, heirs: dict[int, int], keep_names: bool) -> dict[int, Class]:
    """Every class that remains."""
    classes = {each: taxonomy[each] for each in taxonomy if each not in heirs}
    families = defaultdict(list)
    for each in classes.values():
        families[heirs.get(each.parent, each.parent)].append(each.id)
    for heir in set(heirs.values()):
        # Children that rise take their parent's place. Those from elsewhere come last.
        children = sorted(families[heir], key=lambda each: not taxonomy.within(each, heir))
        if children != taxonomy.children(heir):
            for at, child in enumerate(children, 1):
                classes[child] = replace(classes[child], parent=heir, position=float(at))
    if keep_names:
        for gone, heir in heirs.items():
            about = _combined(classes[heir].description, taxonomy[gone].description)
            tuning, lost = classes[heir].tuning, taxonomy[gone].tuning
            # What was kept out of a child may well belong in its parent.
            rules = [each for each in lost.rules if each.include or not taxonomy.within(gone, heir)]
            tuning = replace(
                tuning,
                rules=tuple(dict.fromkeys([*tuning.rules, *rules])),
                banned=tuple(dict.fromkeys(tuning.banned + lost.banned)),
            )
            classes[heir] = replace(classes[heir], description=about, tuning=tuning)
    uids = {
        taxonomy[gone].uid: taxonomy[heir].uid if heir and keep_names else "" for gone, heir in heirs.items()
    }
    return {class_id: _relinked(each, uids) for class_id, each in classes.items()}


def _combined(kept: Description, gone: Description) -> Description:
    languages = {name.language for name in kept.names}
    names = (*kept.names, *(n for n in gone.names if n.language and n.language not in languages))
    spoken = {name_key(name.text) for name in names}
    others = (
        *kept.other_names,
        *(n for n in (*gone.names, *gone.other_names) if name_key(n.text) not in spoken),
    )
    former = [Link("closeMatch", gone.uri)] if kept.uri and gone.uri not in ("", kept.uri) else []
    return Description(
        names,
        tuple(dict.fromkeys(others)),
        tuple(dict.fromkeys(kept.notes + gone.notes)),
        kept.notation or gone.notation,
        kept.uri or gone.uri,
        tuple(dict.fromkeys([*kept.links, *gone.links, *former])),
        kept.heading and gone.heading,
    )


def _relinked(each: Class, uids: dict[str, str]) -> Class:
    if not any(link.target in uids for link in each.description.links):
        return each
    links = dict.fromkeys(
        Link(link.kind, uids.get(link.target, link.target)) for link in each.description.links
    )
    kept = tuple(link for link in links if link.target not in ("", each.uid))
    return replace(each, description=replace(each.description, links=kept))
