"""One round of bringing the groups up to date with a syllabus."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait

from taxonomist.core.progress import Progress
from taxonomist.features.machine import THREADS, serial_algebra
from taxonomist.learning.group import Group
from taxonomist.learning.syllabus import Syllabus
from taxonomist.learning.tree import Fork, Tree

_QUICK = 40_000_000
"""Entries times lanes, up to which a refit is quick enough to wait for."""
_ROW_OVERHEAD = 60
_SECONDS_BETWEEN_CHECKS = 0.04
_STAGE = "Learning from the examples"


class Round:
    """Each finished group goes straight into `groups`, so that a cancelled round loses no finished work."""

    def __init__(self, syllabus: Syllabus, tree: Tree, groups: dict[int, Group]) -> None:
        self.syllabus, self.tree, self.groups = syllabus, tree, groups
        self.stale = {
            node
            for node, fork in tree.forks.items()
            if node not in groups or groups[node].signature != syllabus.signature(fork)
        }

    def usable(self) -> dict[int, Group]:
        """Those that answer the present questions, even if from older decisions."""
        forks, folds = self.tree.forks, self.syllabus.fold_count
        return {node: group for node, group in self.groups.items() if group.suits(forks[node], folds)}

    def slow(self) -> frozenset[int]:
        """The stale forks whose refit takes long, and whose earlier group can serve meanwhile."""
        rows = self.syllabus.features.rows
        dense = 0 if self.syllabus.plenty else rows.smoothed.shape[1]
        a_row = len(rows.terms.values) / max(1, len(rows)) + dense + _ROW_OVERHEAD
        return frozenset(
            node
            for node, group in self.usable().items()
            if node in self.stale and len(group.documents) * a_row * (group.lane_count + 4) > _QUICK
        )

    def refit(self, forks: Iterable[Fork], progress: Progress) -> None:
        """Those of them that are stale. Cancelled fits are left to stop by themselves."""
        wanted = [fork for fork in forks if fork.node in self.stale]
        if not wanted:
            return
        progress.report(_STAGE, 0, len(wanted))
        pool = ThreadPoolExecutor(THREADS, "taxonomist")
        try:
            with serial_algebra():
                self.syllabus.name_rows(progress)
                running = {pool.submit(self._fit, fork, progress): fork.node for fork in wanted}
                while running:
                    for future in wait(running, _SECONDS_BETWEEN_CHECKS).done:
                        self.groups[running[future]] = future.result()
                        self.stale.remove(running.pop(future))
                    progress.report(_STAGE, len(wanted) - len(running), len(wanted))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _fit(self, fork: Fork, progress: Progress) -> Group:
        progress.check()
        return Group.fit(fork, self.syllabus, self.groups.get(fork.node), progress)
