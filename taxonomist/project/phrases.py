"""Figures in plain words, the same in the window, on the command line and in a report."""

from datetime import datetime

from taxonomist.core.classes import Class
from taxonomist.core.rules import Rule
from taxonomist.core.verdicts import Origin, Verdict
from taxonomist.core.wording import counted, percent
from taxonomist.evaluation.figures import ENOUGH_EXAMPLES, Summary
from taxonomist.evaluation.sampling import MOST_ANSWERS
from taxonomist.evaluation.spot_check import ENOUGH_FOUND, Advice
from taxonomist.evaluation.table import Cell, Estimate, Estimates
from taxonomist.project.decisions import PastDecision
from taxonomist.project.review import Bulk
from taxonomist.project.spot_checks import SpotCheck

DECIDED_ONLY = (
    "These figures describe the decided documents, not the whole collection. Each is judged by a classifier"
    " that did not learn from it."
)
FILE_ONLY = "These figures describe the records of the labelled file, not the whole collection."
OWN_CUTOFF = "The cut-off was set by hand on these same documents, which flatters the figures a little."

CELLS = {
    Cell.TRUE_POSITIVES: "Found",
    Cell.FALSE_POSITIVES: "Wrongly suggested",
    Cell.FALSE_NEGATIVES: "Missed",
    Cell.TRUE_NEGATIVES: "Rightly left out",
}
_VERDICTS = {
    Verdict.CONFIRMED: "Confirmed in {}",
    Verdict.HERE_ONLY: "Confirmed in {} only",
    Verdict.REJECTED: "Rejected for {}",
    Verdict.SKIPPED: "Skipped for {}",
}
_ORIGINS = {
    Origin.INDIVIDUAL: "",
    Origin.BULK: " in bulk",
    Origin.IMPORT: " by an import",
    Origin.SPOT_CHECK: " in a spot check",
}


def points(score: float) -> str:
    """A score as lists show it."""
    return f"{100 * score:.0f}" if score >= 0.01 else f"{100 * score:.1g}"


def unseen_score(score: float) -> str:
    return f"Without your decision on it: {points(score)} out of 100."


def fired_rule(rule: Rule, class_name: str) -> str:
    return f"{'Into' if rule.include else 'Out of'} {class_name}: {rule.query}"


def ranged(estimate: Estimate | None) -> str:
    return f"{estimate.value:.0%} ({100 * estimate.low:.0f}–{estimate.high:.0%})" if estimate else "–"


def measures(estimates: Estimates, weight: float) -> list[tuple[str, Estimate | None]]:
    named = [("Precision", estimates.precision), ("Recall", estimates.recall), ("F1", estimates.f1)]
    if weight != 1:
        named.append((f"F{weight:g}", estimates.f))
    return [*named, ("Accuracy", estimates.accuracy), ("Error", estimates.error)]


def cutoff_mark(class_: Class) -> str:
    """Follows the name of a class to which `OWN_CUTOFF` applies."""
    return "" if class_.tuning.cutoff is None else " *"


def forecast(precision: float | None, recall: float) -> str:
    return f"Whole collection, roughly: precision {percent(precision)}, recall {percent(recall)}."


def macro_rule(summary: Summary) -> str:
    return (
        f"The macro average is over the {counted(summary.averaged, 'class', 'classes')} with at least"
        f" {ENOUGH_EXAMPLES} examples of their own. The others are left out of it, not counted as zero."
    )


def still_to_find(estimate: Estimate) -> str:
    if estimate.high < 1:
        return "None still to find."
    return (
        f"About {estimate.value:,.0f} still to find (between {estimate.low:,.0f} and {estimate.high:,.0f})."
    )


def spot_check_lines(check: SpotCheck) -> list[str]:
    found = check.findings
    lines = [f"Whole collection, from a spot check with {counted(found.answers, 'answer')}:"]
    if found.still_to_find:
        lines.append(f"Precision {ranged(found.precision)}, recall {ranged(found.recall)}.")
        lines.append(still_to_find(found.still_to_find))
    if found.answers_needed is None:
        lines.append(
            f"Too few answers to tell, and the class looks too rare for even {MOST_ANSWERS:,} to do."
        )
    elif found.telling:
        lines.append("That is enough answers. More would narrow the ranges.")
    elif found.still_to_find:
        lines.append(f"Too few answers to tell. It needs about {found.answers_needed:,} more.")
    else:
        lines.append(f"Too few answers to tell. The first figures come after {found.answers_needed:,} more.")
    if found.found and found.advice == Advice.STOP:
        lines.append(
            f"At least {found.found.low:.0%} of the class is confirmed: it is reasonable to stop reviewing."
        )
    elif found.found and found.advice == Advice.GO_ON:
        lines.append(f"At most {found.found.high:.0%} of the class is confirmed: more reviewing will pay.")
    elif found.found:
        lines.append(
            f"It cannot yet say whether {ENOUGH_FOUND:.0%} of the class is confirmed, enough to stop."
        )
    if check.outdated:
        lines.append(f"{check.outdated} since the draw. Start a new spot check to cover that.")
    return lines


def bulk_errors(bulk: Bulk) -> str:
    if bulk.expected_errors is None:
        return "There is no telling how many are wrong until some documents are rejected or filed elsewhere."
    return (
        f"Roughly {max(bulk.expected_errors, 1):,.0f} of them may be wrong, going by your decisions so far."
    )


def history_line(past: PastDecision) -> str:
    decision = past.decision
    what = _VERDICTS[decision.verdict].format(decision.path) if decision.path else "Marked “no class”"
    line = f"{_when(decision.time)}  {what}{_ORIGINS[decision.origin]} ({decision.author})"
    return f"{line}; ended {_when(past.ended)} ({past.ended_by})" if past.ended else line


def _when(seconds: float | None) -> str:
    return f"{datetime.fromtimestamp(seconds or 0):%Y-%m-%d %H:%M}"
