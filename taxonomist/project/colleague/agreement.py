"""How far two people agree, class by class, on the documents that both have judged."""

from dataclasses import dataclass

import numpy as np

from taxonomist.core.arrays import Ints, among, distinct
from taxonomist.core.decisions import Decisions
from taxonomist.core.labels import Labels, Standing
from taxonomist.core.taxonomy import Taxonomy

_SPOKEN_OF = Standing.EXCLUDED, Standing.WAITING, Standing.REJECTED, Standing.MEMBER


@dataclass(frozen=True, slots=True)
class Agreement:
    class_id: int
    both: int
    only_mine: int
    only_theirs: int
    neither: int

    @property
    def share(self) -> float | None:
        """Of the documents that either put in the class, those that both did."""
        either = self.both + self.only_mine + self.only_theirs
        return self.both / either if either else None

    @property
    def kappa(self) -> float | None:
        """Cohen's kappa. None where one answer was given throughout."""
        mine, theirs = self.both + self.only_mine, self.both + self.only_theirs
        apart = mine * (self.neither + self.only_mine) + theirs * (self.neither + self.only_theirs)
        return 2 * (self.both * self.neither - self.only_mine * self.only_theirs) / apart if apart else None


def agreement(taxonomy: Taxonomy, mine: Decisions, theirs: Decisions) -> list[Agreement]:
    """In outline order, for each class on which one of them has decided a document that both judged."""
    shared = np.intersect1d(mine.documents, theirs.documents)
    sides = [Labels(taxonomy, each.about(shared)) for each in (mine, theirs)]
    both_filed = np.intersect1d(sides[0].filed, sides[1].filed)
    decided = np.concatenate([each.decisions.classes for each in sides])
    found = []
    for class_id in distinct(taxonomy.with_ancestors(decided, decided)[1]).tolist():
        # Every other document that both filed is, for both, a presumed negative.
        near: Ints = distinct(np.concatenate([each.having(class_id, *_SPOKEN_OF) for each in sides]))
        one, other = (each.standings(near, class_id).signs for each in sides)
        both, only_mine, only_theirs, neither = (
            int(np.sum((one == a) & (other == b))) for a, b in ((1, 1), (1, -1), (-1, 1), (-1, -1))
        )
        if both + only_mine + only_theirs + neither:
            far = len(both_filed) - int(among(near, both_filed).sum())
            found.append(Agreement(class_id, both, only_mine, only_theirs, neither + far))
    return sorted(found, key=lambda each: taxonomy.first[each.class_id])
