"""The user's own cut-off for a class: by hand, or from a goal for precision or recall."""

from dataclasses import replace

from taxonomist.core.changes import Change
from taxonomist.core.errors import RefusedError
from taxonomist.core.wording import counted, percent
from taxonomist.evaluation.curve import Goal
from taxonomist.evaluation.figures import ENOUGH_EXAMPLES
from taxonomist.project.classes import Classes
from taxonomist.project.figures import Figures
from taxonomist.project.phrases import points
from taxonomist.project.references import ClassReference
from taxonomist.store.store import Store


class Cutoffs:
    def __init__(self, store: Store, classes: Classes, figures: Figures) -> None:
        self._store = store
        self._classes = classes
        self._figures = figures

    def set(self, class_: ClassReference, cutoff: float | None) -> Change:
        """None leaves the cut-off to the classifier again."""
        if cutoff is not None and not 0 < cutoff <= 1:
            raise RefusedError("A cut-off must be above 0 and at most 1.")
        taxonomy = self._store.snapshot.taxonomy
        tuning = replace(taxonomy[taxonomy.find(class_)].tuning, cutoff=cutoff)
        return self._classes.tune(class_, tuning, f"{'Reset' if cutoff is None else 'Set'} the cut-off of")

    def aim(self, class_: ClassReference, goal: Goal, least: float) -> Change:
        """Sets the cut-off for at least that precision or recall. The note tells what to expect of it."""
        if goal not in ("precision", "recall") or not 0 < least <= 1:
            raise RefusedError("A goal is a precision or a recall up to 1, such as 0.9 for 90%.")
        curve = self._figures.curve(class_)
        table = curve.table_at(0)
        if table.positives < ENOUGH_EXAMPLES:
            raise RefusedError(f"First confirm {counted(ENOUGH_EXAMPLES - table.positives, 'more example')}.")
        if goal == "precision" and not table.negatives:
            raise RefusedError("Precision is unknown until some documents are rejected or filed elsewhere.")
        cutoff = curve.cutoff_for(goal, least)
        if not cutoff:
            raise RefusedError(f"No cut-off gives {percent(least)} {goal} on the decided documents yet.")
        fair = curve.table_for(goal, least)
        return replace(
            self.set(class_, cutoff),
            note=f"The cut-off is {points(cutoff)} out of 100. On decided documents that had no part in"
            f" choosing it, this goal gives {percent(fair.precision)} precision"
            f" and {percent(fair.recall)} recall.",
        )
