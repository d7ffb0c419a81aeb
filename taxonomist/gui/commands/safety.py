"""Backing up a project, and putting a backup back."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from taxonomist.core.errors import RefusedError
from taxonomist.core.progress import Progress
from taxonomist.gui.actions import Action, WindowAction
from taxonomist.gui.dialogs import files
from taxonomist.gui.dialogs.restoring import RestoreDialog
from taxonomist.gui.session import Session
from taxonomist.gui.words import tr
from taxonomist.project.project import Project
from taxonomist.project.safety import Backup, Info, list_backups, restore_backup

if TYPE_CHECKING:
    from taxonomist.gui.window import Window


def back_up(session: Session) -> None:
    session.tasks.job(
        tr("Backing up"),
        session.project.back_up,
        lambda backup: session.said.emit(tr("Backed up to {}.").format(backup.path.parent)),
    )


def restore(window: "Window") -> None:
    if window.session:
        choose_backup(window, window.session.project.path)
    elif path := files.choose_file(window, tr("The project to restore"), tr("Taxonomist projects (*.taxo)")):
        choose_backup(window, path)


def choose_backup(window: "Window", path: Path) -> None:
    def look(_: Progress) -> list[tuple[Backup, Info | None]]:
        if not (backups := list_backups(path)):
            raise RefusedError(tr("{}: there is no backup of it on this computer.").format(path))
        # Backups are checked when made, so only those that would be proposed are read through again.
        listed: list[tuple[Backup, Info | None]] = []
        for each in backups:
            listed.append((each, each.info(verify=not any(info for _, info in listed))))
        return listed

    def ask(backups: list[tuple[Backup, Info | None]]) -> None:
        dialog = RestoreDialog(window, path, backups)
        dialog.ask(lambda: _put_back(window, path, dialog.chosen))

    window.tasks.job(tr("Looking for backups"), look, ask)


def _put_back(window: "Window", path: Path, backup: Backup) -> None:
    session, kept = window.session, []
    if session and session.project.path == path.resolve() and not session.status.storing:
        # Windows cannot set a damaged file aside while it is open.
        window.show_welcome()

    def restored() -> Project:
        kept.append(restore_backup(path, backup))
        return Project(path)

    window.load(restored, partial(_tell, backup, kept))


def _tell(backup: Backup, kept: list[Path | None], session: Session) -> None:
    said = tr("Restored the backup of {}.").format(backup.date)
    if kept[0] and kept[0].parent == backup.path.parent:
        said += " " + tr("What it replaced is now a backup too.")
    elif kept[0]:
        said += " " + tr("The damaged file is kept as {}.").format(kept[0].name)
    session.said.emit(said)


ACTIONS = (
    Action("back_up", tr("&Back up now"), "file", back_up),
    WindowAction("restore", tr("Restore a bac&kup…"), "file", restore),
)
