"""Commands that classify."""

import math
from typing import TYPE_CHECKING, Annotated, Literal

import typer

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

if TYPE_CHECKING:
    from taxonomist.project.project import Project

commands = typer.Typer()


def bring_up_to_date(project: "Project") -> None:
    with shown_progress() as progress:
        project.classify(progress)
    remark(project.classifier.notice)


@commands.command()
def classify(project: ProjectPath) -> None:
    """Bring every feature and every class's classifier up to date."""
    with open_project(project) as opened:
        bring_up_to_date(opened)
    say("Up to date.")


@commands.command()
def candidates(
    project: ProjectPath,
    class_: ClassName,
    limit: Annotated[int, typer.Option(min=0, metavar="N")] = 50,
    order: Annotated[
        Literal["likely", "useful", "random"], typer.Option(help="useful: uncertain and varied.")
    ] = "likely",
    as_json: AsJson = False,
) -> None:
    """List a class's best undecided documents."""
    from taxonomist.project.review import Order

    with open_project(project) as opened:
        class_id = opened.taxonomy.find(class_)
        bring_up_to_date(opened)
        ranking = opened.review.candidates(class_id, Order(order))
        found = list(
            zip(
                opened.documents.rows(ranking.documents[:limit]), ranking.scores[:limit].tolist(), strict=True
            )
        )
    cutoff = math.inf if ranking.cutoff is None else ranking.cutoff
    if as_json:
        print_json(
            [
                {"id": row.id, "title": row.title, "score": score, "suggested": score >= cutoff}
                for row, score in found
            ]
        )
    else:
        print_table(
            ["score", "suggested", "id", "title"],
            [
                (f"{score:.3f}", "yes" if score >= cutoff else "", row.id, row.title or row.beginning)
                for row, score in found
            ],
        )
