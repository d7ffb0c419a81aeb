"""Finding, reading and managing a project's documents."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from taxonomist.core.arrays import Ints, among, distinct, ints
from taxonomist.core.changes import Change
from taxonomist.core.documents import Document, DocumentRow, field_values
from taxonomist.core.errors import RefusedError
from taxonomist.core.paging import in_pages
from taxonomist.core.paths import name_key, sort_key
from taxonomist.core.progress import Progress
from taxonomist.core.query import Equals, Or, Query, parse_query
from taxonomist.core.wording import counted, quoted
from taxonomist.store import documents as stored
from taxonomist.store.search import Index
from taxonomist.store.snapshot import Snapshot
from taxonomist.store.store import Store

DocumentReference = int | str
"""A document's number, or its id."""
DocumentReferences = Ints | Iterable[int] | Iterable[str] | DocumentReference

_PAGE = 500


class Documents:
    """Lists of documents are arrays of their numbers: `rows` and `get` turn those into something to show."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def __len__(self) -> int:
        return len(self.all())

    def __iter__(self) -> Iterator[Document]:
        return self.read(self.all())

    def all(self) -> Ints:
        """In the order of import."""
        return self._store.snapshot.catalogue.numbers

    def unsorted(self) -> Ints:
        """Those that nobody has confirmed in a class or marked "no class"."""
        snapshot = self._store.snapshot
        return snapshot.catalogue.numbers[~among(snapshot.catalogue.numbers, snapshot.labels.filed)]

    def numbers(self, documents: DocumentReferences) -> Ints:
        """The numbers of these documents, in the same order. Refuses any that the project does not have."""
        if isinstance(documents, np.ndarray):
            numbers = ints(documents)
        else:
            references = [documents] if isinstance(documents, str | int | np.integer) else list(documents)
            with self._store.read() as connection:
                found = stored.known(connection, [each for each in references if isinstance(each, str)], [])
            by_id = {each.id: each.number for each in found}
            missing = [each for each in references if isinstance(each, str) and each not in by_id]
            if missing:
                others = f", nor {counted(len(missing) - 1, 'other')} of those given" if missing[1:] else ""
                raise RefusedError(f"There is no document with the id {quoted(missing[0])}{others}.")
            numbers = ints([by_id[each] if isinstance(each, str) else each for each in references])
        if not among(numbers, self.all()).all():
            raise RefusedError("That document is no longer in the project.")
        return numbers

    def get(self, document: DocumentReference) -> Document:
        return next(self.read(self.numbers(document)))

    def read(self, numbers: Ints, snapshot: Snapshot | None = None) -> Iterator[Document]:
        """Whole documents, fetched a page at a time so that no decision has to wait."""

        def fetch(rows: Ints) -> list[Document]:
            with self._store.read() as connection:
                return stored.read(connection, rows)

        rows = (snapshot or self._store.snapshot).catalogue.rows_of(numbers)
        for page in in_pages(fetch, rows, lambda each: len(each.text), _PAGE):
            yield from page

    def rows(self, numbers: Ints) -> list[DocumentRow]:
        """For a screenful of a list. Documents that are gone are left out."""
        with self._store.read() as connection:
            return stored.read_rows(connection, self._store.snapshot.catalogue.rows_of(numbers))

    def ids(self, numbers: Ints) -> list[str]:
        rows, found = self._store.snapshot.catalogue.rows_of(numbers), []
        for start in range(0, len(rows), 4 * _PAGE):
            with self._store.read() as connection:
                found += stored.sort_values(connection, rows[start : start + 4 * _PAGE], "id")
        return found

    def metadata_fields(self) -> list[str]:
        with self._store.read() as connection:
            return stored.metadata_fields(connection)

    def field(self, name: str) -> str:
        """The metadata field of this name, in whatever letter case."""
        fields = self.metadata_fields()
        found = name if name in fields else next((e for e in fields if name_key(e) == name_key(name)), None)
        if found is None:
            known = f" There are: {', '.join(fields[:20])}." if fields else ""
            raise RefusedError(f"There is no metadata field {quoted(name)}.{known}")
        return found

    def values(self, field: str, progress: Progress | None = None) -> dict[str, int]:
        """How many documents have each value of a metadata field, commonest first. "" stands for none."""
        field, numbers, counts = self.field(field), self.all(), Counter[str]()
        for start in range(0, len(numbers), _PAGE):
            if progress:
                progress.report("Reading metadata", start, len(numbers))
            for row in self.rows(numbers[start : start + _PAGE]):
                counts.update(field_values(row.metadata.get(field)) or [""])
        return dict(counts.most_common())

    def having(self, field: str, values: Iterable[str], within: Ints | None = None) -> Ints:
        """The documents of `within` (all, by default) whose field has one of these values, in any case."""
        name = self.field(field)
        return self._matching(Or(tuple(Equals(name, each) for each in values)), within)

    def search(self, query: str, within: Ints | None = None) -> Ints:
        """The documents of `within` (all, by default) that match, in their order. Raises `QueryError`."""
        return self._matching(parse_query(query), within)

    def _matching(self, parsed: Query, within: Ints | None) -> Ints:
        catalogue = self._store.snapshot.catalogue
        numbers, rows = (
            (catalogue.numbers, catalogue.rows) if within is None else (within, catalogue.rows_of(within))
        )
        with self._store.read() as connection:
            index = Index(connection, stored.metadata_fields(connection), catalogue.rows)
            return numbers[index.matching(parsed, rows)]

    def sort(self, numbers: Ints, field: str, descending: bool = False) -> Ints:
        """By "title", "id" or a metadata field, with numbers in numeric order and empty values last."""
        rows = self._store.snapshot.catalogue.rows_of(numbers)
        pages = [np.array([], np.dtypes.StringDType())]
        for start in range(0, len(rows), 4 * _PAGE):
            with self._store.read() as connection:
                values = stored.sort_values(connection, rows[start : start + 4 * _PAGE], field)
            keys = {value: sort_key(value[:80]) for value in set(values)}
            pages.append(np.array(list(map(keys.get, values)), pages[0].dtype))
        column = np.concatenate(pages)
        order = np.argsort(column, kind="stable")
        empty = int(np.sum(column == ""))
        return ints(numbers[np.concatenate([order[empty:][:: -1 if descending else 1], order[:empty]])])

    def edit(self, document: DocumentReference, title: str | None = None, text: str | None = None) -> Change:
        with self._store.action("Edit a document") as step:
            old = self.get(document)
            new = replace(
                old, title=old.title if title is None else title, text=old.text if text is None else text
            )
            if not (new.title.strip() or new.text.strip()):
                raise RefusedError("A document needs a title or some text.")
            if new != old:
                row = int(step.before.catalogue.rows_of(ints([old.number]))[0])
                step.add_documents([stored.edited(step.connection, row, new)])
                step.drop_documents(ints([old.number]))
        return step.change

    def remove(self, documents: DocumentReferences) -> Change:
        """Takes them out of the project, with their decisions. Their files are not touched."""
        with self._store.action("Remove documents") as step:
            numbers = distinct(self.numbers(documents))
            step.label = f"Remove {counted(len(numbers), 'document')}"
            step.drop_decisions(step.before.labels.decisions.about(numbers))
            step.drop_documents(numbers)
        return step.change

    def fingerprints(self) -> tuple[Ints, Ints]:
        """All the numbers, and for each a hash that exact duplicates share."""
        catalogue = self._store.snapshot.catalogue
        return catalogue.numbers, catalogue.fingerprints

    def texts(self, numbers: Ints) -> list[tuple[str, str]]:
        """Titles and texts; empty for a document that is gone."""
        with self._store.read() as connection:
            return stored.read_texts(connection, self._store.snapshot.catalogue.rows_of(numbers))
