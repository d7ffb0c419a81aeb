"""Every class's figures in a table that can be sorted."""

from dataclasses import asdict, dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt

from taxonomist.core.taxonomy import Taxonomy
from taxonomist.gui.rows import Index
from taxonomist.gui.words import percent, tip, tr
from taxonomist.project import phrases
from taxonomist.project.values import FoldMeans, Summary

_Role = Qt.ItemDataRole
_TOP = QModelIndex()


@dataclass(frozen=True, slots=True)
class Entry:
    class_id: int
    path: str
    cells: list[tuple[float, str]]
    """What each sorts by, and what it shows."""


def entries(summary: Summary, means: FoldMeans | None, taxonomy: Taxonomy, weight: float) -> list[Entry]:
    found: list[Entry] = []
    for class_id in filter(summary.classes.__contains__, taxonomy):
        figures = summary.classes[class_id]
        name = taxonomy.path(class_id) + phrases.cutoff_mark(taxonomy[class_id])
        cells = [(float(len(found)), name), (figures.examples, f"{figures.examples:,}")]
        if means:
            cells += [
                (-1 if each is None else each, percent(each))
                for each in asdict(means.classes[class_id]).values()
            ]
        else:
            shown = figures.estimates(weight)
            for each in (shown.precision, shown.recall, shown.f1):
                cells.append((each.value if each else -1, phrases.ranged(each)))
            for each in (shown.f, shown.accuracy):
                cells.append((each.value, percent(each.value)) if each else (-1, percent(None)))
        found.append(Entry(class_id, taxonomy.path(class_id), cells))
    return found


class ClassTable(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.entries: list[Entry] = []
        self._names = [tr("Class"), tr("Examples"), tr("Precision"), tr("Recall"), "F1", "F", tr("Accuracy")]
        self._weight = 1.0
        self._order = 0, Qt.SortOrder.AscendingOrder

    def fill(self, found: list[Entry], weight: float) -> None:
        self.beginResetModel()
        self.entries, self._names[5] = found, f"F{weight:g}"
        column, order = self._order
        column *= column < self.columnCount()
        # Classes with too little to tell come last either way.
        sign = -1 if order == Qt.SortOrder.DescendingOrder else 1
        found.sort(key=lambda each: (each.cells[column][0] < 0, sign * each.cells[column][0]))
        self._weight = weight
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = max(column, 0), order
        if self.entries:
            self.fill(self.entries, self._weight)

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self.entries[0].cells) if self.entries else len(self._names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.TextAlignmentRole and not section:
            return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        return (
            self._names[section]
            if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
            else None
        )

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role == _Role.TextAlignmentRole and index.column():
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.ToolTipRole:
            return tip(entry.path)
        return entry.cells[index.column()][1] if role == _Role.DisplayRole else None
