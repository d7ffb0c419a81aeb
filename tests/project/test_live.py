import threading

import numpy as np
import pytest

from taxonomist import Project, ProjectError


class Watcher:
    def __init__(self, project):
        self.project, self._news = project, threading.Condition()
        self.loop = project.go_live(self._hear)

    def _hear(self, status):
        with self._news:
            self._news.notify_all()

    def until(self, test):
        with self._news:
            assert self._news.wait_for(lambda: test(self.loop.status), 120)

    def settle(self):
        self.until(lambda status: status.up_to_date and not status.classifying)


@pytest.fixture
def live(sample_project):
    watcher = Watcher(sample_project)
    watcher.settle()
    return watcher


def test_a_burst_of_decisions_ends_where_a_fresh_start_does(live, monkeypatch, tmp_path):
    project = live.project
    gardening = project.taxonomy.find("Gardening")
    live.loop.focus(gardening)
    for number in project.classifier.candidates(gardening).documents[:6].tolist():
        project.decisions.confirm(gardening, [number])
        assert number not in project.classifier.candidates(gardening).documents
    live.settle()
    assert live.loop.status.summary.classes[gardening] == project.figures.of(gardening)
    monkeypatch.setenv("TAXONOMIST_CACHE", str(tmp_path / "fresh"))
    with Project(project.path) as fresh:
        rankings = [each.classifier.candidates(gardening) for each in (project, fresh)]
    warm, cold = (ranking.scores[np.argsort(ranking.documents)] for ranking in rankings)
    assert warm == pytest.approx(cold, abs=0.05)


def test_switched_off_it_marks_results_stale_until_asked(live):
    project = live.project
    project.configure(classify_automatically=False)
    project.decisions.confirm("Gardening", ["sample-001"])
    assert not live.loop.status.up_to_date
    assert not project.classifier.candidates("Gardening").current
    live.loop.classify()
    live.settle()
    assert project.classifier.candidates("Gardening").current


def test_a_failure_is_told_and_the_next_round_recovers(live, monkeypatch):
    def fail(*_):
        raise ProjectError("The share is gone.")

    with monkeypatch.context() as patch:
        patch.setattr(live.project.classifier.engine, "update", fail)
        live.project.decisions.confirm("Gardening", ["sample-001"])
        live.until(lambda status: status.error == "The share is gone.")
    live.project.undo()
    live.settle()
    assert not live.loop.status.error
