"""Which classes get confused with which, as a grid of shaded cells."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from taxonomist.core.wording import quoted
from taxonomist.gui import words
from taxonomist.gui.session import Session
from taxonomist.gui.theme import colours
from taxonomist.gui.widgets import Label, column
from taxonomist.gui.words import one_line, tip, tr
from taxonomist.project.values import Confusion

_MOST_CLASSES = 20


class MixUps(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._confusion: Confusion | None = None
        self.classes: list[int] = []
        self.note = Label(role="muted", wrap=True)
        self.grid = QTableWidget()
        self.grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.grid.setTabKeyNavigation(False)
        self.grid.setAccessibleName(tr("Mix-ups between classes"))
        self.grid.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        for header in (self.grid.horizontalHeader(), self.grid.verticalHeader()):
            header.setMinimumSectionSize(self.fontMetrics().height() + 2)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setLayout(column(self.note, self.grid, margins=(0, 8, 0, 0)))
        self.grid.clicked.connect(self._open)
        self.grid.activated.connect(self._open)

    def fetch(self) -> None:
        session = self._session
        session.tasks.read(self, session.project.figures.confusion, self._show, session.unless_gone)

    def _show(self, confusion: Confusion) -> None:
        taxonomy, grid, look = self._session.project.taxonomy, self.grid, colours()
        shown = [each for each in confusion.most_confused(_MOST_CLASSES) if each in taxonomy]
        self._confusion, self.classes = confusion, sorted(shown, key=lambda each: taxonomy.first[each])
        grid.clearContents()
        grid.setRowCount(len(shown))
        grid.setColumnCount(len(shown))
        grid.setVerticalHeaderLabels(
            [f"{at}  {one_line(taxonomy.name(each), 30)}" for at, each in enumerate(self.classes, 1)]
        )
        for each in confusion.mix_ups:
            if each.actual in shown and each.suggested in shown:
                depth, tint = (each.count / confusion.mix_ups[0].count) ** 0.5, QColor(look.accent)
                tint.setAlphaF(depth)
                item = QTableWidgetItem(str(each.count))
                item.setBackground(tint)
                item.setForeground(QColor(look.on_accent if depth > 0.65 else look.text))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                names = (quoted(taxonomy.name(one)) for one in (each.actual, each.suggested))
                meaning = tr("{} in {}, taken for {}").format(words.documents(each.count), *names)
                item.setToolTip(tip(meaning))
                item.setData(Qt.ItemDataRole.AccessibleTextRole, meaning)
                grid.setItem(self.classes.index(each.actual), self.classes.index(each.suggested), item)
        self.note.setText(
            tr(
                "Decided documents that belong in the class of the row, but were taken for the class with "
                "the column's number. These are the commonest mix-ups. Click a cell to see its documents."
            )
            if shown
            else tr("No decided document is taken for another class.")
        )

    def _open(self, index: QModelIndex) -> None:
        session, taxonomy = self._session, self._session.project.taxonomy
        actual, suggested = self.classes[index.row()], self.classes[index.column()]
        if self._confusion and index.data() and actual in taxonomy and suggested in taxonomy:
            title = tr("Taken for {}").format(one_line(taxonomy.name(suggested), 24))
            session.show_documents(title, self._confusion.between(actual, suggested), actual)
            self.window().hide()
            session.focus_wanted.emit("documents")
