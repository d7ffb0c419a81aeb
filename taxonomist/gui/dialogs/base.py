"""What every dialog shares."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLayout, QWidget

from taxonomist.core.errors import TaxonomistError
from taxonomist.gui.tasks import Tasks
from taxonomist.gui.widgets import Label, button, column, order_tabs
from taxonomist.gui.words import tr

_T = TypeVar("_T")
_FRAME = QSize(16, 48)
_Role = QDialogButtonBox.ButtonRole


class Dialog(QDialog):
    """A heading, a `form` and whatever is added to `body`, a line for a problem, and the buttons."""

    def __init__(self, parent: QWidget, title: str, verb: str, cancellable: bool = True) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.form = QFormLayout(horizontalSpacing=14, verticalSpacing=8)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.body = column(self.form, spacing=10)
        self.problem = Label(role="problem", wrap=True)
        self.problem.hide()
        self.buttons = QDialogButtonBox()
        self.go = self.buttons.addButton(verb, _Role.AcceptRole)
        self.go.setProperty("role", "primary")
        self.go.setDefault(True)
        if cancellable:
            self.buttons.addButton(tr("Cancel"), _Role.RejectRole).setAutoDefault(False)
        self.buttons.rejected.connect(self.reject)
        self._heading = Label(title, "title", wrap=True)

    def add_field(self, name: str, field: QWidget, whole_row: QLayout | None = None) -> None:
        field.setAccessibleName(name)
        label = Label(name)
        label.setBuddy(field)
        self.form.addRow(label, whole_row or field)

    def add_way_out(self, text: str, instead: Callable[[], object]) -> None:
        """A button that closes the dialog and does something else."""
        other = button(text, self.reject)
        other.clicked.connect(lambda: instead())
        self.buttons.addButton(other, _Role.ResetRole)

    def complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def objection(self) -> str:
        """Why the dialog cannot be accepted as it is filled in."""
        return ""

    def ask(self, then: Callable[[], object] | None = None) -> None:
        """Opens it. `then` runs once it is accepted, and may still read its fields."""

        def finish() -> None:
            self.complain(self.objection())
            if not self.problem.text():
                self.accept()
                if then:
                    then()

        self._open(finish)

    def ask_and_write(
        self,
        tasks: Tasks,
        make_work: Callable[[], Callable[[], _T]],
        done: Callable[[_T], object] | None = None,
    ) -> None:
        """Opens it, and closes it only once the write has succeeded, so that a refusal loses no typing."""

        def stored(result: _T) -> None:
            self.buttons.setEnabled(True)
            self.accept()
            if done:
                done(result)

        def refused(error: Exception) -> None:
            self.buttons.setEnabled(True)
            if isinstance(error, TaxonomistError):
                self.complain(str(error))
            else:
                tasks.on_error(error)

        def write() -> None:
            tasks.write(make_work(), stored, refused)
            self.buttons.setEnabled(False)

        self._open(write)

    def reject(self) -> None:
        if self.buttons.isEnabled():
            super().reject()

    def _open(self, on_go: Callable[[], None]) -> None:
        layout = column(
            self._heading, self.body, self.problem, self.buttons, spacing=14, margins=(22, 18, 22, 18)
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.buttons.accepted.connect(on_go)
        width = max(self.minimumWidth(), self.sizeHint().width(), 520)
        room = self.screen().availableSize() - _FRAME
        self.setMinimumSize(self.minimumSize().boundedTo(room))
        height = layout.totalHeightForWidth(width) if layout.hasHeightForWidth() else self.sizeHint().height()
        self.resize(QSize(width, height).boundedTo(room))
        order_tabs(self)
        self.open()
