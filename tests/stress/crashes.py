"""Kills a process at random moments of its work on a project, and checks what is left.

python -m tests.stress.crashes [KILLS]
"""

import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from taxonomist import ExportOptions, Project, check_project
from taxonomist.project import importing
from tests.building import read_jsonl, write_jsonl

ACTIONS = [
    ("decision", lambda p: p.decisions.confirm("Gardening", p.documents.all()[:90])),
    ("import", lambda p: p.importer.documents(p.path.parent.parent / "more.jsonl")),
    ("decision", lambda p: p.decisions.reject("Science", p.documents.all()[50:400])),
    ("undo", lambda p: p.undo()),
    ("undo", lambda p: p.undo()),
    ("redo", lambda p: p.redo()),
    ("merge", lambda p: p.reshape.merge("Odd", "Gardening")),
    ("classification", lambda p: p.classify()),
    ("export", lambda p: p.exporter.documents(p.path.with_name("out.jsonl"), ExportOptions(top=2))),
    ("undo", lambda p: p.undo()),
    ("deletion", lambda p: p.classes.delete("Science", examples_to_parent=True)),
    ("backup", lambda p: p.back_up()),
]
# A fork starts with everything imported and compiled.
PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def state(project):
    decisions, taxonomy = project.labels.decisions, project.taxonomy
    return (
        [taxonomy.path(each) for each in taxonomy],
        project.documents.fingerprints()[1].tolist(),
        (decisions.keys.tolist(), decisions.verdicts.tolist()),
        project.documents.search("zebra").tolist(),
        project.undo_label,
    )


def work(path, first, pipe):
    """Says when it is about to start, and after each action that it has been stored."""
    with patch.object(importing, "_BATCH_RECORDS", 40):
        project = Project(path)
        pipe.send(None)
        for _, action in ACTIONS[first:]:
            action(project)
            pipe.send(None)
    time.sleep(60)


class Trial:
    """An undisturbed run first notes the state and the files before each action, and how long it takes."""

    def __init__(self, folder):
        self.folder, self.run = folder, folder / "run"
        self.path = self.run / "project.taxo"
        self.places = dict.fromkeys(("TAXONOMIST_CACHE", "TAXONOMIST_BACKUPS"), str(self.run / "cache"))
        records = [{"text": f"zebra {at}", "classes": ["Odd" if at % 2 else "Even"]} for at in range(300)]
        write_jsonl(folder / "more.jsonl", records)
        with Project.create(folder / "warming.taxo", words_only=True, sample=True) as project:
            project.classify()
        self.run.mkdir()
        self.states, self.seconds = [], []
        with (
            patch.dict(os.environ, self.places),
            patch.object(importing, "_BATCH_RECORDS", 40),
            Project.create(self.path, words_only=True, sample=True) as project,
        ):
            for place, (_, action) in enumerate(ACTIONS):
                self.states.append(state(project))
                shutil.copytree(self.run, folder / str(place))
                start = time.perf_counter()
                action(project)
                self.seconds.append(time.perf_counter() - start)
            self.states.append(state(project))
        self.exported = len(read_jsonl(self.run / "out.jsonl"))

    def kill(self, seed):
        """Returns the kind of action that the kill interrupted. The one before it ran in the same process."""
        chance = random.Random(seed)
        target = chance.randrange(len(ACTIONS))
        first = max(0, target - 1)
        shutil.rmtree(self.run)
        shutil.copytree(self.folder / str(first), self.run)
        with patch.dict(os.environ, self.places):
            ours, theirs = PROCESSES.Pipe(duplex=False)
            process = PROCESSES.Process(target=work, args=(self.path, first, theirs))
            process.start()
            theirs.close()
            for _ in range(first, target + 1):
                ours.recv()
            time.sleep(chance.random() * min(self.seconds[target], 1.5))
            assert process.is_alive()
            process.kill()
            process.join()
            acknowledged = target
            with suppress(EOFError):
                while ours.recv() is None:
                    acknowledged += 1
            self.check(acknowledged)
        return ACTIONS[acknowledged][0] if acknowledged < len(ACTIONS) else "nothing"

    def check(self, acknowledged):
        check_project(self.path)
        out = self.run / "out.jsonl"
        assert not out.exists() or len(read_jsonl(out)) == self.exported
        with Project(self.path) as project:
            # The action under way is either all there, or not there at all.
            assert state(project) in self.states[acknowledged : acknowledged + 2]
            if (self.run / "cache" / "projects").exists():
                assert len(project.classifier.candidates("Even").documents)
            assert project.importer.documents(self.folder / "more.jsonl").added in (0, 300)


def main(kills):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TAXONOMIST_BACKUPS"] = folder
        trial = Trial(Path(folder))
        interrupted = Counter(trial.kill(seed) for seed in range(kills))
    print(f"{kills} kills, nothing lost. Interrupted: {dict(interrupted.most_common())}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
