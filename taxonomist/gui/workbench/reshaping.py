"""Merging and dissolving classes, inserting a parent, and pasting an outline."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit

from taxonomist.core.arrays import ints
from taxonomist.core.changes import Change
from taxonomist.core.classes import ROOT
from taxonomist.core.errors import ClashError
from taxonomist.gui import words
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.dialogs.picker import pick_class
from taxonomist.gui.dialogs.questions import ask
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Label, called
from taxonomist.gui.words import one_line, tr
from taxonomist.gui.workbench.lists import boxed
from taxonomist.gui.workbench.settling import SettlingList
from taxonomist.project.fusion import Clash
from taxonomist.project.references import branch_tops, named

_MOST_CHOICES = 200


def merge_classes(session: Session, classes: Sequence[int]) -> None:
    """Asks which of several stays, or into which other class a single one goes."""
    labels = session.project.labels
    taxonomy = labels.taxonomy
    if len(classes) == 1:
        title = tr("Merge {} into").format(named(taxonomy, list(classes)))
        pick_class(session, title, partial(_merge, session, classes))
        return
    dialog = Dialog(session.window, tr("Merge {}").format(words.classes(len(classes))), tr("Merge"))
    stays = QComboBox(minimumContentsLength=40)
    stays.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for each in sorted(branch_tops(taxonomy, classes), key=lambda each: -labels.counts[each])[:_MOST_CHOICES]:
        stays.addItem(f"{one_line(taxonomy.path(each))} ({words.examples(int(labels.counts[each]))})", each)
    dialog.add_field(tr("The one that stays"), stays)
    note = tr("It gets the others' decisions, subclasses, notes and rules, and their names as other names.")
    dialog.body.addWidget(Label(note, "caption", wrap=True))
    dialog.ask(lambda: _merge(session, classes, stays.currentData()))


def _merge(session: Session, classes: Sequence[int], into: int) -> None:
    reshape = session.project.reshape

    def merge(clashes: list[Clash]) -> None:
        if clashes:
            _settle_clashes(session, classes, into, clashes)
        else:
            session.write(lambda: reshape.merge(classes, into))
            if session.class_id:
                session.select_class(into)

    session.tasks.read(session, lambda: reshape.clashes(classes, into), merge, channel="clashes")


def _settle_clashes(session: Session, classes: Sequence[int], into: int, clashes: list[Clash]) -> None:
    path, by_document = session.project.taxonomy.path, defaultdict(list)
    for each in clashes:
        by_document[each.document].append(each)
    documents = list(by_document)

    def sides(row: int) -> tuple[str, str]:
        own = by_document[documents[row]]
        return (
            tr("Confirmed in {}").format("; ".join(dict.fromkeys(path(each.confirmed_in) for each in own))),
            tr("Rejected for {}").format("; ".join(dict.fromkeys(path(each.rejected_for) for each in own))),
        )

    dialog = Dialog(session.window, tr("Settle the clashes"), tr("Merge"))
    options = {"confirmed": tr("Confirmed"), "rejected": tr("Rejected")}
    rows = SettlingList(session, ints(documents), sides, options, ["confirmed"] * len(documents))
    text = tr("{} would be both confirmed and rejected in the merged class. Choose which decision stands.")
    dialog.body.addWidget(Label(text.format(words.documents(len(documents))), wrap=True))
    dialog.body.addWidget(boxed(rows), 1)
    dialog.body.addLayout(rows.for_all())
    dialog.setMinimumSize(760, 480)

    def work() -> Callable[[], Change]:
        rejected = [
            each for each, choice in zip(documents, rows.choices, strict=True) if choice == "rejected"
        ]
        return partial(
            session.project.reshape.merge, classes, into, override_clashes=True, keep_rejected=rejected
        )

    dialog.ask_and_write(session.tasks, work, partial(tell, session))


def dissolve(session: Session) -> None:
    work = partial(session.project.reshape.dissolve, session.classes)

    def failed(error: Exception) -> None:
        if isinstance(error, ClashError):
            anyway = partial(session.write, partial(work, override_clashes=True))
            text = tr("{} Their confirmation would be taken back.").format(error)
            ask(session.window, tr("Dissolve anyway?"), text, {tr("Dissolve"): anyway}, cautious=True)
        else:
            session.fail(error)

    session.write(work, failed=failed)


def insert_parent(session: Session) -> None:
    classes, project = session.classes, session.project
    title = tr("New parent of {}").format(named(project.taxonomy, branch_tops(project.taxonomy, classes)))
    dialog, name = Dialog(session.window, title, tr("Insert")), QLineEdit()
    dialog.add_field(tr("Name"), name)
    dialog.ask_and_write(
        session.tasks,
        lambda: partial(project.reshape.insert_parent, name.text(), classes),
        partial(tell, session),
    )
    name.setFocus()


def paste_outline(session: Session) -> None:
    editions, taxonomy = session.project.editions, session.project.taxonomy
    dialog, under = Dialog(session.window, tr("Paste an outline"), tr("Add classes")), QComboBox()
    if session.class_id:
        under.addItem(one_line(taxonomy.name(session.class_id), 60), session.class_id)
    under.addItem(tr("The top level"), ROOT)
    outline = called(tr("Outline"), QPlainTextEdit(QGuiApplication.clipboard().text(), tabChangesFocus=True))
    outline.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
    outline.setTabStopDistance(24)
    dialog.add_field(tr("Add under"), under)
    dialog.body.addWidget(
        Label(tr("A class on each line. Indent or number the lines to nest them."), "caption")
    )
    dialog.body.addWidget(outline, 1)
    dialog.setMinimumHeight(440)

    def work() -> Callable[[], object]:
        text, parent = outline.toPlainText(), under.currentData()
        return lambda: editions.apply(editions.outline(text, parent))

    dialog.ask_and_write(session.tasks, work, lambda edition: session.said.emit(str(edition)))
    outline.setFocus()


def tell(session: Session, change: Change) -> None:
    session.said.emit(str(change) if change else tr("Nothing needed changing."))
