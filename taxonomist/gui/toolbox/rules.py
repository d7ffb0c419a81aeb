"""A class's Rules tab."""

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox

from taxonomist.core.arrays import Ints, ints
from taxonomist.core.changes import Change
from taxonomist.core.errors import QueryError
from taxonomist.core.labels import Standing
from taxonomist.core.rules import Rule
from taxonomist.core.wording import counted
from taxonomist.gui import words
from taxonomist.gui.session import Session
from taxonomist.gui.theme import colours, icon
from taxonomist.gui.toolbox.class_page import ClassPage
from taxonomist.gui.toolbox.query_edit import QueryEdit
from taxonomist.gui.toolbox.tables import Table
from taxonomist.gui.widgets import STRETCH, Label, button, column, row
from taxonomist.gui.words import percent, tip, tr
from taxonomist.project.rules import Trial

_TYPING_MILLISECONDS = 120
_SHOWN = 100
_RULES_IN_VIEW = 4
_HELP = tr(
    'Words, "a phrase", export*, title:wheat, wheat NEAR/5 price, count(wheat) >= 3, tfidf(wheat) > 2, '
    "year >= 1990, AND, OR, NOT and brackets. Your decisions beat a rule, and a rule beats the classifier."
)
_STANDINGS = {
    Standing.MEMBER: (tr("Example"), "confirmed"),
    Standing.REJECTED: (tr("Rejected"), "rejected"),
    Standing.EXCLUDED: (tr("Elsewhere"), "muted"),
    Standing.PRESUMED: (tr("Elsewhere"), "muted"),
}


