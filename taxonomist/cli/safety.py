"""Commands that check a project, and back it up or restore it."""

from dataclasses import asdict, astuple
from typing import Annotated

import typer

from taxonomist.cli.common import AsJson, ProjectPath, open_project, print_json, print_table, say
from taxonomist.core.errors import RefusedError

commands = typer.Typer()


@commands.command()
def check(project: ProjectPath) -> None:
    """Verify a project file, changing nothing."""
    from taxonomist.project.safety import check_project

    say(f"{project} is sound: {check_project(project)}.")


@commands.command()
def back_up(project: ProjectPath) -> None:
    """Make a backup now. It is never rotated away."""
    with open_project(project) as opened:
        say(opened.back_up().path)


@commands.command()
def backups(project: ProjectPath, as_json: AsJson = False) -> None:
    """List a project's backups, newest first."""
    from taxonomist.project.safety import list_backups

    found = [(number, each, each.info()) for number, each in enumerate(list_backups(project), 1)]
    if as_json:
        print_json(
            [
                {
                    "number": number,
                    "date": each.date,
                    "reason": each.reason,
                    "path": str(each.path),
                    **(asdict(info) if info else {}),
                }
                for number, each, info in found
            ]
        )
    else:
        print_table(
            ["number", "date", "documents", "classes", "confirmed", "rejected", "reason"],
            [
                (number, each.date, *(astuple(info) if info else "????"), each.reason)
                for number, each, info in found
            ],
        )


@commands.command()
def restore(
    project: ProjectPath,
    number: Annotated[
        int | None, typer.Argument(min=1, metavar="[NUMBER]", help="By default the last good one.")
    ] = None,
) -> None:
    """Put back a backup, keeping the present state too."""
    from taxonomist.project.safety import list_backups, read_info, restore_backup

    found = list_backups(project)
    if number and number > len(found):
        raise RefusedError(f"There is no backup {number}. See taxonomist backups.")
    kept = restore_backup(project, found[number - 1] if number else None)
    say(f"Restored: {read_info(project)}." + (f" What it replaced is kept as {kept}." if kept else ""))
