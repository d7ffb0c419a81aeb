import sys
import threading

import pytest
from PySide6.QtCore import QEvent, QSettings

from taxonomist.gui.application import prepare
from taxonomist.gui.window import Window
from tests.gui.driver import Driver


@pytest.fixture(scope="session")
def application(qapp, tmp_path_factory):
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    folder = str(tmp_path_factory.mktemp("settings"))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    interval = sys.getswitchinterval()
    prepare(qapp)
    yield qapp
    sys.setswitchinterval(interval)


@pytest.fixture
def user(application, qtbot, tmp_path):
    """Someone at the welcome screen. The test fails if it leaves an unread message, a widget or a thread."""
    QSettings().clear()
    QSettings().setValue("folder", str(tmp_path))
    driver = Driver(Window())
    yield driver
    unread = driver.message()
    driver.window.close()
    driver.window.deleteLater()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not unread
    assert not application.topLevelWidgets()
    qtbot.waitUntil(lambda: not any(each.name.startswith("taxonomist-") for each in threading.enumerate()))


@pytest.fixture
def sample(user, tmp_path):
    """The same, with the sample open and classified."""
    user.create(tmp_path / "sample.taxo", sample=True)
    return user


@pytest.fixture
def fresh(user, tmp_path):
    """The same, with an empty project."""
    user.create(tmp_path / "fresh.taxo")
    return user
