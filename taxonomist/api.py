"""The public API: `Project`, and the values that it takes and returns."""

from taxonomist.core.changes import Change
from taxonomist.core.classes import ROOT, Class, Description, Link, Name, Note, Tuning
from taxonomist.core.columns import Columns
from taxonomist.core.documents import Document, Filing, Suggestion
from taxonomist.core.errors import (
    CancelledError,
    ClashError,
    DamagedError,
    FileError,
    ProjectError,
    QueryError,
    RefusedError,
    TaxonomistError,
)
from taxonomist.core.progress import Progress
from taxonomist.core.records import Problem
from taxonomist.core.settings import Settings
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.verdicts import Decision, Origin, Verdict
from taxonomist.project.classifier import Ranking
from taxonomist.project.editions import Edition
from taxonomist.project.exporting import ExportOptions
from taxonomist.project.importing import ImportOptions, ImportReport
from taxonomist.project.project import Project
from taxonomist.project.safety import Backup, Info, check_project, list_backups, restore_backup
from taxonomist.project.values import ClassFigures, Measures, Summary, Table

__all__ = [
    "ROOT",
    "Backup",
    "CancelledError",
    "Change",
    "ClashError",
    "Class",
    "ClassFigures",
    "Columns",
    "DamagedError",
    "Decision",
    "Description",
    "Document",
    "Edition",
    "ExportOptions",
    "FileError",
    "Filing",
    "ImportOptions",
    "ImportReport",
    "Info",
    "Link",
    "Measures",
    "Name",
    "Note",
    "Origin",
    "Problem",
    "Progress",
    "Project",
    "ProjectError",
    "QueryError",
    "Ranking",
    "RefusedError",
    "Settings",
    "Suggestion",
    "Summary",
    "Table",
    "TaxonomistError",
    "Taxonomy",
    "Tuning",
    "Verdict",
    "check_project",
    "list_backups",
    "restore_backup",
]
