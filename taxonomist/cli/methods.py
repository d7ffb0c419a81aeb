"""Commands that choose, show and compare the ways of learning."""

from collections.abc import Iterator
from dataclasses import asdict, replace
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
    say,
    shown_progress,
)
from taxonomist.core.errors import RefusedError
from taxonomist.core.methods import LEARNERS, MEASURES, PARAMETERS, Method, Selection, TermOptions
from taxonomist.core.telling import Branch
from taxonomist.core.wording import quoted

if TYPE_CHECKING:
    from taxonomist.project.values import Score

commands = typer.Typer()

_Weight = Annotated[int | None, typer.Option(metavar="WEIGHT")]


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


@commands.command()
def classifier(
    project: ProjectPath,
    learner: Annotated[str | None, typer.Argument(metavar="[KIND]", help=", ".join(LEARNERS))] = None,
    class_: Annotated[
        str | None, typer.Option("--class", metavar="CLASS", help="For this class only.")
    ] = None,
    cost: Annotated[
        float | None, typer.Option(metavar="C", help="Higher fits the examples more closely.")
    ] = None,
    abstain: Annotated[
        bool | None, typer.Option("--abstain", help="Suggest nothing inside the margin.")
    ] = None,
    degree: Annotated[int | None, typer.Option(help="Of the polynomial kernel.")] = None,
    gamma: Annotated[float | None, typer.Option(help="Of the RBF kernel.")] = None,
    neighbours: Annotated[int | None, typer.Option(metavar="K", help="By default, cross-validated.")] = None,
    pruning: Annotated[
        float | None, typer.Option(metavar="BITS", help="Higher makes a smaller tree.")
    ] = None,
    select: Annotated[str | None, typer.Option(metavar="MEASURE", help=", ".join(MEASURES))] = None,
    keep: Annotated[int | None, typer.Option(metavar="N", help="Select this many terms.")] = None,
    threshold: Annotated[float | None, typer.Option(help="Select the terms that reach this.")] = None,
    reset: Annotated[
        bool, typer.Option("--reset", help="Back to the project's, or to the standard.")
    ] = False,
) -> None:
    """Choose the classifier of the project or of one class, and print it. A KIND starts from its defaults."""
    given = _given(
        cost=cost, abstain=abstain, degree=degree, gamma=gamma, neighbours=neighbours, pruning=pruning
    )
    if not select and _given(keep=keep, threshold=threshold):
        raise RefusedError("Name the measure to select terms by, with --select.")
    with open_project(project) as opened:
        old = opened.methods.of(class_) if class_ else opened.settings.method
        start = Method() if reset else old
        method = replace(Method(learner) if learner else start, **given)
        if select:
            method = replace(method, selection=Selection(select, keep, threshold))
        method.check()
        if unheeded := set(given) - set(PARAMETERS.get(method.learner, ())):
            raise RefusedError(
                f"“{LEARNERS[method.learner]}” has no --{min(unheeded)}. Name a KIND that has."
            )
        if learner or given or select or reset:
            remark(opened.methods.workload().caution(method, one_class=bool(class_)))
            if class_:
                opened.methods.override(class_, method if learner or given or select else None)
            else:
                opened.configure(method=method)
        say(opened.methods.of(class_) if class_ else opened.settings.method)


