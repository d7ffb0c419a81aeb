"""Compares the project with another copy, and takes in that copy's work as one undo step."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from taxonomist.core.arrays import Ints, among, distinct, ints
from taxonomist.core.changes import Change
from taxonomist.core.deciding import offer
from taxonomist.core.errors import ProjectError, RefusedError
from taxonomist.core.labels import Labels
from taxonomist.core.progress import Progress
from taxonomist.core.wording import counted, quoted
from taxonomist.project.colleague.comparison import Choice, Comparison, compare
from taxonomist.project.colleague.pairing import PAGE, Side, pair_classes, pair_documents
from taxonomist.project.provenance import only_for
from taxonomist.store import documents as stored
from taxonomist.store.database import Database
from taxonomist.store.migrations import latest_version
from taxonomist.store.snapshot import load
from taxonomist.store.step import Step
from taxonomist.store.store import Store

_STALE = "One of the two copies has changed since they were compared. Compare them again."


class Colleague:
    """The other file is only ever read."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def compare(self, path: Path | str, progress: Progress | None = None) -> Comparison:
        """Changes nothing."""
        progress = progress or Progress()
        with self._other(Path(path)) as theirs:
            # Nothing is written: the action only gives the present state and the next free id.
            with self._store.action("Compare") as step:
                classes = pair_classes(step, theirs.snapshot.taxonomy)
            mine = Side(self._store.database, step.before)
            return compare(
                Path(path), mine, theirs, classes, pair_documents(mine, theirs, progress), progress
            )

    def merge(
        self,
        comparison: Comparison,
        choices: Mapping[int, Choice] | None = None,
        progress: Progress | None = None,
    ) -> Change:
        """`choices` settles disagreements by document number. The others get their default."""
        plan, label = comparison.plan, f"Merge {quoted(comparison.path.name)}"
        settled = {
            each.document: (choices or {}).get(each.document, each.default)
            for each in comparison.disagreements
        }
        if any(settled[each.document] == "both" and not each.compatible for each in comparison.disagreements):
            raise RefusedError("Decisions that contradict each other cannot both be kept.")
        theirs, both = (ints([k for k, v in settled.items() if v == side]) for side in ("theirs", "both"))
        with self._store.staging(label) as staged:
            if plan.documents.new:
                self._bring_documents(comparison, staged, progress or Progress())
            with self._store.action(label, staged) as step:
                now, base = step.before, plan.base
                first_new = plan.classes.new[0].id if plan.classes.new else step.next_class_id()
                if now.revision != base.revision or first_new != step.next_class_id():
                    raise RefusedError(_STALE)
                step.put_classes(plan.classes.new)
                taken = _take_decisions(step, comparison, theirs, both)
                step.note = f"{counted(taken, 'decision')} came over."
        return step.change

    def _bring_documents(self, comparison: Comparison, staged: int, progress: Progress) -> None:
        pairs = comparison.plan.documents
        numbers = ints(list(pairs.new))
        with self._other(comparison.path) as theirs:
            if theirs.snapshot.revision != comparison.plan.their_revision:
                raise RefusedError(_STALE)
            for start in range(0, len(numbers), PAGE // 4):
                progress.report("Bringing documents over", start, len(numbers))
                rows = theirs.snapshot.catalogue.rows_of(numbers[start : start + PAGE // 4])
                with theirs.database.transaction() as connection:
                    versions = [
                        stored.edited(
                            connection,
                            row,
                            replace(e, number=int(pairs.ours[e.number]), id=pairs.new[e.number]),
                        )
                        for row, e in zip(rows.tolist(), stored.read(connection, rows), strict=True)
                    ]
                with self._store.batch(staged) as step:
                    if stored.next_number(step.connection) != versions[0].document.number:
                        raise RefusedError(_STALE)
                    step.add_documents(versions)

    @contextmanager
    def _other(self, path: Path) -> Iterator[Side]:
        with closing(Database(path)) as database:
            if database.path.samefile(self._store.database.path):
                raise RefusedError("That is this project itself. Choose your colleague's copy.")
            if database.version != latest_version():
                raise ProjectError(
                    f"{path}: an older version of Taxonomist made it. Open it once to upgrade it."
                )
            with database.transaction() as connection:
                snapshot = load(connection, path)[0]
            yield Side(database, snapshot)


def _take_decisions(step: Step, comparison: Comparison, theirs: Ints, both: Ints) -> int:
    plan, single_label = comparison.plan, step.before.settings.single_label
    before = step.before.labels.decisions
    won = plan.contested_theirs[
        among(plan.contested_theirs.documents, distinct(np.concatenate([theirs, both])))
    ]
    after = before.without(plan.contested_mine[among(plan.contested_mine.documents, theirs)])
    outcome = offer(
        Labels(comparison.taxonomy, after.without(plan.firmer)),
        plan.uncontested.plus(won).plus(plan.firmer),
        single_label,
    )
    kept = after.without(outcome.removed).without(outcome.added)
    step.drop_decisions(before.without(kept))
    step.add_decisions(outcome.added, only_for(outcome.added, plan.details))
    return len(outcome.added)
