import json

import pytest

from taxonomist.cli import run


class Terminal:
    def __init__(self, capsys):
        self._capsys = capsys
        self.errors = ""

    def _run(self, arguments):
        status = run([str(each) for each in arguments])
        output, self.errors = self._capsys.readouterr()
        return status, output

    def __call__(self, *arguments):
        status, output = self._run(arguments)
        assert status == 0, self.errors
        return output

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def fails(self, *arguments):
        """The one line that a failure prints."""
        status, output = self._run(arguments)
        assert status != 0 and not output
        (line,) = self.errors.splitlines()
        return line


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs commands in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Terminal(capsys)


@pytest.fixture
def sample(cli):
    cli("new", "sample.taxo", "--sample", "--words-only")
    return "sample.taxo"
