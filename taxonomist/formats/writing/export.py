"""One export in progress: what every writer draws on and reports to."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

from taxonomist.core.classes import class_uri
from taxonomist.core.documents import Document, Suggestion
from taxonomist.core.errors import RefusedError
from taxonomist.core.exports import ExportFormat, Written
from taxonomist.core.records import LabelledDocument, Problem
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.formats.own_columns import join_list

_LISTED_PER_CAUSE = 100


class Export:
    def __init__(
        self,
        documents: Iterable[LabelledDocument],
        taxonomy: Taxonomy,
        path: Path,
        format: ExportFormat,
        metadata_fields: Sequence[str],
        subject_source: str,
    ) -> None:
        self.taxonomy = taxonomy
        self.path = path
        self.format = format
        self.metadata_fields = metadata_fields
        self.subject_source = subject_source
        self.uri = cache(lambda class_id: class_uri(taxonomy[class_id]))
        self._documents = iter(documents)
        self._count = 0
        self._problems: list[Problem] = []
        self._causes: Counter[str] = Counter()
        self._totals: Counter[str] = Counter()

    def __iter__(self) -> Iterator[LabelledDocument]:
        for each in self._documents:
            if not self.format.suggestions and (each.suggested is not None or each.ranked is not None):
                raise RefusedError(
                    f"{self.format.title} cannot mark a class as only suggested. "
                    "Export without suggestions, or choose another format."
                )
            self._count += 1
            yield each

    def first(self) -> LabelledDocument | None:
        """Looks ahead, without using the document up."""
        first = next(self._documents, None)
        self._documents = chain([first] if first else [], self._documents)
        return first

    def with_a_class(self) -> Iterator[LabelledDocument]:
        """For training corpora, where an unsorted document would count against every class."""
        for each in self:
            if each.confirmed:
                yield each
            else:
                self._count -= 1
                self.tally("documents with no confirmed class, left out")

    def notation(self, class_id: int) -> str:
        return self.taxonomy[class_id].description.notation

    def report(self, document: Document, cause: str) -> None:
        self._causes[cause] += 1
        if self._causes[cause] <= _LISTED_PER_CAUSE:
            self._problems.append(Problem(str(self.path), f"document {document.id}", cause))

    def leave_out(self, document: Document, cause: str) -> None:
        self._count -= 1
        self.report(document, f"left out, as {cause}")

    def tally(self, what: str) -> None:
        """For what is reported once, with its count."""
        self._totals[what] += 1

    def result(self) -> Written:
        unlisted = [
            Problem(str(self.path), f"{count - _LISTED_PER_CAUSE:,} more documents", cause)
            for cause, count in self._causes.items()
            if count > _LISTED_PER_CAUSE
        ]
        totals = [Problem(str(self.path), "", f"{what}: {count:,}") for what, count in self._totals.items()]
        return Written(self._count, [*totals, *self._problems, *unlisted])


def unconfirmed(each: LabelledDocument) -> list[Suggestion]:
    """The suggested classes and then the ranked ones, each once, without those already decided."""
    found: dict[int, Suggestion] = {}
    for suggestion in (*(each.suggested or ()), *(each.ranked or ())):
        if suggestion.class_id not in each.confirmed and suggestion.class_id not in each.rejected:
            found.setdefault(suggestion.class_id, suggestion)
    return list(found.values())


def whole_text(document: Document) -> str:
    """For formats with no place for a title. A text that opens with its title does not repeat it."""
    if document.text.lstrip().partition("\n")[0].strip() == document.title:
        return document.text
    return "\n\n".join(filter(None, [document.title, document.text]))


def metadata_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return join_list(value)
    return "" if value is None else json.dumps(value, ensure_ascii=False)
