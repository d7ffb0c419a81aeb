"""Arguments and output that the commands share."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from taxonomist.core.progress import Progress

if TYPE_CHECKING:
    from taxonomist.project.project import Project

ProjectPath = Annotated[Path, typer.Argument(metavar="PROJECT", help="The .taxo file.")]
ClassName = Annotated[str, typer.Argument(metavar="CLASS", help="A path, or a unique name, notation or URI.")]
Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="The documents' ids.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_MOST_LINES = 20
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def open_project(path: Path) -> "Project":
    from taxonomist.project.project import Project

    return Project(path)


def plain(text: object) -> str:
    """Users' text on one line, without the control characters that a terminal would obey."""
    return _CONTROL.sub(" ", str(text))


def say(text: object) -> None:
    typer.echo(plain(text))


def remark(text: object) -> None:
    if text:
        typer.echo(plain(text), err=True)


def remark_on(items: Sequence[object], everything: bool = False) -> None:
    for item in items if everything else items[:_MOST_LINES]:
        remark(item)
    if len(items) > _MOST_LINES and not everything:
        remark(f"… and {len(items) - _MOST_LINES:,} more.")


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The last column is the long one, and is not padded."""
    lines = [list(header), *([plain(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for *cells, last in lines:
        typer.echo("  ".join([*map(str.rjust, cells, widths), last]))


def percent(fraction: float | None) -> str:
    return "-" if fraction is None else f"{fraction:.1%}"


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """On standard error: a bar in a terminal, and always a line for a stage that is a whole sentence."""
    told: set[str] = set()

    def tell(stage: str, done: int, total: int) -> None:
        if stage.endswith(".") and stage not in told:
            told.add(stage)
            remark(stage)

    if not sys.stderr.isatty():
        yield Progress(tell)
        return
    from rich import console, progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        tasks: dict[str, progress.TaskID] = {}

        def draw(stage: str, done: int, total: int) -> None:
            tell(stage, done, total)
            if stage not in tasks:
                while tasks:
                    bar.remove_task(tasks.popitem()[1])
                tasks[stage] = bar.add_task(plain(stage)[:50], total=None)
            bar.update(tasks[stage], completed=done, total=total or None)

        yield Progress(draw)
