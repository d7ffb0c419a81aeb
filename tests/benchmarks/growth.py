"""Time and peak memory as a collection grows, each step in a process of its own. Words only.

Run: python -m tests.benchmarks.growth [--keep FOLDER] [SIZE...]
The documents are short, and one in ten is an example. With --keep, the million stays for `window`.
"""

from tests.benchmarks.kept import Kept, parser_with_keep, projects_folder
from tests.benchmarks.timing import print_table, timed_python

_FEATURES = """
import sys
from taxonomist import Progress, Project
with Project(sys.argv[1]) as project:
    project.classifier.engine._collection.features(project.settings, Progress())
"""


def steps(folder, size):
    kept = Kept(folder, "million" if size == 1_000_000 else f"varied-{size}")
    yield kept.import_varied("records", size)
    yield timed_python("-c", _FEATURES, kept.path)
    yield kept.run("classify")
    yield kept.run("discover")
    yield kept.run("duplicates")
    yield kept.run("export", kept.folder / "out.jsonl")
    (kept.folder / "out.jsonl").unlink()


def main():
    parser = parser_with_keep(__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000, 1_000_000])
    options = parser.parse_args()
    with projects_folder(options) as folder:
        # Compiles whatever has not been compiled yet.
        list(steps(folder, 3000))
        print_table(
            ["Documents", "Import", "Features", "Training", "Discovery", "Duplicates", "Export"],
            ([f"{size:,}", *steps(folder, size)] for size in options.sizes),
        )


if __name__ == "__main__":
    main()
