"""A class's Terms tab: what its classifier goes by."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from taxonomist.core.telling import TellingTerm
from taxonomist.gui.painting import Brush
from taxonomist.gui.rows import Index
from taxonomist.gui.session import Session
from taxonomist.gui.toolbox.class_page import ClassPage
from taxonomist.gui.toolbox.tables import Table
from taxonomist.gui.widgets import STRETCH, Label, button, column, row, stretched
from taxonomist.gui.words import tr

_BAR = 56


class _Bars(QStyledItemDelegate):
    """Draws a number from 0 to 100 as a bar."""

    def __init__(self, table: Table, role: str) -> None:
        super().__init__(table)
        self._table, self._role = table, role

    def displayText(self, value: object, locale: object) -> str:
        return ""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(_BAR + 12, super().sizeHint(option, index).height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        painter.save()
        brush, width = Brush(painter, self._table), max(3, _BAR * int(index.data()) // 100)
        bar = QRect(option.rect.left() + 4, option.rect.center().y() - 2, width, 7)
        brush.box(bar, getattr(brush.colours, self._role), radius=2)
        painter.restore()


class TermsPage(ClassPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.favouring = Table(tr("For the class"), [tr("For the class"), ""])
        self.opposing = Table(tr("Against it"), [tr("Against it"), ""])
        self.banned = Table(tr("Banned"), [tr("Banned")])
        for table, role in ((self.favouring, "confirmed"), (self.opposing, "rejected")):
            table.setItemDelegateForColumn(1, _Bars(table, role))
        self._tables = (self.favouring, self.opposing, self.banned)
        self.note = Label(role="caption", wrap=True)
        self.ban = button(tr("Ban"), self._ban, icon_name="cancel")
        self.tree = button(tr("Decision tree…"), session.actions["decision_tree"].trigger)
        classifier = button(tr("Classifier…"), session.actions["class_classifier"].trigger, icon_name="tune")
        lists = row(*self._tables, spacing=10)
        for at, share in enumerate((3, 3, 2)):
            lists.setStretch(at, share)
        buttons = row(self.ban, STRETCH, self.tree, classifier, spacing=6)
        self.setLayout(stretched(column(self.note, lists, buttons, margins=(18, 12, 18, 10)), 1))
        self.setFocusProxy(self.favouring)
        for table in self._tables:
            table.itemSelectionChanged.connect(self._on_selection)
        session.class_selected.connect(self._on_class)
        session.ranked.connect(self.refresh)
        session.changed.connect(self.refresh)
        self._on_selection()

    def fetch(self, class_id: int) -> None:
        methods = self.session.project.methods
        if [each.text(0) for each in self.banned.items_in_order()] != list(methods.banned(class_id)):
            self.banned.fill([each] for each in methods.banned(class_id))
        self.banned.setVisible(bool(methods.banned(class_id)))
        self.tree.setVisible(methods.of(class_id).learner == "tree")
        if not self.note.text():
            self._show([])
        self.session.tasks.read(
            self, lambda: methods.telling_terms(class_id), self._show, self.session.unless_gone
        )

    def _on_class(self) -> None:
        self._show([])
        self.refresh()

    def _show(self, terms: list[TellingTerm]) -> None:
        for table, side in ((self.favouring, 1), (self.opposing, -1)):
            table.fill((t.term, str(round(100 * abs(t.strength)))) for t in terms if side * t.strength > 0)
        self.note.setText(
            tr("The words that tell this class from the others. If one misleads, ban it.")
            if terms
            else tr("Confirm a few examples, and the words that tell this class from the others appear here.")
        )

    def _on_selection(self) -> None:
        if isinstance(chosen := self.sender(), Table) and chosen.selectedItems():
            for table in self._tables:
                if table is not chosen:
                    table.clearSelection()
        self.ban.setEnabled(any(table.selectedItems() for table in self._tables))
        self.ban.setText(tr("Allow again") if self.banned.selectedItems() else tr("Ban"))

    def _ban(self) -> None:
        methods, class_id = self.session.project.methods, self.session.class_id
        chosen = [item.text(0) for table in self._tables for item in table.selectedItems()]
        change = methods.allow if self.banned.selectedItems() else methods.ban
        self.session.write(lambda: change(class_id, *chosen))
