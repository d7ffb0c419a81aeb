"""What to export and in which format, with the counts before anything is written."""

from collections.abc import Sequence

from PySide6.QtCore import QSettings, Qt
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
            self.addItem(each.title, each.key)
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
        self.note = Label(role="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.note.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.add_field(tr("Documents"), self.scope)
        self.add_field(tr("Format"), self.format)
        self.add_field(tr("Subject source"), self.source)
        self.form.addRow("", self.suggestions)
        self.form.addRow("", row(self.split, self.share, STRETCH))
        self.body.addWidget(self.counts)
        self.body.addWidget(self.note, 1)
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
        self.form.setRowVisible(self.source, self.format.chosen.key.startswith("marc"))
        self.share.setEnabled(self.split.isChecked())
        self.counts.setText(tr("Counting…"))
        self.go.setEnabled(False)
        options, exporter = self.options(), self._session.project.exporter
        self._session.tasks.read(self, lambda: exporter.counts(options), self._show)

    def _show(self, counts: ExportCounts) -> None:
        options, others = self.options(), counts.documents - counts.confirmed
        total = counts.confirmed if self.format.chosen.classed_only else counts.documents
        if total == counts.confirmed:
            text = tr("{total}, all confirmed.")
        elif options.class_:
            text = tr("{total}: {confirmed:,} confirmed and {others:,} only suggested.")
        else:
            text = tr("{total}: {confirmed:,} with a confirmed class and {others:,} without.")
        text = text.format(total=words.documents(total), confirmed=counts.confirmed, others=others)
        self.counts.setText(text if total else tr("Nothing to export: confirm some examples first."))
        self.note.setText(self._note(others))
        self.go.setEnabled(bool(total))

    def _note(self, unconfirmed: int) -> str:
        options, chosen = self.options(), self.format.chosen
        if options.test_share:
            return tr("A split leaves out the documents with no confirmed class.")
        if not unconfirmed:
            return ""
        if chosen.classed_only:
            text = tr("This format is for training, so it leaves out {} with no confirmed class.")
            return text.format(words.documents(unconfirmed))
        if chosen.key == "folders":
            if options.with_suggestions:
                return tr("Suggestions get folders of their own. Files with no class go beside the folders.")
            return tr("Files are copied, never moved. Those with no class go beside the folders.")
        if options.with_suggestions:
            return tr("Each gets the classes suggested for it, if there are any.")
        return tr("Tick “Add suggestions” to export what the classifier proposes for the rest.")


class TaxonomyExportDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window, tr("Export the taxonomy"), tr("Export…"))
        self.format = FormatChooser(TAXONOMY_FORMATS, "taxonomy format")
        self.add_field(tr("Format"), self.format)
        self.body.addWidget(Label(f"{words.classes(len(session.project.taxonomy))}.", "strong"))
