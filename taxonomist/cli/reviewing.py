"""Commands of the review desk."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from taxonomist.cli.classifying import bring_up_to_date
from taxonomist.cli.common import (
    AsJson,
    ClassName,
    ProjectPath,
    open_project,
    print_json,
    print_table,
    say,
    shown_progress,
)
from taxonomist.cli.deciding import report
from taxonomist.core.errors import RefusedError
from taxonomist.core.wording import counted

if TYPE_CHECKING:
    from taxonomist.core.arrays import Ints
    from taxonomist.project.project import Project

commands = typer.Typer()

Id = Annotated[str, typer.Argument(metavar="ID", help="The document's id.")]
Limit = Annotated[int, typer.Option(min=0, metavar="N")]


@commands.command()
def cutoff(
    project: ProjectPath,
    class_: ClassName,
    score: Annotated[float | None, typer.Option("--at", metavar="SCORE", help="From 0 to 1.")] = None,
    precision: Annotated[
        float | None, typer.Option(metavar="SHARE", help="At least this, such as 0.95.")
    ] = None,
    recall: Annotated[float | None, typer.Option(metavar="SHARE", help="At least this, such as 0.9.")] = None,
    automatic: Annotated[bool, typer.Option("--automatic", help="Leave it to the classifier.")] = False,
) -> None:
    """Set the score from which a class is suggested."""
    if sum(each is not None for each in (score, precision, recall)) + automatic != 1:
        raise RefusedError("Give one of --at, --precision, --recall and --automatic.")
    with open_project(project) as opened:
        if precision is not None:
            report(opened.cutoffs.aim(class_, "precision", precision))
        elif recall is not None:
            report(opened.cutoffs.aim(class_, "recall", recall))
        else:
            report(opened.cutoffs.set(class_, score))


@commands.command()
def spot_check(
    project: ProjectPath,
    class_: ClassName,
    new: Annotated[bool, typer.Option("--new", help="Draw a new sample.")] = False,
    yes: Annotated[list[str] | None, typer.Option(metavar="ID", help="This one belongs.")] = None,
    no: Annotated[list[str] | None, typer.Option(metavar="ID", help="This one does not.")] = None,
    limit: Limit = 10,
    as_json: AsJson = False,
) -> None:
    """Judge a class over the whole collection from a random sample: the findings, and the next questions."""
    from taxonomist.project.phrases import spot_check_lines

    with open_project(project) as opened:
        checks, answers = opened.spot_checks, dict.fromkeys(yes or [], True) | dict.fromkeys(no or [], False)
        if set(yes or []) & set(no or []) or (new and answers):
            raise RefusedError("Give each document one answer, and none together with --new.")
        if answers:
            checks.answer(class_, answers)
        elif new or not checks.is_started(class_):
            with shown_progress() as progress:
                checks.start(class_, progress=progress)
        check, questions = checks.of(class_), _listed(opened, checks.questions(class_)[:limit])
    assert check
    if as_json:
        more = {"advice": check.findings.advice.value, "outdated": check.outdated, "questions": questions}
        print_json(asdict(check.findings) | more)
        return
    for line in spot_check_lines(check):
        say(line)
    _print(questions, False)


@commands.command()
def confirm_all(
    project: ProjectPath,
    class_: ClassName,
    yes: Annotated[bool, typer.Option("--yes", help="Do it. Without this, it only counts.")] = False,
) -> None:
    """Confirm every candidate above the cut-off, marked as bulk."""
    from taxonomist.project.phrases import bulk_errors

    with open_project(project) as opened:
        bring_up_to_date(opened)
        bulk = opened.review.above_cutoff(class_)
        say(f"{counted(len(bulk.documents), 'candidate')} above the cut-off.")
        if len(bulk.documents):
            say(bulk_errors(bulk))
            if yes:
                report(opened.review.confirm_all(bulk))
            else:
                say("Add --yes to confirm them.")


@commands.command()
def doubts(
    project: ProjectPath,
    class_: Annotated[
        str | None, typer.Option("--class", metavar="CLASS", help="Only in this branch.")
    ] = None,
    limit: Limit = 50,
    as_json: AsJson = False,
) -> None:
    """List the examples to check: those that a classifier trained without them doubts most."""
    with open_project(project) as opened:
        bring_up_to_date(opened)
        with shown_progress() as progress:
            found = opened.review.doubts(class_, progress)
        columns = {
            "score": found.scores[:limit].tolist(),
            "class": [*map(opened.taxonomy.path, found.classes[:limit])],
        }
        _print(_listed(opened, found.documents[:limit], **columns), as_json)


@commands.command()
def why(project: ProjectPath, class_: ClassName, id_: Id, as_json: AsJson = False) -> None:
    """Explain a document's score for a class."""
    from taxonomist.project.phrases import fired_rule, unseen_score

    with open_project(project) as opened:
        bring_up_to_date(opened)
        found = opened.explainer.why(class_, id_)
        nearest = _listed(
            opened, found.nearest_examples.documents, likeness=found.nearest_examples.likeness.tolist()
        )
        (fired,) = opened.rules.fired([id_])
    path = {opened.taxonomy.path(each.class_id): each.score for each in found.path}
    rules = [
        {"class": opened.taxonomy.path(owner), "rule": rule.query, "include": rule.include}
        for owner, rule in fired
    ]
    if as_json:
        print_json(
            {
                "for": dict(found.words_for),
                "against": dict(found.words_against),
                "path": path,
                "unseen": found.unseen,
                "rules": rules,
                "nearest_examples": nearest,
            }
        )
        return
    print_table(["score", "class"], [(f"{score:.3f}", name) for name, score in path.items()])
    if found.unseen is not None:
        say(unseen_score(found.unseen))
    for owner, rule in fired:
        say(f"Rule: {fired_rule(rule, opened.taxonomy.name(owner))}")
    say(f"For: {', '.join(dict(found.words_for)) or '–'}")
    say(f"Against: {', '.join(dict(found.words_against)) or '–'}")
    say("Nearest examples:")
    _print(nearest, False)


@commands.command()
def similar(project: ProjectPath, id_: Id, limit: Limit = 20, as_json: AsJson = False) -> None:
    """List the documents most like one."""
    with open_project(project) as opened:
        bring_up_to_date(opened)
        found = opened.explainer.more_like(id_, limit)
        _print(_listed(opened, found.documents, likeness=found.likeness.tolist()), as_json)


@commands.command()
def duplicates(project: ProjectPath, as_json: AsJson = False) -> None:
    """List the groups of exact and near duplicates."""
    with open_project(project) as opened, shown_progress() as progress:
        groups = [
            _listed(opened, each, group=[number] * len(each), kind=opened.duplicates.kinds(each))
            for number, each in enumerate(opened.duplicates.groups(progress), 1)
        ]
    _print([row for group in groups for row in group], as_json)


@commands.command()
def decisions(project: ProjectPath, id_: Id) -> None:
    """Show a document's history of decisions."""
    from taxonomist.project.phrases import history_line

    with open_project(project) as opened:
        for line in [*map(history_line, opened.decisions.history(id_))] or ["No decisions yet."]:
            say(line)


def _listed(project: "Project", documents: "Ints", **columns: list[Any]) -> list[dict[str, Any]]:
    return [
        {name: values[at] for name, values in columns.items()}
        | {"id": row.id, "title": row.title or row.beginning}
        for at, row in enumerate(project.documents.rows(documents))
    ]


def _print(rows: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        print_json(rows)
    elif rows:
        print_table(
            list(rows[0]),
            ([f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row.values()] for row in rows),
        )
    else:
        say("None.")
