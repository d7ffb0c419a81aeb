import shutil
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="for Linux desktops")


def test_registering_can_be_taken_back(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", '/my "100%" $tools/python')
    cli("register")
    entry = (tmp_path / "applications" / "taxonomist.desktop").read_text()
    assert r'Exec="/my \\"100%%\\" \\$tools/python" -P -m taxonomist open %f' in entry.splitlines()
    assert (tmp_path / "icons/hicolor/scalable/apps/taxonomist.svg").is_file()
    if shutil.which("update-mime-database"):
        assert "application/x-taxonomist:*.taxo" in (tmp_path / "mime" / "globs").read_text()
    cli("register", "--remove")
    assert not list(tmp_path.rglob("*taxonomist*"))
