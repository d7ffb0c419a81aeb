"""Undo and redo."""

from PySide6.QtGui import QKeySequence

from taxonomist.gui.actions import Action
from taxonomist.gui.words import menu_text, tr


def _named(verb: str, label: str) -> str:
    return f"{verb}: {menu_text(label)}" if label else verb


ACTIONS = (
    Action(
        "undo",
        tr("&Undo"),
        "edit",
        lambda session: session.write(session.project.undo),
        shortcut=QKeySequence.StandardKey.Undo,
        icon="undo",
        short_text=tr("Undo"),
        enabled=lambda session: session.project.undo_label,
        live_text=lambda session: _named(tr("&Undo"), session.project.undo_label),
    ),
    Action(
        "redo",
        tr("&Redo"),
        "edit",
        lambda session: session.write(session.project.redo),
        shortcut=QKeySequence.StandardKey.Redo,
        icon="redo",
        short_text=tr("Redo"),
        enabled=lambda session: session.project.redo_label,
        live_text=lambda session: _named(tr("&Redo"), session.project.redo_label),
    ),
)
