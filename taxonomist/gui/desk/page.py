"""A class's Figures tab: the contingency table, every measure, and the ways to set its cut-off."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QFrame, QGridLayout, QScrollArea, QSpinBox

from taxonomist.gui.desk.plots import CurvePlot, Histogram
from taxonomist.gui.desk.state import Desk
from taxonomist.gui.listings import Page
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import STRETCH, Label, action_link, button, column, framed, row
from taxonomist.gui.words import tip, tr
from taxonomist.project import phrases
from taxonomist.project.values import ENOUGH_EXAMPLES, Cell, Estimates

_PLACES = {
    Cell.TRUE_POSITIVES: (1, 1),
    Cell.FALSE_NEGATIVES: (1, 2),
    Cell.FALSE_POSITIVES: (2, 1),
    Cell.TRUE_NEGATIVES: (2, 2),
}


def weight_box() -> QDoubleSpinBox:
    box = QDoubleSpinBox(minimum=0.1, maximum=10, singleStep=0.5, decimals=1, value=2, prefix="F ")
    box.setAccessibleName(tr("The weight of recall in F"))
    box.setToolTip(tip(tr("How many times as much recall matters as precision.")))
    return box


class FiguresPage(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._session, self._desk = session, Desk.of(session)
        self.cells = {cell: button("", partial(self._show_cell, cell)) for cell in _PLACES}
        self.weight = weight_box()
        self.values = [Label() for _ in range(6)]
        self.curve, self.histogram = CurvePlot(self._desk), Histogram(self._desk)
        self.curve.setMinimumHeight(7 * self.fontMetrics().height())
        self.least, self.goal = QSpinBox(minimum=1, maximum=100, value=95, suffix="%"), QComboBox()
        self.least.setAccessibleName(tr("At least"))
        self.goal.setAccessibleName(tr("The measure to reach"))
        self.goal.addItem(tr("precision"), "precision")
        self.goal.addItem(tr("recall"), "recall")
        self.aim = button(tr("Set"), self._aim)
        self.automatic = button(tr("Automatic"), self._reset)
        self.note = Label(role="caption", wrap=True)
        goal = row(
            Label(tr("Cut-off for at least")), self.least, self.goal, self.aim, self.automatic, STRETCH
        )
        links = row(
            *(action_link(session.actions[key]) for key in ("doubts", "confirm_all", "all_figures")), STRETCH
        )
        parts = self._table(), self._measures(), row(self.curve, self.histogram), goal, self.note, links
        layout = column(*parts, margins=(18, 8, 18, 6))
        layout.setStretch(2, 1)
        self.setWidget(framed(layout, "page"))
        self.weight.valueChanged.connect(self._show)
        self._desk.changed.connect(self._show)
        session.view_changed.connect(self._show)
        session.focus_wanted.connect(self._take_focus)
        self._show()

    def _take_focus(self, part: str) -> None:
        if part == "figures":
            self.cells[Cell.TRUE_POSITIVES].setFocus()

    def _table(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        grid.addWidget(Label(tr("Decided documents"), "section"), 0, 0)
        for at, (across, down) in enumerate(
            [(tr("Suggested"), tr("Belong")), (tr("Not suggested"), tr("Do not belong"))], 1
        ):
            grid.addWidget(Label(across, "caption"), 0, at, Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(Label(down, "caption"), at, 0)
            grid.setColumnStretch(at, 1)
        for cell, place in _PLACES.items():
            self.cells[cell].setToolTip(tip(tr("Show these documents")))
            grid.addWidget(self.cells[cell], *place)
        return grid

    def _measures(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        names = [Label(tr(name), "caption") for name, _ in phrases.measures(Estimates(), 1)]
        for at, (name, value) in enumerate(
            zip([*names[:3], self.weight, *names[3:]], self.values, strict=True)
        ):
            value.setToolTip(tip(tr("With its 95% interval.")))
            grid.addWidget(name, at % 2, at // 2 * 2)
            grid.addWidget(value, at % 2, at // 2 * 2 + 1)
            grid.setColumnStretch(at // 2 * 2 + 1, 1)
        return grid

    def _show(self) -> None:
        session, table = self._session, self._desk.table
        if session.view is not FIGURES or session.class_id not in session.project.taxonomy:
            return
        for cell, each in self.cells.items():
            each.setText(f"{table[cell]:,} {tr(phrases.CELLS[cell]).lower()}")
        found = table.estimates(self.weight.value()) if table.positives >= ENOUGH_EXAMPLES else Estimates()
        shown = found.precision, found.recall, found.f1, found.f, found.accuracy, found.error
        for label, estimate in zip(self.values, shown, strict=True):
            label.setText(phrases.ranged(estimate))
        own = session.project.taxonomy[session.class_id].tuning.cutoff is not None
        self.automatic.setEnabled(own)
        self.note.setText(
            tr(phrases.OWN_CUTOFF)
            if own
            else tr("The classifier chooses the cut-off, until you set or drag it.")
        )

    def _show_cell(self, cell: Cell) -> None:
        if plotted := self._desk.plotted:
            self._session.show_documents(
                tr(phrases.CELLS[cell]), plotted.curve.in_cell(cell), self._session.class_id
            )
            self._session.focus_wanted.emit("documents")

    def _aim(self) -> None:
        session = self._session
        session.write(
            partial(
                session.project.cutoffs.aim,
                session.class_id,
                self.goal.currentData(),
                self.least.value() / 100,
            )
        )

    def _reset(self) -> None:
        self._session.write(partial(self._session.project.cutoffs.set, self._session.class_id, None))


FIGURES = Page(tr("Figures"), FiguresPage)
