"""In the preview of an unsorted document: its best classes, each one key away."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from taxonomist.core.arrays import ints
from taxonomist.core.documents import Filing
from taxonomist.gui import words
from taxonomist.gui.commands.deciding import file_documents
from taxonomist.gui.listings import UNSORTED
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Label, button, column
from taxonomist.gui.words import menu_text, one_line, tip, tr

_BEST = 4
_PADDING = 20


class BestClasses(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._number: int | None = None
        self.classes: list[int] = []
        self.buttons = [button("", partial(self._file, at), "choice") for at in range(_BEST)]
        for each in self.buttons:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(Label(tr("Best classes: press a number"), "section"), *self.buttons, spacing=3))
        self.hide()
        session.documents_selected.connect(self._follow)
        session.document_loaded.connect(self._follow)
        session.ranked.connect(self._follow)

    def _follow(self) -> None:
        session = self._session
        number = session.document.number if session.document else None
        self.setVisible(
            session.view is UNSORTED and len(session.selection) == 1 and bool(len(session.project.taxonomy))
        )
        # Once shown, the choices hold still: a new ranking must not change what a key does.
        if self.isHidden() or number is None or (number == self._number and self.classes):
            return
        self._number, self.classes = number, []
        filings = partial(session.project.classifier.filings, ints([number]), _BEST)
        session.tasks.read(self, filings, lambda found: self._show(found[0]), session.unless_gone)

    def _show(self, filing: Filing) -> None:
        taxonomy = self._session.project.taxonomy
        ranked = [each for each in filing.ranked if each.class_id in taxonomy]
        self.classes = [each.class_id for each in ranked]
        for at, (choice, each) in enumerate(zip(self.buttons, ranked, strict=False), 1):
            # The name gives way, so that the key and the score stay in view.
            label = f"{at} · {one_line(taxonomy.name(each.class_id))} ({words.score(each.score)})"
            room = self.width() - _PADDING
            choice.setText(
                menu_text(self.fontMetrics().elidedText(label, Qt.TextElideMode.ElideMiddle, room))
            )
            choice.setToolTip(tip(f"{taxonomy.path(each.class_id)}\n{words.score_tip(each.score)}"))
            choice.setShortcut(str(at))
        for at, choice in enumerate(self.buttons):
            choice.setVisible(at < len(ranked))

    def _file(self, at: int) -> None:
        if at < len(self.classes) and self._session.selection.tolist() == [self._number]:
            file_documents(self._session, self._session.selection, self.classes[at])
            self.classes = []
            self._session.moved_on.emit()
