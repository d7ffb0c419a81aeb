"""Bringing in documents and taxonomies."""

from collections.abc import Callable, Sequence
from dataclasses import replace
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
from taxonomist.project.importing import ImportOptions, ImportReport

_ONLY_TAXONOMIES = (".ttl", ".rdf", ".nt", ".jsonld", ".skos")


def import_files(session: Session) -> None:
    if paths := files.choose_files(session.window, tr("Import documents")):
        import_paths(session, paths)


def import_folder(session: Session) -> None:
    if folder := files.choose_folder(session.window, tr("Import a folder")):
        import_documents(session, [folder])


def import_paths(session: Session, paths: list[Path]) -> None:
    """Vocabularies first, so that the documents' subjects can be matched with their classes."""
    if first := next((each for each in paths if each.suffix.lower() in _ONLY_TAXONOMIES), None):
        rest = [each for each in paths if each != first]
        import_taxonomy(session, first, partial(import_paths, session, rest))
    elif paths:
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
        dialog.ask(lambda: _import(session, paths, dialog.options()))

    session.tasks.job(tr("Looking at the files"), look, ask)


def _import(session: Session, paths: list[Path], options: ImportOptions) -> None:
    def finished(report: ImportReport) -> None:
        dialog = _report(session, report)
        if report.other_subject_fields and len(session.project.taxonomy) and not options.ignore_classes:
            again = partial(_import, session, paths, replace(options, subject_fields=("all",)))
            dialog.add_way_out(tr("Take matching subjects as examples"), again)

    session.tasks.job(tr("Importing"), partial(session.project.importer.documents, paths, options), finished)


def refresh_folders(session: Session) -> None:
    session.tasks.job(tr("Refreshing"), session.project.importer.refresh, partial(_report, session))


def _report(session: Session, report: ImportReport) -> ReportDialog:
    session.said.emit(str(report))
    problems = {
        tr("Skipped"): report.skipped,
        tr("Given a new id"): report.renamed,
        tr("Decisions left out"): report.clashes,
        tr("Matching no class, or several"): report.unmatched,
    }
    sections: dict[str, Sequence[object]] = dict(problems)
    sections[tr("Subject fields that were not taken as examples")] = [
        f"{field}: {count:,}" for field, count in report.other_subject_fields.items()
    ]
    return show_report(session.window, tr("Import finished"), str(report), sections)


def choose_taxonomy(session: Session) -> None:
    if path := files.choose_file(session.window, tr("Import a taxonomy"), tr("All files (*)")):
        import_taxonomy(session, path)


def import_taxonomy(session: Session, path: Path, then: Callable[[], object] = lambda: None) -> None:
    def read(progress: Progress) -> Edition:
        edition = session.project.editions.read(path)
        progress.check()
        return edition

    session.tasks.job(tr("Reading the taxonomy"), read, partial(_preview_edition, session, then))


def _preview_edition(session: Session, then: Callable[[], object], edition: Edition) -> None:
    sections = {
        tr("Remarks"): edition.remarks,
        tr("Renamed"): [f"{old} → {new}" for old, new in edition.renamed],
        tr("Moved"): [f"{old} → {new}" for old, new in edition.moved],
        tr("Other names, notes or links changed"): edition.changed,
        tr("Not in the file, and kept"): edition.missing,
        tr("Added"): edition.added,
    }
    summary = tr("{} Nothing is stored until you apply it, and classes keep their decisions.").format(edition)
    dialog = ReportDialog(session.window, edition.label, summary, sections, tr("Apply"))

    def applied(done: Edition) -> None:
        session.said.emit(str(done))
        then()

    dialog.ask(lambda: session.tasks.write(partial(session.project.editions.apply, edition), applied))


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
