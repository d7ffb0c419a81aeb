"""The contract for a kind of classifier: what it is given for one group of siblings, and what it answers."""

from dataclasses import dataclass
from typing import Protocol

from taxonomist.core.arrays import Codes, Floats, Ints
from taxonomist.features.matrices import Columns, Rows, Sparse


@dataclass(frozen=True, eq=False)
class Lesson:
    """One binary problem a lane, all on the same documents."""

    collection: Rows
    width: int
    """The number of terms."""
    documents: Ints
    rows: Ints
    """The documents' rows in `collection`."""
    signs: Codes
    """Documents × lanes: 1 for, -1 against, 0 neither."""
    folds: Ints
    fold_count: int
    name_terms: Sparse
    """By lane, the names of the classes in its branch. Of length 1, or more for a large branch."""
    name_vectors: Floats
    """By lane, the sum of those names' dense vectors."""
    spread: Floats
    """By dense dimension, how much the collection varies along it. The mean is 1."""
    many: bool
    """The project has tens of thousands of decided documents."""
    plenty: bool
    """The project has so many decisions that economy counts for more than the dense vectors."""


class Classifier(Protocol):
    """Fitted to a lesson. A margin is about 1 for a clear member and -1 for a typical document."""

    def margins(self, collection: Rows, rows: Ints, width: int) -> Floats:
        """Rows × lanes. A row's margins never depend on which other rows are asked for."""

    def held_out(self, places: Ints) -> Floats:
        """The same for the lesson's documents at these places, each by a fit without its fold."""

    def weights(self, lane: int) -> tuple[Columns, Floats, Floats]:
        """For explanations: the terms that count, their weights, and the weights of the dense dimensions."""
