"""Runs Annif's svc and omikuji back ends through its command line, if `annif` is on PATH."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from tests.benchmarks.measures import f1, top_1

INSTALLED = shutil.which("annif") is not None

_ANALYSERS = {"en": "english", "de": "german"}
_THRESHOLDS = [step / 100 for step in range(2, 80, 2)]


def scores(corpus, examples, truth):
    """For each measure the better back end, and for F1 the threshold that is best on the test documents."""
    paths = sorted({path for record in examples for path in record["classes"]})
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write_inputs(folder, corpus, examples, paths)
        _annif(folder, "load-vocab", "classes", "classes.tsv", "--language", corpus.language)
        results = []
        for backend in ("svc", "omikuji"):
            _annif(folder, "train", backend, "train.tsv")
            _annif(folder, "index", backend, "test", "--force")
            ranked = [_read_ranking(folder / "test" / f"{place}.annif", paths) for place in range(len(truth))]
            results.append({"top-1": top_1([each[0][0] if each else None for each in ranked], truth)})
            for threshold in _THRESHOLDS:
                results.append(
                    f1([[path for path, score in each if score >= threshold] for each in ranked], truth)
                )
    return {
        measure: max(each.get(measure, 0) for each in results)
        for measure in ("top-1", "micro F1", "macro F1")
    }


def train(folder, corpus, backend):
    """On all the training documents. Returns the environment in which Annif then runs in that folder."""
    _write_inputs(folder, corpus, corpus.train, list(corpus.by_class))
    _annif(folder, "load-vocab", "classes", "classes.tsv", "--language", corpus.language)
    _annif(folder, "train", backend, "train.tsv")
    return _environment(folder)


def seconds_from_files(folder, corpus):
    """For `load-vocab`, `train` and `eval -j 2` with the omikuji back end."""
    _write_inputs(folder, corpus, corpus.train, list(corpus.by_class))
    start = time.perf_counter()
    _annif(folder, "load-vocab", "classes", "classes.tsv", "--language", corpus.language)
    _annif(folder, "train", "omikuji", "train.tsv")
    _annif(folder, "eval", "omikuji", "test.tsv", "-j", "2")
    return time.perf_counter() - start


def _environment(folder):
    return os.environ | {"NLTK_DATA": str(folder / "nltk")}


def _write_inputs(folder, corpus, examples, paths):
    def line(record):
        return " ".join(f"{record['title']} {record['text']}".split())

    def table(records):
        subjects = (" ".join(filter(None, map(uris.get, each["classes"]))) for each in records)
        return "".join(f"{line(each)}\t{own}\n" for each, own in zip(records, subjects, strict=True) if own)

    uris = {path: f"<https://example.org/{place}>" for place, path in enumerate(paths)}
    common = f"language={corpus.language}\nanalyzer=snowball({_ANALYSERS[corpus.language]})\nvocab=classes\n"
    files = {
        "projects.cfg": "".join(
            f"[{each}]\nname={each}\nbackend={each}\n{common}" for each in ("svc", "omikuji")
        ),
        "classes.tsv": "".join(f"{uri}\t{path}\n" for path, uri in uris.items()),
        "train.tsv": table(examples),
        "test.tsv": table(corpus.test),
    }
    files |= {f"test/{place}.txt": line(record) for place, record in enumerate(corpus.test)}
    # Annif would download these, and needs them only for splitting sentences.
    for name in ("collocations.tab", "sent_starters.txt", "abbrev_types.txt", "ortho_context.tab"):
        files[f"nltk/tokenizers/punkt_tab/english/{name}"] = ""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")


def _annif(folder, *arguments):
    environment = _environment(folder)
    done = subprocess.run(["annif", *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"annif {' '.join(arguments)} failed:\n{done.stderr}")


def _read_ranking(path, paths):
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return [(paths[int(row[0].strip("<>").rpartition("/")[2])], float(row[-1])) for row in rows]
