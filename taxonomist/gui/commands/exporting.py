"""Writing out labelled documents and the taxonomy."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from taxonomist.core.exports import ExportFormat, Written
from taxonomist.gui import words
from taxonomist.gui.actions import Action, has_classes, has_documents
from taxonomist.gui.dialogs import files
from taxonomist.gui.dialogs.exporting import ExportDialog, TaxonomyExportDialog
from taxonomist.gui.dialogs.questions import ask
from taxonomist.gui.dialogs.report import show_report
from taxonomist.gui.session import Session
from taxonomist.gui.words import tr
from taxonomist.project.exporting import ExportOptions


def export_documents(session: Session) -> None:
    dialog = ExportDialog(session)
    dialog.ask(lambda: _export(session, dialog.options(), dialog.format.chosen))


def _export(session: Session, options: ExportOptions, format: ExportFormat) -> None:
    exporter = session.project.exporter
    if not (path := _choose_target(session, format, tr("documents"))):
        return
    paths = exporter.paths(path, options)

    def finished(written: Written) -> None:
        summary = tr("Exported {} to {}.").format(words.documents(written.count), ", ".join(map(str, paths)))
        session.said.emit(summary)
        if written.problems:
            show_report(session.window, tr("Export finished"), summary, {tr("Please note"): written.problems})

    def write(overwrite: bool) -> None:
        work = partial(exporter.documents, path, replace(options, overwrite=overwrite))
        session.tasks.job(tr("Exporting"), work, finished)

    unless_in_the_way(session, paths, write)


def export_taxonomy(session: Session) -> None:
    dialog = TaxonomyExportDialog(session)
    dialog.ask(lambda: _export_taxonomy(session, dialog.format.chosen))


def _export_taxonomy(session: Session, format: ExportFormat) -> None:
    if not (path := _choose_target(session, format, tr("classes"))):
        return

    def write(overwrite: bool) -> None:
        session.tasks.job(
            tr("Exporting"),
            lambda _: session.project.exporter.taxonomy(path, format.key, overwrite),
            lambda _: session.said.emit(tr("Exported the taxonomy to {}.").format(path)),
        )

    unless_in_the_way(session, [path], write)


def _choose_target(session: Session, format: ExportFormat, what: str) -> Path | None:
    project = session.project.path
    proposed = project.with_name(f"{project.stem} {what}{format.extension}")
    return files.choose_target(session.window, tr("Export as"), proposed, format.title, format.extension)


def unless_in_the_way(session: Session, paths: list[Path], write: Callable[[bool], None]) -> None:
    if existing := [path.name for path in paths if path.exists()]:
        text = tr("Already there: {}. Replacing cannot be undone.").format(", ".join(existing))
        ask(session.window, tr("Replace?"), text, {tr("Replace"): partial(write, True)}, cautious=True)
    else:
        write(False)


ACTIONS = (
    Action(
        "export",
        tr("&Export documents…"),
        "file",
        export_documents,
        shortcut="Ctrl+E",
        icon="tray-arrow-up",
        short_text=tr("Export"),
        enabled=has_documents,
    ),
    Action("export_taxonomy", tr("E&xport the taxonomy…"), "file", export_taxonomy, enabled=has_classes),
)
