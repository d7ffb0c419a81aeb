"""What the list of documents can show."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from taxonomist.core.arrays import Ints, among
from taxonomist.gui.hints import Hint
from taxonomist.gui.words import tr
from taxonomist.project.classifier import Ranking
from taxonomist.project.project import Project

if TYPE_CHECKING:
    from taxonomist.gui.session import Session


@dataclass(frozen=True, slots=True)
class Listing:
    title: str
    fetch: Callable[[Project, int], Ints | Ranking]
    """Gets the selected class's id, or `ROOT`. It runs off the UI thread, and again after each change."""
    hint: Hint
    """Shown while there are no documents in it."""
    icon: str = ""
    ranked: bool = False
    """Candidates under review: fetched again with each ranking, and decided in bulk if several at once."""
    moves: bool = False
    """Whether dragging a document to another class takes it out of the selected one."""
    passing: bool = False
    """Shown once, and left behind when another class is selected."""

    @staticmethod
    def of(title: str, documents: Ints) -> "Listing":
        """Any documents, in this order."""
        hint = Hint(tr("No documents"), tr("Choose a class on the left to carry on."))
        return Listing(
            title, lambda project, _: documents[among(documents, project.documents.all())], hint, passing=True
        )


@dataclass(frozen=True, slots=True)
class Page:
    """A class's tab that is no list. It is made when first shown."""

    title: str
    make: Callable[["Session"], QWidget]


ALL_DOCUMENTS = Listing(
    tr("All documents"),
    lambda project, _: project.documents.all(),
    Hint(
        tr("Start with your documents"),
        tr("Drop files or folders on this window: catalogue records, spreadsheets, PDFs and more."),
        "import_documents",
        ("import_folder",),
    ),
    "file-multiple-outline",
)
UNSORTED = Listing(
    tr("Unsorted"),
    lambda project, _: project.documents.unsorted(),
    Hint(tr("Everything is sorted"), tr("Every document has a class, or is marked “no class”."), "export"),
    "inbox-outline",
)
NO_CLASS = Listing(
    tr("No class"),
    lambda project, _: project.decisions.without_class(),
    Hint(
        tr("Nothing is marked “no class”"), tr("Drag here the documents that belong in none of your classes.")
    ),
    "tag-off-outline",
)
CANDIDATES = Listing(
    tr("Candidates"),
    lambda project, class_id: project.classifier.candidates(class_id),
    Hint(tr("No candidates are left"), tr("Every document has been decided or skipped for this class.")),
    ranked=True,
)
EXAMPLES = Listing(
    tr("Examples"),
    lambda project, class_id: project.decisions.examples(class_id),
    Hint(tr("No examples yet"), tr("Confirm a few candidates, or drag documents onto this class.")),
    moves=True,
)
REJECTED = Listing(
    tr("Rejected"),
    lambda project, class_id: project.decisions.rejected(class_id),
    Hint(
        tr("Nothing is rejected"), tr("Reject wrong candidates, and others like them will sink in the list.")
    ),
)
SKIPPED = Listing(
    tr("Skipped"),
    lambda project, class_id: project.decisions.skipped(class_id),
    Hint(tr("Nothing is skipped"), tr("Skip a candidate that you are unsure of, and it waits here.")),
)
