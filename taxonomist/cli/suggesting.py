"""Commands that put a trained project to work on texts from outside it."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from taxonomist.cli.classifying import bring_up_to_date
from taxonomist.cli.common import (
    AsJson,
    ProjectPath,
    open_project,
    print_json,
    print_table,
    remark,
    remark_on,
    say,
    shown_progress,
)
from taxonomist.cli.files import Column, ColumnList, Format, Overwrite, named_columns
from taxonomist.core.columns import Columns
from taxonomist.core.errors import RefusedError
from taxonomist.core.extras import require_extra
from taxonomist.core.wording import counted

if TYPE_CHECKING:
    from taxonomist.core.documents import Suggestion

commands = typer.Typer()

_SHOWN = 5
_TOP = f"Add the N best classes, whatever the cut-off. For standard input, {_SHOWN} unless told."


@commands.command()
def suggest(
    project: ProjectPath,
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH...]", help="Files, folders or archives.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="OUT", help="Its extension gives the format.")
    ] = None,
    top: Annotated[int | None, typer.Option(min=0, metavar="N", help=_TOP)] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The title of the text on standard input.")] = "",
    as_json: AsJson = False,
    format_: Format = None,
    overwrite: Overwrite = False,
    subject_source: Annotated[
        str, typer.Option(metavar="CODE", help="For MARC, the source code in $2.")
    ] = "",
    id_column: Column = None,
    title_column: Column = None,
    text_column: ColumnList = None,
    scheduler: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Send the model and the texts to this Dask cluster.")
    ] = "",
) -> None:
    """Suggest classes for the text on standard input, or for files, without adding them to the project."""
    from taxonomist.project.suggesting import SuggestOptions

    if not paths:
        if out or scheduler or format_:
            raise RefusedError("--out, --format and --scheduler are for files. Name the files to read.")
        _suggest_for_input(project, title, _SHOWN if top is None else top, as_json)
        return
    if out is None:
        raise RefusedError("Name the file to write, as in --out suggested.csv.")
    if title or as_json:
        raise RefusedError("--title and --json are for standard input. For JSON, write to a .jsonl file.")
    columns = Columns(id_column, title_column, named_columns(text_column))
    options = SuggestOptions(top or 0, format_, overwrite, subject_source, columns, scheduler)
    with open_project(project) as opened, shown_progress() as progress:
        written = opened.suggester.files(paths, out, options, progress)
    remark(opened.classifier.notice)
    remark_on(written.problems, everything=True)
    say(f"{counted(written.count, 'document')} written to {out}.")


def _suggest_for_input(project: Path, title: str, top: int, as_json: bool) -> None:
    from taxonomist.project.suggesting import read_text

    with open_project(project) as opened:
        taxonomy = opened.taxonomy
        if not len(taxonomy):
            raise RefusedError("The project has no classes to suggest.")
        if sys.stdin.isatty():
            remark("Type or paste the text, and end it with Ctrl+D (on Windows, Ctrl+Z and Enter).")
        text = read_text(sys.stdin.buffer)
        if not (text.strip() or title.strip()):
            raise RefusedError("There is no text on standard input.")
        bring_up_to_date(opened)
        filing, taxonomy = opened.suggest(text, title, top), opened.taxonomy

    def described(each: "Suggestion") -> dict[str, object]:
        rule = {"rule": each.rule} if each.rule else {}
        return {"class": taxonomy.path(each.class_id), "score": round(each.score, 6), **rule}

    if as_json:
        print_json(
            {"suggested": [*map(described, filing.suggested)], "ranked": [*map(described, filing.ranked)]}
        )
        return
    print_table(
        ["score", "suggested", "class"],
        [
            (f"{each.score:.3f}", "rule" if each.rule else "yes" * suggested, taxonomy.path(each.class_id))
            for each, suggested in filing.listed()
        ],
    )


@commands.command()
def serve(
    project: ProjectPath,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = 5000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that clients call it by; may be repeated."),
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="A site whose pages may call it; may be repeated.")
    ] = None,
    allow_learn: Annotated[
        bool, typer.Option("--allow-learn", help="Let clients add examples to the project.")
    ] = False,
    max_request: Annotated[int, typer.Option(min=1, metavar="MB", help="The largest request.")] = 8,
) -> None:
    """Answer Annif's REST API, until interrupted."""
    require_extra("server")
    from taxonomist.server.following import Follower
    from taxonomist.server.guards import Access
    from taxonomist.server.serving import Server

    access = Access(tuple(allow_host or ()), tuple(allow_origin or ()), allow_learn, max_request)
    with closing(Server(host, port, access)) as server:
        with shown_progress() as progress:
            follower = Follower(project, progress, remark)
        with follower:
            remark(follower.project.classifier.notice)
            how = "learning from clients" if allow_learn else "read-only"
            server.run(follower, lambda: say(f"Serving “{follower.name}”, {how}, at {server.url}"))