@commands.command()
def features(
    project: ProjectPath,
    stemming: Annotated[bool | None, typer.Option("--stemming/--no-stemming")] = None,
    fold_case: Annotated[bool | None, typer.Option("--fold-case/--keep-case")] = None,
    pairs: Annotated[bool | None, typer.Option("--pairs/--no-pairs")] = None,
    stop_words: Annotated[str | None, typer.Option(metavar="damp|drop|keep")] = None,
    own_stop_words: Annotated[str | None, typer.Option(metavar="WORDS", help="Replaces the list.")] = None,
    title: _Weight = None,
    first_sentences: _Weight = None,
    title_sentences: _Weight = None,
    field: Annotated[
        list[str] | None, typer.Option(metavar="NAME[=WEIGHT]", help="Replaces the list.")
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Start from the defaults.")] = False,
) -> None:
    """Change what counts as a term and what each zone weighs, and print it all as JSON."""
    given = _given(
        stemming=stemming,
        fold_case=fold_case,
        pairs=pairs,
        stop_words=stop_words,
        own_stop_words=None if own_stop_words is None else tuple(own_stop_words.replace(",", " ").split()),
        title=title,
        first_sentences=first_sentences,
        title_sentences=title_sentences,
    )
    with open_project(project) as opened:
        if field:
            given["fields"] = tuple(
                _weighted(each, opened.documents.metadata_fields()) for each in field if each
            )
        opened.configure(terms=replace(TermOptions() if reset else opened.settings.terms, **given))
        print_json(asdict(opened.settings.terms))


def _weighted(text: str, fields: list[str]) -> tuple[str, int]:
    name, _, weight = text.rpartition("=")
    if not (name and weight.strip().isdecimal()):
        name, weight = text, "1"
    found = (
        [name] if name in fields else [each for each in fields if each.casefold() == name.strip().casefold()]
    )
    if not found:
        raise RefusedError(f"No document has a field {quoted(name)}.")
    return found[0], int(weight)


@commands.command()
def terms(
    project: ProjectPath,
    class_: ClassName,
    ban: Annotated[list[str] | None, typer.Option(metavar="TERM")] = None,
    allow: Annotated[list[str] | None, typer.Option(metavar="TERM")] = None,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="For the class, and again against it.")] = 15,
    as_json: AsJson = False,
) -> None:
    """List the terms that tell most for and against a class, after banning or allowing some."""
    with open_project(project) as opened:
        if allow:
            opened.methods.allow(class_, *allow)
        if ban:
            opened.methods.ban(class_, *ban)
        banned = opened.methods.banned(class_)
        bring_up_to_date(opened)
        found = opened.methods.telling_terms(class_, limit)
    if as_json:
        print_json({"terms": list(map(asdict, found)), "banned": banned})
    else:
        rows = [(f"{each.strength:+.2f}", each.term) for each in found]
        print_table(["strength", "term"], rows + [("banned", each) for each in banned])


@commands.command("decision-tree")
def decision_tree(
    project: ProjectPath,
    class_: ClassName,
    to_rules: Annotated[bool, typer.Option("--to-rules", help="Add its accepting paths as rules.")] = False,
) -> None:
    """Draw the decision tree of a class that learns by one."""
    with open_project(project) as opened:
        if opened.methods.of(class_).learner != "tree":
            raise RefusedError("That class has another classifier. See: taxonomist classifier --help.")
        bring_up_to_date(opened)
        tree = opened.methods.tree(class_)
        if tree is None:
            raise RefusedError("That class has no tree until it has examples and a classifier of its own.")
        for line in _drawn(tree):
            say(line)
        if to_rules:
            opened.rules.add(class_, *tree.rules())


def _drawn(branch: Branch, indent: str = "", answer: str = "") -> Iterator[str]:
    yield f"{indent}{answer}{branch.title} ({branch.members:,} of {branch.documents:,})"
    if branch.present and branch.absent:
        yield from _drawn(branch.present, indent + "  ", "yes: ")
        yield from _drawn(branch.absent, indent + "  ", "no: ")


@commands.command()
def compare(
    project: ProjectPath,
    only: Annotated[
        list[str] | None, typer.Option(metavar="KIND", help="Try these beside the present one.")
    ] = None,
    folds: Annotated[int, typer.Option(metavar="K")] = 5,
    apply: Annotated[bool, typer.Option("--apply", help="Switch if one is clearly better.")] = False,
    as_json: AsJson = False,
) -> None:
    """Cross-validate every classifier on the same folds."""
    with open_project(project) as opened:
        methods = [Method(each) for each in only] if only else opened.methods.every_learner()
        for method in methods:
            method.check()
        remark(opened.methods.workload().comparison_caution(methods, folds))
        with shown_progress() as progress:
            found = opened.methods.compare(methods, folds, not as_json, progress)
        if apply and found.recommended:
            opened.configure(method=found.recommended)
            remark(f"The project now learns by “{found.recommended}”.")
    if as_json:
        print_json(
            [
                {
                    "name": str(each.method),
                    "micro_f1": each.micro.pooled,
                    "macro_f1": each.macro.pooled,
                    "seconds": each.seconds,
                    "micro_spread": each.micro.spread,
                    "macro_spread": each.macro.spread,
                    "recommended": each.method == found.recommended,
                }
                for each in found.results
            ]
        )
        return
    print_table(
        ["micro F1", "macro F1", "seconds", "set-up"],
        [
            (_spread(each.micro), _spread(each.macro), f"{each.seconds:.1f}", each.method)
            for each in found.results
        ],
    )
    say("")
    print_table(
        ["documents", "training", "held out", "learning curve of"],
        [
            (f"{point.documents:,}", percent(point.training), percent(point.held_out), method)
            for method, curve in found.curves.items()
            for point in curve
        ],
    )
    for line in ("", found.verdict, found.outlook):
        say(line)


def _spread(score: "Score") -> str:
    return percent(score.pooled) + ("" if score.spread is None else f" ± {100 * score.spread:4.1f}")
