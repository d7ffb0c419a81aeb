from tests.gui.conftest import application, user  # noqa: F401 (fixtures)
