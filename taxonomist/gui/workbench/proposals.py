"""Discovered groups while the user goes through them. No Qt here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

from taxonomist.core.arrays import ints
from taxonomist.core.groups import Group

FIRST_SHOWN = 5
_MORE = 10


@dataclass(eq=False)
class Proposal:
    group: Group
    parent: "Proposal | None"
    name: str
    children: list["Proposal"] = field(default_factory=list)
    kept: bool = True
    shown: int = FIRST_SHOWN

    @staticmethod
    def of(group: Group, parent: "Proposal | None" = None) -> "Proposal":
        made = Proposal(group, parent, group.name)
        made.children = [Proposal.of(each, made) for each in group.children]
        return made

    @property
    def documents(self) -> list[int]:
        """Those in the list."""
        return [] if self.children else list(self.group.documents[: self.shown].tolist())

    @property
    def has_more(self) -> bool:
        return self.kept and not self.children and self.shown < len(self.group.documents)


Row = tuple[Proposal, int | None]
"""A group's own line, or one of its documents."""


class Proposals:
    def __init__(self, groups: Sequence[Group] = ()) -> None:
        self.top = [Proposal.of(each) for each in groups]
        self.seen: set[int] = set()
        self.dropped: set[int] = set()

    def rows(self) -> list[Row]:
        return list(self._rows(self.top))

    def toggle(self, row: Row) -> None:
        proposal, document = row
        if document is None:
            proposal.kept = not proposal.kept
        else:
            self.dropped ^= {document}

    def show_more(self, proposal: Proposal) -> None:
        proposal.shown += _MORE

    def can_merge(self, proposals: Sequence[Proposal]) -> bool:
        return len(proposals) > 1 and all(each.parent is proposals[0].parent for each in proposals)

    def merge(self, proposals: Sequence[Proposal]) -> None:
        """Into the first. Every document that was in the list stays in it."""
        first, *others = proposals
        siblings = first.parent.children if first.parent else self.top
        if any(each.children for each in proposals):
            first.children = [c for each in proposals for c in each.children or [replace(each, children=[])]]
            for child in first.children:
                child.parent = first
        first.shown = len(proposals) * max(each.shown for each in proposals)
        first.group = reduce(Group.joined, (each.group for each in proposals))
        first.kept = True
        siblings[:] = [each for each in siblings if each not in others]

    def accepted(self) -> list[Group]:
        """The groups that were kept, with only the documents that were seen and kept."""
        return self._accepted(self.top)

    def counts(self) -> tuple[int, int, int]:
        """Classes, examples, and documents in the list that have not been on screen."""
        rows = self.rows()
        documents = {each for _, each in rows if each is not None} - self.dropped
        classes = sum(proposal.kept for proposal, document in rows if document is None)
        return classes, len(documents & self.seen), len(documents - self.seen)

    def _accepted(self, proposals: list[Proposal]) -> list[Group]:
        good = self.seen - self.dropped
        return [
            Group(
                each.name,
                ints([n for n in each.documents if n in good]),
                tuple(self._accepted(each.children)),
            )
            for each in proposals
            if each.kept
        ]

    def _rows(self, proposals: list[Proposal]) -> Iterator[Row]:
        for each in proposals:
            yield each, None
            if each.kept:
                yield from ((each, document) for document in each.documents)
                yield from self._rows(each.children)
