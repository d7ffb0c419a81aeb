"""The command line. Commands import what they need when they run, so that it starts at once."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

import typer

import taxonomist
from taxonomist.cli import (
    classes,
    classifying,
    colleague,
    deciding,
    desktop,
    documents,
    evaluating,
    files,
    methods,
    projects,
    reviewing,
    rules,
    safety,
    suggesting,
    workbench,
)
from taxonomist.core.errors import DamagedError, ExistsError, TaxonomistError

app = typer.Typer(
    help="Sort a collection into your own classes. With no command, or only a PROJECT, opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (
    projects,
    files,
    deciding,
    classifying,
    suggesting,
    evaluating,
    reviewing,
    safety,
    classes,
    workbench,
    colleague,
    documents,
    rules,
    methods,
    desktop,
):
    app.add_typer(group.commands)


def run(arguments: Sequence[str]) -> int:
    """The exit status. A failure is one line on standard error."""
    if list(arguments) == ["--version"]:
        typer.echo(f"Taxonomist {taxonomist.__version__}")
        return 0
    if not arguments or (len(arguments) == 1 and Path(arguments[0]).suffix):
        arguments = ["open", *arguments]
    try:
        return int(app(list(arguments), prog_name="taxonomist", standalone_mode=False) or 0)
    except DamagedError as error:
        cause, status = f"{error} See taxonomist restore --help." if error.restorable else str(error), 1
    except ExistsError as error:
        cause, status = f"{str(error).rstrip('.')} with --overwrite.", 1
    except TaxonomistError as error:
        cause, status = str(error), 1
    except typer.TyperException as error:
        cause, status = f"{error.format_message().rstrip('.')}. See taxonomist --help.".replace("?.", "?"), 2
    except typer.Abort:
        cause, status = "Cancelled.", 130
    typer.echo(" ".join(cause.split()), err=True)
    return status


def main() -> None:
    # Imports make many objects and few cycles: collecting often would only slow them.
    gc.set_threshold(200_000, 20, 100)
    status = run(sys.argv[1:])
    # Likewise the last collection, on the way out.
    gc.freeze()
    sys.exit(status)
