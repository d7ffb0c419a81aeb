"""The dialogs that choose a classifier, and what counts as a term."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QSpinBox, QWidget

from taxonomist.core.methods import (
    LEARNERS,
    LIMITS,
    MAX_ZONE_WEIGHT,
    MEASURES,
    PARAMETERS,
    STOP_WORD_CHOICES,
    Method,
    Selection,
    StopWords,
    TermOptions,
)
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.session import Session
from taxonomist.gui.toolbox.tables import Table
from taxonomist.gui.widgets import STRETCH, Label, column, row
from taxonomist.gui.words import tr
from taxonomist.project.workload import Workload

_ABOUT = {
    "standard": tr(
        "A linear SVM that also goes by topics and class names. The quickest, and usually the best."
    ),
    "linear-svm": tr("The widest margin between members and others, on the terms alone."),
    "polynomial-svm": tr("An SVM that also weighs terms in combination."),
    "rbf-svm": tr("An SVM whose boundary can bend round groups of examples."),
    "neighbours": tr("Scores a class by the similarity of its examples among the nearest decided documents."),
    "tree": tr("Asks whether words are present. It can be read, and turned into rules."),
    "bayes": tr("Takes each term as separate evidence."),
    "bayes-em": tr("Naive Bayes that learns from the unsorted documents too."),
    "logistic": tr("A linear model of the odds that a document belongs."),
    "names": tr("Ranks by likeness to the class's names and scope note, whatever the examples."),
}
_NUMBERS = {
    "cost": (tr("Cost C"), 3),
    "degree": (tr("Degree"), 0),
    "gamma": (tr("Gamma"), 3),
    "neighbours": (tr("Neighbours k"), 0),
    "pruning": (tr("Pruning, in bits"), 1),
}


def _tick(text: str, ticked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(ticked)
    return box


def _choice(choices: dict[str, str] | dict[StopWords, str], chosen: str) -> QComboBox:
    box = QComboBox(maxVisibleItems=len(choices))
    for key, name in choices.items():
        box.addItem(tr(name), key)
    box.setCurrentIndex(box.findData(chosen))
    return box


class MethodDialog(Dialog):
    """With `inherited`, it is for one class, which may follow that method instead."""

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        title: str,
        method: Method | None,
        inherited: Method | None = None,
    ) -> None:
        super().__init__(parent, title, tr("Save"))
        self._workload: Workload | None = None
        self._one_class = inherited is not None
        own = method or inherited or Method()
        same = {"": tr("As the project: {}").format(LEARNERS[inherited.learner])} if inherited else {}
        self.learner = _choice(same | LEARNERS, method.learner if method else "")
        self.add_field(tr("Classifier"), self.learner)
        self._about = Label(role="caption", wrap=True)
        self.form.addRow("", self._about)
        self.numbers = {name: QDoubleSpinBox(decimals=decimals) for name, (_, decimals) in _NUMBERS.items()}
        for name, box in self.numbers.items():
            box.setRange(*LIMITS[name])
            box.setValue(own.c if name == "cost" else getattr(own, name))
            self.add_field(_NUMBERS[name][0], box)
        self.numbers["neighbours"].setSpecialValueText(tr("By cross-validation"))
        self.abstain = _tick(tr("Suggest nothing inside the margin"), own.abstain)
        self.form.addRow("", self.abstain)
        selection = own.selection or Selection("", 1000)
        self.measure = _choice({"": "Use every term"} | MEASURES, selection.measure)
        self.add_field(tr("Select terms by"), self.measure)
        self.count = QSpinBox(maximum=1_000_000, singleStep=100)
        self.count.setSpecialValueText(tr("Any number"))
        self.count.setValue(selection.count or 0)
        self.add_field(tr("Keep at most"), self.count)
        self.threshold = QDoubleSpinBox(decimals=4, minimum=-100, maximum=1e9)
        self.threshold.setValue(selection.threshold or 0)
        self.threshold.setAccessibleName(tr("Threshold"))
        self.by_threshold = _tick(tr("Threshold"), selection.threshold is not None)
        self.form.addRow(self.by_threshold, self.threshold)
        self.caution = Label(role="suggested", wrap=True)
        self.body.addWidget(self.caution)
        self.body.addStretch(1)
        self.setMinimumSize(560, 20 * self.fontMetrics().lineSpacing() + 100)
        self.learner.currentIndexChanged.connect(self._on_learner)
        self.measure.currentIndexChanged.connect(self._show)
        self.by_threshold.toggled.connect(self._show)
        session.tasks.read(self, session.project.methods.workload, self._measured)
        self._show()

    def method(self) -> Method | None:
        learner = self.learner.currentData()
        values = {name: box.value() for name, box in self.numbers.items()}
        threshold = self.threshold.value() if self.by_threshold.isChecked() else None
        selection = Selection(self.measure.currentData(), self.count.value() or None, threshold)
        method = Method(
            learner,
            cost=values["cost"],
            abstain=self.abstain.isChecked(),
            degree=int(values["degree"]),
            gamma=values["gamma"],
            neighbours=int(values["neighbours"]),
            pruning=values["pruning"],
            selection=selection if selection.measure else None,
        )
        return method.essential() if learner else None

    def objection(self) -> str:
        selection = (self.method() or Method()).selection
        endless = selection and selection.count is None and selection.threshold is None
        return tr("Say how many terms to keep, or from which value.") if endless else ""

    def _measured(self, workload: Workload) -> None:
        self._workload = workload
        self._show()

    def _on_learner(self) -> None:
        self.numbers["cost"].setValue(Method(self.learner.currentData()).c)
        self._show()

    def _show(self) -> None:
        learner, method = self.learner.currentData(), self.method()
        self._about.setText(_ABOUT.get(learner, tr("It follows the project's settings.")))
        for name, field in (*self.numbers.items(), ("abstain", self.abstain)):
            self.form.setRowVisible(field, name in PARAMETERS.get(learner, ()))
        self.form.setRowVisible(self.measure, learner not in ("", "names"))
        for each in (self.count, self.threshold):
            self.form.setRowVisible(each, bool(method and method.selection))
        self.threshold.setEnabled(self.by_threshold.isChecked())
        caution = self._workload.caution(method, self._one_class) if method and self._workload else ""
        self.caution.setText(caution and tr("{} You can cancel it in the status line.").format(caution))


def _weight(value: int, least: int = 1) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=MAX_ZONE_WEIGHT, suffix=" ×")
    box.setValue(value)
    return box


class TermOptionsDialog(Dialog):
    def __init__(self, session: Session, fields: list[str]) -> None:
        super().__init__(session.window, tr("Terms and zones"), tr("Save"))
        options = session.project.settings.terms
        self.stemming = _tick(tr("Count the forms of a word as one"), options.stemming)
        self.fold_case = _tick(tr("Ignore capital letters"), options.fold_case)
        self.pairs = _tick(tr("Count pairs of words too"), options.pairs)
        self.form.addRow(
            Label(tr("Terms"), "section"), column(self.stemming, self.fold_case, self.pairs, spacing=4)
        )
        self.stop_words = _choice(STOP_WORD_CHOICES, options.stop_words)
        self.add_field(tr("Common stop words"), self.stop_words)
        self.own_stop_words = QLineEdit(
            " ".join(options.own_stop_words), placeholderText=tr("Words to leave out")
        )
        self.add_field(tr("Your stop words"), self.own_stop_words)
        self.form.addRow(
            Label(tr("Zones"), "section"), Label(tr("How many times a word there counts"), "caption")
        )
        self.title, self.first_sentences, self.title_sentences = (
            _weight(each) for each in (options.title, options.first_sentences, options.title_sentences)
        )
        for name, box in (
            (tr("Title"), self.title),
            (tr("First sentence of a paragraph"), self.first_sentences),
            (tr("Sentence with a title word"), self.title_sentences),
        ):
            self.add_field(name, box, row(box, STRETCH))
        weights = dict(options.fields)
        self.fields = {name: _weight(weights.get(name, 0), 0) for name in [*weights, *fields]}
        table = Table(tr("Metadata fields"), [tr("Metadata field"), tr("Counts")])
        table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        table.setSelectionMode(Table.SelectionMode.NoSelection)
        for item, (name, box) in zip(
            table.fill([each] for each in self.fields), self.fields.items(), strict=True
        ):
            box.setSpecialValueText(tr("Not read"))
            box.setAccessibleName(name)
            item.setSizeHint(1, box.sizeHint())
            table.setItemWidget(item, 1, box)
        table.setMaximumHeight(160)
        self.body.addWidget(table)
        table.setHidden(not self.fields)
        self.body.addWidget(Label(tr("After a change, every document is read again."), "caption", wrap=True))

    def options(self) -> TermOptions:
        return TermOptions(
            stemming=self.stemming.isChecked(),
            fold_case=self.fold_case.isChecked(),
            pairs=self.pairs.isChecked(),
            stop_words=self.stop_words.currentData(),
            own_stop_words=tuple(self.own_stop_words.text().replace(",", " ").split()),
            title=self.title.value(),
            first_sentences=self.first_sentences.value(),
            title_sentences=self.title_sentences.value(),
            fields=tuple((name, box.value()) for name, box in self.fields.items() if box.value()),
        )
