"""Commands that tell how well the classifier does."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from taxonomist.cli.classifying import bring_up_to_date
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
from taxonomist.core.errors import RefusedError

if TYPE_CHECKING:
    from taxonomist.core.taxonomy import Taxonomy
    from taxonomist.project.values import ClassFigures, FoldMeans, Summary

commands = typer.Typer()

Weight = Annotated[
    float, typer.Option(metavar="BETA", help="For F: how many times as much recall matters as precision.")
]
_AVERAGES = ("micro", "macro", "hierarchical")


@commands.command()
def evaluate(
    project: ProjectPath,
    against: Annotated[Path | None, typer.Option(metavar="FILE", help="A labelled file to score on.")] = None,
    folds: Annotated[int | None, typer.Option(metavar="K", help="Cross-validate; 10 is usual.")] = None,
    weight: Weight = 1.0,
    as_json: AsJson = False,
) -> None:
    """Precision, recall and F1: out of fold on the decided documents, or on a file."""
    from taxonomist.project import phrases

    if against and folds is not None:
        raise RefusedError("Give either --against or --folds.")
    means = None
    with open_project(project) as opened:
        bring_up_to_date(opened)
        with shown_progress() as progress:
            if against:
                summary, problems = opened.figures.against(against, progress)
                remark_on(problems)
            elif folds is not None:
                validation = opened.figures.cross_validate(folds, progress)
                summary, means = validation.pooled, validation.mean
            else:
                summary = opened.figures.summary(progress)
    taxonomy = opened.taxonomy
    if as_json:
        print_json(
            {
                "describes": "file" if against else "decided documents",
                **_summary_json(summary, means, taxonomy, weight),
            }
        )
        return
    _print_summary(summary, means, taxonomy, weight)
    say(phrases.macro_rule(summary))
    say(phrases.FILE_ONLY if against else phrases.DECIDED_ONLY)
    if not against and any(taxonomy[each].tuning.cutoff is not None for each in taxonomy):
        say(f"* {phrases.OWN_CUTOFF}")


@commands.command()
def figures(project: ProjectPath, class_: ClassName, weight: Weight = 1.0, as_json: AsJson = False) -> None:
    """One class's contingency table and measures, with 95% intervals."""
    from taxonomist.project import phrases

    with open_project(project) as opened:
        class_id = opened.taxonomy.find(class_)
        bring_up_to_date(opened)
        found, curve = opened.figures.of(class_id), opened.figures.curve(class_id)
        projection = opened.figures.projection(class_id)
    assert found
    forecast = projection.measures_at(curve.cutoff) if projection and curve.cutoff else None
    if as_json:
        points = zip(*(each.tolist() for each in curve.points()), strict=True)
        print_json(
            _class_json(found, opened.taxonomy, weight)
            | {
                "cutoff": curve.cutoff,
                "curve": [dict(zip(("cutoff", "precision", "recall"), each, strict=True)) for each in points],
                "forecast": forecast and {"precision": forecast[0], "recall": forecast[1]},
            }
        )
        return
    rows = [(f"{found.table[cell]:,}", name) for cell, name in phrases.CELLS.items()]
    rows += [(phrases.ranged(each), name) for name, each in phrases.measures(found.estimates(weight), weight)]
    print_table(["", opened.taxonomy.path(class_id)], rows)
    say(phrases.DECIDED_ONLY)
    if opened.taxonomy[class_id].tuning.cutoff is not None:
        say(phrases.OWN_CUTOFF)
    if forecast:
        say(phrases.forecast(*forecast))


@commands.command()
def confusion(
    project: ProjectPath,
    limit: Annotated[int, typer.Option(min=0, metavar="N")] = 20,
    as_json: AsJson = False,
) -> None:
    """List which classes the decided documents are mistaken for, the commonest first."""
    with open_project(project) as opened:
        bring_up_to_date(opened)
        found, path = opened.figures.confusion(), opened.taxonomy.path
        pairs: list[dict[str, Any]] = [
            {
                "class": path(each.actual),
                "suggested": path(each.suggested),
                "ids": [row.id for row in opened.documents.rows(found.between(each.actual, each.suggested))],
            }
            for each in found.mix_ups[:limit]
        ]
    if as_json:
        print_json(pairs)
    else:
        print_table(
            ["documents", "class → suggested"],
            [(len(p["ids"]), f"{p['class']} → {p['suggested']}") for p in pairs],
        )


@commands.command()
def report(
    project: ProjectPath,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="An .html or a .pdf file.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace OUT if it exists.")] = False,
) -> None:
    """Write a report of the taxonomy, counts, figures and plots."""
    with open_project(project) as opened, shown_progress() as progress:
        opened.report(out, overwrite, progress)
    remark(opened.classifier.notice)
    say(f"Wrote {out}.")


def _class_json(figures: "ClassFigures", taxonomy: "Taxonomy", weight: float) -> dict[str, Any]:
    estimates = asdict(figures.estimates(weight))
    return {
        "class": taxonomy.path(figures.class_id),
        "examples": figures.examples,
        **{name: each and each["value"] for name, each in estimates.items()},
        **asdict(figures.measures),
        "intervals": {name: each and [each["low"], each["high"]] for name, each in estimates.items()},
        "table": asdict(figures.table),
        "own_cutoff": taxonomy[figures.class_id].tuning.cutoff is not None,
        **asdict(figures.support),
    }


def _summary_json(
    summary: "Summary", means: "FoldMeans | None", taxonomy: "Taxonomy", weight: float
) -> dict[str, Any]:

    result: dict[str, Any] = {
        "classes": [_class_json(each, taxonomy, weight) for each in summary.classes.values()]
    }
    result |= {name: asdict(getattr(summary, name)) for name in _AVERAGES}
    result["macro_classes"] = summary.averaged
    if means:
        classes = [{"class": taxonomy.path(each), **asdict(found)} for each, found in means.classes.items()]
        result["mean_over_folds"] = {"classes": classes} | {
            name: asdict(getattr(means, name)) for name in _AVERAGES
        }
    return result


def _print_summary(
    summary: "Summary", means: "FoldMeans | None", taxonomy: "Taxonomy", weight: float
) -> None:
    from taxonomist.project import phrases

    rows = []
    for class_id, each in summary.classes.items():
        name = taxonomy.path(class_id) + phrases.cutoff_mark(taxonomy[class_id])
        name += f" (needs {each.examples_needed} more)" if each.examples_needed else ""
        weighted = each.estimates(weight).f
        rows.append(
            (
                f"{each.examples:,}",
                each.measures,
                weighted.value if weighted else None,
                means and means.classes[class_id],
                name,
            )
        )
    rows += [
        ("", getattr(summary, name), None, means and getattr(means, name), f"{name.title()} average")
        for name in _AVERAGES
    ]
    header = ["precision", "recall", "F1"]
    print_table(
        [
            "examples",
            *header,
            *([f"F{weight:g}"] if weight != 1 else []),
            *(f"mean {each}" for each in header if means),
            "class",
        ],
        [
            (
                count,
                *map(percent, asdict(pooled).values()),
                *([percent(weighted)] if weight != 1 else []),
                *map(percent, asdict(mean).values() if mean else []),
                name,
            )
            for count, pooled, weighted, mean, name in rows
        ],
    )
