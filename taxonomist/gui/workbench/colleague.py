"""Merging a colleague's copy of the project."""

from functools import partial
from typing import cast

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QPlainTextEdit, QTabWidget

from taxonomist.core.arrays import ints
from taxonomist.core.wording import quoted
from taxonomist.gui.dialogs import files
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.painting import RIGHT, Brush
from taxonomist.gui.rows import RowsView
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Item, Label, called, column, framed, stretched
from taxonomist.gui.words import one_line, percent, tr
from taxonomist.gui.workbench.lists import boxed
from taxonomist.gui.workbench.reshaping import tell
from taxonomist.gui.workbench.settling import SettlingList
from taxonomist.project.colleague.comparison import Choice, Comparison, in_words

_COLUMNS = (tr("Class"), tr("Both"), tr("Only you"), tr("Only they"), tr("Agreement"), tr("Kappa"))
_COLUMN_WIDTH = 80
_MOST_REMARKS = 2000


def merge_copy(session: Session) -> None:
    if path := files.choose_file(session.window, tr("Your colleague's copy"), tr("Projects (*.taxo)")):
        compare = partial(session.project.colleague.compare, path)
        session.tasks.job(tr("Comparing"), compare, lambda found: CopyDialog(session, found).begin())


class CopyDialog(Dialog):
    def __init__(self, session: Session, comparison: Comparison) -> None:
        super().__init__(session.window, tr("Merge {}").format(quoted(comparison.path.name)), tr("Merge"))
        self._session, self._comparison = session, comparison
        disputes = comparison.disagreements
        self.settling = SettlingList(
            session,
            ints([each.document for each in disputes]),
            self._sides,
            {"mine": tr("Mine"), "theirs": tr("Theirs"), "both": tr("Both")},
            [each.default for each in disputes],
            lambda row, choice: choice != "both" or disputes[row].compatible,
        )
        self.settling.setParent(self)
        self.settling.setVisible(bool(disputes))
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.tabBar().setExpanding(False)
        if disputes:
            self._add_tab(tr("Disagreements"), len(disputes), boxed(self.settling), self.settling.for_all())
        if comparison.agreement:
            note = tr("Over the documents that each of you has judged since the copies parted. Lowest first.")
            rows = boxed(_AgreementList(comparison))
            self._add_tab(tr("Agreement"), len(comparison.agreement), rows, Label(note, "caption"))
        for title, lines in (
            (tr("New classes"), comparison.new_classes),
            (tr("Other differences"), comparison.remarks),
        ):
            if lines:
                shown = [*lines[:_MOST_REMARKS], *["…"][: len(lines) > _MOST_REMARKS]]
                text = QPlainTextEdit("\n".join(shown), readOnly=True, tabChangesFocus=True)
                self._add_tab(title, len(lines), called(title, text))
        self.body.addWidget(Label(tr("{} Their file is not changed.").format(comparison), wrap=True))
        self.body.addWidget(self.tabs, 1)
        self.tabs.setVisible(bool(self.tabs.count()))
        if self.tabs.count():
            self.setMinimumSize(860, 580)

    def begin(self) -> None:
        def merge() -> None:
            chosen = zip(self._comparison.disagreements, self.settling.choices, strict=True)
            choices = {each.document: cast(Choice, choice) for each, choice in chosen}
            work = partial(self._session.project.colleague.merge, self._comparison, choices)
            self._session.tasks.job(tr("Merging"), work, partial(tell, self._session))

        self.ask(merge)

    def _add_tab(self, title: str, count: int, *parts: Item) -> None:
        self.tabs.addTab(framed(stretched(column(*parts, margins=(0, 8, 0, 0)), 0)), f"{title} ({count:,})")

    def _sides(self, row: int) -> tuple[str, str]:
        each = self._comparison.disagreements[row]
        who = (each.theirs[0].author if each.theirs else "") or tr("They")
        return tr("You: {}").format(in_words(each.mine)), f"{who}: {in_words(each.theirs)}"


class _AgreementList(RowsView):
    """The first row holds the headings."""

    def __init__(self, comparison: Comparison) -> None:
        super().__init__(tr("Agreement per class"), 1.5)
        self._path = comparison.taxonomy.path
        self._classes = sorted(comparison.agreement, key=lambda each: 1 if each.share is None else each.share)
        self.setSelectionMode(RowsView.SelectionMode.NoSelection)
        self.set_keys(np.arange(len(self._classes) + 1))

    def describe(self, row: int) -> str:
        if row == 0:
            return ""
        return ", ".join(f"{name}: {cell}" for name, cell in zip(_COLUMNS, self._cells(row), strict=True))

    def paint_row(self, brush: Brush, rect: QRect, row: int) -> None:
        name, *cells = self._cells(row)
        ink, font = (brush.colours.text, brush.plain) if row else (brush.colours.muted, brush.small)
        area = rect.adjusted(18, 0, -18, 0)
        for cell in reversed(cells):
            brush.text(area, cell, ink, font, RIGHT)
            area.adjust(0, 0, -_COLUMN_WIDTH, 0)
        brush.text(area, one_line(name), ink, font)

    def _cells(self, row: int) -> tuple[str, ...]:
        if not row:
            return _COLUMNS
        each = self._classes[row - 1]
        counts = (f"{count:,}" for count in (each.both, each.only_mine, each.only_theirs))
        return (
            self._path(each.class_id),
            *counts,
            percent(each.share),
            "–" if each.kappa is None else f"{each.kappa:.2f}",
        )
