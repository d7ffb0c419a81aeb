"""The right-hand pane: the document being read, and the buttons that decide on it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QWidget

from taxonomist.gui import words
from taxonomist.gui.commands.deciding import is_bulk
from taxonomist.gui.hints import Hint, HintView
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Label, button, column, framed, stretched
from taxonomist.gui.words import tr

_FOR_A_CLASS = ("confirm", "reject", "skip", "move_documents", "here_only", "no_class")
_FOR_ANY_LIST = ("file_under", "no_class")
_SETTLING_MILLISECONDS = 150


class PreviewPane(QFrame):
    def __init__(self, session: Session, sections: Sequence[Callable[[Session], QWidget]]) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self.setMinimumWidth(260)
        self._session = session
        self.selected = Label(role="caption", wrap=True)
        self._for_a_class, self._for_any_list = self._buttons(_FOR_A_CLASS), self._buttons(_FOR_ANY_LIST)
        reading = column(*(make(session) for make in sections), spacing=10, margins=(18, 12, 18, 10))
        deciding = framed(
            column(self.selected, self._for_a_class, self._for_any_list, margins=(14, 8, 14, 8)), "footer"
        )
        self._content = framed(stretched(column(reading, deciding, spacing=0), 0))
        self._hint = HintView(session.actions, "strong")
        self._hint.show_hint(Hint(tr("No document selected"), tr("Select one in the list to read it here.")))
        self.setLayout(column(self._content, self._hint))
        # Between two lists nothing is selected for a moment, which must not flash.
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MILLISECONDS)
        self._settling.timeout.connect(self._show_or_hide)
        session.document_loaded.connect(self._on_document)
        session.documents_selected.connect(self._show_selection)
        self._show_or_hide()

    def _buttons(self, keys: Sequence[str]) -> QFrame:
        grid = QGridLayout()
        grid.setSpacing(6)
        grid.setContentsMargins(0, 0, 0, 0)
        for at, key in enumerate(keys):
            grid.addWidget(self._button(key), at // 2, at % 2)
        return framed(grid)

    def _button(self, key: str) -> QPushButton:
        action = self._session.actions[key]
        made = button(f"{action.iconText()}  ({action.shortcut().toString()})", action.trigger)
        made.setIcon(action.icon())
        made.setToolTip(action.toolTip())
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        action.enabledChanged.connect(made.setEnabled)
        made.setEnabled(action.isEnabled())
        return made

    def _on_document(self) -> None:
        if self._session.document:
            self._show_or_hide()
        else:
            self._settling.start()

    def _show_or_hide(self) -> None:
        self._content.setVisible(self._session.document is not None)
        self._hint.setVisible(self._session.document is None)

    def _show_selection(self) -> None:
        session = self._session
        self._for_a_class.setVisible(bool(session.class_id))
        self._for_any_list.setVisible(not session.class_id)
        text = tr("{} selected.").format(words.documents(len(session.selection)))
        if is_bulk(session):
            text += " " + tr(
                "Deciding them together is a bulk decision: it teaches, but is left out of the figures."
            )
        self.selected.setText(text)
        self.selected.setVisible(len(session.selection) > 1)
