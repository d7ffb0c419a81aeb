"""The middle pane: a heading, a class's tabs, the list, and the class's figures."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from taxonomist.gui.documents.browser import Browser
from taxonomist.gui.listings import Listing, Page
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Line, called, column, framed, order_tabs, row, stretched
from taxonomist.gui.words import menu_text, tr


class DocumentsPane(QFrame):
    def __init__(
        self, session: Session, tabs: Sequence[Listing | Page], panels: Sequence[Callable[[Session], QWidget]]
    ) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self._session, self._views = session, list(tabs)
        self.title, self._note = Line(role="title"), Line(role="muted")
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName(tr("Views of this class"))
        for each in tabs:
            self.tabs.addTab(menu_text(each.title))
        self._browser = Browser(session)
        self._pages: dict[Page, QWidget] = {}
        self._stack = QStackedWidget()
        self._stack.addWidget(self._browser)
        self._heading = column(self.title, self._note, self.tabs, spacing=1)
        figures = row(*(make(session) for make in panels), spacing=20, margins=(18, 6, 18, 6))
        self._figures = framed(figures, "footer")
        self.setLayout(
            stretched(column(framed(self._heading, "header"), self._stack, self._figures, spacing=0), 1)
        )
        self.tabs.currentChanged.connect(self._open_tab)
        session.view_changed.connect(self._show_view)
        session.changed.connect(self._show_heading)
        self._show_view()

    def _open_tab(self, index: int) -> None:
        if index < len(self._views):
            self._session.show(self._views[index], self._session.class_id)

    def _show_view(self) -> None:
        view, in_class = self._session.view, bool(self._session.class_id)
        with QSignalBlocker(self.tabs):
            self.tabs.removeTab(len(self._views))
            own = view in self._views
            self.tabs.setCurrentIndex(
                self._views.index(view) if own else self.tabs.addTab(menu_text(view.title))
            )
        for part in (self.tabs, self._note, self._figures):
            part.setVisible(in_class)
        self._heading.setContentsMargins(18, 10, 18, 0 if in_class else 10)
        if isinstance(view, Page) and view not in self._pages:
            self._pages[view] = called(view.title, view.make(self._session))
            self._stack.addWidget(self._pages[view])
            order_tabs(self)
        self._stack.setCurrentWidget(self._pages[view] if isinstance(view, Page) else self._browser)
        self._show_heading()

    def _show_heading(self) -> None:
        class_id, taxonomy = self._session.class_id, self._session.project.taxonomy
        if class_id in taxonomy:
            self.title.setText(taxonomy.name(class_id))
            note = taxonomy[class_id].description.scope_note(taxonomy.language)
            self._note.setText(
                note or (taxonomy.path(class_id) if taxonomy.parent(class_id) else tr("No scope note"))
            )
        else:
            self.title.setText(self._session.view.title)
