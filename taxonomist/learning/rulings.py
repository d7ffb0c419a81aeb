"""What the rules say of some texts, once their conflicts are settled.

A person's decision beats a rule, an exclusion beats an inclusion, and either beats the classifier.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from taxonomist.core.arrays import Ints, Mask, among, distinct, ints, join, run_starts
from taxonomist.core.documents import Filing, Suggestion
from taxonomist.core.labels import Labels, Standing
from taxonomist.core.rules import Rule
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.learning.walk import Visits

ClassRule = tuple[int, Rule]


def rules_of(taxonomy: Taxonomy) -> list[ClassRule]:
    return [(class_id, rule) for class_id in taxonomy for rule in taxonomy[class_id].tuning.rules]


@dataclass(frozen=True, eq=False)
class Rulings:
    """An entry for each time that a rule fires, sorted by the text's row."""

    taxonomy: Taxonomy
    rules: list[ClassRule]
    rows: Ints
    fired: Ints
    """Positions in `rules`."""
    classes: Ints
    includes: Mask
    single_label: bool = False

    @staticmethod
    def of(taxonomy: Taxonomy, rules: list[ClassRule], matches: Sequence[Ints]) -> "Rulings":
        """From the rows that each rule matches."""
        rows = np.concatenate([ints(), *matches])
        order = np.argsort(rows, kind="stable")
        fired = np.repeat(np.arange(len(rules)), [len(each) for each in matches])[order]
        classes, includes = (
            ints([each for each, _ in rules]),
            np.array([each.include for _, each in rules], bool),
        )
        return Rulings(taxonomy, rules, rows[order], fired, classes[fired], includes[fired])

    def __getitem__(self, which: Ints | Mask) -> "Rulings":
        return replace(
            self,
            rows=self.rows[which],
            fired=self.fired[which],
            classes=self.classes[which],
            includes=self.includes[which],
        )

    def yielding_to(self, labels: Labels, documents: Ints) -> "Rulings":
        """Without what people have decided otherwise. `documents` gives each row's number."""
        standing = labels.standings(documents[self.rows], self.classes).values
        refused = np.isin(standing, (Standing.REJECTED, Standing.EXCLUDED))
        return self[~np.where(self.includes, refused, standing == Standing.MEMBER)]

    def settled(self, single_label: bool) -> "Rulings":
        """Without the inclusions that lose: to an exclusion or, if single-label, to an earlier class."""
        kept = self[~(self.includes & self._shut_out(self.rows, self.classes))]
        if single_label:
            kept = kept[~(kept.includes & kept._outvoted(kept.rows, kept.classes))]
        return replace(kept, single_label=single_label)

    def including(self, class_id: int) -> Ints:
        """The rows that a rule puts in the class or a descendant."""
        return distinct(self.rows[self.includes & self.taxonomy.within(self.classes, class_id)])

    def excluding(self, class_id: int) -> Ints:
        return distinct(self.rows[~self.includes & self.taxonomy.within(class_id, self.classes)])

    def on(self, rows: Ints) -> list[list[ClassRule]]:
        found: list[list[ClassRule]] = [[] for _ in rows]
        asked, entries = join(rows, self.rows)
        for at, fired in zip(asked.tolist(), self.fired[entries].tolist(), strict=True):
            found[at].append(self.rules[fired])
        return found

    def lay_over(self, accepted: Visits, likely: Visits, rows: Ints) -> tuple[Visits, Visits]:
        """Corrects what a walk found. `rows` gives each walker's row."""
        walkers, entries = join(rows, self.rows)
        own = replace(self[entries], rows=walkers)
        accepted, likely = (each[~own._shut_out(each.walkers, each.nodes)] for each in (accepted, likely))
        if self.single_label:
            accepted = accepted[~own._outvoted(accepted.walkers, accepted.nodes)]
        included = own[own.includes]
        return (
            _with_certain(accepted, *self.taxonomy.with_ancestors(included.rows, included.classes)),
            _with_certain(likely, included.rows, included.classes),
        )

    def named_in(self, filings: list[Filing], rows: Ints) -> list[Filing]:
        """The filings, with each suggestion that a rule made saying which."""

        def named(suggestions: tuple[Suggestion, ...], queries: dict[int, str]) -> tuple[Suggestion, ...]:
            return tuple(replace(each, rule=queries.get(each.class_id, "")) for each in suggestions)

        for at, fired in enumerate(self.on(rows)):
            if queries := {class_id: rule.query for class_id, rule in reversed(fired) if rule.include}:
                filings[at] = Filing(
                    named(filings[at].suggested, queries), named(filings[at].ranked, queries)
                )
        return filings

    def _shut_out(self, rows: Ints, classes: Ints) -> Mask:
        exclusions = self[~self.includes]
        asked, entries = join(rows, exclusions.rows)
        shut = np.zeros(len(rows), np.bool_)
        shut[asked[self.taxonomy.within(classes[asked], exclusions.classes[entries])]] = True
        return shut

    def _outvoted(self, rows: Ints, classes: Ints) -> Mask:
        """Which classes lie off the line of the row's first included class, taking the most specific."""
        taxonomy, inclusions = self.taxonomy, self[self.includes]
        places = -taxonomy.first[inclusions.classes], taxonomy.end[inclusions.classes]
        ordered = inclusions[np.lexsort((*places, inclusions.rows))]
        winners = ordered[run_starts(ordered.rows)]
        asked, entries = join(rows, winners.rows)
        one, other = classes[asked], winners.classes[entries]
        outvoted = np.zeros(len(rows), np.bool_)
        outvoted[asked] = ~(taxonomy.within(one, other) | taxonomy.within(other, one))
        return outvoted


def _with_certain(visits: Visits, walkers: Ints, classes: Ints) -> Visits:
    pairs = distinct(walkers << 32 | classes)
    certain = Visits(
        pairs >> 32, pairs & 0xFFFFFFFF, np.ones(len(pairs), np.float32), np.ones(len(pairs), bool)
    )
    return Visits.join([visits[~among(visits.walkers << 32 | visits.nodes, pairs)], certain])
