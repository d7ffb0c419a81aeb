"""The button that filters the list and holds the saved searches."""

from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton

from taxonomist.gui.session import Session
from taxonomist.gui.theme import icon
from taxonomist.gui.words import menu_text, tip, tr


class FilterButton(QToolButton):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setIcon(icon("filter-variant"))
        self.setAccessibleName(tr("Filters, saved searches and columns"))
        self.setToolTip(tip(self.accessibleName()))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self._forget = QMenu(tr("Forget a saved search"), self)
        self.menu().aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        session, menu, views = self._session, self.menu(), self._session.project.views
        menu.clear()
        self._forget.clear()
        menu.addActions([session.actions[key] for key in ("filter_by_metadata", "choose_columns")])
        menu.addSeparator()
        for name, query in views.searches().items():
            menu.addAction(icon("magnify"), menu_text(name), partial(session.search_wanted.emit, query))
            self._forget.addAction(
                menu_text(name), partial(session.write, partial(views.forget_search, name))
            )
        menu.addAction(session.actions["save_search"])
        if not self._forget.isEmpty():
            menu.addMenu(self._forget)
