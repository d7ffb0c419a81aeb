"""How the user likes to look at the documents: metadata columns and saved searches."""

from collections.abc import Iterable

from taxonomist.core.changes import Change
from taxonomist.core.errors import RefusedError
from taxonomist.core.paths import sort_key, tidy_name
from taxonomist.core.query import parse_query
from taxonomist.core.wording import quoted
from taxonomist.project.documents import Documents
from taxonomist.store.store import Store


class Views:
    def __init__(self, store: Store, documents: Documents) -> None:
        self._store = store
        self._documents = documents

    def columns(self) -> list[str]:
        """The metadata fields that lists show."""
        return self._store.snapshot.preference("columns", list[str], [])

    def choose_columns(self, fields: Iterable[str]) -> Change:
        with self._store.action("Choose columns") as step:
            step.set_preference("columns", list(dict.fromkeys(map(self._documents.field, fields))))
        return step.change

    def searches(self) -> dict[str, str]:
        """Queries by name, in alphabetical order."""
        return self._store.snapshot.preference("searches", dict[str, str], {})

    def save_search(self, name: str, query: str) -> Change:
        """In place of any other of that name. Raises `QueryError`."""
        name = tidy_name(name)
        if not name or not query.strip():
            raise RefusedError("A saved search needs a name and something to search for.")
        parse_query(query)
        with self._store.action(f"Save the search {quoted(name)}") as step:
            searches = self.searches() | {name: query.strip()}
            step.set_preference("searches", {each: searches[each] for each in sorted(searches, key=sort_key)})
        return step.change

    def saved_search(self, name: str) -> str:
        if tidy_name(name) not in self.searches():
            raise RefusedError(f"There is no saved search {quoted(name)}.")
        return self.searches()[tidy_name(name)]

    def forget_search(self, name: str) -> Change:
        with self._store.action(f"Forget the search {quoted(name)}") as step:
            self.saved_search(name)
            step.set_preference(
                "searches", {k: v for k, v in self.searches().items() if k != tidy_name(name)}
            )
        return step.change
