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
from taxonomist.project.duplicates import Copies
from taxonomist.project.editions import Edition
from taxonomist.project.explaining import Similar, Why
from taxonomist.project.exporting import ExportOptions
from taxonomist.project.importing import ImportOptions, ImportReport
from taxonomist.project.project import Project
from taxonomist.project.review import Bulk, Doubts, Order
from taxonomist.project.safety import Backup, Info, check_project, list_backups, restore_backup
from taxonomist.project.spot_checks import SpotCheck
from taxonomist.project.values import (
    Advice,
    Cell,
    ClassFigures,
    Confusion,
    CrossValidation,
    Curve,
    Estimate,
    Estimates,
    Findings,
    FoldMeans,
    Measures,
    MixUp,
    Projection,
    Summary,
    Table,
)

__all__ = [
    "ROOT",
    "Advice",
    "Backup",
    "Bulk",
    "CancelledError",
    "Cell",
    "Change",
    "ClashError",
    "Class",
    "ClassFigures",
    "Columns",
    "Confusion",
    "Copies",
    "CrossValidation",
    "Curve",
    "DamagedError",
    "Decision",
    "Description",
    "Document",
    "Doubts",
    "Edition",
    "Estimate",
    "Estimates",
    "ExportOptions",
    "FileError",
    "Filing",
    "Findings",
    "FoldMeans",
    "ImportOptions",
    "ImportReport",
    "Info",
    "Link",
    "Measures",
    "MixUp",
    "Name",
    "Note",
    "Order",
    "Origin",
    "Problem",
    "Progress",
    "Project",
    "ProjectError",
    "Projection",
    "QueryError",
    "Ranking",
    "RefusedError",
    "Settings",
    "Similar",
    "SpotCheck",
    "Suggestion",
    "Summary",
    "Table",
    "TaxonomistError",
    "Taxonomy",
    "Tuning",
    "Verdict",
    "Why",
    "check_project",
    "list_backups",
    "restore_backup",
]
