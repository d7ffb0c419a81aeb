"""A real Dask cluster on loopback, with workers in processes of their own."""

import os
import socket
import subprocess
import sys

import distributed
import pytest

from taxonomist import Decision, Progress, Record, RefusedError, Rule, SuggestOptions
from taxonomist.learning.portable import pack, unpack
from taxonomist.project import cluster, suggesting
from tests.building import read_jsonl, write_jsonl


@pytest.fixture
def source(sample_project, tmp_path):
    documents = list(sample_project.documents.read(sample_project.documents.all()))
    records = [
        {"id": f"{copy}-{each.id}", "title": each.title, "text": each.text, "metadata": each.metadata}
        for copy in range(5)
        for each in documents
    ]
    return write_jsonl(tmp_path / "in.jsonl", records)


@pytest.fixture
def scheduler(tmp_path):
    """Its address, and its two workers."""
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, protocol="tcp", silence_logs=50, **loopback) as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
        command += ["--host=127.0.0.1", "--no-nanny", "--no-dashboard", "--nthreads=1"]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
        workers = [subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            local.wait_for_workers(2, timeout=120)
            yield local, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_the_output_is_the_same_when_a_worker_is_killed(sample_project, source, scheduler, monkeypatch):
    (local, workers), sent, here, there = scheduler, [], *(source.with_stem(e) for e in ("here", "there"))
    monkeypatch.setattr(suggesting, "_PAGE_RECORDS", 20)
    monkeypatch.setattr(cluster, "pack", lambda model: sent.append(model) or pack(model))
    sample_project.rules.add("Aviation", Rule("tfidf(garden) > 0.5 AND year >= 2010"))
    sample_project.suggester.files(source, here, SuggestOptions(top=3))

    def kill_midway(stage, done, _total):
        if stage == "Reading documents" and done == 500:
            workers[0].kill()

    options = SuggestOptions(top=3, scheduler=local.scheduler_address)
    written = sample_project.suggester.files(source, there, options, Progress(kill_midway))
    assert workers[0].wait(10) < 0 and written.count == 1200 and len(sent) == 1
    assert there.read_bytes() == here.read_bytes()
    assert any("rule" in each for line in read_jsonl(there) for each in line["suggested"])
    assert not [name for name in local.scheduler.worker_plugins if name.startswith("taxonomist")]


def test_the_model_carries_no_document(sample_project):
    packed = pack(sample_project.classifier.model())
    assert b"Railways" in packed
    assert not any(each in packed for each in (b"Ultramarine", b"sample-001", bytes(sample_project.path)))


def assert_it_travels(project, folder):
    model, page = (
        project.classifier.model(),
        [Record("Comets", "Ice and dust."), Record(text="A steam train")],
    )
    wanted = suggesting.file_page(model, page, 3)
    assert suggesting.file_page(unpack(pack(model), folder), page, 3) == wanted and wanted[0].ranked


def test_every_classifier_travels(sample_project, tmp_path):
    leaves = filter(sample_project.taxonomy.is_leaf, sample_project.taxonomy)
    for method in sample_project.methods.every_learner():
        sample_project.methods.override(next(leaves), method)
    assert_it_travels(sample_project, tmp_path)


def test_the_language_model_travels(empty_project, model_folder, tmp_path):
    empty_project.configure(words_only=False, sentence_model=str(model_folder))
    labelled = {"Stars": "Astronomy", "Railways": "Transport"}
    empty_project.importer.records(
        Record(text, decisions=[Decision(path)]) for text, path in labelled.items()
    )
    assert_it_travels(empty_project, tmp_path)
    assert (tmp_path / "model.onnx").stat().st_size > 1_000_000


def test_a_scheduler_that_is_not_there(sample_project, source, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECTING_SECONDS", 0.2)
    # Bound and not listening: the port is ours, and refuses.
    with socket.socket() as own, pytest.raises(RefusedError, match=r"cluster at .* Nothing was written"):
        own.bind(("127.0.0.1", 0))
        options = SuggestOptions(scheduler=f"tcp://127.0.0.1:{own.getsockname()[1]}")
        sample_project.suggester.files(source, source.with_stem("out"), options)
    assert not source.with_stem("out").exists()
