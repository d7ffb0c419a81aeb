"""Discovering classes, and splitting one."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox

from taxonomist.core.arrays import Ints
from taxonomist.core.changes import Change
from taxonomist.core.classes import ROOT
from taxonomist.core.errors import TaxonomistError
from taxonomist.core.groups import Group
from taxonomist.core.progress import Progress
from taxonomist.core.wording import quoted
from taxonomist.gui import words
from taxonomist.gui.dialogs.base import Dialog
from taxonomist.gui.hints import Hint, HintView
from taxonomist.gui.listings import CANDIDATES
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import STRETCH, Label, button, called, row
from taxonomist.gui.words import tr
from taxonomist.gui.workbench.background import LatestJob
from taxonomist.gui.workbench.group_list import GroupList
from taxonomist.gui.workbench.lists import boxed
from taxonomist.gui.workbench.proposals import Proposals
from taxonomist.gui.workbench.reshaping import tell
from taxonomist.project.discovery import MOST_GROUPS

_GUIDE = tr(
    "Untick what does not belong, and double-click a name to change it. "
    "Only the documents that you have seen and left ticked become examples."
)
_WAITING = Hint(tr("Looking for groups…"), tr("The first time takes longest, since every document is read."))


def discover(session: Session, class_id: int = ROOT, count: int = 0) -> None:
    """With a class, the groups become its subclasses."""
    dialog = DiscoveryDialog(session, class_id)
    dialog.count.setValue(count)
    dialog.begin()
    dialog.find_groups()


def adopt(session: Session, group: Group) -> None:
    """Offers a group that has been found already."""
    dialog = DiscoveryDialog(session, ROOT, group.documents)
    dialog.begin()
    dialog.show_groups(ROOT, [group])


class DiscoveryDialog(Dialog):
    def __init__(self, session: Session, class_id: int, documents: Ints | None = None) -> None:
        taxonomy = session.project.taxonomy
        title = tr("Split {}").format(quoted(taxonomy.name(class_id))) if class_id else tr("Discover classes")
        super().__init__(session.window, title, tr("Add classes"))
        self._session, self._parent = session, ROOT
        self._job = LatestJob(session, self)
        self._scopes = self._list_scopes(class_id or session.class_id, documents)
        self.scope = called(tr("Documents to group"), QComboBox())
        self.scope.addItems([name for name, _, _ in self._scopes])
        self.scope.setCurrentIndex(len(self._scopes) - 1 if class_id or documents is not None else 0)
        self.count = called(tr("Groups"), QSpinBox(maximum=MOST_GROUPS))
        self.count.setSpecialValueText(tr("Proposed"))
        self.count.setToolTip(words.tip(tr("Type a number, or leave it to be proposed.")))
        self.two_levels = QCheckBox(tr("Two levels"))
        self.list, self._hint = GroupList(session), HintView(session.actions)
        self._rename = button(tr("Rename"), self.list.rename, icon_name="pencil-outline")
        self._merge = button(tr("Merge"), self.list.merge, icon_name="call-merge")
        self._merge.setToolTip(words.tip(tr("Ctrl-click several groups first.")))
        self._discard = button(tr("Discard"), self.list.discard, icon_name="close")
        self._more = button(tr("Show more"), self.list.show_more, icon_name="unfold-more-horizontal")
        self.summary = Label(role="muted")
        again = button(tr("Find groups"), self.find_groups, icon_name="magnify")
        self.body.addLayout(
            row(self.scope, 8, Label(tr("Groups")), self.count, 8, self.two_levels, 8, again, STRETCH)
        )
        self.body.addWidget(Label(_GUIDE, "caption", wrap=True))
        self.body.addWidget(boxed(self.list, self._hint), 1)
        self.body.addLayout(row(self._rename, self._merge, self._discard, self._more, STRETCH, self.summary))
        self.setMinimumSize(920, 660)
        self.go.setDefault(False)
        self.go.setAutoDefault(False)
        again.setDefault(True)
        self.list.edited.connect(self._follow)
        self.list.picked.connect(self._follow)

    def begin(self) -> None:
        session, before = self._session, self._session.project.taxonomy

        def work() -> Callable[[], Change]:
            return partial(session.project.discovery.accept, self.list.proposals.accepted(), self._parent)

        def added(change: Change) -> None:
            tell(session, change)
            taxonomy = session.project.taxonomy
            if new := next((each for each in taxonomy if each not in before and taxonomy.is_leaf(each)), 0):
                session.show(CANDIDATES, new)
                session.focus_wanted.emit("documents")

        self.ask_and_write(session.tasks, work, added)

    def find_groups(self) -> None:
        _, parent, documents = self._scopes[self.scope.currentIndex()]
        count, two_levels = self.count.value() or None, self.two_levels.isChecked()
        project = self._session.project

        def work(progress: Progress) -> list[Group]:
            return project.discovery.groups(documents(), count, two_levels, progress)

        self._show_hint(_WAITING)
        self._job.start(tr("Grouping documents"), work, partial(self.show_groups, parent), self._fail)

    def show_groups(self, parent: int, groups: Sequence[Group]) -> None:
        self._parent = parent
        self._hint.hide()
        self.list.show()
        self.list.show_proposals(Proposals(groups))
        self.list.setFocus()

    def _list_scopes(
        self, class_id: int, documents: Ints | None
    ) -> list[tuple[str, int, Callable[[], Ints]]]:
        """Each with the class that its groups would go under."""
        project = self._session.project
        scopes = [(tr("All documents"), ROOT, project.documents.all)]
        if len(project.labels.filed):
            scopes.insert(0, (tr("Unsorted documents"), ROOT, project.documents.unsorted))
        if documents is not None:
            scopes.append((tr("These documents"), ROOT, lambda: documents))
        elif class_id:
            name = tr("Documents of {}").format(quoted(project.taxonomy.name(class_id), 30))
            scopes.append((name, class_id, partial(project.discovery.documents_of, class_id)))
        return scopes

    def _fail(self, error: Exception) -> None:
        expected = isinstance(error, TaxonomistError)
        self._show_hint(Hint(tr("No groups"), str(error) if expected else ""))
        if not expected:
            self._session.fail(error)

    def _show_hint(self, hint: Hint) -> None:
        self.list.show_proposals(Proposals())
        self.list.hide()
        self._hint.show_hint(hint)
        self._hint.show()

    def _follow(self) -> None:
        proposals, chosen = self.list.proposals, self.list.selected_groups()
        classes, examples, unseen = proposals.counts()
        self.go.setEnabled(bool(classes))
        self._rename.setEnabled(len(chosen) == 1)
        self._merge.setEnabled(proposals.can_merge(chosen))
        self._discard.setEnabled(any(each.kept for each in chosen))
        self._more.setEnabled(any(each.has_more for each in chosen))
        text = tr("{} with {}").format(words.classes(classes), words.examples(examples)) if classes else ""
        self.summary.setText(text + (tr(" · scroll to see {:,} more").format(unseen) if unseen else ""))
