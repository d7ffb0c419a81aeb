"""Large projects, words only, that are built once in a folder and then reused by the timing benchmarks.

Run: python -m tests.benchmarks.kept --keep FOLDER NAME...
The work is done in other processes, since a child's peak memory starts from its parent's.
"""

import argparse
import os
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from taxonomist import Project
from tests.benchmarks.corpora import Corpus, confirm
from tests.benchmarks.timing import timed_command, timed_python

VARIED = {"million": ("records", 1_000_000), "books": ("books", 2000)}
_FEW_EXAMPLES = {"newsgroups": 95}
"""For each class. The other collections have all of train confirmed."""


class Kept:
    """Making one points this process, and those that it starts, at the project's own cache and backups."""

    def __init__(self, folder, name):
        self.name, self.folder = name, Path(folder, name).resolve()
        self.path = self.folder / "project.taxo"
        self._complete = self.folder / "complete"
        usual = platformdirs.user_cache_path("taxonomist", appauthor=False)
        os.environ.setdefault("NUMBA_CACHE_DIR", str(usual / "compiled"))
        os.environ["TAXONOMIST_CACHE"] = str(self.folder / "cache")
        os.environ["TAXONOMIST_BACKUPS"] = str(self.folder / "backups")

    def run(self, command, *arguments):
        return timed_command(command, self.path, *arguments)

    def built(self):
        if not self._complete.exists():
            self.import_varied(*VARIED[self.name]) if self.name in VARIED else self._import_corpus()
        return self

    def forget_classifying(self):
        shutil.rmtree(self.folder / "cache", ignore_errors=True)

    def import_varied(self, kind, count):
        """Starts afresh, and returns the import's timing."""
        self.afresh()
        source = self.varied(kind, count)
        timing = self.run("import", source)
        source.unlink()
        self._complete.touch()
        return timing

    def varied(self, kind, count, first=0):
        path = self.folder / f"{kind}-from-{first}.jsonl"
        timed_python("-m", "tests.benchmarks.varied", kind, count, path, "--first", first)
        return path

    def afresh(self, *options, language="en"):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        self.run("new", "--language", language, "--words-only", *options)
        return self

    def copied(self, name):
        """With its cache, to be changed freely."""
        copy = Kept(self.folder.parent, name)
        shutil.rmtree(copy.folder, ignore_errors=True)
        shutil.copytree(self.folder, copy.folder, ignore=shutil.ignore_patterns("backups"))
        return copy

    def _import_corpus(self):
        corpus = Corpus(self.name)
        self.afresh(language=corpus.language)
        self.run("import-taxonomy", corpus.folder / "classes.csv")
        self.run("import", corpus.folder / "test.jsonl.gz", "--ignore-classes")
        train, few = corpus.folder / "train.jsonl.gz", _FEW_EXAMPLES.get(self.name)
        self.run("import", train, *["--ignore-classes"] * bool(few))
        if few:
            with Project(self.path) as project:
                confirm(project, corpus.draw(few, 0))
        self._complete.touch()


def elsewhere(function, *arguments):
    """Calls it in another process, so that this one stays small."""
    with ProcessPoolExecutor(1) as process:
        return process.submit(function, *arguments).result()


def parser_with_keep(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the projects here, and reuse them")
    return parser


@contextmanager
def projects_folder(options):
    with tempfile.TemporaryDirectory() as temporary:
        yield options.keep or Path(temporary)


if __name__ == "__main__":
    parser = parser_with_keep(__doc__)
    parser.add_argument("names", nargs="+")
    options = parser.parse_args()
    with projects_folder(options) as folder:
        for name in options.names:
            Kept(folder, name).built()
