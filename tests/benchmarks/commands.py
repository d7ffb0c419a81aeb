"""Times every other command, from the start of its process, on a tiny project and on a large one.

Run: python -m tests.benchmarks.commands [--keep FOLDER] [--large COLLECTION] [--only WORD...]
"""

import json
import shlex
import shutil
import subprocess
import sys

from tests.benchmarks.kept import Kept, parser_with_keep, projects_folder
from tests.benchmarks.timing import print_table, timed_command

# Those that read the classifier come first, so that none of them pays for another's change.
_COMMANDS = """
info
settings
classes
search "energy OR light"
metadata
decisions {id}
check
classify
candidates {leaf}
candidates {leaf} --order useful
figures {leaf}
why {leaf} {id}
similar {id}
terms {leaf}
suggest {out}/outside.jsonl --out {out}/suggested.csv
evaluate
evaluate --folds 10
confusion
doubts
health
map {out}/map.svg
report {out}/report.html
report {out}/report.pdf
duplicates
discover
propose-names {leaf}
rules {leaf} --include energy --dry-run
export {out}/all.jsonl
export {out}/all.jsonl.gz --with-suggestions --top 5
export {out}/all.csv
export {out}/all.xlsx
export {out}/all.mrc
export {out}/all.ris
export {out}/split.jsonl --test-share 0.2
export-taxonomy {out}/classes.ttl
export-taxonomy {out}/classes.csv
import {out}/all.jsonl
back-up
spot-check {leaf} --new
cutoff {leaf} --recall 0.5
reject {leaf} {id}
undo
merge-copy {out}/copy.taxo --dry-run
import {out}/outside.jsonl
classify
split-class {leaf} --groups 2
edit-document {id} --title Changed
remove-documents {id}
add-class Added
move-classes {leaf} --under Added
rename-class Added Renamed
delete-classes Renamed
restore
"""


def ready(kept):
    """Classifies the project, and returns what fills the blanks in the commands."""
    kept.run("classify")
    out = kept.folder / "out"
    out.mkdir()
    shutil.copy(kept.path, out / "copy.taxo")
    lines = (json.dumps({"id": f"outside-{n}", "title": f"Light and energy, part {n}"}) for n in range(100))
    (out / "outside.jsonl").write_text("\n".join(lines))
    classes = _json(kept, "classes")
    inner = {each["class"].rpartition(" > ")[0] for each in classes}
    leaf = max((each for each in classes if each["class"] not in inner), key=lambda each: each["examples"])
    return {"out": out, "leaf": leaf["class"], "id": _json(kept, "candidates", leaf["class"])[0]["id"]}


def _json(kept, command, *arguments):
    line = [sys.executable, "-m", "taxonomist", command, kept.path, *arguments, "--json"]
    return json.loads(subprocess.run(line, check=True, capture_output=True).stdout)


def timings(kept, lines):
    blanks = ready(kept)
    timed_command("--help")
    found = [timed_command("--help")]
    for line in lines:
        try:
            found.append(kept.run(*(word.format_map(blanks) for word in shlex.split(line))))
        except RuntimeError as error:
            found.append(f"Refused: {str(error).splitlines()[-1][-80:]}")
    shutil.rmtree(kept.folder)
    return found


def main():
    parser = parser_with_keep(__doc__)
    parser.add_argument("--large", default="tib-en")
    parser.add_argument("--only", nargs="+", default=[""], help="the commands that begin so")
    options = parser.parse_args()
    lines = [line for line in _COMMANDS.strip().splitlines() if line.startswith(tuple(options.only))]
    with projects_folder(options) as folder:
        tiny = timings(Kept(folder, "sample").afresh("--sample"), lines)
        source = Kept(folder, options.large).built()
        source.run("classify")
        large = timings(source.copied("commands"), lines)
    names = [f"`{line.replace('{out}/', '').format(leaf='CLASS', id='ID')}`" for line in ["--help", *lines]]
    print_table(["Command", "The sample", options.large], zip(names, tiny, large, strict=True))


if __name__ == "__main__":
    main()
