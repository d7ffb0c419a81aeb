"""Decision trees. They ask only whether a word is present, so that each can be read, and made into rules."""

import numpy as np
from msgspec import Struct

from taxonomist.core.arrays import Floats, Ints, Mask
from taxonomist.features.matrices import Rows
from taxonomist.features.selection import Matrix, merits
from taxonomist.learning.toolbox.training import Training, rows_of

_CANDIDATE_WORDS = 200
_MAX_DEPTH = 24


class DecisionTree(Struct, frozen=True):
    """By node, the root first. A leaf has the term -1."""

    terms: Ints
    absent: Ints
    present: Ints
    members: Ints
    documents: Ints

    @property
    def chances(self) -> Floats:
        return ((self.members + 0.5) / (self.documents + 1)).astype(np.float32)

    def leaves(self, matrix: Matrix) -> Ints:
        asked, places = np.unique(np.maximum(self.terms, 0), return_inverse=True)
        has = matrix[:, asked].astype(np.bool_).toarray()
        nodes = np.zeros(len(has), np.int64)
        while len(moving := np.flatnonzero(self.terms[nodes] >= 0)):
            at = nodes[moving]
            nodes[moving] = np.where(has[moving, places[at]], self.present[at], self.absent[at])
        return nodes


class Trees(Struct, frozen=True, tag=True):
    by_lane: list[DecisionTree]
    width: int

    @staticmethod
    def fit(training: Training) -> "Trees":
        from sklearn.tree import DecisionTreeClassifier

        words = np.flatnonzero(training.whole_words)
        matrix = training.matrix[:, words]

        def fit(rows: Ints, members: Mask) -> DecisionTree:
            own = rows_of(matrix, rows)
            gains = merits(own, np.where(members, 1, -1).astype(np.int8)[:, None], "gain")
            best = np.argsort(-gains, kind="stable")[:_CANDIDATE_WORDS]
            # The empty last column lets a tree without any word be a single leaf.
            has = np.zeros((len(rows), len(best) + 1), np.float32, order="F")
            has[:, :-1] = own[:, best].toarray() != 0
            pruning = training.method.pruning / len(rows)
            model = DecisionTreeClassifier(
                criterion="entropy", max_depth=_MAX_DEPTH, ccp_alpha=pruning, random_state=0
            )
            tree = model.fit(has, members).tree_
            return DecisionTree(
                np.append(words[best], -1)[np.maximum(tree.feature, -1)],
                np.array(tree.children_left, np.int64),
                np.array(tree.children_right, np.int64),
                np.rint(tree.value[:, 0, 1] * tree.n_node_samples).astype(np.int64),
                np.array(tree.n_node_samples, np.int64),
            )

        return Trees(list(training.each_lane(fit)), training.lesson.width)

    def margins(self, texts: Rows) -> Floats:
        matrix = texts.terms.matrix(self.width)
        return np.column_stack([2 * tree.chances[tree.leaves(matrix)] - 1 for tree in self.by_lane])

    def weights(self, lane: int) -> tuple[Floats, Floats]:
        """What the presence of each word that is asked about does to the chance."""
        tree = self.by_lane[lane]
        asking = tree.terms >= 0
        effects = (tree.chances[tree.present] - tree.chances[tree.absent])[asking]
        return np.bincount(tree.terms[asking], effects, self.width).astype(np.float32), np.zeros(
            0, np.float32
        )
