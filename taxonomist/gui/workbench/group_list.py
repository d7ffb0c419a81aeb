"""Discovered groups, each with its most typical documents under it."""

import numpy as np
from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent

from taxonomist.core.arrays import Ints, ints
from taxonomist.core.paths import tidy_name
from taxonomist.gui import words
from taxonomist.gui.classes.renaming import InPlaceEditor
from taxonomist.gui.painting import RIGHT, Brush
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import scaled
from taxonomist.gui.words import one_line, tr
from taxonomist.gui.workbench.lists import DocumentRows, paint_tick
from taxonomist.gui.workbench.proposals import Proposal, Proposals, Row

_INDENT, _TICK, _LINK, _SIZE = 24, 26, 90, 130


class GroupList(DocumentRows):
    """A document counts as seen once its title has been painted."""

    edited = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Groups and their typical documents"), 1.55)
        self.proposals = Proposals()
        self.rows: list[Row] = []
        self.editor = InPlaceEditor(self, tr("The group's name"))

    def show_proposals(self, proposals: Proposals) -> None:
        self.proposals = proposals
        self._lay_out(0)
        self.scrollToTop()

    def selected_groups(self) -> list[Proposal]:
        return list(dict.fromkeys(self.rows[row][0] for row in self.selected_rows().tolist()))

    def merge(self) -> None:
        chosen = self.selected_groups()
        self.proposals.merge(chosen)
        self._lay_out(self.proposals.rows().index((chosen[0], None)))

    def discard(self) -> None:
        chosen = self.selected_groups()
        for each in chosen:
            each.kept = False
        self._lay_out(self.rows.index((chosen[0], None)))

    def show_more(self) -> None:
        for each in self.selected_groups():
            self.proposals.show_more(each)
        self._lay_out(self.current_row)

    def rename(self) -> None:
        def store(name: str) -> None:
            proposal.name = tidy_name(name) or proposal.name

        proposal = self.rows[self.current_row][0]
        row = self.rows.index((proposal, None))
        self.pick(row)
        place = self.row_rect(row).adjusted(self._tick(row).right(), 0, -_SIZE - _LINK, 0)
        self.editor.edit(proposal.name, place, store)

    def documents_in(self, start: int, stop: int) -> Ints:
        return ints([each for _, each in self.rows[start:stop] if each is not None])

    def describe(self, row: int) -> str:
        proposal, number = self.rows[row]
        if number is None:
            size = words.documents(len(proposal.group.documents))
            return f"{proposal.name}\n{size}, " + (tr("kept") if proposal.kept else tr("discarded"))
        document, dropped = self.cache.get(number), number in self.proposals.dropped
        return "\n".join(
            [
                self.cache.title(number),
                document.beginning if document else "",
                tr("Left out") if dropped else "",
            ]
        ).strip()

    def paint_row(self, brush: Brush, rect: QRect, row: int) -> None:
        (proposal, number), look, tick = self.rows[row], brush.colours, self._tick(row)
        area = rect.adjusted(tick.right() + 4, 0, -16, 0)
        if number is None:
            if row and not proposal.parent:
                brush.rule(12, rect.right() - 12, rect.top(), look.line)
            paint_tick(brush, tick, proposal.kept)
            ink, bold = look.text if proposal.kept else look.faint, scaled(brush.plain, 1, bold=True)
            brush.text(area.adjusted(0, 0, -_SIZE - _LINK, 0), one_line(proposal.name), ink, bold)
            size = words.documents(len(proposal.group.documents)) if proposal.kept else tr("discarded")
            brush.text(area.adjusted(0, 0, -_LINK, 0), size, look.muted, brush.small, RIGHT)
            if proposal.has_more:
                brush.text(area, tr("Show more"), look.accent, brush.small, RIGHT)
        elif document := self.cache.get(number):
            kept, title = number not in self.proposals.dropped, self.cache.title(number)
            paint_tick(brush, tick, kept)
            brush.text(area, title, look.text if kept else look.faint)
            area.adjust(brush.width(title, brush.plain) + 10, 0, 0, 0)
            if document.title.strip() and area.width() > 60:
                brush.text(area, document.beginning, look.muted if kept else look.faint, brush.small)
            if self.viewport().rect().contains(rect.center()):
                self.proposals.seen.add(number)

    def paintEvent(self, event: QPaintEvent) -> None:
        seen = len(self.proposals.seen)
        super().paintEvent(event)
        if len(self.proposals.seen) != seen:
            self.edited.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        if (row := self.rowAt(point.y())) < 0 or event.button() != Qt.MouseButton.LeftButton:
            return
        if self._tick(row).contains(point):
            self._toggle([row])
        elif self.rows[row][1] is None and point.x() > self.viewport().width() - _LINK:
            self.proposals.show_more(self.rows[row][0])
            self._lay_out(row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row = self.rowAt(point.y())
        on_name = row >= 0 and self._tick(row).right() < point.x() < self.viewport().width() - _LINK
        if on_name and self.rows[row][1] is None:
            self.rename()
        else:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.current_row >= 0 and event.key() == Qt.Key.Key_Space:
            self._toggle(self.selected_rows().tolist())
        elif self.current_row >= 0 and event.key() in (Qt.Key.Key_F2, Qt.Key.Key_Return):
            self.rename()
        else:
            super().keyPressEvent(event)

    def _toggle(self, rows: list[int]) -> None:
        for row in rows:
            self.proposals.toggle(self.rows[row])
        self._lay_out(min(rows, default=self.current_row))

    def _tick(self, row: int) -> QRect:
        proposal, number = self.rows[row]
        depth = bool(proposal.parent) + (number is not None)
        return QRect(12 + _INDENT * depth, self.row_rect(row).top(), _TICK, self.row_height)

    def _lay_out(self, current: int) -> None:
        self.clearSelection()
        self.rows = self.proposals.rows()
        self.set_keys(np.arange(len(self.rows)))
        self.select_keys(ints([current]), current)
        self.edited.emit()
