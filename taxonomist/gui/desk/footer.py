"""Under the candidates: the figures, what they mean for the whole collection, and the curve."""

from PySide6.QtWidgets import QWidget

from taxonomist.gui.desk.page import FIGURES
from taxonomist.gui.desk.plots import CurvePlot
from taxonomist.gui.desk.state import Desk
from taxonomist.gui.figures import ClassMeasures
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Line, action_link, column, row, stretched
from taxonomist.gui.words import percent, tip, tr
from taxonomist.project import phrases


class ClassFooter(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._desk = session, Desk.of(session)
        self.whole = Line(role="caption")
        self.curve = CurvePlot(self._desk)
        self.curve.setFixedWidth(8 * self.fontMetrics().height())
        top = stretched(row(ClassMeasures(session), self.curve, spacing=12), 0)
        bottom = stretched(row(self.whole, action_link(session.actions["spot_check"])), 0)
        self.setLayout(column(top, bottom, spacing=0))
        self._desk.changed.connect(self._show)
        session.view_changed.connect(self._follow_view)

    def _follow_view(self) -> None:
        self.curve.setVisible(self._session.view is not FIGURES)

    def _show(self) -> None:
        desk = self._desk
        check, projection = desk.check, desk.plotted and desk.plotted.projection
        if (
            check
            and check.findings.telling
            and check.findings.still_to_find
            and not (check.outdated or desk.tried)
        ):
            found = check.findings
            text = tr("Whole collection, checked: precision {}, recall {}, about {:,.0f} to find.")
            values = (percent(each.value if each else None) for each in (found.precision, found.recall))
            self.whole.setText(text.format(*values, check.findings.still_to_find.value))
            self.whole.setToolTip(tip("\n".join(phrases.spot_check_lines(check))))
        elif projection and desk.cutoff:
            self.whole.setText(phrases.forecast(*projection.measures_at(desk.cutoff)))
        else:
            self.whole.setText(tr("Whole collection: only a spot check can tell yet."))
