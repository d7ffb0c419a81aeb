"""What to take from the files being imported."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from taxonomist.core.columns import Columns, TablePreview
from taxonomist.core.wording import quoted
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.widgets import Label, Line, row
from taxonomist.gui.words import one_line, tr
from taxonomist.project.importing import ImportOptions

_ROLES = {
    "": tr("Metadata"),
    "id": tr("Id"),
    "title": tr("Title"),
    "text": tr("Text"),
    "classes": tr("Classes"),
    "rejected": tr("Rejected classes"),
    "subjects": tr("Subjects"),
}
_SINGLE = ("id", "title")


class ColumnsTable(QTableWidget):
    """A table's first rows, under a choice of what each column holds."""

    def __init__(self, preview: TablePreview) -> None:
        super().__init__(len(preview.rows) + 1, len(preview.header))
        self.setAccessibleName(tr("The table's first rows"))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalHeaderLabels([one_line(name, 40) for name in preview.header])
        self.horizontalHeader().setDefaultSectionSize(150)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.roles = {name: self._chooser(name, preview.columns) for name in preview.header}
        self._guess = self._chosen()
        self.summary = Line(role="strong")
        """In a wide table, the columns that matter are out of sight."""
        self._summarise()
        for at, chooser in enumerate(self.roles.values()):
            self.setCellWidget(0, at, chooser)
            for line, cells in enumerate(preview.rows, 1):
                self.setItem(line, at, QTableWidgetItem(one_line(cells[at], 120)))

    def columns(self) -> Columns | None:
        """None while the guess stands, since a workbook's other sheets may have other columns."""
        return None if self._chosen() == self._guess else self._chosen()

    def _chosen(self) -> Columns:
        def named(role: str) -> tuple[str, ...]:
            return tuple(name for name, chooser in self.roles.items() if chooser.currentData() == role)

        return Columns(
            "".join(named("id")[:1]),
            "".join(named("title")[:1]),
            named("text"),
            named("classes"),
            named("rejected"),
            named("subjects"),
        )

    def _chooser(self, name: str, guess: Columns) -> QComboBox:
        chooser = QComboBox()
        chooser.setAccessibleName(tr("What the column {} holds").format(quoted(name)))
        for role, title in _ROLES.items():
            chooser.addItem(title, role)
            guessed = getattr(guess, role, ())
            if name in ((guessed,) if role in _SINGLE else guessed):
                chooser.setCurrentIndex(chooser.count() - 1)
        chooser.currentIndexChanged.connect(lambda: self._keep_single(chooser))
        return chooser

    def _keep_single(self, changed: QComboBox) -> None:
        for other in self.roles.values():
            if other is not changed and other.currentData() == changed.currentData() in _SINGLE:
                other.setCurrentIndex(0)
        self._summarise()

    def _summarise(self) -> None:
        parts = []
        for role, title in _ROLES.items():
            names = [name for name, chooser in self.roles.items() if chooser.currentData() == role]
            if role and names:
                parts.append(f"{title}: {', '.join(map(quoted, names))}")
        self.summary.setText(" · ".join(parts))


class ImportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        paths: list[Path],
        table: TablePreview | None,
        has_folders: bool,
        as_taxonomy: Callable[[], object],
    ) -> None:
        what = tr("{:,} items").format(len(paths)) if paths[1:] else quoted(paths[0].name)
        super().__init__(parent, tr("Import {}").format(what), tr("Import"))
        about = tr("Your files are only read. Documents that are already in the project are not added twice.")
        self.table = ColumnsTable(table) if table else None
        if self.table:
            about = tr("Check what each column holds. Documents are classified by their title and text.")
        self.body.addWidget(Label(about, "muted", wrap=True))
        if self.table:
            self.body.addWidget(self.table.summary)
            self.body.addWidget(self.table, 1)
            self.setMinimumSize(860, 520)
            self.add_way_out(tr("This is a list of classes…"), as_taxonomy)
        self.classes = QCheckBox(tr("Take the classes that the documents already have, as examples"))
        self.folders = QCheckBox(tr("Subfolders become classes, with their files as examples"))
        self.subjects = QCheckBox(tr("Subjects that match a class make examples"))
        self.fields = QLineEdit(placeholderText=tr("Every field, or such as: 650, 082, keywords"))
        self.fields.setAccessibleName(tr("Subject fields"))
        self.fields.setMinimumWidth(290)
        self.body.addWidget(self.classes)
        self.body.addWidget(self.folders)
        self.body.addLayout(row(self.subjects, self.fields))
        self.folders.setHidden(not has_folders and not any(path.suffix.lower() == ".zip" for path in paths))
        self.classes.setChecked(True)
        self.folders.setChecked(True)
        for box in (self.classes, self.subjects):
            box.toggled.connect(self._enable)
        self._enable()
        self.go.setFocus()

    def options(self) -> ImportOptions:
        fields = tuple(filter(None, map(str.strip, self.fields.text().replace(";", ",").split(",")))) or (
            "all",
        )
        return ImportOptions(
            ignore_classes=not self.classes.isChecked(),
            folders_as_classes=self.folders.isChecked(),
            subject_fields=fields if self.subjects.isChecked() else (),
            columns=self.table.columns() if self.table else None,
        )

    def _enable(self) -> None:
        self.folders.setEnabled(self.classes.isChecked())
        self.subjects.setEnabled(self.classes.isChecked())
        self.fields.setEnabled(self.classes.isChecked() and self.subjects.isChecked())