class RulesPage(ClassPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rules: tuple[Rule, ...] = ()
        self._edited: Rule | None = None
        self._shown: Ints = ints()
        self.rules = Table(tr("Rules"), [tr("Rule"), tr("Matches"), tr("Precision"), tr("Recall")])
        for at in (2, 3):
            self.rules.headerItem().setToolTip(at, tip(tr("Of the rule alone, on the decided documents.")))
        self.kind = QComboBox()
        self.kind.setAccessibleName(tr("Kind of rule"))
        self.kind.addItems([tr("Include what matches"), tr("Exclude what matches")])
        self.query = QueryEdit()
        self.save = button(tr("Add rule"), self._save, "primary")
        self.remove = button(tr("Remove"), self._remove)
        self.cancel = button(tr("Cancel"), self._start_afresh)
        self.figures, self.problem = Label(role="caption", wrap=True), Label(role="problem", wrap=True)
        self.matches = Table(tr("Matches"), [tr("Matching documents"), tr("Decision")])
        buttons = row(self.kind, STRETCH, self.remove, self.cancel, self.save, spacing=6)
        parts = (self.rules, buttons, self.query, self.problem, self.figures, self.matches, STRETCH)
        layout = column(*parts, margins=(18, 12, 18, 10))
        layout.setStretch(5, 1000)
        self.setLayout(layout)
        self.setFocusProxy(self.query)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._typing.timeout.connect(self._try_out)
        self.query.textChanged.connect(self._typing.start)
        self.query.entered.connect(self._save)
        self.query.escaped.connect(self._start_afresh)
        self.kind.currentIndexChanged.connect(self._try_out)
        self.rules.itemSelectionChanged.connect(self._edit)
        self.matches.itemSelectionChanged.connect(self._read)
        session.class_selected.connect(self._on_class)
        session.changed.connect(self.refresh)
        self._start_afresh()

    def fetch(self, class_id: int) -> None:
        rules = self.session.project.rules
        self.session.tasks.read(
            self,
            lambda: {each: rules.try_out(class_id, each) for each in rules.of(class_id)},
            self._show_rules,
            self.session.unless_gone,
            "rules",
        )
        self._try_out()

    @property
    def _typed(self) -> Rule:
        return Rule(self.query.toPlainText(), include=not self.kind.currentIndex())

    def _on_class(self) -> None:
        self._show_rules({})
        self._start_afresh()
        self.refresh()

    def _show_rules(self, trials: dict[Rule, Trial]) -> None:
        self._rules = tuple(trials)
        with QSignalBlocker(self.rules):
            items = self.rules.fill(
                (
                    str(rule),
                    f"{len(each.matches):,}",
                    percent(each.table.precision),
                    percent(each.table.recall),
                )
                for rule, each in trials.items()
            )
            for item, rule in zip(items, trials, strict=True):
                item.setIcon(0, icon("filter-plus-outline" if rule.include else "filter-minus-outline"))
                item.setSelected(rule == self._edited)
        rows = min(len(items), _RULES_IN_VIEW) * self.rules.sizeHintForRow(0)
        self.rules.setFixedHeight(self.rules.header().sizeHint().height() + rows + 4)
        self.rules.setVisible(bool(items))

    def _edit(self) -> None:
        if self.rules.current_row >= 0:
            self._load(self._rules[self.rules.current_row])

    def _start_afresh(self) -> None:
        self.rules.clearSelection()
        self._load(None)

    def _load(self, rule: Rule | None) -> None:
        self._edited = rule
        self.query.setPlainText(rule.query if rule else "")
        self.kind.setCurrentIndex(int(bool(rule and not rule.include)))
        self.save.setText(tr("Save") if rule else tr("Add rule"))
        for each in (self.remove, self.cancel):
            each.setVisible(rule is not None)
        self._try_out()

    def _try_out(self) -> None:
        session, rule = self.session, self._typed
        project, class_id = session.project, session.class_id
        self._typing.stop()
        if not rule.query.strip() or not class_id:
            session.tasks.drop(self, "trial")
            self._show_problem(None)
            self.figures.setText(_HELP)
            self.save.setEnabled(False)
            self.matches.hide()
            return
        # Saving checks the rule itself, so it need not wait for the search.
        self.save.setEnabled(self.problem.isHidden())

        def try_out() -> tuple[Trial, dict[int, tuple[str, int]]]:
            trial = project.rules.try_out(class_id, rule)
            rows = project.documents.rows(trial.matches[:_SHOWN])
            standings = project.labels.standings(
                ints([each.number for each in rows]), class_id
            ).values.tolist()
            return trial, {
                r.number: (r.title or r.beginning, s) for r, s in zip(rows, standings, strict=True)
            }

        session.tasks.read(self, try_out, lambda found: self._show_trial(rule, *found), self._fail, "trial")

    def _show_trial(self, rule: Rule, trial: Trial, rows: dict[int, tuple[str, int]]) -> None:
        self._show_problem(None)
        self.figures.setText(_in_words(rule, trial))
        self._shown, reading = ints(list(rows)), self.session.document
        looks = [_STANDINGS.get(Standing(standing), ("", "muted")) for _, standing in rows.values()]
        place = self.matches.verticalScrollBar().value()
        with QSignalBlocker(self.matches):
            items = self.matches.fill(
                (title, look[0]) for (title, _), look in zip(rows.values(), looks, strict=True)
            )
            for item, number, (_, role) in zip(items, rows, looks, strict=True):
                item.setForeground(1, QColor(getattr(colours(), role)))
                if reading and reading.number == number:
                    self.matches.setCurrentItem(item)
        self.matches.verticalScrollBar().setValue(place)
        cut = len(trial.matches) > _SHOWN
        self.matches.headerItem().setText(
            0, tr("The first {} matches").format(_SHOWN) if cut else tr("Matches")
        )
        self.matches.setVisible(bool(rows))

    def _fail(self, error: Exception) -> None:
        if isinstance(error, QueryError):
            self._show_problem(error)
        else:
            self.session.unless_gone(error)

    def _show_problem(self, error: QueryError | None) -> None:
        """The last matches stay, greyed, so that nothing jumps while a bracket is still open."""
        self.problem.setText(str(error or ""))
        self.problem.setVisible(error is not None)
        self.figures.setVisible(error is None)
        self.query.point_at(error.position if error else None)
        for each in (self.save, self.matches):
            each.setEnabled(error is None)

    def _read(self) -> None:
        if (at := self.matches.current_row) >= 0:
            self.session.select_documents(self._shown[at : at + 1], int(self._shown[at]))

    def _save(self) -> None:
        if self._typed.query.strip():
            self._replace([self._typed])

    def _remove(self) -> None:
        self._replace([])

    def _replace(self, new: list[Rule]) -> None:
        """Puts these in the place of the rule being edited, or else last."""
        session, edited = self.session, self._edited
        rules, class_id = session.project.rules, session.class_id

        def store() -> Change:
            old = rules.of(class_id)
            at = old.index(edited) if edited in old else len(old)
            return rules.set(class_id, [*old[:at], *new, *old[at + 1 :]])

        def stored(change: Change) -> None:
            session.said.emit(str(change))
            self._start_afresh()

        session.tasks.write(
            store,
            stored,
            lambda error: (self._fail if isinstance(error, QueryError) else session.fail)(error),
        )


def _in_words(rule: Rule, trial: Trial) -> str:
    table, text = trial.table, tr("Matches {}.").format(words.documents(len(trial.matches)))
    right, wrong = table.true_positives, table.false_positives
    if not table.positives + table.negatives:
        return text + " " + tr("Confirm and reject a few to see its precision and recall.")
    figures = tr("On the decided documents: precision {}, recall {}").format(
        percent(table.precision), percent(table.recall)
    )
    if rule.include:
        return f"{text} {figures} " + tr("({:,} right, {:,} wrong, {:,} missed).").format(
            right, wrong, table.false_negatives
        )
    examples = counted(wrong, tr("example"), tr("examples"))
    warning = tr("It also matches {}.").format(examples) if wrong else ""
    return f"{text} {figures}. {warning}"
