"""What to export and in which format, with the counts before anything is written."""

from collections.abc import Sequence

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox

from taxonomist.core.exports import COLLECTION_FORMATS, TAXONOMY_FORMATS, ExportFormat
from taxonomist.core.wording import quoted
from taxonomist.gui import words
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import STRETCH, Label, row
from taxonomist.gui.words import tr
from taxonomist.project.exporting import ExportCounts, ExportOptions


class FormatChooser(QComboBox):
    def __init__(self, formats: Sequence[ExportFormat], remembered_as: str) -> None:
        super().__init__(maxVisibleItems=len(formats))
        self._formats = formats
        for each in formats:
            self.addItem(tr(each.title), each.key)
        self.setCurrentIndex(max(0, self.findData(QSettings().value(remembered_as))))
        self.activated.connect(lambda: QSettings().setValue(remembered_as, self.currentData()))

    @property
    def chosen(self) -> ExportFormat:
        return self._formats[self.currentIndex()]


class ExportDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window, tr("Export documents"), tr("Export…"))
        self._session = session
        self.scope = QComboBox()
        self.scope.addItem(tr("The whole project"), 0)
        if session.class_id:
            name = quoted(session.project.taxonomy.name(session.class_id), 40)
            self.scope.addItem(tr("{} and its subclasses").format(name), session.class_id)
        self.format = FormatChooser(COLLECTION_FORMATS, "export format")
        self.source = QLineEdit(placeholderText=tr("Optional. The taxonomy's MARC code, such as yso or ddc"))
        self.suggestions = QCheckBox(tr("Add suggestions, marked as such, with their scores"))
        self.split = QCheckBox(tr("Split for training and testing, holding out"))
        self.share = QSpinBox(minimum=1, maximum=90, value=20, suffix="%")
        self.share.setAccessibleName(tr("The share held out for testing"))
        self.counts = Label(role="strong", wrap=True)
        self.counts.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.add_field(tr("Documents"), self.scope)
        self.add_field(tr("Format"), self.format)
        self.add_field(tr("Subject source"), self.source)
        self.form.addRow("", self.suggestions)
        self.form.addRow("", row(self.split, self.share, STRETCH))
        self.body.addWidget(self.counts)
        for chooser in (self.scope, self.format):
            chooser.currentIndexChanged.connect(self._count)
        for box in (self.suggestions, self.split):
            box.toggled.connect(self._count)
        self._count()

    def options(self) -> ExportOptions:
        return ExportOptions(
            class_=self.scope.currentData() or None,
            with_suggestions=self.suggestions.isChecked() and self.format.chosen.suggestions,
            format=self.format.chosen.key,
            test_share=self.share.value() / 100 if self.split.isChecked() else 0.0,
            subject_source=self.source.text(),
        )

    def _count(self) -> None:
        self.suggestions.setEnabled(self.format.chosen.suggestions)
        self.source.setEnabled(self.format.chosen.key.startswith("marc"))
        self.share.setEnabled(self.split.isChecked())
        self.counts.setText(tr("Counting…"))
        self.go.setEnabled(False)
        options, exporter = self.options(), self._session.project.exporter
        self._session.tasks.read(self, lambda: exporter.counts(options), self._show)

    def _show(self, counts: ExportCounts) -> None:
        options, others = self.options(), counts.documents - counts.confirmed
        if not others:
            text = tr("{total}, all confirmed.")
        elif options.class_:
            text = tr("{total}: {confirmed:,} confirmed and {others:,} only suggested.")
        else:
            text = tr("{total}: {confirmed:,} with a confirmed class and {others:,} without.")
        text = text.format(total=words.documents(counts.documents), confirmed=counts.confirmed, others=others)
        self.counts.setText(
            text if counts.documents else tr("Nothing to export: confirm some examples first.")
        )
        self.go.setEnabled(bool(counts.documents))


class TaxonomyExportDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window, tr("Export the taxonomy"), tr("Export…"))
        self.format = FormatChooser(TAXONOMY_FORMATS, "taxonomy format")
        self.add_field(tr("Format"), self.format)
        self.body.addWidget(Label(f"{words.classes(len(session.project.taxonomy))}.", "strong"))
