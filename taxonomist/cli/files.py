"""Commands that import and export."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from taxonomist.cli.common import ProjectPath, open_project, remark, remark_on, say, shown_progress
from taxonomist.core.columns import Columns
from taxonomist.core.wording import counted

if TYPE_CHECKING:
    from taxonomist.project.importing import ImportReport

commands = typer.Typer()

Out = Annotated[Path, typer.Argument(metavar="OUT", help="Its extension gives the format.")]
Format = Annotated[str | None, typer.Option("--format", metavar="KEY", help="In place of the extension.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace OUT if it exists.")]
Column = Annotated[str | None, typer.Option(metavar="NAME", help="For tables, in place of the guess.")]
ColumnList = Annotated[list[str] | None, typer.Option(metavar="NAME", help="Likewise; may be repeated.")]

_SUBJECTS = (
    "Take this field's values (650, 082, keywords, or all) as examples of the classes that they match."
)


@commands.command()
def import_taxonomy(
    project: ProjectPath,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="SKOS, a table or an outline.")],
    language: Annotated[str, typer.Option(metavar="CODE", help="The language of the names to show.")] = "",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would change.")] = False,
) -> None:
    """Import a taxonomy, or a newer edition of it."""
    with open_project(project) as opened:
        edition = opened.editions.read(file, language)
        remark_on(edition.remarks, everything=True)
        changes = [f"Renamed: {old} → {new}" for old, new in edition.renamed]
        changes += [f"Moved: {old} → {new}" for old, new in edition.moved]
        changes += [f"Changed: {path}" for path in edition.changed]
        changes += [f"Not in the file, and kept: {path}" for path in edition.missing]
        remark_on(changes + [f"Added: {path}" for path in edition.added if dry_run], everything=dry_run)
        if not dry_run:
            if edition.alters_existing and sys.stdin.isatty():
                typer.confirm("Apply these changes?", default=True, abort=True, err=True)
            opened.editions.apply(edition)
    say(f"Nothing was stored. It would be: {edition}" if dry_run else edition)


@commands.command("import")
def import_documents(
    project: ProjectPath,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders or archives.")],
    ignore_classes: Annotated[
        bool, typer.Option("--ignore-classes", help="Take the documents only.")
    ] = False,
    ignore_folders: Annotated[
        bool, typer.Option("--ignore-folders", help="Make no classes of subfolders.")
    ] = False,
    subjects: Annotated[list[str] | None, typer.Option(metavar="FIELD", help=_SUBJECTS)] = None,
    id_column: Column = None,
    title_column: Column = None,
    text_column: ColumnList = None,
    class_column: ColumnList = None,
    subject_column: ColumnList = None,
) -> None:
    """Import documents, with the classes that they carry."""
    from taxonomist.project.importing import ImportOptions

    columns = Columns(
        id_column,
        title_column,
        named_columns(text_column),
        named_columns(class_column),
        subjects=named_columns(subject_column),
    )
    fields = (*(subjects or ()), *(columns.subjects or ()))
    options = ImportOptions(ignore_classes, not ignore_folders, fields, columns)
    with open_project(project) as opened, shown_progress() as progress:
        report = opened.importer.documents(paths, options, progress)
    _print_report(report)


@commands.command()
def refresh(project: ProjectPath) -> None:
    """Import what is new or changed in the folders imported before."""
    with open_project(project) as opened, shown_progress() as progress:
        report = opened.importer.refresh(progress)
    _print_report(report)


@commands.command()
def export(
    project: ProjectPath,
    out: Out,
    class_: Annotated[str | None, typer.Option("--class", metavar="CLASS", help="Only this class.")] = None,
    with_suggestions: Annotated[
        bool, typer.Option("--with-suggestions", help="Add suggested classes.")
    ] = False,
    top: Annotated[int, typer.Option(min=0, metavar="N", help="Add the N best classes of each.")] = 0,
    format_: Format = None,
    test_share: Annotated[
        float, typer.Option(metavar="SHARE", help="Split into train and test, as in 0.2.")
    ] = 0,
    subject_source: Annotated[
        str, typer.Option(metavar="CODE", help="For MARC, the source code in $2.")
    ] = "",
    overwrite: Overwrite = False,
) -> None:
    """Export documents with their classes."""
    from taxonomist.project.exporting import ExportOptions

    options = ExportOptions(class_, with_suggestions, top, format_, overwrite, test_share, subject_source)
    with open_project(project) as opened, shown_progress() as progress:
        written = opened.exporter.documents(out, options, progress)
    remark(opened.classifier.notice)
    remark_on(written.problems, everything=True)
    targets = " and ".join(map(str, opened.exporter.paths(out, options)))
    say(f"{counted(written.count, 'document')} written to {targets}.")


@commands.command()
def export_taxonomy(
    project: ProjectPath, out: Out, format_: Format = None, overwrite: Overwrite = False
) -> None:
    """Export the taxonomy as SKOS, a table or an outline."""
    with open_project(project) as opened:
        opened.exporter.taxonomy(out, format_, overwrite)
    say(f"{counted(len(opened.taxonomy), 'class', 'classes')} written to {out}.")


def named_columns(names: list[str] | None) -> tuple[str, ...] | None:
    """An empty name says that there is no such column."""
    return tuple(filter(None, names)) if names else None


def _print_report(report: "ImportReport") -> None:
    remark_on(report.problems, everything=True)
    if report.other_subject_fields:
        fields = ", ".join(report.other_subject_fields)
        remark(f"To take the subjects in {fields} as examples, add --subjects FIELD.")
    say(report)
