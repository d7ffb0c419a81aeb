"""Choosing a backup to put back."""

from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path

from PySide6.QtWidgets import QWidget

from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.toolbox.tables import Table
from taxonomist.gui.widgets import Label
from taxonomist.gui.words import tr
from taxonomist.project.safety import Backup, Info

_REASONS = {
    "automatic": tr("automatically"),
    "manual": tr("by hand"),
    "upgrade": tr("before an upgrade"),
    "restore": tr("before a restore"),
}


class RestoreDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path, backups: Sequence[tuple[Backup, Info | None]]) -> None:
        super().__init__(parent, tr("Restore a backup"), tr("Restore"))
        self._backups = backups
        promise = tr("The backup takes the place of {}. The present state is kept too.").format(path.name)
        headings = [tr("Date"), tr("Documents"), tr("Classes"), tr("Confirmed"), tr("Rejected"), tr("Made")]
        self.table = Table(tr("Backups"), headings)
        items = self.table.fill(
            [backup.date, *(f"{each:,}" for each in astuple(info)), _REASONS.get(backup.reason, "")]
            if info
            else [backup.date, *"––––", tr("damaged")]
            for backup, info in backups
        )
        for item, (_, info) in zip(items, backups, strict=True):
            item.setDisabled(info is None)
            if info and self.table.current_row < 0:
                self.table.setCurrentItem(item)
        self.body.addWidget(Label(promise, wrap=True))
        self.body.addWidget(self.table, 1)
        self.setMinimumSize(700, 380)

    @property
    def chosen(self) -> Backup:
        return self._backups[self.table.current_row][0]

    def objection(self) -> str:
        return tr("Choose a backup.") if self.table.current_row < 0 else ""
