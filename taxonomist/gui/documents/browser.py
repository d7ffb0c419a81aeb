"""A listing on screen: its search box, its order, and what it says when empty."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from taxonomist.core.changes import Change, Part
from taxonomist.core.documents import DocumentRow
from taxonomist.core.errors import QueryError
from taxonomist.gui import words
from taxonomist.gui.documents.arranging import Arranger, Contents, Order
from taxonomist.gui.documents.columns import ColumnNames
from taxonomist.gui.documents.filtering import FilterButton
from taxonomist.gui.documents.sorting import SortButton
from taxonomist.gui.documents.view import DocumentList
from taxonomist.gui.hints import Hint, HintView
from taxonomist.gui.listings import ALL_DOCUMENTS, Listing
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Line, column, row, search_box, stretched
from taxonomist.gui.words import tip, tr

_TYPING_MILLISECONDS = 150
_FIRST_ROWS = 40
_ANY_HEIGHT = 2**24 - 1
_SYNTAX = tr('Words, "a phrase", laser*, title:optics, AND, OR, NOT and brackets.')


class Browser(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._arranger = Arranger(session.project)
        self._loaded = False
        self.search = search_box(tr("Search"))
        self.search.setToolTip(tip(_SYNTAX))
        filters = FilterButton(session)
        self.sort = SortButton(session)
        self.summary = Line(role="caption")
        self.list = DocumentList(session)
        self.hint = HintView(session.actions)
        tools = stretched(row(self.search, filters, self.sort, margins=(16, 8, 12, 0)), 0)
        names = ColumnNames(session, self.list.text_area)
        summary = column(row(self.summary, margins=(18, 0, 16, 0)), names, spacing=0)
        self.setLayout(stretched(column(tools, summary, self.list, self.hint, spacing=4), 2, 3))
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._typing.timeout.connect(self._search)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(self._search_now)
        self.sort.chosen.connect(self._start_afresh)
        session.view_changed.connect(self._on_view)
        session.changed.connect(self._on_change)
        session.ranked.connect(self._on_ranked)
        session.cutoff_tried.connect(self._try_cutoff)
        session.status_changed.connect(self._show_hint)
        session.focus_wanted.connect(self._take_focus)
        session.search_wanted.connect(self._search_for)
        self._on_view()

    def _take_focus(self, part: str) -> None:
        if part == "documents":
            self.list.setFocus()
        elif part == "search":
            self.search.setFocus()
            self.search.selectAll()

    def _on_view(self) -> None:
        self.search.clear()
        self._typing.stop()
        self._session.query = ""
        self.sort.set_order(Order())
        if listing := self._session.listing:
            self.search.setPlaceholderText(tr("Search in {}").format(words.one_line(listing.title, 40)))
        self._start_afresh()

    def _search(self) -> None:
        if (query := self.search.text().strip()) != self._session.query:
            self._session.query = query
            self._start_afresh()

    def _search_now(self) -> None:
        self._search()
        self.list.setFocus()

    def _search_for(self, query: str) -> None:
        self.search.setText(query)
        self._search_now()

    def _start_afresh(self) -> None:
        self._loaded = False
        self.list.start_afresh()
        self._swap(None)
        if self.sort.order.field:
            self.summary.setText(tr("Sorting…"))
        self._fetch()

    def _on_change(self, change: Change) -> None:
        if Part.DOCUMENTS in change.parts:
            self._arranger = Arranger(self._session.project)
            self.list.cache.forget()
        self._fetch()

    def _on_ranked(self) -> None:
        if self._session.listing and self._session.listing.ranked:
            self._fetch()

    def _try_cutoff(self, cutoff: float) -> None:
        self.list.show_cutoff(cutoff)
        self.summary.setText(self._summary(self.list.contents))

    def _fetch(self) -> None:
        session, arranger, cache = self._session, self._arranger, self.list.cache
        listing, class_id, query, order = session.listing, session.class_id, session.query, self.sort.order
        if listing is None:
            session.tasks.drop(self)
            return

        def fetch() -> tuple[Contents, dict[int, DocumentRow | None]]:
            contents = arranger.arrange(listing.fetch(session.project, class_id), query, order)
            return contents, cache.read(contents.documents[:_FIRST_ROWS])

        session.tasks.read(self, fetch, lambda found: self._show(listing, *found), self._fail)

    def _show(self, listing: Listing, contents: Contents, rows: dict[int, DocumentRow | None]) -> None:
        self._loaded = True
        self.list.cache.keep(rows)
        self.list.show_contents(contents, ranked=listing.ranked and not self.sort.order.field)
        self.summary.setText(self._summary(contents))
        self._show_hint()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, QueryError):
            self.summary.setText("")
            self._swap(Hint(str(error), _SYNTAX))
        else:
            self._session.unless_gone(error)

    def _summary(self, contents: Contents) -> str:
        if not len(contents.documents):
            return ""
        parts = [words.documents(len(contents.documents))]
        if contents.scores is None:
            if not self._session.class_id and len(self._session.project.taxonomy):
                parts.append(tr("drag some onto a class, or choose a class to see its candidates"))
        elif contents.cutoff is None:
            parts.append(tr("none is suggested until you confirm an example"))
        else:
            parts.append(tr("{:,} suggested, above the cut-off").format(len(contents.suggested())))
        if not contents.current:
            parts.append(tr("out of date"))
        return " · ".join(parts)

    def _show_hint(self) -> None:
        if self._loaded and (listing := self._session.listing):
            self._swap(None if len(self.list.keys) else self._hint_for(listing))

    def _hint_for(self, listing: Listing) -> Hint:
        session = self._session
        if not len(session.project.documents):
            return ALL_DOCUMENTS.hint
        if listing.ranked and not self.list.contents.current:
            if session.status.classifying:
                return Hint(
                    tr("Ranking the documents…"), tr("The first time takes longest. You can carry on.")
                )
            return Hint(tr("Not ranked yet"), tr("Classify to see this class's candidates."), "classify")
        return Hint(tr("Nothing matches"), _SYNTAX) if session.query else listing.hint

    def _swap(self, hint: Hint | None) -> None:
        if hint:
            self.hint.show_hint(hint)
        # The list is not hidden but squeezed, so that it keeps the keyboard.
        self.list.setMaximumHeight(0 if hint else _ANY_HEIGHT)
        self.hint.setVisible(hint is not None)
