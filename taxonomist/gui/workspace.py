"""An open project: classes on the left, documents in the middle, the preview on the right."""

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QSplitter, QWidget

from taxonomist.gui import registry
from taxonomist.gui.alerts import FileWarning, ModelQuestion
from taxonomist.gui.classes.pane import ClassesPane
from taxonomist.gui.documents.pane import DocumentsPane
from taxonomist.gui.preview.pane import PreviewPane
from taxonomist.gui.session import Session
from taxonomist.gui.status import Notice
from taxonomist.gui.widgets import column, stretched


class Workspace(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._splitter.addWidget(ClassesPane(session))
        self._splitter.addWidget(DocumentsPane(session, registry.CLASS_TABS, registry.FIGURE_PANELS))
        self._splitter.addWidget(PreviewPane(session, registry.PREVIEW_SECTIONS))
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([356, 600, 320])
        if state := QSettings().value("panes"):
            self._splitter.restoreState(state)
        self._splitter.splitterMoved.connect(self._remember)
        bars = (FileWarning(session), ModelQuestion(session), Notice(session))
        self.setLayout(stretched(column(*bars, self._splitter, spacing=0), len(bars)))

    def _remember(self) -> None:
        QSettings().setValue("panes", self._splitter.saveState())
