"""The list of documents: how it looks, and how it holds still."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QMimeData, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPaintEvent

from taxonomist.core.arrays import ints
from taxonomist.core.classes import ROOT
from taxonomist.gui import words
from taxonomist.gui.documents.arranging import Contents
from taxonomist.gui.documents.cache import RowCache
from taxonomist.gui.documents.columns import paint_columns
from taxonomist.gui.documents.marks import marks
from taxonomist.gui.dragging import DraggedDocuments
from taxonomist.gui.painting import RIGHT, Brush
from taxonomist.gui.rows import RowsView
from taxonomist.gui.session import Session
from taxonomist.gui.words import one_line, tr

_BUTTONS = (("confirm", "check", "confirmed"), ("reject", "close", "rejected"))
_BUTTON_SIZE = 30
_SCORE_WIDTH = 50
_READ_AHEAD = 40


class DocumentList(RowsView):
    def __init__(self, session: Session) -> None:
        super().__init__(tr("Documents"), 2.7)
        self._session = session
        self.contents = Contents(ints())
        self.cache = RowCache(session, self)
        self._first_below, self._ranked = -1, False
        self._resume_at = 0
        self.cache.filled.connect(self.viewport().update)
        self.picked.connect(self._report)
        session.moved_on.connect(self._move_on)

    def start_afresh(self) -> None:
        self._resume_at = 0
        self.show_contents(Contents(ints()), ranked=False)
        self.scrollToTop()

    def show_contents(self, contents: Contents, ranked: bool) -> None:
        """In a ranked list, only the rows below those in use take the new order."""
        selected = self.selected_rows()
        if ranked:
            contents = contents.led_by(self.keys[: self._last_in_use(int(selected.max(initial=-1))) + 1])
        if len(selected):
            self._resume_at = len(contents.places(self.keys[: selected[0]]))
        self.contents, self._ranked = contents, ranked
        self.show_cutoff(contents.cutoff)
        self.set_keys(contents.documents)
        if len(self.keys) and not self.selectionModel().hasSelection():
            key = int(self.keys[min(self._resume_at, len(self.keys) - 1)])
            self.select_keys(ints([key]), key)
        self._report()

    def show_cutoff(self, cutoff: float | None) -> None:
        contents = self.contents = replace(self.contents, cutoff=cutoff)
        has_line = self._ranked and contents.best_first and cutoff is not None
        self._first_below = int(contents.suggested().max(initial=-1)) + 1 if has_line else -1
        self.viewport().update()

    def _last_in_use(self, last_selected: int) -> int:
        """The row being read, the selection, and the row that the pointer may be about to click."""
        visible = self.visible_rows()
        scrolled_away = visible and visible.start > self.current_row
        return max(last_selected, self.current_row, self.hovered, visible[-1] if scrolled_away else -1)

    def _report(self) -> None:
        rows = self.selected_rows()
        selection = self.keys[rows]
        first = int(selection[0]) if len(selection) else None
        self._session.select_documents(selection, self.current_key if self.current_row in rows else first)

    def _move_on(self) -> None:
        # A pointer left lying over the list must not hold rows in place for someone at the keyboard.
        self.hover(-1)
        rows = self.selected_rows()
        if len(rows) and rows[-1] + 1 < len(self.keys):
            self.pick(int(rows[-1]) + 1)
            self.scrollTo(self.model().index(min(int(rows[-1]) + 2, len(self.keys) - 1), 0))

    def dragged(self) -> tuple[QMimeData, str] | None:
        session = self._session
        if not len(session.selection):
            return None
        source = session.class_id if session.listing and session.listing.moves else ROOT
        caption = words.documents(len(session.selection)) if session.selection[1:].size else ""
        return DraggedDocuments(session.selection, source), caption or self.cache.title(
            int(session.selection[0])
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        rows = self.visible_rows()
        nearby = self.keys[max(0, rows.start - _READ_AHEAD) : rows.stop + _READ_AHEAD]
        self.cache.want(self.keys[rows.start : rows.stop], nearby)
        super().paintEvent(event)

    def text_area(self, rect: QRect) -> QRect:
        """What the score and the buttons leave of a row. The same with a scroll bar as without."""
        width = self.width() - self.verticalScrollBar().sizeHint().width()
        area = QRect(18, rect.top(), width - 36, rect.height())
        return area if self.contents.scores is None else area.adjusted(_SCORE_WIDTH, 0, -2 * _BUTTON_SIZE, 0)

    def paint_row(self, brush: Brush, rect: QRect, row: int) -> None:
        number, look = int(self.keys[row]), brush.colours
        area, document = self.text_area(rect.adjusted(0, 5, 0, -5)), self.cache.get(number)
        if fields := self._session.project.views.columns():
            paint_columns(brush, area, fields, document.metadata if document else {})
        if self.contents.scores is not None:
            self._paint_score(brush, rect.adjusted(18, 5, -18, -5), row)
            for at, (_, icon, role) in enumerate(_BUTTONS):
                active = row in (self.hovered, self.current_row)
                if active:
                    brush.box(self.button_rect(row, at).adjusted(1, 1, -1, -1), look.base, look.line)
                brush.glyph(
                    self.button_rect(row, at), icon, getattr(look, role) if active else look.faint, 18
                )
        upper, lower = area.adjusted(0, 0, 0, -area.height() // 2), area.adjusted(0, area.height() // 2, 0, 0)
        if decided := marks(self._session.project, number):
            text = decided[0].text + (f" +{len(decided) - 1}" if decided[1:] else "")
            width = min(brush.width(text, brush.small) + 2, area.width() // 3)
            colour = getattr(look, decided[0].role)
            brush.text(upper.adjusted(upper.width() - width, 0, 0, 0), text, colour, brush.small, RIGHT)
            brush.glyph(
                QRect(upper.right() - width - 15, upper.top(), 14, upper.height()),
                decided[0].icon,
                colour,
                14,
            )
            upper.adjust(0, 0, -width - 24, 0)
        if document:
            brush.text(upper, self.cache.title(number), look.text)
            copy = tr("Duplicate") * self._session.project.duplicates.is_known_duplicate(number)
            caption = " · ".join(filter(None, [copy, one_line(document.beginning, 160)]))
            brush.text(lower, caption, look.muted, brush.small)
        if row == self._first_below:
            self._paint_cutoff(brush, rect)

    def _paint_score(self, brush: Brush, area: QRect, row: int) -> None:
        value, look = self._score(row), brush.colours
        pill = QRect(area.left() - 2, area.center().y() - 10, _SCORE_WIDTH - 10, 22)
        suggested = self._is_suggested(row)
        if suggested:
            brush.box(pill, edge=look.suggested, dashed=True)
        colour = look.suggested if suggested else look.muted
        text = tr("rule") if self._by_rule(row) else words.score(value)
        brush.text(pill, text, colour, brush.slanted, Qt.AlignmentFlag.AlignCenter)

    def _paint_cutoff(self, brush: Brush, rect: QRect) -> None:
        look, text = brush.colours, tr("cut-off")
        label = QRect(14, rect.top(), _SCORE_WIDTH, 12)
        brush.rule(14, rect.right() - 14, rect.top(), look.suggested, dashed=True)
        brush.text(label, text, look.suggested, brush.tiny)

    def describe(self, row: int) -> str:
        number = int(self.keys[row])
        parts = [self.cache.title(number), *(mark.text for mark in marks(self._session.project, number))]
        if self.contents.scores is not None:
            standing = tr("Suggested.") if self._is_suggested(row) else tr("Not suggested.")
            cause = tr("A rule includes it.") if self._by_rule(row) else words.score_tip(self._score(row))
            parts.append(f"{standing} {cause}")
        return "\n".join(parts)

    def tip_at(self, point: QPoint, row: int) -> str:
        key = self._button_at(point)
        return self._session.actions[key].iconText() if key else self.describe(row)

    def button_rect(self, row: int, at: int) -> QRect:
        rect = self.row_rect(row)
        left = rect.right() - 12 - (len(_BUTTONS) - at) * _BUTTON_SIZE
        return QRect(left, rect.top() + (rect.height() - _BUTTON_SIZE) // 2, _BUTTON_SIZE, _BUTTON_SIZE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (key := self._button_at(point)):
            self.pick(self.rowAt(point.y()))
            self._session.actions[key].trigger()
            self.hover(self.rowAt(point.y()))
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._button_at(event.position().toPoint()):
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Nothing: on a button, its second half would decide on the row that has only just moved there."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._session.menus["review"].popup(event.globalPos())

    def _button_at(self, point: QPoint) -> str:
        row = self.rowAt(point.y())
        if row < 0 or self.contents.scores is None:
            return ""
        return next(
            (each[0] for at, each in enumerate(_BUTTONS) if self.button_rect(row, at).contains(point)), ""
        )

    def _score(self, row: int) -> float:
        return 0.0 if self.contents.scores is None else float(self.contents.scores[row])

    def _by_rule(self, row: int) -> bool:
        """Where there are rules, nothing else scores 1."""
        taxonomy, class_id = self._session.project.taxonomy, self._session.class_id
        branch = taxonomy.branch(class_id) if self._score(row) == 1 and class_id in taxonomy else ()
        return any(taxonomy[each].tuning.rules for each in branch)

    def _is_suggested(self, row: int) -> bool:
        cutoff = self.contents.cutoff
        return cutoff is not None and self._score(row) >= np.float32(cutoff).item()
