"""The command that takes in a colleague's work."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from taxonomist.cli.common import (
    AsJson,
    ProjectPath,
    open_project,
    percent,
    print_json,
    print_table,
    remark_on,
    say,
    shown_progress,
)
from taxonomist.cli.deciding import report

commands = typer.Typer()


@commands.command()
def merge_copy(
    project: ProjectPath,
    other: Annotated[Path, typer.Argument(metavar="OTHER", help="A colleague's copy. It is only read.")],
    prefer: Annotated[
        Literal["mine", "theirs"] | None,
        typer.Option(
            help="Settles every disagreement. By default both stand where they can, and else yours."
        ),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Compare, and change nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Take in the decisions of another copy, and show disagreements and the agreement per class."""
    from taxonomist.project.colleague.comparison import in_words

    with open_project(project) as opened:
        with shown_progress() as progress:
            found = opened.colleague.compare(other, progress)
            choices = {each.document: prefer or each.default for each in found.disagreements}
            change = None if dry_run else opened.colleague.merge(found, choices, progress)
        ids = opened.documents.ids(opened.documents.numbers(list(choices)))
    path = found.taxonomy.path
    disagreements = [
        {
            "id": id_,
            "mine": in_words(each.mine),
            "theirs": in_words(each.theirs),
            "kept": choices[each.document],
        }
        for id_, each in zip(ids, found.disagreements, strict=True)
    ]
    if as_json:
        added = {
            "decisions": found.new_decisions,
            "classes": found.new_classes,
            "documents": found.new_documents,
        }
        agreement = [
            {"class": path(each.class_id), "share": each.share, "kappa": each.kappa}
            | {name: count for name, count in asdict(each).items() if name != "class_id"}
            for each in found.agreement
        ]
        print_json(
            {"added": added, "disagreements": disagreements, "agreement": agreement, "remarks": found.remarks}
        )
        return
    say(found)
    for line in disagreements:
        say(f"{line['id']}: mine, {line['mine']}; theirs, {line['theirs']}. Kept: {line['kept']}.")
    if found.agreement:
        print_table(
            ["both", "only you", "only they", "agreement", "class"],
            [
                (e.both, e.only_mine, e.only_theirs, percent(e.share), path(e.class_id))
                for e in found.agreement
            ],
        )
    remark_on(found.remarks, everything=True)
    if change is not None:
        report(change)
