"""A summary with lists under it: what an import did, or what a taxonomy would change."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialogButtonBox, QPlainTextEdit, QWidget

from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.widgets import Label, button
from taxonomist.gui.words import tr

Sections = Mapping[str, Sequence[object]]
_SHOWN = 300


class ReportDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, summary: str, sections: Sections, verb: str = "") -> None:
        """With a `verb`, it asks for consent."""
        super().__init__(parent, title, verb or tr("Close"), cancellable=bool(verb))
        self.summary = Label(summary, wrap=True)
        self.body.addWidget(self.summary)
        if any(sections.values()):
            self.details = QPlainTextEdit(_listed(sections, _SHOWN), readOnly=True, tabChangesFocus=True)
            self.details.setAccessibleName(tr("Details"))
            self.details.setTabStopDistance(130)
            self.body.addWidget(self.details, 1)
            copy = button(
                tr("Copy all"), lambda: QGuiApplication.clipboard().setText(_listed(sections, None))
            )
            self.buttons.addButton(copy, QDialogButtonBox.ButtonRole.ResetRole)
            self.setMinimumSize(680, 460)
        self.go.setFocus()


def show_report(parent: QWidget, title: str, summary: str, sections: Sections) -> ReportDialog:
    dialog = ReportDialog(parent, title, summary, sections)
    dialog.ask()
    return dialog


def _listed(sections: Sections, limit: int | None) -> str:
    blocks = []
    for title, entries in sections.items():
        lines = [f"  {entry}" for entry in entries[:limit]]
        if len(entries) > len(lines):
            lines.append(
                "  " + tr("… and {:,} more, which “Copy all” includes.").format(len(entries) - len(lines))
            )
        if lines:
            blocks.append("\n".join([f"{title} ({len(entries):,})", *lines]))
    return "\n\n".join(blocks)
