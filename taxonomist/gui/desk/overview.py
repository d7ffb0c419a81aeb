"""The whole project's figures: live, cross-validated or on a labelled file; and its mix-ups."""

from dataclasses import asdict
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QGridLayout,
    QHeaderView,
    QSpinBox,
    QStackedWidget,
    QTabBar,
    QTableView,
)

from taxonomist.core.records import Problem
from taxonomist.gui.desk.class_table import ClassTable, Entry, entries
from taxonomist.gui.desk.mix_ups import MixUps
from taxonomist.gui.desk.page import FIGURES, weight_box
from taxonomist.gui.dialogs import files
from taxonomist.gui.dialogs.report import show_report
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import STRETCH, Label, action_link, button, column, framed, row, stretched
from taxonomist.gui.words import percent, tip, tr
from taxonomist.project import phrases
from taxonomist.project.values import CrossValidation, FoldMeans, Summary

_AVERAGES = (
    (tr("Micro"), tr("Every decision counts alike, so large classes weigh more.")),
    (tr("Macro"), tr("Every class with enough examples of its own counts alike.")),
    (tr("Hierarchical"), tr("Ancestors count too, so a near miss earns part of the credit.")),
)


def show_overview(session: Session, tab: int) -> None:
    """It is kept while the project is open, so that a cross-validation is not lost by looking at a class."""
    overview = next((each for each in session.window.findChildren(Overview) if each.session is session), None)
    overview = overview or Overview(session)
    overview.tabs.setCurrentIndex(tab)
    overview.show()
    overview.activateWindow()
    (overview.mix_ups.grid if tab else overview.table).setFocus()


