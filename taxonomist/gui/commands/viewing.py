"""Getting about from the keyboard."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractItemView

from taxonomist.gui import listings
from taxonomist.gui.actions import Action, has_class, has_classes
from taxonomist.gui.dialogs.picker import pick_class
from taxonomist.gui.listings import Listing
from taxonomist.gui.session import Session
from taxonomist.gui.words import tr


def go_to_class(session: Session) -> None:
    def go(class_id: int) -> None:
        session.select_class(class_id)
        session.focus_wanted.emit("documents")

    pick_class(session, tr("Go to class"), go)


def search(session: Session) -> None:
    if not session.listing:
        session.show(listings.CANDIDATES, session.class_id)
    session.focus_wanted.emit("search")


def select_all(session: Session) -> None:
    session.focus_wanted.emit("documents")
    if isinstance(rows := session.window.focusWidget(), QAbstractItemView):
        rows.selectAll()


def _going_to(key: str, listing: Listing, shortcut: str, of_class: bool) -> Action:
    def go(session: Session) -> None:
        session.show(listing, session.class_id if of_class else 0)
        session.focus_wanted.emit("documents")

    return Action(key, listing.title, "go", go, shortcut=shortcut, enabled=has_class if of_class else bool)


ACTIONS = (
    Action(
        "select_all",
        tr("Select &all documents"),
        "edit",
        select_all,
        shortcut="Ctrl+A",
        local=True,
        enabled=lambda session: session.listing,
    ),
    Action(
        "search",
        tr("&Search documents"),
        "edit",
        search,
        shortcut=QKeySequence.StandardKey.Find,
        icon="magnify",
    ),
    Action("go_to_class", tr("A &class…"), "go", go_to_class, shortcut="Ctrl+G", enabled=has_classes),
    Action(
        "go_to_tree",
        tr("The &tree"),
        "go",
        lambda session: session.focus_wanted.emit("classes"),
        shortcut="Ctrl+T",
        enabled=has_classes,
    ),
    _going_to("all_documents", listings.ALL_DOCUMENTS, "Ctrl+1", of_class=False),
    _going_to("unsorted", listings.UNSORTED, "Ctrl+2", of_class=False),
    _going_to("candidates", listings.CANDIDATES, "Ctrl+3", of_class=True),
    _going_to("examples", listings.EXAMPLES, "Ctrl+4", of_class=True),
    _going_to("rejected", listings.REJECTED, "Ctrl+5", of_class=True),
)
