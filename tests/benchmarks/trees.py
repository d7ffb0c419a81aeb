"""Fits a large taxonomy with our learner, Omikuji and napkinXC. All are given our tf-idf matrix."""

import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy import sparse
from sklearn.datasets import dump_svmlight_file

from taxonomist import Progress
from taxonomist.features.machine import THREADS
from tests.benchmarks.corpora import Corpus, confirm
from tests.benchmarks.measures import top_1


def compare_trees(name, with_ranking):
    """Rows of the work, the peer, its seconds, ours, and a remark."""
    corpus = Corpus(name)
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, TAXONOMIST_CACHE=folder):
        with corpus.project(words_only=True) as project:
            project.classify()
            confirm(project, corpus.train)
            train, test = (
                project.documents.numbers([r["id"] for r in x]) for x in (corpus.train, corpus.test)
            )
            taught, truth = (
                [[project.taxonomy.find(path) for path in record["classes"]] for record in part]
                for part in (corpus.train, corpus.test)
            )
            if with_ranking:
                _fit(project)
            seconds, model = _fit(project)
        features = model.learnt.features
        matrix = sparse.csr_matrix(features.rows.terms.matrix(len(features.space.vocabulary)))
        matrix.sort_indices()
        examples, tests = matrix[features.rows_of(train)], matrix[features.rows_of(test)]
        theirs, their_best = _omikuji(Path(folder), examples, taught, tests)

        own = top_1([each.ranked[0].class_id for each in model.file(test, 1)], truth)

        def remark(best):
            return f"top-1 {own:.1f} against {top_1(best, truth):.1f}"

        rows = [(f"Fit every node, {name}", "Omikuji", theirs, seconds, remark(their_best))]
        if with_ranking:
            theirs, best = _napkin(Path(folder), examples, taught, tests)
            ours = min(_timed(model.file, test, 5)[0] for _ in range(3))
            rows.append((f"Best five classes, {name}", "napkinXC", theirs, ours, remark(best)))
        return rows


def _timed(function, *arguments, **options):
    start = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - start, result


def _fit(project):
    """From features that are ready, and nothing learnt. It includes the folds and calibration."""
    engine, progress = project.classifier.new_engine(), Progress()
    engine._path.unlink(missing_ok=True)
    engine._collection.features(project.settings, progress)
    seconds, (model,) = _timed(list, engine.update(project.labels, project.settings, progress))
    return seconds, model


def _omikuji(folder, examples, taught, tests):
    """Its time includes reading the matrix, which it takes only from a file."""
    import omikuji

    classes = sorted({each for own in taught for each in own})
    labels = sparse.csr_matrix(
        (
            np.ones(sum(map(len, taught))),
            np.searchsorted(classes, np.concatenate(taught)),
            np.cumsum([0, *map(len, taught)]),
        )
    )
    # Its reader refuses a document without terms.
    worded = np.flatnonzero(np.diff(examples.indptr))
    examples, labels = examples[worded], labels[worded]
    with (folder / "train.txt").open("wb") as file:
        file.write(f"{examples.shape[0]} {examples.shape[1]} {len(classes)}\n".encode())
        dump_svmlight_file(examples, labels, file, multilabel=True)
    seconds, model = _timed(omikuji.Model.train_on_data, str(folder / "train.txt"), n_threads=THREADS)
    best = (model.predict(list(zip(row.indices.tolist(), row.data.tolist(), strict=True))) for row in tests)
    return seconds, [classes[each[0][0]] for each in best]


def _napkin(folder, examples, taught, tests):
    from napkinxc.models import PLT

    model = PLT(str(folder / "napkin"), threads=THREADS)
    model.fit(examples, taught)
    seconds, best = min(_timed(model.predict, tests, top_k=5) for _ in range(3))
    return seconds, [each[0] for each in best]
