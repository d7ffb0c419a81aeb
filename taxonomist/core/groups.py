"""A group of similar documents, which may become a class."""

from dataclasses import dataclass, replace

import numpy as np

from taxonomist.core.arrays import Ints


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    documents: Ints
    """The most typical first. They include those of the children."""
    children: tuple["Group", ...] = ()

    def typical(self, count: int) -> "Group":
        """With only the first documents of each group that has no children."""
        children = tuple(each.typical(count) for each in self.children)
        return replace(self, documents=self.documents[: 0 if children else count], children=children)

    def joined(self, other: "Group") -> "Group":
        """One group under this name, taking the two's documents in turn."""
        turns = np.concatenate([np.arange(len(self.documents)), np.arange(len(other.documents))])
        documents = np.concatenate([self.documents, other.documents])[np.argsort(turns, kind="stable")]
        return Group(self.name, documents, self.children + other.children)
