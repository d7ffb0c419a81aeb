"""What the window is made of. A new action, tab, section or panel is one more entry here."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from taxonomist.gui import listings
from taxonomist.gui.actions import Menu
from taxonomist.gui.classes.details import ClassDetails
from taxonomist.gui.commands import (
    classes,
    classifying,
    deciding,
    exporting,
    guidance,
    history,
    importing,
    leaving,
    looks,
    projects,
    reviewing,
    safety,
    toolbox,
    trying,
    viewing,
    workbench,
)
from taxonomist.gui.desk.footer import ClassFooter
from taxonomist.gui.desk.inbox import BestClasses
from taxonomist.gui.desk.page import FIGURES
from taxonomist.gui.desk.related import Related
from taxonomist.gui.desk.why import ExplainedText
from taxonomist.gui.listings import Listing, Page
from taxonomist.gui.preview.content import Heading
from taxonomist.gui.preview.filing import DocumentClasses
from taxonomist.gui.session import Session
from taxonomist.gui.toolbox.fired import FiredRules
from taxonomist.gui.words import tr

MENUS: dict[Menu, str] = {
    "file": tr("&File"),
    "edit": tr("&Edit"),
    "classes": tr("&Classes"),
    "review": tr("&Review"),
    "view": tr("&View"),
    "tools": tr("&Tools"),
    "help": tr("&Help"),
}
"""The Classes menu is also the tree's context menu, and the Review menu the list's."""

SUBMENUS: dict[Menu, tuple[Menu, str]] = {
    "move": ("classes", tr("&Move")),
    "sort": ("classes", tr("Sort &all")),
    "go": ("view", tr("&Go to")),
    "look": ("view", tr("&Colours")),
}

TOPICS = (
    projects,
    importing,
    exporting,
    safety,
    history,
    classes,
    deciding,
    viewing,
    workbench,
    reviewing,
    classifying,
    trying,
    toolbox,
    looks,
    guidance,
    leaving,
)
"""Modules with `ACTIONS`, in menu order. A line separates two topics in one menu."""

TOOLBAR = (
    ("import_documents", "add_class", "discover", "classify", "export"),
    ("health", "map", "all_figures"),
    ("undo", "redo"),
)

CLASS_TABS: tuple[Listing | Page, ...] = (
    listings.CANDIDATES,
    listings.EXAMPLES,
    listings.REJECTED,
    listings.SKIPPED,
    FIGURES,
    toolbox.RULES,
    toolbox.TERMS,
    Page(tr("About"), ClassDetails),
)

PREVIEW_SECTIONS: tuple[Callable[[Session], QWidget], ...] = (
    Heading,
    ExplainedText,
    Related,
    FiredRules,
    DocumentClasses,
    BestClasses,
)
"""From the top down. Each follows `Session.document_loaded`."""

FIGURE_PANELS: tuple[Callable[[Session], QWidget], ...] = (ClassFooter,)
"""Side by side under a class's list. Each follows `Session.class_selected` and `Session.ranked`."""
