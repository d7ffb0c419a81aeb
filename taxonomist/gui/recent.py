"""The projects opened lately."""

from pathlib import Path

from PySide6.QtCore import QSettings

_KEPT = 6


def projects() -> list[Path]:
    """Not checked for existence: asking an absent network share can take many seconds."""
    stored = QSettings().value("recent", [], list)
    return [Path(each) for each in stored] if isinstance(stored, list) else []


def remember(path: Path) -> None:
    QSettings().setValue("recent", [str(each) for each in dict.fromkeys([path, *projects()])][:_KEPT])
