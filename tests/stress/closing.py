"""Closes the real program in the midst of each kind of job, and times its exit.

python -m tests.stress.closing [WORDS OF A JOB]
"""

import faulthandler
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from taxonomist import ExportOptions, Project, check_project
from tests.building import write_jsonl
from tests.faults.hub import Hub

TARGET_SECONDS = 2
_RECORDS = 60_000
_PATIENCE_SECONDS = 180


def running(file):
    """Whether some thread is inside a file whose path ends so."""

    def frames(frame):
        return [frame, *frames(frame.f_back)] if frame else []

    tops = sys._current_frames().values()
    return any(Path(each.f_code.co_filename).match(file) for top in tops for each in frames(top))


def job(work):
    return lambda session: session.tasks.job("Job", lambda progress: work(session.project, progress), print)


def importing(name):
    return job(
        lambda project, progress: project.importer.documents(project.path.with_name(name), None, progress)
    )


def exporting(project, progress):
    project.exporter.documents(project.path.with_name("out.xlsx"), ExportOptions(overwrite=True), progress)


# Each job has its project, what starts it, and a file whose code shows that it is under way.
JOBS = {
    "first compilation": ("sample", lambda session: session.live.classify(), "numba/core/compiler.py"),
    "stalled download": ("download", lambda session: session.live.classify(), "httpcore*/_backends/sync.py"),
    "reading web pages": ("sample", importing("pages"), "formats/reading/workers.py"),
    "big import, writing": ("large", importing("records.jsonl"), "store/documents.py"),
    "big import, finishing": ("large", importing("records.jsonl"), "store/snapshot.py"),
    "counting words": ("large", lambda session: session.live.classify(), "features/terms.py"),
    "export": ("large", job(exporting), "xlsxwriter/worksheet.py"),
    "export, packing": ("large", job(exporting), "xlsxwriter/packager.py"),
    "backup": ("large", job(Project.back_up), "store/backups.py"),
}


def use_and_close(name, path):
    """Runs in the program's own process. It prints the moment at which the user asks to close."""
    from PySide6.QtCore import QSettings, QTimer

    from taxonomist.gui import application

    _, start, sign = JOBS[name]
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(path.parent))
    prepare, started = application.prepare, []

    def watch(app):
        window = next((each for each in app.topLevelWidgets() if getattr(each, "session", None)), None)
        if window and not started:
            started.append(start(window.session))
        elif window and running(sign):
            print(time.time(), flush=True)
            window.close()

    def prepare_and_watch(app):
        prepare(app)
        timer = QTimer(app, interval=10)
        timer.timeout.connect(lambda: watch(app))
        timer.start()

    faulthandler.dump_traceback_later(_PATIENCE_SECONDS, exit=True)
    application.prepare = prepare_and_watch
    sys.exit(application.run(path))


def make_files(folder):
    def records(kind):
        words = " ".join(f"{kind}word{at}" for at in range(60))
        return (
            {"title": f"{kind} {at}", "text": words, "classes": [f"C{at % 50}"]} for at in range(_RECORDS)
        )

    write_jsonl(folder / "records.jsonl", records("new"))
    (folder / "pages").mkdir()
    for at in range(20):
        (folder / "pages" / f"{at}.html").write_text("<html><body>" + "<p>word</p>" * 300_000)
    for name in ("sample", "download", "large"):
        with Project.create(folder / f"{name}.taxo", words_only=name != "download", sample=True) as project:
            project.configure(classify_automatically=False)
            if name == "large":
                project.importer.documents(write_jsonl(folder / "old.jsonl", records("old")))


def close_during(name, folder, hub):
    """The seconds from the request to the exit, and whatever was not clean."""
    path = folder / f"{JOBS[name][0]}.taxo"
    before, environment = check_project(path), dict(os.environ, HF_ENDPOINT=hub.address, HF_HUB_OFFLINE="0")
    environment.update(HF_HOME=str(folder), HF_HUB_CACHE=str(folder), no_proxy="127.0.0.1")
    environment.update(TMPDIR=str(scratch := Path(tempfile.mkdtemp(dir=folder))))
    if name == "first compilation":
        environment["NUMBA_CACHE_DIR"] = str(folder / "nothing compiled")
    command = [sys.executable, "-m", __spec__.name, name, path]
    with psutil.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        if not (asked := program.stdout.readline()):
            return 0, [f"the job was never seen: {program.stderr.read().decode()[-300:]!r}"]
        children = program.children(recursive=True) if program.is_running() else []
        status = program.wait()
        seconds = time.time() - float(asked)
        _, orphans = psutil.wait_procs(children, 10)
        said = program.stderr.read().decode()
    left = [*scratch.iterdir(), *folder.rglob(".taxonomist-*")]
    faults = {
        f"exit status {status}": status,
        "a process is left": [each for each in orphans if each.status() != psutil.STATUS_ZOMBIE],
        f"it printed {said[-300:]!r}": "Traceback" in said or "leaked" in said,
        "half an import": check_project(path).documents - before.documents not in (0, _RECORDS),
        f"files are left: {left}": left,
    }
    return seconds, [fault for fault, found in faults.items() if found]


def main(words=""):
    failed, hub = False, Hub()
    hub.fault = "stalled"
    print("| Closing during | Seconds | Faults |\n| --- | --- | --- |", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ.update(dict.fromkeys(("TAXONOMIST_DATA", "TAXONOMIST_CACHE"), f"{folder}/own"))
        os.environ["TAXONOMIST_BACKUPS"] = f"{folder}/own"
        make_files(Path(folder))
        for name in (each for each in JOBS if words in each):
            seconds, faults = close_during(name, Path(folder), hub)
            failed |= bool(faults) or seconds > TARGET_SECONDS
            print(f"| {name} | {seconds:.2f} | {'; '.join(faults) or 'none'} |", flush=True)
    hub.close()
    return int(failed)


if __name__ == "__main__":
    if sys.argv[2:]:
        use_and_close(sys.argv[1], Path(sys.argv[2]))
    sys.exit(main(*sys.argv[1:]))