class Overview(QDialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window)
        session.destroyed.connect(self.deleteLater)
        self.session = session
        self.setWindowTitle(tr("Figures of all classes"))
        self._summary: Summary | None = None
        self._means: FoldMeans | None = None
        self._was_up_to_date = False
        self._source = ""
        """What the figures describe, unless they are the live ones."""
        self._learnt, self._pictured = session.project.labels, -1
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.mix_ups = MixUps(session)
        stack = QStackedWidget()
        self.tabs.setAccessibleName(tr("Views of the figures"))
        self.tabs.addTab(tr("&Classes"))
        self.tabs.addTab(tr("&Mix-ups"))
        self.folds = QSpinBox(minimum=2, maximum=20, value=10, suffix=tr(" folds"))
        self.folds.setAccessibleName(tr("Number of folds"))
        self.by_fold, self.weight = QCheckBox(tr("Mean over folds")), weight_box()
        self.by_fold.setEnabled(False)
        self.live = button(tr("Live figures"), self._go_live)
        self.validate = button(tr("Cross-validate"), self._cross_validate)
        sources = row(
            self.live,
            8,
            self.validate,
            self.folds,
            self.by_fold,
            8,
            button(tr("Score on a file…"), self._score_file),
            STRETCH,
            self.weight,
        )
        self.model, self.table, self.note = ClassTable(self), QTableView(), Label(role="caption", wrap=True)
        self.averages = [[Label() for _ in range(3)] for _ in _AVERAGES]
        self._set_up_table()
        below = stretched(row(self._average_grid(), self.note, spacing=24), 1)
        stack.addWidget(framed(column(sources, self.table, below, margins=(0, 8, 0, 0))))
        stack.addWidget(self.mix_ups)
        self.setLayout(
            column(
                row(self.tabs, STRETCH, action_link(session.actions["report"])),
                stack,
                spacing=0,
                margins=(18, 10, 18, 14),
            )
        )
        self.resize(session.window.size() * 0.88)
        self.tabs.currentChanged.connect(stack.setCurrentIndex)
        self.tabs.currentChanged.connect(self._follow)
        self.by_fold.toggled.connect(self._fill)
        self.weight.valueChanged.connect(self._fill)
        session.status_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._explain()
        self._follow()

    def _set_up_table(self) -> None:
        table, header = self.table, self.table.horizontalHeader()
        table.setModel(self.model)
        table.setProperty("role", "table")
        table.setAccessibleName(tr("Figures by class, with 95% intervals"))
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setTextElideMode(Qt.TextElideMode.ElideLeft)
        table.setTabKeyNavigation(False)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setAlternatingRowColors(True)
        table.verticalHeader().hide()
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        table.setSortingEnabled(True)
        table.activated.connect(self._open_class)
        table.addAction(tr("Sort by the next column"), "S", self._sort_by_next)

    def _sort_by_next(self) -> None:
        column = (self.table.horizontalHeader().sortIndicatorSection() + 1) % self.model.columnCount()
        self.table.sortByColumn(column, Qt.SortOrder.AscendingOrder)

    def _average_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(1)
        for at, name in enumerate((tr("Average"), tr("Precision"), tr("Recall"), tr("F1"))):
            grid.addWidget(Label(name, "section"), 0, at)
        for at, ((name, meaning), labels) in enumerate(zip(_AVERAGES, self.averages, strict=True), 1):
            for place, label in enumerate([Label(name), *labels]):
                label.setToolTip(tip(meaning))
                grid.addWidget(label, at, place)
        return grid

    def _follow(self) -> None:
        status = self.session.status
        if not self.isVisible():
            return
        if self.tabs.currentIndex() and not status.classifying and status.results != self._pictured:
            self._pictured = status.results
            self.mix_ups.fetch()
        if not self._source and status.summary is not self._summary:
            self._keep(status.summary)
        elif status.up_to_date != self._was_up_to_date:
            self._explain()
        self._was_up_to_date = status.up_to_date

    def _go_live(self) -> None:
        self._keep(self.session.status.summary)

    def _cross_validate(self) -> None:
        def keep(found: CrossValidation) -> None:
            self._keep(
                found.pooled,
                tr("{}-fold cross-validation. {}").format(found.folds, tr(phrases.DECIDED_ONLY)),
                found.mean,
            )

        self.note.setText(tr("Cross-validating…"))
        work = partial(self.session.project.figures.cross_validate, self.folds.value())
        self.session.tasks.job(tr("Cross-validating"), work, keep)

    def _score_file(self) -> None:
        def keep(found: tuple[Summary, list[Problem]]) -> None:
            self._keep(found[0], tr(phrases.FILE_ONLY))
            if found[1]:
                show_report(self, tr("Some records were left out"), "", {tr("Left out"): found[1]})

        if path := files.choose_file(self, tr("A labelled file"), ""):
            self.note.setText(tr("Scoring the file…"))
            self.session.tasks.job(
                tr("Scoring a file"), partial(self.session.project.figures.against, path), keep
            )

    def _keep(self, summary: Summary | None, source: str = "", means: FoldMeans | None = None) -> None:
        self._summary, self._source, self._means = summary, source, means
        self._learnt = self.session.project.labels
        self.by_fold.setEnabled(means is not None)
        self._fill()

    def _fill(self) -> None:
        if not (summary := self._summary):
            return
        means, weight = self._means if self.by_fold.isChecked() else None, self.weight.value()

        def show(found: list[Entry]) -> None:
            self.model.fill(found, weight)
            header = self.table.horizontalHeader()
            for at in range(1, self.model.columnCount()):
                widest = "100% (100–100%)" if 2 <= at <= 4 else "Accuracy  ▼"
                header.resizeSection(at, self.fontMetrics().horizontalAdvance(widest) + 14)
            header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
            shown = means or summary
            for labels, measures in zip(
                self.averages, (shown.micro, shown.macro, shown.hierarchical), strict=True
            ):
                for label, value in zip(labels, asdict(measures).values(), strict=True):
                    label.setText(percent(value))
            self._explain()

        self.session.tasks.read(
            self, partial(entries, summary, means, self.session.project.taxonomy, weight), show
        )

    def _explain(self) -> None:
        if not self._summary:
            self.note.setText(tr("Figures appear once the project has been classified."))
            return
        session = self.session
        current = self._learnt is session.project.labels if self._source else session.status.up_to_date
        parts = [tr("Out of date.")] * (not current)
        parts += [self._source or tr(phrases.DECIDED_ONLY), phrases.macro_rule(self._summary)]
        taxonomy = session.project.taxonomy
        if self._source != tr(phrases.FILE_ONLY) and any(taxonomy[each].tuning.cutoff for each in taxonomy):
            parts.append(f"* {tr(phrases.OWN_CUTOFF)}")
        self.note.setText(" ".join(parts))

    def _open_class(self, index: QModelIndex) -> None:
        class_id = self.model.entries[index.row()].class_id
        if class_id in self.session.project.taxonomy:
            self.hide()
            self.session.show(FIGURES, class_id)
