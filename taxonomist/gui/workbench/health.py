"""The list of what to do next."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QComboBox, QWidget

from taxonomist.core.arrays import ints
from taxonomist.core.groups import Group
from taxonomist.gui.hints import Hint, HintView
from taxonomist.gui.listings import CANDIDATES, Page
from taxonomist.gui.painting import Brush
from taxonomist.gui.rows import RowsView
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import STRETCH, called, column, framed, row, stretched
from taxonomist.gui.words import one_line, tr
from taxonomist.gui.workbench.background import Follower
from taxonomist.gui.workbench.discovering import adopt, discover
from taxonomist.gui.workbench.editing import edit_class
from taxonomist.gui.workbench.reshaping import merge_classes
from taxonomist.project.health import HealthItem, Kind

_KINDS: dict[Kind, tuple[str, str]] = {
    "fits_nowhere": (tr("Documents that fit nowhere"), "folder-question-outline"),
    "confused": (tr("Siblings that are hard to tell apart"), "swap-horizontal"),
    "two_topics": (tr("Classes with two topics"), "call-split"),
    "duplicate_name": (tr("Duplicate names"), "content-duplicate"),
    "few_examples": (tr("Too few examples"), "tray-plus"),
}
_BUTTON_WIDTH = 96
_LOOKING = Hint(tr("Looking the taxonomy over…"), tr("You can carry on, and come back here."))
_SOUND = Hint(tr("Nothing needs attention"), tr("Every class has examples, a name and a topic of its own."))


def fixes(session: Session, item: HealthItem) -> dict[str, Callable[[], object]]:
    """The likeliest comes first."""
    merge = partial(merge_classes, session, item.classes)
    match item.kind:
        case "fits_nowhere":
            return {tr("Add class…"): partial(adopt, session, Group(item.name, item.documents))}
        case "confused":
            review = partial(session.show_documents, tr("Mixed up"), item.documents, item.classes[0])
            return {tr("Review"): review, tr("Merge…"): merge}
        case "two_topics":
            return {tr("Split…"): partial(discover, session, item.classes[0], 2)}
        case "duplicate_name":
            return {tr("Rename…"): partial(edit_class, session, item.classes[-1]), tr("Merge…"): merge}
        case "few_examples":
            return {tr("Find more"): partial(session.show, CANDIDATES, item.classes[0])}


class HealthList(RowsView):
    def __init__(self, session: Session) -> None:
        super().__init__(tr("What to do next"), 2.8)
        self._session = session
        self.items: list[HealthItem] = []
        self.setSelectionMode(RowsView.SelectionMode.SingleSelection)

    def item(self, row: int) -> HealthItem:
        return self.items[int(self.keys[row])]

    def describe(self, row: int) -> str:
        return f"{self.item(row).message}\n{self._detail(self.item(row))}"

    def button_rect(self, row: int, at: int) -> QRect:
        rect = self.row_rect(row)
        return QRect(
            rect.right() - 10 - (at + 1) * _BUTTON_WIDTH, rect.center().y() - 14, _BUTTON_WIDTH - 6, 28
        )

    def paint_row(self, brush: Brush, rect: QRect, row: int) -> None:
        item, look, offered = self.item(row), brush.colours, self._fixes(row)
        brush.glyph(QRect(16, rect.top(), 22, rect.height()), _KINDS[item.kind][1], look.muted, 20)
        area = rect.adjusted(48, 5, -20 - len(offered) * _BUTTON_WIDTH, -rect.height() // 2)
        brush.text(area, item.message, look.text if offered else look.faint)
        brush.text(area.translated(0, area.height()), self._detail(item), look.muted, brush.small)
        for at, text in enumerate(offered):
            brush.box(self.button_rect(row, at), look.base, look.line)
            brush.text(
                self.button_rect(row, at), text, look.accent, brush.small, Qt.AlignmentFlag.AlignCenter
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        if (row := self.rowAt(point.y())) >= 0 and event.button() == Qt.MouseButton.LeftButton:
            for at, fix in enumerate(self._fixes(row).values()):
                if self.button_rect(row, at).contains(point):
                    fix()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.current_row >= 0 and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            second = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            for fix in list(self._fixes(self.current_row).values())[second : second + 1]:
                fix()
        else:
            super().keyPressEvent(event)

    def _fixes(self, row: int) -> dict[str, Callable[[], object]]:
        """None for an item whose class has gone since the list was made."""
        item, taxonomy = self.item(row), self._session.project.taxonomy
        return fixes(self._session, item) if all(each in taxonomy for each in item.classes) else {}

    def _detail(self, item: HealthItem) -> str:
        taxonomy = self._session.project.taxonomy
        parents = dict.fromkeys(taxonomy.parent(each) for each in item.classes[:5] if each in taxonomy)
        return one_line(" · ".join([_KINDS[item.kind][0], *filter(None, map(taxonomy.path, parents))]))


class HealthPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.kind = called(tr("Kind of item"), QComboBox())
        self.kind.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.list, self._hint = HealthList(session), HintView(session.actions)
        self._tools = framed(row(self.kind, STRETCH, margins=(16, 8, 16, 4)))
        self.setLayout(stretched(column(self._tools, self.list, self._hint, spacing=0), 1, 2))
        self.kind.currentIndexChanged.connect(self._filter)
        self._show_hint(_LOOKING)
        Follower(session, self, tr("Looking the taxonomy over"), session.project.health.items, self._show)

    def _show(self, items: list[HealthItem]) -> None:
        self.list.set_keys(ints())
        self.list.items, chosen = items, self.kind.currentData()
        with QSignalBlocker(self.kind):
            self.kind.clear()
            self.kind.addItem(tr("Everything ({:,})").format(len(items)), "")
            for kind, count in Counter(each.kind for each in items).items():
                self.kind.addItem(f"{_KINDS[kind][0]} ({count:,})", kind)
            self.kind.setCurrentIndex(max(0, self.kind.findData(chosen)))
        self._filter()
        self._show_hint(None if items else _SOUND)

    def _filter(self) -> None:
        kind = self.kind.currentData()
        self.list.set_keys(ints([at for at, each in enumerate(self.list.items) if kind in ("", each.kind)]))

    def _show_hint(self, hint: Hint | None) -> None:
        if hint:
            self._hint.show_hint(hint)
        self._hint.setVisible(bool(hint))
        for part in (self._tools, self.list):
            part.setVisible(not hint)


HEALTH = Page(tr("Health"), HealthPage)
