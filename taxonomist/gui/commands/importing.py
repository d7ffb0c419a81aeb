"""Bringing in documents and taxonomies."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from taxonomist.core.columns import TablePreview
from taxonomist.core.progress import Progress
from taxonomist.gui.actions import Action
from taxonomist.gui.dialogs import files
from taxonomist.gui.dialogs.importing import ImportDialog
from taxonomist.gui.dialogs.report import ReportDialog, show_report
from taxonomist.gui.session import Session
from taxonomist.gui.words import tr
from taxonomist.project.editions import Edition
from taxonomist.project.importing import ImportReport

_ONLY_TAXONOMIES = (".ttl", ".rdf", ".nt", ".jsonld", ".skos")


def import_files(session: Session) -> None:
    if paths := files.choose_files(session.window, tr("Import documents")):
        import_documents(session, paths)


def import_folder(session: Session) -> None:
    if folder := files.choose_folder(session.window, tr("Import a folder")):
        import_documents(session, [folder])


def import_dropped(session: Session, paths: list[Path]) -> None:
    if len(paths) == 1 and paths[0].suffix.lower() in _ONLY_TAXONOMIES:
        import_taxonomy(session, paths[0])
    else:
        import_documents(session, paths)


def import_documents(session: Session, paths: list[Path]) -> None:
    importer = session.project.importer

    def look(progress: Progress) -> tuple[TablePreview | None, bool]:
        folders = any(path.is_dir() for path in paths)
        table = None if folders or paths[1:] else importer.preview(paths[0])
        progress.check()
        return table, folders

    def ask(found: tuple[TablePreview | None, bool]) -> None:
        dialog = ImportDialog(session.window, paths, *found, partial(import_taxonomy, session, paths[0]))
        dialog.ask(
            lambda: session.tasks.job(
                tr("Importing"),
                partial(importer.documents, paths, dialog.options()),
                partial(_report, session),
            )
        )

    session.tasks.job(tr("Looking at the files"), look, ask)


def refresh_folders(session: Session) -> None:
    session.tasks.job(tr("Refreshing"), session.project.importer.refresh, partial(_report, session))


def _report(session: Session, report: ImportReport) -> None:
    session.said.emit(str(report))
    problems = {
        tr("Skipped"): report.skipped,
        tr("Given a new id"): report.renamed,
        tr("Decisions left out"): report.clashes,
        tr("Matching no class, or several"): report.unmatched,
    }
    sections: dict[str, Sequence[object]] = dict(problems)
    sections[tr("Subject fields that another import could take as examples")] = [
        f"{field}: {count:,}" for field, count in report.other_subject_fields.items()
    ]
    show_report(session.window, tr("Import finished"), str(report), sections)


def choose_taxonomy(session: Session) -> None:
    if path := files.choose_file(session.window, tr("Import a taxonomy"), tr("All files (*)")):
        import_taxonomy(session, path)


def import_taxonomy(session: Session, path: Path) -> None:
    def read(progress: Progress) -> Edition:
        edition = session.project.editions.read(path)
        progress.check()
        return edition

    session.tasks.job(tr("Reading the taxonomy"), read, partial(_preview_edition, session))


def _preview_edition(session: Session, edition: Edition) -> None:
    sections = {
        tr("Remarks"): edition.remarks,
        tr("Renamed"): [f"{old} → {new}" for old, new in edition.renamed],
        tr("Moved"): [f"{old} → {new}" for old, new in edition.moved],
        tr("Other names, notes or links changed"): edition.changed,
        tr("Not in the file, and kept"): edition.missing,
        tr("Added"): edition.added,
    }
    summary = tr("Nothing is stored yet. Classes keep their decisions. It would be: {}").format(edition)
    dialog = ReportDialog(session.window, edition.label, summary, sections, tr("Apply"))
    apply = partial(session.project.editions.apply, edition)
    dialog.ask(lambda: session.tasks.write(apply, lambda done: session.said.emit(str(done))))


ACTIONS = (
    Action(
        "import_documents",
        tr("&Import documents…"),
        "file",
        import_files,
        shortcut="Ctrl+I",
        icon="tray-arrow-down",
        short_text=tr("Import"),
        explanation=tr("Import documents. You can also drop files and folders on the window"),
    ),
    Action("import_folder", tr("Import a &folder…"), "file", import_folder, shortcut="Ctrl+Shift+I"),
    Action(
        "refresh", tr("Refres&h imported folders"), "file", refresh_folders, shortcut="Ctrl+R", icon="refresh"
    ),
    Action("import_taxonomy", tr("Import a &taxonomy…"), "file", choose_taxonomy, icon="file-tree-outline"),
)
