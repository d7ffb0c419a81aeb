"""Takes the pictures in docs/images, of the real window on the sample, words only.

Run: python -m tests.gui.screenshots
"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from taxonomist.gui.application import prepare
from taxonomist.gui.window import Window
from tests.gui.driver import Driver

_IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
_TABLE = """Record,Title,Abstract,Year,Keywords
b101,Owls of the Northern Forest,How nine species hunt and nest through the winter.,2014,Birds
b102,The Last Tram Home,The closing of a city's tramways and their return.,2009,Railways
b103,Rye and Caraway,Dark loaves from around the Baltic.,2021,Baking
"""


def save(widget, name):
    QTest.qWait(400)
    widget.grab().save(str(_IMAGES / f"{name}.png"))


def take(user, folder):
    user.window.resize(1280, 760)
    user.do("look_light")
    user.create(folder / "Sample.taxo", sample=True)
    user.choose("Birds")
    user.keys("Y")
    for look in ("dark", "light"):
        user.do(f"look_{look}")
        save(user.window, f"window-{look}")
    save(user.do("export"), "export")
    user.push("Cancel")
    user.do("health")
    save(user.window, "health")
    picture = user.do("map")
    picture.resize(1000, 600)
    picture.measure.setCurrentIndex(picture.measure.findData("reviewed"))
    user.settle()
    save(picture, "map")
    picture.close()
    dialog = user.do("discover")
    dialog.scope.setCurrentIndex(1)
    dialog.count.setValue(12)
    user.push("Find groups")
    save(dialog, "discover")
    user.push("Cancel")
    (folder / "new books.csv").write_text(_TABLE, encoding="utf-8")
    save(user.drop_files(folder / "new books.csv"), "import")
    user.window.close()


def main():
    with tempfile.TemporaryDirectory() as folder:
        screen = Path(folder, "screen.json")
        screen.write_text(
            '{"screens": [{"width": 3200, "height": 2000, "logicalDpi": 96}]}', encoding="utf-8"
        )
        os.environ.update(QT_QPA_PLATFORM=f"offscreen:configfile={screen}", QT_SCALE_FACTOR="2")
        application = QApplication([])
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        prepare(application)
        take(Driver(Window()), Path(folder))


if __name__ == "__main__":
    main()
