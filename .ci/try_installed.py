"""Does the main job with an installed Taxonomist, in an empty folder and as a new user.

python3 .ci/try_installed.py PROGRAM [--sentences]

With --sentences it also downloads and uses the language model. The window needs Xvfb and xdotool.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = Path(sys.argv[1]).absolute()
PROJECT = "trial.taxo"


def run(*arguments: str, text: str = "") -> str:
    done = subprocess.run([PROGRAM, *arguments], input=text, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0 and "words alone" not in done.stderr, (arguments, done.stderr)
    return done.stdout


def main_job(sentences: bool) -> None:
    run("new", PROJECT, "--sample", *([] if sentences else ["--words-only"]))
    best = json.loads(run("candidates", PROJECT, "Railways", "--json"))[0]
    run("assign", PROJECT, "Railways", best["id"])
    assert json.loads(run("evaluate", PROJECT, "--json"))["micro"]["f1"] > 0.5
    answer = json.loads(run("suggest", PROJECT, "--json", text="Steam trains and their stations"))
    assert answer["ranked"][0]["class"] == "Transport > Railways", answer
    run("export", PROJECT, "sorted.jsonl", "--with-suggestions")
    assert Path("sorted.jsonl").read_bytes().count(b"\n") == 240


def files() -> None:
    """Each goes out and comes in again. The PDF and the workbook are read in other processes."""
    run("report", PROJECT, "report.pdf")
    exports = ("out.xlsx", "out.mrc", "out.bib")
    for name in exports:
        run("export", PROJECT, name)
    Path("page.rtf").write_text(r"{\rtf1 Bread and cakes\par}")
    told = run("suggest", PROJECT, "report.pdf", "page.rtf", *exports, "--out", "all.csv")
    assert told.startswith(f"{2 + 240 * len(exports)} documents"), told
    run("export-taxonomy", PROJECT, "classes.ttl")
    assert run("import-taxonomy", PROJECT, "classes.ttl").startswith("0 classes added")


def window() -> None:
    def xdotool(*words: str) -> str:
        return subprocess.check_output(["xdotool", *words], env=screen, text=True, timeout=120)

    display = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(display, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        screen = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        shown = subprocess.Popen([PROGRAM, PROJECT], env=screen, stderr=subprocess.PIPE, text=True)
        try:
            found = xdotool("search", "--sync", "--onlyvisible", "--name", Path(PROJECT).stem).split()[0]
            xdotool("windowfocus", "--sync", found, "sleep", "2", "key", "ctrl+q")
            shown.wait(60)
        finally:
            shown.kill()
            server.terminate()
            complaints = shown.communicate()[1]
            print(complaints, end="", file=sys.stderr)
    assert shown.returncode == 0 and "Traceback" not in complaints and "Cannot open" not in complaints
    assert not list(Path("data").rglob("*.log")), "the window logged an error"


def desktop() -> None:
    run("register")
    assert Path("data/icons/hicolor/scalable/apps/taxonomist.svg").read_text().startswith("<svg")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ |= {f"XDG_{name.upper()}_HOME": f"{folder}/{name}" for name in ("cache", "config", "data")}
        main_job("--sentences" in sys.argv)
        files()
        window()
        desktop()
    print(f"{PROGRAM} works.")
