import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from taxonomist.core.errors import CancelledError
from taxonomist.core.progress import Progress
from taxonomist.formats import limits
from taxonomist.formats.reading import read_documents, registry
from taxonomist.formats.reading.source import Job
from taxonomist.formats.reading.workers import Workers
from tests.formats.reading.files import read, titles, write


@pytest.fixture
def faulty_reader(monkeypatch):
    """Every file is read in a worker, which does as the file's name says."""

    def work(source):
        if "crash" in source.name:
            os._exit(1)
        if "hang" in source.name:
            source.path.with_suffix(".pid").write_text(str(os.getpid()))
            time.sleep(60)
        return [source.document("", "Words")]

    monkeypatch.setattr(registry.Format, "read", lambda self, source: [Job(work)])


def test_a_file_that_hangs_or_crashes_its_reader_costs_only_itself(tmp_path, monkeypatch, faulty_reader):
    monkeypatch.setattr(limits, "READER_SECONDS", 3)
    for name in ("1", "2 crash", "3", "4 hang", "5"):
        write(tmp_path / f"{name}.txt", "Words")
    records, problems = read(tmp_path)
    assert titles(records) == ["1", "3", "5"]
    assert [problem.cause for problem in problems] == [
        "it crashed its reader",
        "reading it took more than the limit of 3 seconds",
    ]


def test_cancelling_ends_a_worker_that_hangs(tmp_path, faulty_reader):
    progress, pid = Progress(), tmp_path / "hang.pid"

    def cancel_once_it_hangs():
        deadline = time.monotonic() + 30
        while not (pid.exists() and pid.read_text()) and time.monotonic() < deadline:
            time.sleep(0.02)
        progress.cancel()

    threading.Thread(target=cancel_once_it_hangs).start()
    with pytest.raises(CancelledError):
        list(read_documents([write(tmp_path / "hang.txt", "Words")], progress=progress))
    assert not psutil.pid_exists(int(pid.read_text()))


def test_a_script_needs_no_main_guard(tmp_path):
    script = (
        "import pathlib, sys\nfrom taxonomist.formats.reading import read_documents\n"
        "print([record.text for record in read_documents([pathlib.Path(sys.argv[1])])])"
    )
    command = [sys.executable, write(tmp_path / "script.py", script), write(tmp_path / "a.html", "<p>Words")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.stdout.strip(), done.stderr) == ("['Words']", "")


def test_a_reader_that_dies_between_two_files_costs_neither():
    with closing(Workers()) as workers:
        workers._threads = ThreadPoolExecutor(1)
        first = psutil.Process(workers.submit(os.getpid).result())
        first.kill()
        psutil.wait_procs([first])
        assert workers.submit(os.getpid).result() != first.pid
