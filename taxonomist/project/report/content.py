"""What a report says, whatever it is written as."""

from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

from taxonomist.core.progress import Progress
from taxonomist.core.wording import counted, percent
from taxonomist.evaluation.figures import Summary
from taxonomist.formats.output import xml_text
from taxonomist.project import phrases
from taxonomist.project.phrases import ranged
from taxonomist.project.report import plots

if TYPE_CHECKING:
    from taxonomist.project.project import Project

_MOST_CURVES = 24


@dataclass(frozen=True, slots=True)
class Row:
    cells: list[str]
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    paragraphs: list[str]
    rows: list[Row] = field(default_factory=list)
    """The first is the header."""
    plots: list[str] = field(default_factory=list)
    """SVG."""


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    subtitle: str
    sections: list[Section]


def compose(project: "Project", progress: Progress) -> Report:
    summary = project.figures.summary(progress)
    counts = [counted(len(project.documents), "document"), f"{len(project.documents.unsorted()):,} unsorted"]
    counts += [counted(len(project.taxonomy), "class", "classes"), date.today().isoformat()]
    sections = [
        _averages(summary),
        _classes(project, summary),
        _spot_checks(project, progress),
        _confusion(project),
        _curves(project, summary, progress),
    ]
    return Report(
        xml_text(project.path.stem),
        " · ".join(counts),
        [each for each in sections if each.rows[1:] or each.plots],
    )


def _averages(summary: Summary) -> Section:
    averages = {"Micro": summary.micro, "Macro": summary.macro, "Hierarchical": summary.hierarchical}
    rows = [
        Row([name, percent(m.precision), percent(m.recall), percent(m.f1)]) for name, m in averages.items()
    ]
    words = (
        "Precision is the share of suggestions that are right. Recall is the share of a class that gets"
        " suggested. F1 balances the two."
    )
    notes = [words, phrases.DECIDED_ONLY, phrases.macro_rule(summary)]
    return Section("Overall", notes, [Row(["Average", "Precision", "Recall", "F1"]), *rows])


def _classes(project: "Project", summary: Summary) -> Section:
    taxonomy, rows = project.taxonomy, [Row(["Class", "Examples", "Precision", "Recall", "F1"])]
    notes = [
        "On the decided documents, with 95% intervals. A class includes its descendants. A dash means too"
        " little to tell."
    ]
    tuned = any(phrases.cutoff_mark(taxonomy[each]) for each in taxonomy)
    for class_id, figures in summary.classes.items():
        if class_id in taxonomy:
            found = figures.estimates()
            name = f"{taxonomy[class_id].description.notation} {taxonomy.name(class_id)}"
            name += phrases.cutoff_mark(taxonomy[class_id])
            cells = [
                xml_text(name.strip()),
                f"{figures.examples:,}",
                *map(ranged, (found.precision, found.recall, found.f1)),
            ]
            rows.append(Row(cells, len(taxonomy.lineage(class_id)) - 1))
    return Section("Classes", [*notes, f"* {phrases.OWN_CUTOFF}"] if tuned else notes, rows)


def _spot_checks(project: "Project", progress: Progress) -> Section:
    taxonomy, rows = project.taxonomy, [Row(["Class", "Answers", "Precision", "Recall", "Still to find"])]
    for class_id in taxonomy:
        progress.check()
        if (check := project.spot_checks.of(class_id)) and (left := check.findings.still_to_find):
            found = check.findings
            name = taxonomy.path(class_id)
            if check.outdated:
                name += " (outdated)"
            if not found.telling:
                name += " (too few answers)"
            count = f"{left.value:,.0f} ({left.low:,.0f}–{left.high:,.0f})"
            rows.append(
                Row(
                    [
                        xml_text(name),
                        f"{found.answers:,}",
                        ranged(found.precision),
                        ranged(found.recall),
                        count,
                    ]
                )
            )
    note = "These figures describe the whole collection, from random samples, with 95% intervals."
    return Section("Spot checks", [note], rows)


def _confusion(project: "Project") -> Section:
    confusion = project.figures.confusion()
    note = "Decided documents that belong in the class of the row, but were suggested for that of the column."
    return Section(
        "Mix-ups", [note], plots=[plots.confusion(confusion, project.taxonomy)] if confusion.mix_ups else []
    )


def _curves(project: "Project", summary: Summary, progress: Progress) -> Section:
    judged = [each for each in summary.classes.values() if each.measures.f1 is not None]
    largest = sorted(judged, key=lambda each: -each.examples)[:_MOST_CURVES]
    drawn: list[str] = []
    for figures in largest:
        progress.report("Drawing the curves", len(drawn), len(largest))
        drawn.append(
            plots.curve(project.figures.curve(figures.class_id), project.taxonomy.name(figures.class_id))
        )
    note = (
        f"On the decided documents, for the {counted(len(drawn), 'class', 'classes')} with most examples."
        " The dot marks the cut-off."
    )
    return Section("Precision against recall", [note], plots=drawn)
