"""Fits a large taxonomy with our learner, Omikuji and napkinXC. All are given our tf-idf matrix."""

import contextlib
import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy import sparse
from sklearn.datasets import dump_svmlight_file

from taxonomist import Progress
from taxonomist.features.machine import THREADS
from taxonomist.learning.calibration import Calibration
from taxonomist.learning.syllabus import Syllabus, usual_folds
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
            with _without_folds(usual_folds(project.labels) + 1):
                bare_seconds, bare = _fit(project)
            seconds, model = _fit(project)
        features = model.learnt.features
        matrix = sparse.csr_matrix(features.rows.terms.matrix(len(features.space.vocabulary)))
        matrix.sort_indices()
        examples, tests = matrix[features.rows_of(train)], matrix[features.rows_of(test)]
        theirs, their_best = _omikuji(Path(folder), examples, taught, tests)

        def remark(own, best=their_best):
            ours = top_1([each.ranked[0].class_id for each in own.file(test, 1)], truth)
            return f"top-1 {ours:.1f} against {top_1(best, truth):.1f}"

        rows = [
            (f"Fit every node, {name}", "Omikuji", theirs, bare_seconds, remark(bare)),
            ("The same, with our folds and cut-offs", "Omikuji", theirs, seconds, remark(model)),
        ]
        if with_ranking:
            theirs, best = _napkin(Path(folder), examples, taught, tests)
            ours = min(_timed(model.file, test, 5)[0] for _ in range(3))
            rows.append((f"Best five classes, {name}", "napkinXC", theirs, ours, remark(model, best)))
        return rows


def _timed(function, *arguments, **options):
    start = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - start, result


def _fit(project):
    """From features that are ready, and nothing learnt."""
    engine, progress = project.classifier.new_engine(), Progress()
    engine._path.unlink(missing_ok=True)
    engine._collection.features(project.settings, progress)
    seconds, (model,) = _timed(list, engine.update(project.labels, project.settings, progress))
    return seconds, model


@contextlib.contextmanager
def _without_folds(runs):
    """One fit a node, as the peers make. With no held-out scores, calibration keeps its prior."""
    usual_lesson, usual_calibration = Syllabus.lesson, Calibration.fit

    def lesson(self, fork, progress):
        whole = usual_lesson(self, fork, progress)
        return replace(whole, folds=0 * whole.folds, fold_count=0)

    def prior(margins, signs, folds, _, sizes):
        one = usual_calibration(margins[:0], signs[:0], folds[:0], 0, sizes)
        return Calibration(*(each.repeat(runs, 0) for each in vars(one).values()))

    with (
        patch.object(Syllabus, "lesson", lesson),
        patch.object(Calibration, "fit", prior),
        patch("taxonomist.learning.group._ENOUGH_UNSORTED", np.inf),
    ):
        yield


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
