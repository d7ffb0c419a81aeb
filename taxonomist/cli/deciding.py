"""Commands that find documents and decide on them."""

from typing import Annotated

import typer

from taxonomist.cli.common import (
    AsJson,
    ClassName,
    Ids,
    ProjectPath,
    open_project,
    print_json,
    print_table,
    say,
)
from taxonomist.core.changes import Change

commands = typer.Typer()


def report(change: Change) -> None:
    say(change or "Nothing needed changing.")


@commands.command()
def search(
    project: ProjectPath,
    query: Annotated[
        str, typer.Argument(metavar="QUERY", help='Words, "phrases", AND, OR, NOT, field:word.')
    ],
    limit: Annotated[int, typer.Option(min=0, metavar="N")] = 50,
    saved: Annotated[bool, typer.Option("--saved", help="QUERY is the name of a saved search.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the documents that match a search."""
    with open_project(project) as opened:
        query = opened.views.saved_search(query) if saved else query
        rows = opened.documents.rows(opened.documents.search(query)[:limit])
    if as_json:
        print_json([{"id": row.id, "title": row.title} for row in rows])
    else:
        print_table(["id", "title"], [(row.id, row.title or row.beginning) for row in rows])


@commands.command()
def assign(
    project: ProjectPath,
    class_: ClassName,
    ids: Ids,
    here_only: Annotated[bool, typer.Option("--here-only", help="And in none of its children.")] = False,
) -> None:
    """Confirm documents as examples of a class."""
    with open_project(project) as opened:
        report((opened.decisions.confirm_here_only if here_only else opened.decisions.confirm)(class_, ids))


@commands.command()
def reject(project: ProjectPath, class_: ClassName, ids: Ids) -> None:
    """Reject documents for a class and its descendants."""
    with open_project(project) as opened:
        report(opened.decisions.reject(class_, ids))


@commands.command()
def take_back(project: ProjectPath, class_: ClassName, ids: Ids) -> None:
    """Make documents candidates of a class again."""
    with open_project(project) as opened:
        report(opened.decisions.take_back(class_, ids))
