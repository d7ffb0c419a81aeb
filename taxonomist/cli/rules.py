"""Commands for a class's rules."""

from typing import Annotated

import typer

from taxonomist.cli.common import (
    AsJson,
    ClassName,
    ProjectPath,
    open_project,
    percent,
    print_json,
    print_table,
    say,
)
from taxonomist.core.errors import QueryError, RefusedError
from taxonomist.core.query import parse_query
from taxonomist.core.rules import Rule
from taxonomist.core.wording import quoted

commands = typer.Typer()


@commands.command()
def rules(
    project: ProjectPath,
    class_: ClassName,
    include: Annotated[
        list[str] | None, typer.Option(metavar="SEARCH", help="Add a rule that includes.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="SEARCH", help="Add a rule that excludes.")
    ] = None,
    remove: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Remove the rule of that number.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the figures, and store nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Change a class's rules, and list them with their precision and recall on the decided documents."""
    added = [Rule(each) for each in include or ()] + [Rule(each, include=False) for each in exclude or ()]
    for rule in added:
        try:
            parse_query(rule.query)
        except QueryError as error:
            raise RefusedError(f"{quoted(rule.query)}, at character {error.position + 1}: {error}") from error
    with open_project(project) as opened:
        old = dict(enumerate(opened.rules.of(class_), 1))
        if missing := set(remove or ()) - set(old):
            raise RefusedError(f"That class has no rule number {min(missing)}.")
        new = [rule for number, rule in old.items() if number not in (remove or ())] + added
        if (added or remove) and not dry_run:
            opened.rules.set(class_, new)
            new = list(opened.rules.of(class_))
        trials = [(rule, opened.rules.try_out(class_, rule)) for rule in new]
    if as_json:
        print_json(
            [
                {
                    "rule": rule.query,
                    "include": rule.include,
                    "matches": len(trial.matches),
                    "precision": trial.table.precision,
                    "recall": trial.table.recall,
                }
                for rule, trial in trials
            ]
        )
    elif trials:
        print_table(
            ["number", "matches", "precision", "recall", "rule"],
            [
                (
                    number,
                    f"{len(trial.matches):,}",
                    percent(trial.table.precision),
                    percent(trial.table.recall),
                    rule,
                )
                for number, (rule, trial) in enumerate(trials, 1)
            ],
        )
    else:
        say("The class has no rules.")
