"""Deciding on documents."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from taxonomist.core.arrays import Ints
from taxonomist.core.classes import ROOT
from taxonomist.core.errors import FileError
from taxonomist.core.verdicts import Origin
from taxonomist.gui import words
from taxonomist.gui.actions import Action, has_classes, has_selection
from taxonomist.gui.dialogs.picker import pick_class
from taxonomist.gui.listings import NO_CLASS
from taxonomist.gui.session import Session
from taxonomist.gui.words import tr

_HARMLESS = """
.bib .csv .doc .docx .eml .epub .htm .html .json .jsonl .mbox .md .mrc .nbib .ods .odt .pdf .pptx .ris .rtf
.tsv .txt .xls .xlsx
"""
"""A project from someone else could name any file, so no other kind is handed to the system to open."""


def is_bulk(session: Session) -> bool:
    """Several candidates taken on the classifier's word. What a search found was chosen by the user."""
    return bool(
        len(session.selection) > 1 and session.listing and session.listing.ranked and not session.query
    )


def judge(session: Session, confirm: bool) -> None:
    decisions, bulk = session.project.decisions, is_bulk(session)
    decide = decisions.confirm if confirm else decisions.reject
    remark = tr("A bulk decision: it teaches, but is left out of the figures.") if bulk else ""
    origin = Origin.BULK if bulk else Origin.INDIVIDUAL
    session.write(partial(decide, session.class_id, session.selection, origin), remark)
    session.moved_on.emit()


def skip(session: Session) -> None:
    session.write(partial(session.project.decisions.skip, session.class_id, session.selection))
    session.moved_on.emit()


def confirm_here_only(session: Session) -> None:
    origin = Origin.BULK if is_bulk(session) else Origin.INDIVIDUAL
    session.write(
        partial(session.project.decisions.confirm_here_only, session.class_id, session.selection, origin)
    )
    session.moved_on.emit()


def mark_no_class(session: Session, documents: Ints) -> None:
    session.write(partial(session.project.decisions.mark_no_class, documents))


def mark_selection_no_class(session: Session) -> None:
    mark_no_class(session, session.selection)
    session.moved_on.emit()


def file_documents(session: Session, documents: Ints, target: int, source: int = ROOT) -> None:
    """Confirms them in `target`. With a `source`, they leave that class."""
    decisions = session.project.decisions
    if source and source != target:
        session.write(partial(decisions.move, documents, source, target))
    else:
        session.write(partial(decisions.confirm, target, documents))


def file_under(session: Session, move: bool) -> None:
    documents = session.selection
    source = session.class_id if move else ROOT

    def file(target: int) -> None:
        file_documents(session, documents, target, source)
        session.moved_on.emit()

    title = tr("Move {} to") if move else tr("Add {} to")
    pick_class(session, title.format(words.documents(len(documents))), file)


def take_back_from(session: Session, class_id: int, documents: Ints) -> None:
    session.write(partial(session.project.decisions.take_back, class_id, documents))


def take_back(session: Session) -> None:
    take_back_from(session, session.class_id, session.selection)
    session.moved_on.emit()


def open_original(session: Session) -> None:
    if not session.document:
        return
    path = Path(session.document.source)

    def find() -> Path:
        if not path.is_file():
            raise FileError(
                tr("{}: the original file is not there. Its text is kept in the project.").format(path)
            )
        real = path.resolve()
        if real.suffix.lower() not in _HARMLESS.split():
            raise FileError(
                tr("{}: this kind of file is not opened from here. Open it from its folder.").format(path)
            )
        return real

    session.tasks.read(
        session, find, lambda found: QDesktopServices.openUrl(QUrl.fromLocalFile(found)), channel="original"
    )


def _in_class(session: Session) -> bool:
    return bool(session.class_id) and has_selection(session)


def _in_parent_class(session: Session) -> bool:
    taxonomy = session.project.taxonomy
    return has_selection(session) and session.class_id in taxonomy and not taxonomy.is_leaf(session.class_id)


ACTIONS = (
    Action(
        "confirm",
        tr("&Confirm"),
        "review",
        partial(judge, confirm=True),
        shortcut="Y",
        icon="check",
        explanation=tr("It belongs in this class"),
        enabled=_in_class,
    ),
    Action(
        "reject",
        tr("&Reject"),
        "review",
        partial(judge, confirm=False),
        shortcut="N",
        icon="close",
        explanation=tr("It does not belong in this class"),
        enabled=_in_class,
    ),
    Action(
        "skip",
        tr("&Skip"),
        "review",
        skip,
        shortcut="S",
        icon="debug-step-over",
        explanation=tr("Set it aside. This teaches nothing"),
        enabled=lambda session: _in_class(session) and session.listing and session.listing.ranked,
    ),
    Action(
        "here_only",
        tr("Belongs &here only"),
        "review",
        confirm_here_only,
        shortcut="H",
        icon="check-underline",
        short_text=tr("Here only"),
        explanation=tr("It belongs in this class, and in none of its subclasses"),
        enabled=_in_parent_class,
    ),
    Action(
        "move_documents",
        tr("&Move to another class…"),
        "review",
        partial(file_under, move=True),
        shortcut="M",
        icon="arrow-right",
        short_text=tr("Move…"),
        explanation=tr("It belongs in another class instead"),
        enabled=_in_class,
    ),
    Action(
        "file_under",
        tr("&Add to a class…"),
        "review",
        partial(file_under, move=False),
        shortcut="A",
        icon="tag-plus-outline",
        short_text=tr("Add to…"),
        explanation=tr("Make it an example of a class"),
        enabled=lambda session: has_selection(session) and has_classes(session),
    ),
    Action(
        "no_class",
        tr("&No class"),
        "review",
        mark_selection_no_class,
        shortcut="X",
        icon="tag-off-outline",
        explanation=tr("It belongs in none of the classes"),
        enabled=has_selection,
    ),
    Action(
        "take_back",
        tr("&Take the decision back"),
        "review",
        take_back,
        shortcut="T",
        icon="undo",
        enabled=lambda session: _in_class(session) or (has_selection(session) and session.view is NO_CLASS),
    ),
    Action(
        "open_original",
        tr("&Open the original file"),
        "review",
        open_original,
        shortcut="O",
        icon="open-in-new",
        enabled=has_selection,
    ),
)
