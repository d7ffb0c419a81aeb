"""The selected class's curve and cut-off, read once for every part that shows them."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from taxonomist.core.arrays import Floats, Ints
from taxonomist.gui.session import Session
from taxonomist.project.project import Project
from taxonomist.project.spot_checks import SpotCheck
from taxonomist.project.values import Curve, Projection, Table

_KEYING_MILLISECONDS = 500
_LEAST_CUTOFF = 1e-6


@dataclass(frozen=True, eq=False)
class Plotted:
    curve: Curve
    table: Table
    points: tuple[Floats, Floats, Floats]
    histogram: tuple[Ints, Ints]
    projection: Projection | None


def _plotted(project: Project, class_id: int) -> Plotted:
    curve = project.figures.curve(class_id)
    return Plotted(
        curve, curve.table(), curve.points(), curve.histogram(), project.figures.projection(class_id)
    )


class Desk(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.plotted: Plotted | None = None
        self.check: SpotCheck | None = None
        self.tried: float | None = None
        """A cut-off that is being dragged, or is on its way to the classifier."""
        self._unstored: tuple[int, float] | None = None
        self._keying = QTimer(self, singleShot=True, interval=_KEYING_MILLISECONDS)
        self._keying.timeout.connect(self.store)
        session.class_selected.connect(self._start_afresh)
        session.ranked.connect(self._fetch)
        session.changed.connect(self._on_change)

    @staticmethod
    def of(session: Session) -> "Desk":
        return session.findChild(Desk) or Desk(session)

    @property
    def cutoff(self) -> float | None:
        return self.tried or (self.plotted.curve.cutoff if self.plotted else None)

    @property
    def table(self) -> Table:
        if not self.plotted:
            return Table()
        return self.plotted.curve.table_at(self.tried) if self.tried else self.plotted.table

    def try_cutoff(self, cutoff: float, store_soon: bool = False) -> None:
        self.tried = min(max(cutoff, _LEAST_CUTOFF), 1.0)
        self._unstored = self._session.class_id, self.tried
        if store_soon:
            self._keying.start()
        self._tell()

    def store(self) -> None:
        """A whole drag, or a run of keys, is one undo step."""
        self._keying.stop()
        if unstored := self._unstored:
            self._unstored = None
            self._session.write(partial(self._session.project.cutoffs.set, *unstored))

    def _tell(self) -> None:
        if self.tried:
            self._session.cutoff_tried.emit(self.tried, self.table)
        self.changed.emit()

    def _start_afresh(self) -> None:
        self.store()
        self.plotted = self.check = self.tried = None
        self._tell()
        self._fetch()
        self._fetch_check()

    def _fetch(self) -> None:
        session = self._session
        session.tasks.drop(self)
        if session.class_id:
            session.tasks.read(
                self,
                partial(_plotted, session.project, session.class_id),
                self._keep,
                session.unless_gone,
                urgent=False,
            )

    def _keep(self, plotted: Plotted) -> None:
        self.plotted = plotted
        if not self._unstored:
            self.tried = None
        self._tell()

    def _on_change(self) -> None:
        session = self._session
        if self.tried and not self._unstored and session.class_id in session.project.taxonomy:
            self.tried = session.project.taxonomy[session.class_id].tuning.cutoff
            self._tell()
        self._fetch_check()

    def _fetch_check(self) -> None:
        session = self._session
        session.tasks.drop(self, "check")
        if session.class_id:
            read = partial(session.project.spot_checks.of, session.class_id)
            session.tasks.read(self, read, self._keep_check, session.unless_gone, "check")

    def _keep_check(self, check: SpotCheck | None) -> None:
        self.check = check
        self.changed.emit()
