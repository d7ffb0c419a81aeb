"""Commands that build and reshape the tree of classes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from taxonomist.cli.common import AsJson, ClassName, ProjectPath, open_project, print_json, print_table, say
from taxonomist.cli.deciding import report
from taxonomist.core.errors import ClashError, RefusedError

if TYPE_CHECKING:
    from taxonomist.core.taxonomy import Taxonomy

commands = typer.Typer()

ClassNames = Annotated[
    list[str], typer.Argument(metavar="CLASS...", help="Paths, or unique names, notations or URIs.")
]
Under = Annotated[str | None, typer.Option(metavar="CLASS", help="The parent. By default, the top level.")]
Force = Annotated[bool, typer.Option("--force", help="Take back the decisions that stand in the way.")]
_REPEAT = 'Repeat it for several, or give "" for none.'


@contextmanager
def _offering(way_out: str) -> Iterator[None]:
    try:
        yield
    except ClashError as error:
        raise ClashError(f"{error} {way_out}") from None


@commands.command()
def classes(project: ProjectPath, as_json: AsJson = False) -> None:
    """List the classes with their numbers of examples."""
    with open_project(project) as opened:
        taxonomy, counts = opened.taxonomy, opened.labels.counts.tolist()
    if as_json:
        print_json([_described(taxonomy, each) | {"examples": counts[each]} for each in taxonomy])
    else:
        print_table(["examples", "class"], [(f"{counts[each]:,}", taxonomy.path(each)) for each in taxonomy])


@commands.command()
def add_class(project: ProjectPath, path: Annotated[str, typer.Argument(metavar="PATH")]) -> None:
    """Add a class, and any of its ancestors that are missing."""
    with open_project(project) as opened:
        before, class_id = opened.taxonomy, opened.classes.add_path(path)
        say(f"{'Already there:' if class_id in before else 'Added'} {opened.taxonomy.path(class_id)}.")


@commands.command()
def add_outline(
    project: ProjectPath,
    outline: Annotated[str, typer.Argument(metavar="TEXT", help="A class a line, or - for standard input.")],
    under: Under = None,
) -> None:
    """Add an indented or numbered outline as a subtree."""
    with open_project(project) as opened:
        say(
            opened.editions.apply(
                opened.editions.outline(sys.stdin.read() if outline == "-" else outline, under)
            )
        )


@commands.command()
def rename_class(
    project: ProjectPath, class_: ClassName, name: Annotated[str, typer.Argument(metavar="NAME")]
) -> None:
    """Change a class's displayed name."""
    with open_project(project) as opened:
        report(opened.classes.rename(class_, name))


@commands.command()
def describe_class(
    project: ProjectPath,
    class_: ClassName,
    name: Annotated[
        list[str] | None, typer.Option(metavar="CODE=NAME", help="The name in a language, as de=Vögel.")
    ] = None,
    other_name: Annotated[list[str] | None, typer.Option(metavar="NAME", help=_REPEAT)] = None,
    scope_note: Annotated[str | None, typer.Option(metavar="TEXT")] = None,
    notation: Annotated[str | None, typer.Option(metavar="TEXT")] = None,
    uri: Annotated[str | None, typer.Option("--uri", metavar="URI")] = None,
    related: Annotated[list[str] | None, typer.Option(metavar="CLASS", help=_REPEAT)] = None,
    extra_parent: Annotated[list[str] | None, typer.Option(metavar="CLASS", help=_REPEAT)] = None,
    heading: Annotated[
        bool | None, typer.Option("--heading/--no-heading", help="Takes no documents of its own.")
    ] = None,
) -> None:
    """Change what is given of a class's description, and print all of it as JSON."""
    if any("=" not in each for each in name or ()):
        raise RefusedError("Give --name as a language code, = and the name, such as de=Vögel.")
    with open_project(project) as opened:
        class_id = opened.taxonomy.find(class_)
        opened.classes.edit(
            class_id,
            names={
                code.strip().lower(): text for code, _, text in (each.partition("=") for each in name or ())
            },
            other_names=other_name,
            scope_note=scope_note,
            notation=notation,
            uri=uri,
            related=None if related is None else filter(None, related),
            extra_parents=None if extra_parent is None else filter(None, extra_parent),
            heading=heading,
        )
        print_json(_described(opened.taxonomy, class_id))


@commands.command()
def move_classes(
    project: ProjectPath,
    classes: ClassNames,
    under: Under = None,
    before: Annotated[str | None, typer.Option(metavar="CLASS", help="The sibling to go ahead of.")] = None,
    force: Force = False,
) -> None:
    """Move classes, with their descendants."""
    with open_project(project) as opened, _offering("--force takes those rejections back."):
        report(opened.classes.move(classes, under, before, override_clashes=force))


@commands.command()
def delete_classes(
    project: ProjectPath,
    classes: ClassNames,
    drop_examples: Annotated[
        bool, typer.Option("--drop-examples", help="Do not pass them to the parent.")
    ] = False,
) -> None:
    """Delete classes, with their descendants. Their examples pass to the parent, if it can take them."""
    with open_project(project) as opened:
        report(opened.classes.delete(classes, examples_to_parent=not drop_examples))


@commands.command()
def merge_classes(
    project: ProjectPath,
    classes: ClassNames,
    into: Annotated[str, typer.Option(metavar="CLASS", help="The class that stays.")],
    keep: Annotated[
        Literal["confirmed", "rejected"] | None, typer.Option(help="Which side of a clash stands.")
    ] = None,
) -> None:
    """Merge classes. Decisions, names and children follow."""
    with open_project(project) as opened, _offering("Choose with --keep confirmed or --keep rejected."):
        clashes, path = opened.reshape.clashes(classes, into), opened.taxonomy.path
        numbers = opened.documents.numbers([each.document for each in clashes])
        for row, each in zip(opened.documents.rows(numbers), clashes, strict=True):
            say(f"{row.id}: confirmed in {path(each.confirmed_in)}, rejected for {path(each.rejected_for)}")
        rejected = numbers.tolist() if keep == "rejected" else []
        report(opened.reshape.merge(classes, into, override_clashes=bool(keep), keep_rejected=rejected))


@commands.command()
def dissolve_classes(project: ProjectPath, classes: ClassNames, force: Force = False) -> None:
    """Give classes' children and examples to their parent, and remove them."""
    with open_project(project) as opened, _offering("--force takes their confirmation back."):
        report(opened.reshape.dissolve(classes, override_clashes=force))


@commands.command()
def insert_parent(
    project: ProjectPath, name: Annotated[str, typer.Argument(metavar="NAME")], classes: ClassNames
) -> None:
    """Put a new class above others."""
    with open_project(project) as opened:
        report(opened.reshape.insert_parent(name, classes))


def _described(taxonomy: "Taxonomy", class_id: int) -> dict[str, Any]:
    about = taxonomy[class_id].description

    def linked(kind: str) -> list[str]:
        targets = (link.target for link in about.links if link.kind == kind)
        return [taxonomy.path(found) if (found := taxonomy.with_uid(each)) else each for each in targets]

    return {
        "class": taxonomy.path(class_id),
        "names": {each.language: each.text for each in about.names},
        "other_names": [each.text for each in about.other_names],
        "scope_note": about.scope_note(taxonomy.language),
        "notation": about.notation,
        "uri": about.uri,
        "related": linked("related"),
        "extra_parents": linked("broader"),
        "heading": about.heading,
    }
