"""Commands that edit and remove documents, and keep searches."""

from typing import Annotated

import typer

from taxonomist.cli.common import AsJson, Ids, ProjectPath, open_project, print_json, print_table
from taxonomist.cli.deciding import report

commands = typer.Typer()

SearchName = Annotated[str, typer.Argument(metavar="NAME")]


@commands.command()
def edit_document(
    project: ProjectPath,
    id_: Annotated[str, typer.Argument(metavar="ID")],
    title: Annotated[str | None, typer.Option(metavar="TEXT")] = None,
    text: Annotated[str | None, typer.Option("--text", metavar="TEXT")] = None,
) -> None:
    """Change a document's title or text. Its source file is not touched."""
    with open_project(project) as opened:
        report(opened.documents.edit(id_, title, text))


@commands.command()
def remove_documents(project: ProjectPath, ids: Ids) -> None:
    """Take documents out of the project, with their decisions."""
    with open_project(project) as opened:
        report(opened.documents.remove(ids))


@commands.command()
def metadata(
    project: ProjectPath,
    field: Annotated[str | None, typer.Argument(metavar="[FIELD]")] = None,
    values: Annotated[list[str] | None, typer.Argument(metavar="[VALUE]...")] = None,
    as_json: AsJson = False,
) -> None:
    """List the metadata fields, the values of one, or the documents that have some of those values."""
    rows: list[tuple[object, ...]]
    with open_project(project) as opened:
        documents = opened.documents
        if field is None:
            header, rows = ["field"], [(each,) for each in documents.metadata_fields()]
        elif not values:
            header = ["documents", "value"]
            rows = [(n, value) for value, n in documents.values(field).items()]
        else:
            header = ["id", "title"]
            rows = [(e.id, e.title) for e in documents.rows(documents.having(field, values))]
    if as_json:
        print_json([dict(zip(header, row, strict=True)) for row in rows])
    else:
        print_table(header, rows)


@commands.command()
def save_search(
    project: ProjectPath, name: SearchName, query: Annotated[str, typer.Argument(metavar="QUERY")]
) -> None:
    """Keep a search under a name."""
    with open_project(project) as opened:
        report(opened.views.save_search(name, query))


@commands.command()
def forget_search(project: ProjectPath, name: SearchName) -> None:
    """Remove a saved search."""
    with open_project(project) as opened:
        report(opened.views.forget_search(name))


@commands.command()
def saved_searches(project: ProjectPath, as_json: AsJson = False) -> None:
    """List the saved searches."""
    with open_project(project) as opened:
        searches = opened.views.searches()
    if as_json:
        print_json([{"name": name, "query": query} for name, query in searches.items()])
    else:
        print_table(["name", "query"], searches.items())
