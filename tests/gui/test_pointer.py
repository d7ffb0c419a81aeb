"""Qt's test library starts no real drag, so this one runs on an X server with a real pointer."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from taxonomist import Project

# The real entry point, which also prints where things are on the screen.
_WINDOW = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from taxonomist.gui import application, window
from tests.gui.driver import Driver

def tell(shown):
    user = Driver(shown)
    user.settle(classified=False)
    row = user.list.viewport().mapToGlobal(user.list.row_rect(2).center())
    target = user.tree.viewport().mapToGlobal(user.point_at("Astronomy"))
    print(user.list.keys[2], row.x(), row.y(), target.x(), target.y(), flush=True)

real = window.Window.load
window.Window.load = lambda self, make: (real(self, make), QTimer.singleShot(0, lambda: tell(self)))
sys.exit(application.run(Path(sys.argv[1])))
"""


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_a_document_is_dragged_onto_a_class(display, tmp_path):
    own = {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    environment = os.environ | own | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}

    def xdotool(*words):
        subprocess.run(["xdotool", *map(str, words), "sleep", "0.15"], env=environment, check=True)

    with Project.create(tmp_path / "p.taxo", words_only=True, sample=True) as project:
        command, root = [sys.executable, "-c", _WINDOW, project.path], Path(__file__).parents[2]
        window = subprocess.Popen(command, env=environment, cwd=root, stdout=subprocess.PIPE, text=True)
        try:
            document, x, y, to_x, to_y = map(int, window.stdout.readline().split())
            xdotool("mousemove", x, y, "mousedown", 1)
            for point in ((x - 30, y), (x - 90, y), (to_x + 9, to_y), (to_x, to_y)):
                xdotool("mousemove", *point)
            xdotool("mouseup", 1)
            deadline = time.monotonic() + 20
            while not project.refresh() and time.monotonic() < deadline:
                time.sleep(0.05)
            assert document in project.decisions.examples("Astronomy")
            xdotool("key", "ctrl+q")
            assert window.wait(20) == 0
        finally:
            window.kill()
            window.communicate()
