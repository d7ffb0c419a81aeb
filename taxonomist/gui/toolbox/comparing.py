"""Compare: a window of its own, so that the review can go on beside it."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QDialog
from shiboken6 import isValid

from taxonomist.core.errors import TaxonomistError
from taxonomist.core.methods import Method
from taxonomist.gui.session import Session
from taxonomist.gui.status import Meter
from taxonomist.gui.tasks import Job
from taxonomist.gui.toolbox.choosing import MethodDialog
from taxonomist.gui.toolbox.learning_curves import LearningCurves
from taxonomist.gui.toolbox.tables import Table
from taxonomist.gui.widgets import STRETCH, Label, button, column, row, scaled, stretched
from taxonomist.gui.words import menu_text, one_line, tr
from taxonomist.project.comparing import MethodComparison
from taxonomist.project.values import Result, Score
from taxonomist.project.workload import Workload, duration

_UNTICKED_SECONDS = 60
_INTRODUCTION = tr(
    "Each ticked set-up is cross-validated on the same five folds of your decided documents. "
    "± is the spread over the folds."
)


class CompareWindow(QDialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Compare classifiers"))
        self._session = session
        self._job: Job | None = None
        self._workload: Workload | None = None
        self._found: MethodComparison | None = None
        self._ticked = {each.essential(): True for each in session.project.methods.every_learner()}
        self.table = Table(tr("Set-ups"), [tr("Set-up"), tr("Micro F1"), tr("Macro F1"), tr("Time")])
        self.curves = LearningCurves()
        self.verdict, self.outlook = Label(role="strong", wrap=True), Label(wrap=True)
        self.caution = Label(role="suggested", wrap=True)
        self._meter = Meter(tr("Cancel"), self._cancel)
        self.start = button(tr("Compare"), self._start, "primary")
        self.apply = button("", self._apply)
        self._add = button(tr("Add a set-up…"), self._add_set_up)
        buttons = row(self._add, STRETCH, self.apply, self.start, button(tr("Close"), self.reject), spacing=6)
        heading = column(
            Label(self.windowTitle(), "title"), Label(_INTRODUCTION, "caption", wrap=True), spacing=4
        )
        parts = (
            heading,
            self.table,
            self.verdict,
            self.curves,
            self.outlook,
            self.caution,
            row(self._meter, STRETCH),
        )
        self.setLayout(stretched(column(*parts, buttons, spacing=10, margins=(22, 18, 22, 18)), 1))
        self.resize(760, 480)
        self.table.itemChanged.connect(self._on_tick)
        self.table.itemSelectionChanged.connect(self._show_state)
        self.finished.connect(self._cancel)
        session.changed.connect(self._fill)
        session.destroyed.connect(self.reject)
        timer = QTimer(self, interval=200)
        timer.timeout.connect(lambda: self._meter.follow(self._job.work if self._job else None))
        timer.start()
        session.tasks.read(self, session.project.methods.workload, self._measured)
        self._show(None)

    @property
    def _current(self) -> Method:
        return self._session.project.settings.method.essential()

    @property
    def _chosen(self) -> list[Method]:
        return [each for each, ticked in self._ticked.items() if ticked or each == self._current]

    @property
    def _to_apply(self) -> Method | None:
        """The selected set-up, or else the recommended one."""
        at = self.table.current_row
        recommended = self._found.recommended if self._found else None
        method = list(self._ticked)[at] if at >= 0 else recommended
        return method if method != self._current else None

    def _measured(self, workload: Workload) -> None:
        self._workload = workload
        self._ticked = {each: workload.seconds(each) < _UNTICKED_SECONDS for each in self._ticked}
        self._fill()

    def _fill(self) -> None:
        self._ticked.setdefault(self._current, True)
        results = {each.method: each for each in self._found.results} if self._found else {}
        with QSignalBlocker(self.table):
            items = self.table.fill(self._cells(each, results.get(each)) for each in self._ticked)
            for item, method in zip(items, self._ticked, strict=True):
                item.setCheckState(
                    0, Qt.CheckState.Checked if method in self._chosen else Qt.CheckState.Unchecked
                )
                if method == self._current:
                    item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
                    item.setFont(0, scaled(self.font(), 1, bold=True))
        rows = min(len(items), 12) * self.table.sizeHintForRow(0)
        self.table.setMinimumHeight(self.table.header().sizeHint().height() + rows + 4)
        self._show_state()

    def _cells(self, method: Method, result: Result | None) -> list[str]:
        name = str(method)
        if method == self._current:
            name = tr("{} (in use)").format(name)
        elif self._found and method == self._found.recommended:
            name = tr("{} (recommended)").format(name)
        if result:
            return [
                name,
                _in_words(result.micro),
                _in_words(result.macro),
                tr("{:.1f} s").format(result.seconds),
            ]
        seconds = self._workload.seconds(method) if self._workload else 0
        return [name, "", "", tr("roughly {}").format(duration(seconds)) if seconds >= 5 else ""]

    def _on_tick(self) -> None:
        states = (item.checkState(0) == Qt.CheckState.Checked for item in self.table.items_in_order())
        self._ticked = dict(zip(self._ticked, states, strict=True))
        self._show_state()

    def _show_state(self) -> None:
        waiting = self._workload and not self._job and not self._found
        self.caution.setText(
            self._workload.comparison_caution(self._chosen) if waiting and self._workload else ""
        )
        self.caution.setVisible(bool(self.caution.text()))
        for each in (self.start, self._add):
            each.setEnabled(self._job is None)
        self.apply.setText(menu_text(tr("Use {}").format(one_line(str(self._to_apply), 36))))
        self.apply.setVisible(self._to_apply is not None)

    def _add_set_up(self) -> None:
        dialog = MethodDialog(self._session, self, tr("Another set-up"), self._to_apply or self._current)

        def add() -> None:
            self._ticked[dialog.method() or Method()] = True
            self._fill()

        dialog.ask(add)

    def _start(self) -> None:
        session, chosen = self._session, self._chosen
        compare = session.project.methods.compare
        session.tasks.job(
            tr("Comparing"), lambda progress: compare(chosen, progress=progress), self._done, self._failed
        )
        self._job = session.tasks.jobs[-1]
        self._show(None)

    def _cancel(self) -> None:
        if self._job:
            self._job.progress.cancel()

    def _done(self, found: MethodComparison) -> None:
        if isValid(self):
            self._job = None
            ranks = {each.method: -(each.micro.pooled or 0) for each in found.results}
            self._ticked = dict(sorted(self._ticked.items(), key=lambda each: ranks.get(each[0], 1)))
            self._session.said.emit(found.verdict)
            self._show(found)

    def _failed(self, error: Exception) -> None:
        if isValid(self):
            self._job = None
            self._show(None)
            self.verdict.setText(str(error))
            self.verdict.setVisible(isinstance(error, TaxonomistError))
        if not isinstance(error, TaxonomistError):
            self._session.fail(error)

    def _show(self, found: MethodComparison | None) -> None:
        self._found = found
        self.curves.show_curves(found.curves if found else {})
        for label, text in (
            (self.verdict, found.verdict if found else ""),
            (self.outlook, found.outlook if found else ""),
        ):
            label.setText(text)
            label.setVisible(bool(text))
        self._fill()
        if layout := self.layout():
            self.resize(self.width(), max(self.height(), layout.totalHeightForWidth(self.width())))

    def _apply(self) -> None:
        session, method = self._session, self._to_apply
        session.write(
            lambda: session.project.configure(method=method), tr("Now learning by {}.").format(method)
        )


def _in_words(score: Score) -> str:
    if score.pooled is None:
        return "–"
    return f"{score.pooled:.1%}" + ("" if score.spread is None else f" ± {100 * score.spread:.1f}")
