"""A short table of plain text."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from taxonomist.gui.painting import RIGHT
from taxonomist.gui.words import one_line, tip


class Table(QTreeWidget):
    """The first column takes the spare room. The others are as wide as they need, and stand to the right."""

    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setAccessibleName(name)
        self.setProperty("role", "table")
        self.setHeaderLabels(list(headings))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for at in range(1, len(headings)):
            self.headerItem().setTextAlignment(at, RIGHT)

    @property
    def current_row(self) -> int:
        """-1 if none is selected."""
        return self.indexOfTopLevelItem(self.selectedItems()[0]) if self.selectedItems() else -1

    def items_in_order(self) -> list[QTreeWidgetItem]:
        return [item for at in range(self.topLevelItemCount()) if (item := self.topLevelItem(at))]

    def fill(self, rows: Iterable[Sequence[str]]) -> list[QTreeWidgetItem]:
        self.clear()
        items = []
        for cells in rows:
            item = QTreeWidgetItem([one_line(each) for each in cells])
            item.setToolTip(0, tip(cells[0]))
            for at in range(1, len(cells)):
                item.setTextAlignment(at, RIGHT)
            items.append(item)
        self.addTopLevelItems(items)
        return items
