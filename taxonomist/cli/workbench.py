"""Commands that discover classes and look the taxonomy over."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from taxonomist.cli.classes import Under
from taxonomist.cli.common import (
    AsJson,
    ClassName,
    ProjectPath,
    open_project,
    print_json,
    print_table,
    remark,
    say,
    shown_progress,
)
from taxonomist.cli.deciding import report
from taxonomist.cli.files import Overwrite
from taxonomist.core.errors import RefusedError

if TYPE_CHECKING:
    from taxonomist.core.groups import Group
    from taxonomist.project.project import Project

commands = typer.Typer()

GroupCount = Annotated[
    int | None, typer.Option("--groups", metavar="K", help="By default a number is proposed.")
]
Examples = Annotated[int, typer.Option(min=0, metavar="N", help="How many of each group become examples.")]
_TITLES_SHOWN = 3


@commands.command()
def discover(
    project: ProjectPath,
    count: GroupCount = None,
    unsorted: Annotated[bool, typer.Option("--unsorted", help="Only the unsorted documents.")] = False,
    class_: Annotated[
        str | None, typer.Option("--class", metavar="CLASS", help="Only this class's documents.")
    ] = None,
    two_levels: Annotated[bool, typer.Option("--two-levels", help="Divide each group again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Propose classes by clustering the documents. Changes nothing."""
    if unsorted and class_:
        raise RefusedError("Give either --unsorted or --class.")
    with open_project(project) as opened:
        with shown_progress() as progress:
            scope = None
            if class_:
                opened.taxonomy.find(class_)
                opened.classify(progress)
                scope = opened.discovery.documents_of(class_)
            elif unsorted:
                scope = opened.documents.unsorted()
            groups = opened.discovery.groups(scope, count, two_levels, progress)
        remark(opened.classifier.notice)
        if as_json:
            print_json(_as_json(opened, groups))
        else:
            print_table(["documents", "group"], _as_rows(opened, groups, _TITLES_SHOWN))


@commands.command()
def add_groups(
    project: ProjectPath,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="What discover --json printed, as you have edited it.")
    ],
    under: Under = None,
    examples: Examples = 10,
) -> None:
    """Make a class of each group, with its first documents as examples."""
    with open_project(project) as opened:
        report(
            opened.discovery.accept([each.typical(examples) for each in opened.discovery.read(file)], under)
        )


@commands.command()
def split_class(
    project: ProjectPath, class_: ClassName, count: GroupCount = None, examples: Examples = 10
) -> None:
    """Cluster a class's examples into subclasses, and move the most typical into them."""
    with open_project(project) as opened:
        with shown_progress() as progress:
            groups = opened.discovery.groups(opened.decisions.examples(class_), count, progress=progress)
        print_table(["documents", "group"], _as_rows(opened, groups, examples))
        report(opened.discovery.accept([each.typical(examples) for each in groups], class_))


@commands.command()
def propose_names(project: ProjectPath, class_: ClassName, as_json: AsJson = False) -> None:
    """List the distinctive phrases of a class's examples, as other names for it."""
    with open_project(project) as opened, shown_progress() as progress:
        names = opened.discovery.other_names(class_, progress=progress)
    if as_json:
        print_json(names)
    else:
        for each in names:
            say(each)


@commands.command()
def health(project: ProjectPath, as_json: AsJson = False) -> None:
    """List what to do next to improve the taxonomy."""
    with open_project(project) as opened:
        with shown_progress() as progress:
            items = opened.health.items(progress)
        if as_json:
            print_json(
                [
                    {
                        "kind": each.kind,
                        "message": each.message,
                        "classes": [opened.taxonomy.path(class_id) for class_id in each.classes],
                        "ids": opened.documents.ids(each.documents),
                    }
                    for each in items
                ]
            )
        else:
            for line in [each.message for each in items] or ["Nothing needs attention."]:
                say(line)


@commands.command("map")
def draw_map(
    project: ProjectPath,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="Ends in .png or .svg.")],
    class_: Annotated[str | None, typer.Option("--class", metavar="CLASS", help="Only this branch.")] = None,
    colour: Annotated[Literal["quality", "reviewed"], typer.Option(help="What colour shows.")] = "quality",
    overwrite: Overwrite = False,
) -> None:
    """Draw the taxonomy as a treemap, each class as large as its number of documents."""
    from taxonomist.gui.workbench.map_painting import save_without_window

    with open_project(project) as opened, shown_progress() as progress:
        classes = [opened.taxonomy.find(class_)] if class_ else None
        treemap = opened.health.treemap(progress)
    save_without_window(treemap, colour, classes, out, overwrite)
    say(f"Saved {out}.")


def _as_json(project: "Project", groups: Sequence["Group"]) -> list[dict[str, Any]]:
    return [
        {"name": each.name, "ids": project.documents.ids(each.documents)}
        | ({"groups": _as_json(project, each.children)} if each.children else {})
        for each in groups
    ]


def _as_rows(
    project: "Project", groups: Sequence["Group"], titles: int, indent: str = ""
) -> Iterator[tuple[str, str]]:
    for each in groups:
        yield f"{len(each.documents):,}", indent + each.name
        yield from _as_rows(project, each.children, titles, indent + "  ")
        for row in project.documents.rows(each.documents[: 0 if each.children else titles]):
            yield "", f"{indent}  - {row.title or row.beginning[:80]}"
