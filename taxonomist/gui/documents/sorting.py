"""The button that orders the list."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QToolButton

from taxonomist.core.changes import Change, Part
from taxonomist.gui.documents.arranging import Order
from taxonomist.gui.session import Session
from taxonomist.gui.theme import icon
from taxonomist.gui.words import menu_text, one_line, tr
from taxonomist.project import review

_MOST_FIELDS = 40
_CANDIDATES = {
    review.Order.LIKELY: tr("Best first"),
    review.Order.USEFUL: tr("Most to learn"),
    review.Order.RANDOM: tr("Random"),
}


class SortButton(QToolButton):
    chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.order = Order()
        self._fields: list[str] = []
        self.setIcon(icon("sort"))
        self.setAccessibleName(tr("Sort the documents"))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill)
        session.changed.connect(self._read_fields)
        session.next_order_wanted.connect(self._next_order)
        self._read_fields(Change("", Part.DOCUMENTS))

    def set_order(self, order: Order) -> None:
        self.order = order
        self.setText(menu_text(one_line(self._names().get(order.field, order.field), 16)))

    def _names(self) -> dict[str, str]:
        listing = self._session.listing
        own = _CANDIDATES[self.order.candidates] if listing and listing.ranked else tr("As imported")
        own = tr("As found") if listing and listing.passing else own
        return {each: each for each in self._fields} | {"": own, "title": tr("Title"), "id": tr("Id")}

    def _read_fields(self, change: Change) -> None:
        if Part.DOCUMENTS in change.parts:
            self._session.tasks.read(self, self._session.project.documents.metadata_fields, self._keep_fields)

    def _keep_fields(self, fields: list[str]) -> None:
        self._fields = fields[:_MOST_FIELDS]

    def _fill(self) -> None:
        menu, names = self.menu(), self._names()
        menu.clear()
        ranked = bool(self._session.listing and self._session.listing.ranked)
        if ranked:
            for order, name in _CANDIDATES.items():
                self._offer(name, Order(candidates=order), self.order == Order(candidates=order))
        menu.addSeparator()
        standard = ["title", "id"] if ranked else ["", "title", "id"]
        for field in dict.fromkeys([*standard, *self._fields]):
            self._offer(names[field], Order(field), field == self.order.field)
        if self.order.field:
            menu.addSeparator()
            descending = self.order.descending
            self._offer(tr("Descending"), replace(self.order, descending=not descending), descending)

    def _next_order(self) -> None:
        orders = [*_CANDIDATES]
        self.choose(Order(candidates=orders[(orders.index(self.order.candidates) + 1) % len(orders)]))

    def _offer(self, text: str, order: Order, checked: bool) -> None:
        action = self.menu().addAction(menu_text(text), partial(self.choose, order))
        action.setCheckable(True)
        action.setChecked(checked)

    def choose(self, order: Order) -> None:
        self.set_order(order)
        self.chosen.emit()
