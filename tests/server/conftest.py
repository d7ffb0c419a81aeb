import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from annif_client import AnnifClient

from taxonomist import Project


@dataclass
class Served:
    path: Path
    url: str
    greeting: str

    @property
    def client(self):
        return AnnifClient(self.url)

    def call(self, name):
        return f"{self.url}projects/{self.path.stem}/{name}"


@contextmanager
def serving(path, *options):
    """The real command, on a port of its own."""
    Project.create(path, words_only=True, sample=True).close()
    command = [sys.executable, "-m", "taxonomist", "serve", path, "--port", "0", *options]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TAXONOMIST_CACHE", str(path.with_name("cache")))
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                greeting = server.stdout.readline()
                yield Served(path, greeting.split()[-1], greeting)
            finally:
                server.terminate()
            assert server.wait(30) == 0


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """With the defaults. Its project must be left as it is."""
    with serving(tmp_path_factory.mktemp("served") / "library.taxo") as server:
        yield server


@pytest.fixture(scope="session")
def opened_up(tmp_path_factory):
    options = ["--allow-learn", "--allow-host=Shelf.example", "--allow-origin=https://shelf.example/"]
    with serving(tmp_path_factory.mktemp("open") / "böcker 2.taxo", *options, "--max-request=1") as server:
        yield server
