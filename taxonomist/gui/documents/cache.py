"""The rows of the documents on screen, read off the UI thread."""

from PySide6.QtCore import QObject, Signal

from taxonomist.core.arrays import Ints, ints
from taxonomist.core.documents import DocumentRow
from taxonomist.gui.session import Session
from taxonomist.gui.words import one_line

_KEPT = 3000


class RowCache(QObject):
    filled = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._rows: dict[int, DocumentRow | None] = {}
        self._asked: set[int] = set()

    def get(self, number: int) -> DocumentRow | None:
        return self._rows.get(number)

    def title(self, number: int) -> str:
        """Empty until the row is read."""
        document = self.get(number)
        return one_line(document.title.strip() or document.beginning or document.id, 200) if document else ""

    def read(self, numbers: Ints) -> dict[int, DocumentRow | None]:
        """For a worker thread: the rows that are missing, to pass to `keep`. None for one that is gone."""
        found: dict[int, DocumentRow | None] = {
            each: None for each in numbers.tolist() if each not in self._rows
        }
        if found:
            found.update((row.number, row) for row in self._session.project.documents.rows(ints(list(found))))
        return found

    def keep(self, rows: dict[int, DocumentRow | None]) -> None:
        if len(self._rows) > _KEPT:
            self._rows = dict(list(self._rows.items())[_KEPT // 2 :])
        self._rows.update(rows)

    def want(self, needed: Ints, nearby: Ints) -> None:
        if any(each not in self._rows and each not in self._asked for each in needed.tolist()):
            self._asked = set(nearby.tolist())
            self._session.tasks.read(self, lambda: self.read(nearby), self._fill)

    def forget(self) -> None:
        self._session.tasks.drop(self)
        self._rows, self._asked = {}, set()

    def _fill(self, rows: dict[int, DocumentRow | None]) -> None:
        self._asked = set()
        self.keep(rows)
        self.filled.emit()
