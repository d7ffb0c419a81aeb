"""Commands that classify, and tell how well."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from taxonomist.cli.common import (
    AsJson,
    ClassName,
    ProjectPath,
    open_project,
    percent,
    print_json,
    print_table,
    remark,
    remark_on,
    say,
    shown_progress,
)

if TYPE_CHECKING:
    from taxonomist.core.taxonomy import Taxonomy
    from taxonomist.project.project import Project
    from taxonomist.project.values import Summary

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
    as_json: AsJson = False,
) -> None:
    """List a class's best undecided documents."""
    with open_project(project) as opened:
        class_id = opened.taxonomy.find(class_)
        bring_up_to_date(opened)
        ranking = opened.classifier.candidates(class_id)
        found = list(
            zip(
                opened.documents.rows(ranking.documents[:limit]), ranking.scores[:limit].tolist(), strict=True
            )
        )
    suggested = ranking.above_cutoff
    if as_json:
        print_json(
            [
                {"id": row.id, "title": row.title, "score": score, "suggested": at < suggested}
                for at, (row, score) in enumerate(found)
            ]
        )
    else:
        print_table(
            ["score", "suggested", "id", "title"],
            [
                (f"{score:.3f}", "yes" * (at < suggested), row.id, row.title or row.beginning)
                for at, (row, score) in enumerate(found)
            ],
        )


@commands.command()
def evaluate(
    project: ProjectPath,
    against: Annotated[Path | None, typer.Option(metavar="FILE", help="A labelled file to score on.")] = None,
    as_json: AsJson = False,
) -> None:
    """Precision, recall and F1: out of fold on the decided documents, or on a file."""
    with open_project(project) as opened:
        bring_up_to_date(opened)
        with shown_progress() as progress:
            summary, problems = (
                opened.figures.against(against, progress)
                if against
                else (opened.figures.summary(progress), [])
            )
    remark_on(problems)
    (_print_json if as_json else _print_table)(summary, opened.taxonomy)


def _print_json(summary: "Summary", taxonomy: "Taxonomy") -> None:
    classes = [
        {
            "class": taxonomy.path(each.class_id),
            "examples": each.examples,
            **asdict(each.measures),
            **asdict(each.support),
        }
        for each in summary.classes.values()
    ]
    print_json({"classes": classes, "micro": asdict(summary.micro), "macro": asdict(summary.macro)})


def _print_table(summary: "Summary", taxonomy: "Taxonomy") -> None:
    rows = []
    for each in summary.classes.values():
        needs = f" (needs {each.examples_needed} more)" if each.examples_needed else ""
        rows.append((f"{each.examples:,}", each.measures, taxonomy.path(each.class_id) + needs))
    rows += [
        ("", summary.micro, "Micro average"),
        ("", summary.macro, f"Macro average, over {summary.averaged:,} with enough examples"),
    ]
    print_table(
        ["examples", "precision", "recall", "F1", "class"],
        [(count, percent(m.precision), percent(m.recall), percent(m.f1), name) for count, m, name in rows],
    )
