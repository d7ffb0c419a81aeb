"""Building the tree."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from taxonomist.core.classes import ROOT
from taxonomist.core.errors import ClashError
from taxonomist.core.wording import quoted
from taxonomist.gui import words
from taxonomist.gui.actions import Action, has_class, has_classes
from taxonomist.gui.dialogs.class_form import ClassDialog
from taxonomist.gui.dialogs.picker import pick_class
from taxonomist.gui.dialogs.questions import ask
from taxonomist.gui.listings import CANDIDATES
from taxonomist.gui.session import Session
from taxonomist.gui.words import tr
from taxonomist.gui.workbench.editing import edit_class
from taxonomist.project.references import branch_tops, named


def add_class(session: Session, parent: int = ROOT) -> None:
    taxonomy = session.project.taxonomy
    title = tr("New class under {}").format(quoted(taxonomy.name(parent))) if parent else tr("New class")
    dialog = ClassDialog(session, title, tr("Add class"))

    def added(class_id: int) -> None:
        # Someone who has searched is about to drag the results onto the new class.
        if not session.query:
            session.show(CANDIDATES, class_id)
            session.focus_wanted.emit("documents")

    def work() -> Callable[[], int]:
        return partial(
            session.project.classes.add,
            dialog.name.text(),
            parent,
            other_names=dialog.other_names.toPlainText().splitlines(),
            scope_note=dialog.scope_note.toPlainText().strip(),
            notation=dialog.notation.text(),
            uri=dialog.uri.text(),
        )

    dialog.ask_and_write(session.tasks, work, added)


def delete_classes(session: Session) -> None:
    project, labels = session.project, session.project.labels
    taxonomy = labels.taxonomy
    tops = branch_tops(taxonomy, session.classes)
    below = sum(len(taxonomy.branch(each)) - 1 for each in tops)
    inheritable = sum(int(labels.counts[each]) for each in tops if taxonomy.parent(each))
    text = tr("This also deletes {} below.").format(words.classes(below)) + " " if below else ""
    text += tr("The documents stay in the project, and you can undo this.")

    def delete(to_parent: bool) -> None:
        session.write(lambda: project.classes.delete(tops, examples_to_parent=to_parent))

    choices = {tr("Delete"): partial(delete, False)}
    if inheritable:
        text = tr("The parent can keep {}.").format(words.examples(inheritable)) + " " + text
        choices = {
            tr("Give the examples to the parent"): partial(delete, True),
            tr("Forget the examples"): partial(delete, False),
        }
    ask(session.window, tr("Delete {}?").format(named(taxonomy, tops)), text, choices)


def move_classes(session: Session, classes: list[int], parent: int, before: int | None = None) -> None:
    move = partial(session.project.classes.move, classes, parent, before)

    def failed(error: Exception) -> None:
        if not isinstance(error, ClashError):
            session.fail(error)
            return
        anyway = partial(session.write, partial(move, override_clashes=True))
        text = tr("{} Moving takes those rejections back.").format(error)
        ask(session.window, tr("Move anyway?"), text, {tr("Move"): anyway})

    session.write(move, failed=failed)


def move_under(session: Session) -> None:
    pick_class(session, tr("Move under"), partial(move_classes, session, session.classes))


def shift(session: Session, down: bool) -> None:
    class_id, taxonomy = session.class_id, session.project.taxonomy
    parent = taxonomy.parent(class_id)
    siblings = taxonomy.children(parent)
    place = siblings.index(class_id) + (2 if down else -1)
    if 0 <= place <= len(siblings):
        move_classes(session, [class_id], parent, siblings[place] if place < len(siblings) else None)


def sort_classes(session: Session, by: Literal["name", "notation"]) -> None:
    session.write(lambda: session.project.classes.sort(by=by))


ACTIONS = (
    Action(
        "add_class",
        tr("&New class…"),
        "classes",
        add_class,
        shortcut="Ctrl+K",
        icon="plus",
        short_text=tr("New class"),
    ),
    Action(
        "add_subclass",
        tr("New &subclass…"),
        "classes",
        lambda session: add_class(session, session.class_id),
        shortcut="Ctrl+Shift+K",
        icon="subdirectory-arrow-right",
        enabled=has_class,
    ),
    Action(
        "rename_class",
        tr("&Rename"),
        "classes",
        lambda session: session.rename_wanted.emit(),
        shortcut="F2",
        enabled=has_class,
    ),
    Action(
        "edit_class",
        tr("Edit names and n&otes…"),
        "classes",
        lambda session: edit_class(session, session.class_id),
        shortcut="Ctrl+Return",
        icon="pencil-outline",
        enabled=has_class,
    ),
    Action(
        "delete_class",
        tr("&Delete…"),
        "classes",
        delete_classes,
        shortcut="Del",
        local=True,
        icon="delete-outline",
        enabled=has_class,
    ),
    Action("move_under", tr("Under another &class…"), "move", move_under, enabled=has_class),
    Action(
        "move_to_top",
        tr("To the &top level"),
        "move",
        lambda session: move_classes(session, session.classes, ROOT),
        enabled=has_class,
    ),
    Action("move_up", tr("&Up"), "move", partial(shift, down=False), shortcut="Alt+Up", enabled=has_class),
    Action(
        "move_down",
        tr("&Down"),
        "move",
        partial(shift, down=True),
        shortcut="Alt+Down",
        enabled=has_class,
    ),
    Action(
        "sort_by_name",
        tr("By &name"),
        "sort",
        partial(sort_classes, by="name"),
        icon="sort-alphabetical-ascending",
        enabled=has_classes,
    ),
    Action(
        "sort_by_notation",
        tr("By n&otation"),
        "sort",
        partial(sort_classes, by="notation"),
        icon="sort-numeric-ascending",
        enabled=has_classes,
    ),
)
