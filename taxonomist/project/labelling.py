"""Turns the classes, folders and subjects that records carry into decisions."""

from array import array
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from taxonomist.core.arrays import Ints, among, distinct, ints
from taxonomist.core.classes import ROOT, Link
from taxonomist.core.decisions import Decisions
from taxonomist.core.paths import OTHER_SEPARATORS, join_path, split_at, split_path
from taxonomist.core.records import Problem, Record, Subject
from taxonomist.core.taxonomy import MAX_DEPTH, Taxonomy
from taxonomist.core.verdicts import Decision, Verdict
from taxonomist.core.wording import counted, quoted
from taxonomist.project.following import FormerPaths
from taxonomist.project.planting import Planter

ALL_SUBJECTS = "all"
_OWN_SUBJECTS = "subjects"
"""The field of a training corpus, whose subjects are there to be learnt."""


@dataclass(frozen=True, eq=False)
class Resolved:
    taxonomy: Taxonomy
    decisions: Decisions
    details: dict[int, Decision]


class Labelling:
    """Notes what each record says, holding each distinct statement once, and resolves them at the end."""

    def __init__(self) -> None:
        self._asked_for = {_OWN_SUBJECTS}
        self._statements: dict[Decision | Subject, int] = {}
        self._sources: list[str] = []
        self._documents, self._said = array("q"), array("q")
        self.other_subject_fields: Counter[str] = Counter()
        """Fields that were there but not asked for, with their number of values."""
        self.problems: list[Problem] = []

    def note(
        self, document: int, record: Record, folders: bool = True, subject_fields: Collection[str] = ()
    ) -> None:
        self._asked_for.update(field.casefold() for field in subject_fields)
        statements: list[Decision | Subject] = [*record.decisions]
        for subject in record.subjects:
            if self._is_asked_for(subject):
                statements.append(subject)
            else:
                self.other_subject_fields[subject.field] += 1
                if subject.uri:
                    # A URI cannot match by accident, so it counts from any field.
                    statements.append(Subject(subject.field, uri=subject.uri))
        labelled = record.decisions or any(subject.field == _OWN_SUBJECTS for subject in record.subjects)
        if folders and record.folders and not labelled:
            statements.append(Decision(join_path(record.folders)))
        for statement in statements:
            self._documents.append(document)
            self._said.append(self._statements.setdefault(statement, len(self._statements)))
            self._sources += [record.source] * (len(self._statements) - len(self._sources))

    @property
    def documents(self) -> Ints:
        return ints(self._documents)

    def resolve(
        self, taxonomy: Taxonomy, planter: Planter | None = None, former: FormerPaths | None = None
    ) -> Resolved:
        """With a planter, the classes that decisions name and the taxonomy lacks are created."""
        said, documents = ints(self._said), self.documents
        targets: dict[str | Subject, list[int]] = {}
        keys = [each if isinstance(each, Subject) else each.path for each in self._statements]
        for key in dict.fromkeys(keys):
            targets[key] = (
                _by_subject(taxonomy, key)
                if isinstance(key, Subject)
                else _by_path(taxonomy, key, planter, former)
            )
        taxonomy = planter.plant() if planter else taxonomy
        rows, uses = [], np.bincount(said, minlength=len(keys)).tolist()
        unused: Counter[tuple[str, str]] = Counter()
        for statement, key, source, count in zip(self._statements, keys, self._sources, uses, strict=True):
            decision = statement if isinstance(statement, Decision) else Decision("")
            cause = _obstacle(taxonomy, targets[key], decision)
            if cause and (isinstance(key, str) or self._is_asked_for(key)):
                shown = key if isinstance(key, str) else key.label or key.notation or key.uri
                unused[source, f"{quoted(shown, 120)} {cause}"] += count
            class_id = -1 if cause else targets[key][0]
            rows.append(
                (
                    class_id,
                    decision.verdict if cause else _verdict(taxonomy, class_id, decision),
                    decision.origin,
                )
            )
        self.problems += [
            Problem(key[0], counted(count, "record"), key[1]) for key, count in unused.most_common()
        ]
        classes, verdicts, origins = ints(rows).reshape(-1, 3)[said].T
        keys_of = documents << 32 | classes
        confirmed, rejected = (
            distinct(keys_of[(classes >= 0) & side]) for side in (verdicts > 0, verdicts < 0)
        )
        both_ways = among(keys_of, confirmed) & among(keys_of, rejected)
        if both_ways.any():
            place = counted(len(distinct(documents[both_ways])), "record")
            self.problems.append(
                Problem(self._sources[said[both_ways][0]], place, "a class is both assigned and rejected")
            )
        used = (classes >= 0) & ~both_ways
        detailed = {
            at: each
            for each, at in self._statements.items()
            if isinstance(each, Decision) and _has_details(each)
        }
        with_details = used & among(said, ints(list(detailed)))
        details = dict(
            zip(
                keys_of[with_details].tolist(),
                map(detailed.__getitem__, said[with_details].tolist()),
                strict=True,
            )
        )
        return Resolved(
            taxonomy, Decisions.make(documents[used], classes[used], verdicts[used], origins[used]), details
        )

    def _is_asked_for(self, subject: Subject) -> bool:
        return not self._asked_for.isdisjoint((subject.field.casefold(), ALL_SUBJECTS))


