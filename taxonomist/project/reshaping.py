"""Merging classes, dissolving them and inserting parents. Decisions follow, and keep their provenance."""

from collections.abc import Iterable
from dataclasses import replace

from taxonomist.core.arrays import distinct, ints
from taxonomist.core.changes import Change
from taxonomist.core.classes import ROOT, Description, Name
from taxonomist.core.errors import ClashError, RefusedError
from taxonomist.core.wording import counted, quoted
from taxonomist.project.fusion import Clash, Fusion
from taxonomist.project.planting import Planter, free_name
from taxonomist.project.references import ClassReference, branch_tops, class_ids, named
from taxonomist.store.store import Store


class Reshaper:
    def __init__(self, store: Store) -> None:
        self._store = store

    def clashes(
        self, classes: ClassReference | Iterable[ClassReference], into: ClassReference
    ) -> list[Clash]:
        """What `merge` would have to settle."""
        labels = self._store.snapshot.labels
        return Fusion.merging(labels, classes, into).clashes()

    def merge(
        self,
        classes: ClassReference | Iterable[ClassReference],
        into: ClassReference,
        *,
        override_clashes: bool = False,
        keep_rejected: Iterable[int] = (),
    ) -> Change:
        """Their decisions, names, notes, links and children pass to `into`. Namesake children merge too.

        Raises `ClashError` if there are `clashes`, unless `override_clashes` lets the confirmations
        stand; for the document numbers in `keep_rejected`, the rejections stand instead.
        """
        with self._store.action("Merge") as step:
            taxonomy = step.before.taxonomy
            fusion = Fusion.merging(step.before.labels, classes, into)
            target = taxonomy.find(into)
            sources = [each for each in class_ids(taxonomy, classes) if each != target]
            step.label = f"Merge {named(taxonomy, sources)} into {named(taxonomy, [target])}"
            if clashing := len({each.document for each in fusion.clashes()}):
                documents = counted(clashing, "document")
                if not override_clashes:
                    raise ClashError(f"{documents} would be both confirmed and rejected in the merged class.")
                step.note = f"Clashing decisions on {documents} were settled."
            fusion.write(step, distinct(list(keep_rejected)))
        return step.change

    def dissolve(
        self, classes: ClassReference | Iterable[ClassReference], *, override_clashes: bool = False
    ) -> Change:
        """Removes classes but not their children, which take their place. Examples pass to the parent.

        Raises `ClashError` where the top level or a heading cannot take the examples, unless
        `override_clashes` lets them go.
        """
        with self._store.action("Dissolve") as step:
            labels, taxonomy = step.before.labels, step.before.taxonomy
            ids = class_ids(taxonomy, classes)
            step.label = f"Dissolve {named(taxonomy, ids)}"
            heirs: dict[int, int] = {}
            for each in ids:
                heirs[each] = heirs.get(taxonomy.parent(each), taxonomy.parent(each))
            fusion = Fusion(labels, heirs, keep_names=False)
            if homeless := len(distinct(fusion.homeless.documents)):
                examples = counted(homeless, "example")
                if not override_clashes:
                    raise ClashError(f"No parent can take the {examples} of {named(taxonomy, ids)}.")
                step.note = f"The confirmation of {examples} was taken back."
            fusion.write(step, ints())
        return step.change

    def insert_parent(self, name: str, classes: ClassReference | Iterable[ClassReference]) -> Change:
        """Puts a new class above these, under the deepest ancestor that they share."""
        with self._store.action(f"Insert the parent {quoted(name)}") as step:
            taxonomy = step.before.taxonomy
            tops = branch_tops(taxonomy, classes)
            if not tops:
                raise RefusedError("Choose the classes to put under the new parent.")
            line = [ROOT, *taxonomy.lineage(tops[0])]
            depth = max(at for at, each in enumerate(line[:-1]) if taxonomy.within(ints(tops), each).all())
            namesake = taxonomy.child_named(line[depth], name)
            name = free_name(taxonomy, line[depth], name, namesake if namesake in tops else None)
            new = Planter(step).make(line[depth], Description((Name(name, taxonomy.language),)))
            new = replace(new, position=taxonomy[line[depth + 1]].position)
            moved = [replace(taxonomy[c], parent=new.id, position=float(at)) for at, c in enumerate(tops, 1)]
            step.put_classes([new, *moved])
        return step.change
