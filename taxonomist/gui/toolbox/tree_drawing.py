"""A decision tree, drawn: yes leads to the right, and no leads down."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from taxonomist.core.telling import Branch
from taxonomist.core.wording import counted
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.painting import Brush
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Label
from taxonomist.gui.words import one_line, tr

_GAP_ACROSS, _GAP_DOWN, _MARGIN = 38, 20, 14


class TreeDrawing(QWidget):
    def __init__(self, tree: Branch) -> None:
        super().__init__()
        metrics = self.fontMetrics()
        self._box = QRect(_MARGIN, _MARGIN, 22 * metrics.averageCharWidth() + 16, 2 * metrics.height() + 8)
        self.nodes: list[tuple[Branch, QRect]] = []
        self._links: list[tuple[QPoint, QPoint, str]] = []
        self._place(tree, 0, 0)
        right, bottom = (max(edge(box) for _, box in self.nodes) for edge in (QRect.right, QRect.bottom))
        self.setMinimumSize(right + _MARGIN, bottom + _MARGIN)
        self.setAccessibleName(tr("Decision tree"))
        self.setAccessibleDescription("; ".join(map(str, tree.rules())))

    def _rect(self, across: int, down: int) -> QRect:
        return self._box.translated(
            across * (self._box.width() + _GAP_ACROSS), down * (self._box.height() + _GAP_DOWN)
        )

    def _place(self, branch: Branch, across: int, down: int) -> int:
        """Returns the first free row below the branch."""
        box = self._rect(across, down)
        self.nodes.append((branch, box))
        if not (branch.present and branch.absent):
            return down + 1
        below = self._place(branch.present, across + 1, down)
        x, y = box.left() + 24, box.center().y()
        self._links.append((QPoint(box.right(), y), QPoint(box.right() + _GAP_ACROSS, y), tr("yes")))
        self._links.append((QPoint(x, box.bottom()), QPoint(x, self._rect(across, below).top()), tr("no")))
        return self._place(branch.absent, across, below)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            brush = Brush(painter, self)
            look = brush.colours
            painter.fillRect(event.rect(), look.base)
            for start, end, answer in self._links:
                painter.setPen(look.faint)
                painter.drawLine(start, end)
                label = QRect(
                    start.x() + 8, start.y() + (-17 if start.y() == end.y() else 2), _GAP_ACROSS, 16
                )
                brush.text(label, answer, look.muted, brush.small)
            for branch, box in self.nodes:
                if branch.spellings:
                    ink, fill, edge = look.text, look.selected, ""
                elif branch.accepts:
                    ink, fill, edge = look.confirmed, "", look.confirmed
                else:
                    ink, fill, edge = look.muted, "", look.line
                brush.box(box, fill, edge)
                inner = box.adjusted(8, 4, -6, -4)
                half = inner.height() // 2
                brush.text(inner.adjusted(0, 0, 0, -half), branch.title, ink)
                share = tr("{:,} of {:,} belong").format(branch.members, branch.documents)
                brush.text(inner.adjusted(0, half, 0, 0), share, look.muted, brush.small)


class TreeDialog(Dialog):
    def __init__(self, session: Session, name: str, tree: Branch) -> None:
        rules = counted(len(tree.rules()), tr("rule"), tr("rules"))
        super().__init__(
            session.window,
            tr("Decision tree of {}").format(one_line(name, 60)),
            tr("Add as {}").format(rules),
        )
        self.go.setEnabled(bool(tree.rules()))
        self.drawing, area = TreeDrawing(tree), QScrollArea(widgetResizable=True)
        area.setWidget(self.drawing)
        self.body.addWidget(
            Label(tr("Each path to “Belongs” can become a rule, which you can then edit."), "caption")
        )
        self.body.addWidget(area, 1)
        size = self.drawing.minimumSize()
        self.setMinimumSize(min(size.width() + 64, 900), min(size.height() + 170, 620))