def _by_path(taxonomy: Taxonomy, path: str, planter: Planter | None, former: FormerPaths | None) -> list[int]:
    names = split_path(path)
    if not names:
        return [ROOT]
    found = _matches(taxonomy, path) or _by_extra_parent(taxonomy, names)
    if not found and former and (followed := former.class_at(names)):
        return [followed]
    return found if found or planter is None or len(names) > MAX_DEPTH else [planter.at_path(names)]


def _by_extra_parent(taxonomy: Taxonomy, names: tuple[str, ...]) -> list[int]:
    """A class with several parents has a path through each."""
    parent = taxonomy.at_path(names[:-1]) if names[1:] else None
    if parent is None:
        return []
    link = Link("broader", taxonomy[parent].uid)
    return [each for each in taxonomy.matches(names[-1]) if link in taxonomy[each].description.links]


def _by_subject(taxonomy: Taxonomy, subject: Subject) -> list[int]:
    if found := taxonomy.with_uri(subject.uri) or taxonomy.with_notation(subject.notation):
        return found
    return _matches(taxonomy, subject.label) if subject.label else []


def _matches(taxonomy: Taxonomy, reference: str) -> list[int]:
    """Records write a path as their taxonomy's file did, such as `Science / Optics`."""
    spelt = (split_at(reference, separator) for separator in OTHER_SEPARATORS if separator in reference)
    found = (taxonomy.at_path(names) for names in spelt if len(names) > 1)
    return taxonomy.matches(reference) or [each for each in found if each is not None][:1]


def _obstacle(taxonomy: Taxonomy, found: list[int], decision: Decision) -> str:
    if len(found) != 1:
        return f"matches {len(found)} classes" if found else "matches no class"
    if found[0] == ROOT:
        return "" if decision.verdict == Verdict.HERE_ONLY else "names no class"
    if found[0] not in taxonomy:
        return "was deleted or merged in the project, and is not brought back"
    heading = decision.verdict > 0 and taxonomy[found[0]].description.heading
    return "is a heading, which takes no documents" if heading else ""


def _verdict(taxonomy: Taxonomy, class_id: int, decision: Decision) -> Verdict:
    """A bare label on an inner class means "here only". Our own exports, which are dated, say which it is."""
    bare = decision.verdict == Verdict.CONFIRMED and decision.time is None
    return Verdict.HERE_ONLY if bare and not taxonomy.is_leaf(class_id) else decision.verdict


def _has_details(decision: Decision) -> bool:
    return bool(decision.author) or decision.time is not None or decision.probability is not None
