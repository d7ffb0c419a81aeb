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
    viewing,
)
from taxonomist.gui.figures import ClassMeasures
from taxonomist.gui.listings import Listing, Page
from taxonomist.gui.preview.content import Heading, Text
from taxonomist.gui.preview.filing import DocumentClasses
from taxonomist.gui.session import Session
from taxonomist.gui.words import tr

MENUS: dict[Menu, str] = {
    "file": tr("&File"),
    "edit": tr("&Edit"),
    "classes": tr("&Classes"),
    "review": tr("&Review"),
    "view": tr("&View"),
    "help": tr("&Help"),
}
"""The Classes menu is also the tree's context menu, and the Review menu the list's."""

TOPICS = (
    projects,
    importing,
    exporting,
    history,
    classes,
    deciding,
    viewing,
    classifying,
    looks,
    guidance,
    leaving,
)
"""Modules with `ACTIONS`, in menu order. A line separates two topics in one menu."""

TOOLBAR = (("import_documents", "add_class", "classify", "export"), ("undo", "redo"))

CLASS_TABS: tuple[Listing | Page, ...] = (
    listings.CANDIDATES,
    listings.EXAMPLES,
    listings.REJECTED,
    listings.SKIPPED,
    Page(tr("About"), ClassDetails),
)

PREVIEW_SECTIONS: tuple[Callable[[Session], QWidget], ...] = (Heading, Text, DocumentClasses)
"""From the top down. Each follows `Session.document_loaded`."""

FIGURE_PANELS: tuple[Callable[[Session], QWidget], ...] = (ClassMeasures,)
"""Side by side under a class's list. Each follows `Session.class_selected` and `Session.ranked`."""
