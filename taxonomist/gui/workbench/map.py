"""The map of the taxonomy, in a window of its own beside the main one."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QComboBox, QDialog

from taxonomist.core.wording import quoted
from taxonomist.gui.dialogs import files
from taxonomist.gui.dialogs.questions import ask
from taxonomist.gui.session import Session
from taxonomist.gui.theme import LIGHT
from taxonomist.gui.widgets import Label, Line, button, called, column, row, stretched
from taxonomist.gui.words import tr
from taxonomist.gui.workbench.background import Follower
from taxonomist.gui.workbench.map_painting import MEASURES, title_of
from taxonomist.gui.workbench.map_view import GUIDE, MapView


def show_map(session: Session) -> None:
    window = session.window.findChild(MapWindow) or MapWindow(session)
    window.show()
    window.raise_()
    window.activateWindow()


class MapWindow(QDialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window)
        self.setWindowTitle(tr("Map of the taxonomy"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session = session
        self.view, self.place, pointed = MapView(session), Line(role="strong"), Line(GUIDE, "muted")
        self.measure = called(tr("Colour by"), QComboBox())
        for key, text in MEASURES.items():
            self.measure.addItem(text, key)
        self._out = button(tr("Zoom out"), self.view.zoom_out, icon_name="magnify-minus-outline")
        self._saves = [
            button(tr("Save {}…").format(kind), partial(self._save, kind)) for kind in ("PNG", "SVG")
        ]
        tools = stretched(row(self._out, self.place, Label(tr("Colour by")), self.measure, *self._saves), 1)
        self.setLayout(stretched(column(tools, self.view, pointed, margins=(12, 10, 12, 10)), 1))
        self.resize(session.window.size() * 0.85)
        if geometry := QSettings().value("map geometry"):
            self.restoreGeometry(geometry)
        self.finished.connect(self._remember)
        self.view.pointed.connect(pointed.setText)
        self.view.drawn.connect(self._follow)
        self.view.setFocus()
        self.measure.currentIndexChanged.connect(self._recolour)
        session.destroyed.connect(self.close)
        Follower(session, self, tr("Drawing the map"), session.project.health.treemap, self.view.show_treemap)
        self._follow()

    def _remember(self) -> None:
        QSettings().setValue("map geometry", self.saveGeometry())

    def _recolour(self) -> None:
        self.view.measure = self.measure.currentData()
        self.view.draw()

    def _follow(self) -> None:
        zooms, treemap = self.view.zooms, self.view.treemap
        self._out.setEnabled(bool(zooms))
        for each in self._saves:
            each.setEnabled(bool(self.view.tiles))
        self.place.setText(
            " › ".join([tr("All classes"), *(title_of(treemap, each) for each in zooms if treemap)])
        )

    def _save(self, kind: str) -> None:
        session, picture, extension = self._session, self.view.picture, f".{kind.lower()}"
        proposed = files.last_folder() / f"{session.project.path.stem}{extension}"
        if not picture or not (
            path := files.choose_target(self, tr("Save the map"), proposed, kind, extension)
        ):
            return
        # On paper and in slides, the ground is light whatever the window's look.
        work = partial(replace(picture, look=LIGHT).save, path, path.exists())
        save = partial(
            session.tasks.write, work, lambda _: session.said.emit(tr("Saved {}.").format(path.name))
        )
        if path.exists():
            ask(self, tr("Replace {}?").format(quoted(path.name)), "", {tr("Replace"): save}, cautious=True)
        else:
            save()
