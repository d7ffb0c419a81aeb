"""An open project as the window sees it. Panes and actions speak to each other only through this."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from taxonomist.core.arrays import Ints, ints
from taxonomist.core.changes import Change, Part
from taxonomist.core.classes import ROOT
from taxonomist.core.documents import Document
from taxonomist.core.errors import CancelledError, RefusedError
from taxonomist.gui.errors import show_error
from taxonomist.gui.listings import ALL_DOCUMENTS, CANDIDATES, Listing, Page
from taxonomist.gui.tasks import Failed, Tasks, start_thread
from taxonomist.gui.words import tr
from taxonomist.project.live import LiveStatus
from taxonomist.project.project import Project

_POLL_MILLISECONDS = 1000
_CLOSING_SECONDS = 1.0


class Session(QObject):
    """Every signal is emitted on the UI thread."""

    changed = Signal(Change)
    class_selected = Signal()
    view_changed = Signal()
    documents_selected = Signal()
    document_loaded = Signal()
    ranked = Signal()
    """There are new rankings and figures to read."""
    status_changed = Signal()
    said = Signal(str)
    moved_on = Signal()
    """The selected documents are being decided, so the list steps to the next."""
    cutoff_tried = Signal(float, object)
    """A cut-off is being dragged. With it comes the `Table` that it would give."""
    next_order_wanted = Signal()
    rename_wanted = Signal()
    reopening_wanted = Signal()
    focus_wanted = Signal(str)
    search_wanted = Signal(str)

    _stored = Signal(Change)
    _told = Signal()

    def __init__(
        self, project: Project, window: QWidget, actions: Mapping[str, QAction], menus: Mapping[str, QMenu]
    ) -> None:
        super().__init__(window)
        self.project, self.window, self.actions, self.menus = project, window, actions, menus
        self.tasks = Tasks(self, self.fail)
        self.class_id = ROOT
        """The class in view, or `ROOT` for none."""
        self.classes: list[int] = []
        """Every selected class."""
        self.view: Listing | Page = ALL_DOCUMENTS
        self.query = ""
        self.selection: Ints = ints()
        self.document: Document | None = None
        """The one being read."""
        self._reading: int | None = None
        self._status_waiting = False
        self._stored.connect(self._on_stored, Qt.ConnectionType.QueuedConnection)
        self._told.connect(self._on_told, Qt.ConnectionType.QueuedConnection)
        project.subscribe(self._stored.emit)
        self.live = project.go_live(self._tell)
        self.status = self.live.status
        self._poll = QTimer(self, singleShot=True, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._look_for_changes)
        self._poll.start()

    @property
    def listing(self) -> Listing | None:
        return self.view if isinstance(self.view, Listing) else None

    def select_class(self, class_id: int, selected: Sequence[int] = ()) -> None:
        """Shows its candidates, or stays on the tab in view if that belongs to every class."""
        self.classes = list(selected) or [class_id]
        if class_id != self.class_id:
            self._go(class_id, self.view if self._on_a_tab else CANDIDATES)

    def show(self, view: Listing | Page, class_id: int = ROOT) -> None:
        """With a class, documents in the list can be confirmed or rejected for it."""
        if class_id != self.class_id:
            self.classes = [class_id] if class_id else []
        self._go(class_id, view)

    def show_documents(self, title: str, documents: Ints, class_id: int = ROOT) -> None:
        self.show(Listing.of(title, documents), class_id)

    def select_documents(self, documents: Ints, reading: int | None) -> None:
        """For the list to report its selection."""
        self.selection = documents
        if reading != self._reading:
            self._reading = reading
            self._load_document()
        self.documents_selected.emit()

    def write(self, work: Callable[[], Change], remark: str = "", failed: Failed | None = None) -> None:
        """Stores one action, and tells of it in the status line."""

        def tell(change: Change) -> None:
            parts = [str(change), remark] if change else [tr("Nothing needed changing.")]
            self.said.emit(" ".join(filter(None, parts)))

        self.tasks.write(work, tell, failed)

    def fail(self, error: Exception) -> None:
        if isinstance(error, CancelledError):
            self.said.emit(tr("Cancelled. Nothing was changed."))
        show_error(self.window, error)

    def unless_gone(self, error: Exception) -> None:
        """For a read of a class or document that may be deleted meanwhile. The change itself will follow."""
        if not isinstance(error, RefusedError):
            self.fail(error)

    def close(self) -> None:
        self._poll.stop()
        self.blockSignals(True)
        self.tasks.close()
        start_thread(self.project.close).join(_CLOSING_SECONDS)

    @property
    def _on_a_tab(self) -> bool:
        return bool(self.class_id) and (isinstance(self.view, Page) or not self.view.passing)

    def _go(self, class_id: int, view: Listing | Page) -> None:
        other_class = class_id != self.class_id
        self.class_id, self.view = class_id, view
        self.live.focus(class_id or None)
        self.select_documents(ints(), None)
        if other_class:
            self.class_selected.emit()
        self.view_changed.emit()

    def _load_document(self) -> None:
        if (number := self._reading) is None:
            self.tasks.drop(self, "document")
            self._show_document(None)
        else:
            get = self.project.documents.get
            self.tasks.read(self, lambda: get(number), self._show_document, self.unless_gone, "document")

    def _show_document(self, document: Document | None) -> None:
        self.document = document
        self.document_loaded.emit()

    def _look_for_changes(self) -> None:
        def unreachable(error: Exception) -> None:
            self.said.emit(str(error))
            self._poll.start()

        self.tasks.read(self, self.project.refresh, lambda _: self._poll.start(), unreachable, "poll")

    @Slot(Change)
    def _on_stored(self, change: Change) -> None:
        taxonomy = self.project.taxonomy
        self.classes = [each for each in self.classes if each in taxonomy]
        if self.class_id and self.class_id not in taxonomy:
            self.show(ALL_DOCUMENTS)
        if Part.DOCUMENTS in change.parts:
            self._load_document()
        self.changed.emit(change)

    def _tell(self, _: LiveStatus) -> None:
        # However often workers report, at most one event waits for the UI thread.
        if not self._status_waiting:
            self._status_waiting = True
            self._told.emit()

    @Slot()
    def _on_told(self) -> None:
        self._status_waiting = False
        before, self.status = self.status, self.live.status
        if self.status.results != before.results:
            self.ranked.emit()
        self.status_changed.emit()
