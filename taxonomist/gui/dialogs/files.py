"""The system's file dialogs, which start where the last one ended."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget


def last_folder() -> Path:
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return Path(str(QSettings().value("folder", str(documents if documents.is_dir() else Path.home()))))


def choose_file(parent: QWidget, title: str, kinds: str) -> Path | None:
    return _chosen(QFileDialog.getOpenFileName(parent, title, str(last_folder()), kinds)[0])


def choose_files(parent: QWidget, title: str) -> list[Path]:
    names = QFileDialog.getOpenFileNames(parent, title, str(last_folder()))[0]
    return [path for name in names[:1] if (path := _chosen(name))] + [Path(name) for name in names[1:]]


def choose_folder(parent: QWidget, title: str) -> Path | None:
    return _chosen(QFileDialog.getExistingDirectory(parent, title, str(last_folder())))


def choose_target(parent: QWidget, title: str, proposed: Path, kind: str, extension: str) -> Path | None:
    """Does not ask about replacing: only the caller knows every file that will be written."""
    name = QFileDialog.getSaveFileName(
        parent,
        title,
        str(proposed),
        f"{kind} (*{extension})",
        options=QFileDialog.Option.DontConfirmOverwrite,
    )[0]
    return _chosen(name and with_extension(name, extension))


def with_extension(name: str, extension: str) -> str:
    return name if name.lower().removesuffix(".gz").endswith(extension) else name + extension


def _chosen(name: str) -> Path | None:
    if not name:
        return None
    QSettings().setValue("folder", str(Path(name).parent))
    return Path(name)
