"""Commands on a project as a whole."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from taxonomist.cli.common import AsJson, ProjectPath, open_project, print_json, say

commands = typer.Typer()

_LANGUAGE = "The documents' main language, such as en or de. By default it is told from them."
_MODEL = "A Hugging Face name or a folder with an ONNX sentence model. Empty for the default."


@commands.command("open")
def open_window(project: Annotated[Path | None, typer.Argument(metavar="[PROJECT]")] = None) -> None:
    """Open the window."""
    from taxonomist.gui.application import run

    raise typer.Exit(run(project))


@commands.command()
def new(
    project: ProjectPath,
    language: Annotated[str, typer.Option(metavar="CODE", help=_LANGUAGE)] = "",
    single_label: Annotated[
        bool, typer.Option("--single-label", help="At most one class a document.")
    ] = False,
    words_only: Annotated[
        bool, typer.Option("--words-only", help="Download and use no sentence model.")
    ] = False,
    sample: Annotated[bool, typer.Option("--sample", help="Fill it with the sample collection.")] = False,
) -> None:
    """Create a project."""
    from taxonomist.project.project import Project

    with Project.create(
        project, language=language, single_label=single_label, words_only=words_only, sample=sample
    ):
        say(f"Created {project}.")


@commands.command()
def info(project: ProjectPath, as_json: AsJson = False) -> None:
    """Count the documents, classes and decisions."""
    from taxonomist.project.safety import read_info

    counts = read_info(project)
    if as_json:
        print_json(asdict(counts))
    else:
        say(f"{counts}.")


@commands.command()
def settings(
    project: ProjectPath,
    language: Annotated[str | None, typer.Option(metavar="CODE", help=_LANGUAGE)] = None,
    single_label: Annotated[bool | None, typer.Option("--single-label/--multi-label")] = None,
    words_only: Annotated[bool | None, typer.Option("--words-only/--sentences")] = None,
    sentence_model: Annotated[str | None, typer.Option(metavar="NAME", help=_MODEL)] = None,
    display_language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language of class names.")
    ] = None,
) -> None:
    """Change settings, and print them all as JSON."""
    given = {
        "language": language,
        "single_label": single_label,
        "words_only": words_only,
        "sentence_model": sentence_model,
        "display_language": display_language,
    }
    with open_project(project) as opened:
        if changes := {name: value for name, value in given.items() if value is not None}:
            opened.configure(**changes)
        print_json(asdict(opened.settings))


@commands.command()
def undo(project: ProjectPath) -> None:
    """Undo your last action."""
    with open_project(project) as opened:
        say(opened.undo())


@commands.command()
def redo(project: ProjectPath) -> None:
    """Redo what was last undone."""
    with open_project(project) as opened:
        say(opened.redo())
