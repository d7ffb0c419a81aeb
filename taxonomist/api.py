"""The public API: `Project`, and the values that it takes and returns."""

from taxonomist.core.changes import Change
from taxonomist.core.classes import ROOT, Class, Description, Link, Name, Note, Tuning
from taxonomist.core.columns import Columns, TablePreview
from taxonomist.core.documents import Document, DocumentRow, Filing, Suggestion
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
from taxonomist.core.exports import Written
from taxonomist.core.groups import Group
from taxonomist.core.labels import Labels
from taxonomist.core.methods import Method, Selection, TermOptions
from taxonomist.core.progress import Progress
from taxonomist.core.records import Problem, Record
from taxonomist.core.rules import Rule
from taxonomist.core.settings import Settings
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.telling import Branch, TellingTerm
from taxonomist.core.verdicts import Decision, Origin, Verdict
from taxonomist.project.classifier import Ranking
from taxonomist.project.colleague.agreement import Agreement
from taxonomist.project.colleague.comparison import Comparison, Disagreement
from taxonomist.project.comparing import MethodComparison
from taxonomist.project.decisions import PastDecision
from taxonomist.project.duplicates import Copies
from taxonomist.project.editions import Edition
from taxonomist.project.explaining import Similar, Why
from taxonomist.project.exporting import ExportCounts, ExportOptions
from taxonomist.project.fusion import Clash
from taxonomist.project.health import HealthItem
from taxonomist.project.importing import ImportOptions, ImportReport
from taxonomist.project.live import LiveLoop, LiveStatus
from taxonomist.project.project import Project
from taxonomist.project.review import Bulk, Doubts, Order
from taxonomist.project.rules import Trial
from taxonomist.project.safety import Backup, Info, check_project, list_backups, restore_backup
from taxonomist.project.spot_checks import SpotCheck
from taxonomist.project.suggesting import SuggestOptions
from taxonomist.project.treemap import Tile, Treemap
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
from taxonomist.project.workload import Workload

__all__ = [
    "ROOT",
    "Advice",
    "Agreement",
    "Backup",
    "Branch",
    "Bulk",
    "CancelledError",
    "Cell",
    "Change",
    "Clash",
    "ClashError",
    "Class",
    "ClassFigures",
    "Columns",
    "Comparison",
    "Confusion",
    "Copies",
    "CrossValidation",
    "Curve",
    "DamagedError",
    "Decision",
    "Description",
    "Disagreement",
    "Document",
    "DocumentRow",
    "Doubts",
    "Edition",
    "Estimate",
    "Estimates",
    "ExportCounts",
    "ExportOptions",
    "FileError",
    "Filing",
    "Findings",
    "FoldMeans",
    "Group",
    "HealthItem",
    "ImportOptions",
    "ImportReport",
    "Info",
    "Labels",
    "Link",
    "LiveLoop",
    "LiveStatus",
    "Measures",
    "Method",
    "MethodComparison",
    "MixUp",
    "Name",
    "Note",
    "Order",
    "Origin",
    "PastDecision",
    "Problem",
    "Progress",
    "Project",
    "ProjectError",
    "Projection",
    "QueryError",
    "Ranking",
    "Record",
    "RefusedError",
    "Rule",
    "Selection",
    "Settings",
    "Similar",
    "SpotCheck",
    "SuggestOptions",
    "Suggestion",
    "Summary",
    "Table",
    "TablePreview",
    "TaxonomistError",
    "Taxonomy",
    "TellingTerm",
    "TermOptions",
    "Tile",
    "Treemap",
    "Trial",
    "Tuning",
    "Verdict",
    "Why",
    "Workload",
    "Written",
    "check_project",
    "list_backups",
    "restore_backup",
]
