"""The public collections, and projects made of them.

A collection is a folder of `classes.csv`, `train.jsonl.gz` and `test.jsonl.gz`. TAXONOMIST_CORPORA names
the folder that holds them all.
"""

import gzip
import json
import os
import random
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from taxonomist import ImportOptions, Project

FOLDER = Path(
    os.environ.get("TAXONOMIST_CORPORA") or Path(__file__).resolve().parents[3] / "shared" / "corpora"
)
LANGUAGES = {"tib-de": "de"}


class Corpus:
    """A record is a dict of `id`, `title`, `text` and `classes`, which are paths."""

    def __init__(self, name):
        self.name = name
        self.folder = FOLDER / name
        self.language = LANGUAGES.get(name, "en")
        if not self.folder.is_dir():
            raise SystemExit(f"There is no collection at {self.folder}. Set TAXONOMIST_CORPORA.")

    @cached_property
    def train(self):
        return self._read("train")

    @cached_property
    def test(self):
        return self._read("test")

    @cached_property
    def by_class(self):
        """The training records directly in each class."""
        found = defaultdict(list)
        for record in self.train:
            for path in record["classes"]:
                found[path].append(record)
        return dict(sorted(found.items()))

    def draw(self, count, seed, classes=None):
        """Up to `count` training records for each class, or for each of `classes`."""
        chance = random.Random(seed)
        groups = [self.by_class[path] for path in classes or self.by_class]
        drawn = (record for group in groups for record in chance.sample(group, min(count, len(group))))
        return list({record["id"]: record for record in drawn}.values())

    def common_classes(self, count, seed):
        """Drawn from those with 60 or more training records."""
        return random.Random(seed).sample(
            [path for path, own in self.by_class.items() if len(own) >= 60], count
        )

    @contextmanager
    def project(self, words_only=False):
        """A temporary project with the taxonomy and every document, train and test, but no decisions."""
        with (
            tempfile.TemporaryDirectory() as folder,
            Project.create(
                Path(folder, "benchmark.taxo"), language=self.language, words_only=words_only
            ) as project,
        ):
            project.editions.apply(project.editions.read(self.folder / "classes.csv"))
            for part in ("train", "test"):
                project.importer.documents(
                    self.folder / f"{part}.jsonl.gz", ImportOptions(ignore_classes=True)
                )
            yield project

    def _read(self, part):
        with gzip.open(self.folder / f"{part}.jsonl.gz") as lines:
            return [json.loads(line) for line in lines]


def confirm(project, records):
    """Confirms the records' classes, as one undo step."""
    path = project.path.with_name("examples.jsonl")
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    project.importer.documents(path)


def keep_only(project, paths):
    """Deletes every class but these and their ancestors."""
    taxonomy = project.taxonomy
    kept = {each for path in paths for each in taxonomy.lineage(taxonomy.find(path))}
    project.classes.delete([each for each in taxonomy if each not in kept])
