"""Hidden groups of similar classes, for a parent with too many children to train together."""

from dataclasses import dataclass

import numpy as np

from taxonomist.core.arrays import Floats, Ints
from taxonomist.features.matrices import unit

BUCKET = 32


@dataclass(frozen=True, slots=True)
class Buckets:
    """The children of one wide class, with similar ones together. Neighbouring buckets are similar too."""

    members: list[list[int]]
    evidence: int
    """How many decisions and names this grouping rests on."""

    def adapted(self, children: list[int], evidence: int) -> "Buckets | None":
        """For the children of today. None once so much has changed that they should be grouped afresh."""
        present, known = set(children), {each for bucket in self.members for each in bucket}
        if len(present ^ known) > BUCKET + len(known) // 10 or not 0.5 <= evidence / self.evidence <= 2:
            return None
        new = sorted(present - known)
        kept = [[each for each in bucket if each in present] for bucket in self.members]
        added = [new[start : start + BUCKET] for start in range(0, len(new), BUCKET)]
        return Buckets([bucket for bucket in kept + added if bucket], self.evidence)


def bucket_similar(classes: Ints, vectors: Floats) -> list[list[int]]:
    """Halves the classes again and again, by balanced 2-means."""
    if len(classes) <= BUCKET:
        return [classes.tolist()]
    lean = vectors @ (vectors[0] - vectors[-1])
    for _ in range(6):
        low, high = np.array_split(np.argsort(lean, kind="stable"), 2)
        lean = vectors @ (unit(vectors[high].sum(0)) - unit(vectors[low].sum(0)))
    return bucket_similar(classes[low], vectors[low]) + bucket_similar(classes[high], vectors[high])
