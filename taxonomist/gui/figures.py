"""Precision, recall and F1, with what they rest on."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from taxonomist.core.wording import counted
from taxonomist.gui import words
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import STRETCH, Label, Line, column, row, stretched
from taxonomist.gui.words import percent, tip, tr
from taxonomist.project.values import ClassFigures, Estimates, Measures, Table

_MEASURES = (
    (tr("Precision"), tr("Of the decided documents that it would suggest, the share that belong.")),
    (tr("Recall"), tr("Of the examples, the share that it would find.")),
    (tr("F1"), tr("Precision and recall in one figure.")),
)


def _values(measures: Measures) -> list[str]:
    return [percent(each) for each in (measures.precision, measures.recall, measures.f1)]


def in_words(figures: ClassFigures) -> str:
    if figures.examples_needed:
        return tr("Needs {} more before figures can be given.").format(figures.examples_needed)
    values = ", ".join(
        f"{name} {v}" for (name, _), v in zip(_MEASURES, _values(figures.measures), strict=True)
    )
    return f"{values}. {basis(figures)}"


def basis(figures: ClassFigures) -> str:
    support = figures.support
    counts = [words.examples(support.positives)]
    for count, one, several in (
        (support.decided_negatives, tr("rejection"), tr("rejections")),
        (support.presumed_negatives, tr("presumed negative"), tr("presumed negatives")),
    ):
        counts += [counted(count, one, several)] * bool(count)
    text = tr("On the decided documents only: {}.").format(", ".join(counts))
    if not figures.table.negatives:
        text += " " + tr("Reject a wrong candidate to see precision.")
    return text + _bulk(figures)


def _bulk(figures: ClassFigures) -> str:
    bulk = figures.examples - figures.support.positives
    return " " + tr("Not counted: {:,} confirmed in bulk.").format(bulk) if bulk else ""


class ClassMeasures(QWidget):
    """The selected class's figures."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.current = self._has_figures = False
        self._title = ""
        self._figures: ClassFigures | None = None
        self.intervals = [Label(role="caption") for _ in _MEASURES]
        self.values = [Label("–", "figure") for _ in _MEASURES]
        self.heading, self.basis = Line(role="section"), Label(role="caption", wrap=True)
        self.basis.setToolTip(
            tip(
                tr(
                    "Each document is judged by a classifier that did not learn from it. A presumed negative "
                    "is a document that you confirmed only in other classes."
                )
            )
        )
        layout = row(spacing=14)
        for value, interval, (name, meaning) in zip(self.values, self.intervals, _MEASURES, strict=True):
            interval.setToolTip(tip(tr("The 95% interval: how far the figure may be off by chance.")))
            value.setToolTip(tip(meaning))
            value.setAccessibleDescription(name)
            value.setMinimumWidth(value.fontMetrics().horizontalAdvance("100%"))
            layout.addLayout(column(STRETCH, Label(name, "caption"), value, interval, STRETCH, spacing=0))
        layout.addLayout(column(STRETCH, self.heading, self.basis, STRETCH, spacing=1))
        self.setLayout(stretched(layout, 3))
        # A steady height, so that the list above never moves as the words change.
        self.setMinimumHeight(4 * self.basis.fontMetrics().lineSpacing() + 4)
        session.class_selected.connect(self._start_afresh)
        session.ranked.connect(self._fetch)
        session.changed.connect(self._mark)
        session.cutoff_tried.connect(self._try_table)

    def _try_table(self, _: float, table: Table) -> None:
        if self._figures:
            self._show(replace(self._figures, table=table), self.current)

    def _start_afresh(self) -> None:
        self._show(None)
        self._fetch()

    def _fetch(self) -> None:
        session, class_id = self._session, self._session.class_id
        if not class_id:
            session.tasks.drop(self)
            return
        project = session.project
        session.tasks.read(
            self,
            lambda: (project.classifier.is_current(class_id), project.figures.of(class_id)),
            lambda found: self._show(found[1], found[0]),
            session.unless_gone,
        )

    def _show(self, figures: ClassFigures | None, current: bool = False) -> None:
        self.current, self._figures = current, figures
        found = figures.estimates() if figures else Estimates()
        for label, each in zip(self.intervals, (found.precision, found.recall, found.f1), strict=True):
            label.setText(f"{100 * each.low:.0f}–{each.high:.0%}" if each else "")
        for label, value in zip(
            self.values, _values(figures.measures if figures else Measures()), strict=True
        ):
            label.setText(value)
        if figures is None:
            self._title, text = tr("No figures yet"), tr("They appear once this class has been classified.")
        elif needed := figures.examples_needed:
            self._title = tr("Needs {} more").format(needed)
            text = tr("Confirm {} one by one, and you will see how well this class is recognised.").format(
                counted(needed, tr("more example"), tr("more examples"))
            ) + _bulk(figures)
        else:
            self._title, text = tr("How well it is recognised"), basis(figures)
        taxonomy = self._session.project.taxonomy
        if (
            figures
            and figures.class_id in taxonomy
            and taxonomy[figures.class_id].tuning.cutoff
            and not figures.examples_needed
        ):
            self._title = tr("Flattered by your own cut-off")
        self.basis.setText(text)
        self._has_figures = figures is not None
        self._mark()

    def _mark(self) -> None:
        session = self._session
        if not session.class_id:
            return
        self.current = self.current and session.project.classifier.is_current(session.class_id)
        heading = "{}"
        if self._has_figures and not self.current:
            heading = tr("{} (out of date)")
        elif self._has_figures and session.project.classifier.is_pending(session.class_id):
            heading = tr("{} (being refined)")
        self.heading.setText(heading.format(self._title))
        for label in self.values:
            label.setEnabled(self.current)


class ProjectMeasures(QWidget):
    """Micro and macro averages."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.basis = Line(role="caption")
        self.micro, self.macro = ([Label("–", "caption") for _ in _MEASURES] for _ in range(2))
        names = [Label(tr("All classes"), "section")]
        names += [Label(name, "caption") for name in (tr("Micro average"), tr("Macro average"))]
        names[1].setToolTip(tip(tr("Every decision counts alike, so large classes weigh more.")))
        names[2].setToolTip(tip(tr("Every class with enough examples of its own counts alike.")))
        table = row(column(*names, spacing=0), STRETCH, spacing=14)
        for (name, _), micro, macro in zip(_MEASURES, self.micro, self.macro, strict=True):
            table.addLayout(column(Label(name, "caption"), micro, macro, spacing=0))
        self.setLayout(column(table, self.basis, spacing=2))
        session.status_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        status = self._session.status
        summary = status.summary
        averages = (summary.micro, summary.macro) if summary else (Measures(), Measures())
        for labels, measures in zip((self.micro, self.macro), averages, strict=True):
            for label, value in zip(labels, _values(measures), strict=True):
                label.setText(value)
                label.setEnabled(status.up_to_date)
        if not summary or summary.micro.recall is None:
            self.basis.setText(tr("Figures appear as you confirm examples."))
        elif status.up_to_date:
            text = tr("On the decided documents; macro over {}.")
            self.basis.setText(text.format(words.classes(summary.averaged)))
        else:
            self.basis.setText(tr("On the decided documents; out of date."))
