"""How a decision is worded and drawn, in the list and the preview alike."""

from dataclasses import dataclass

from taxonomist.core.classes import ROOT
from taxonomist.core.verdicts import Verdict
from taxonomist.gui.words import one_line, tr
from taxonomist.project.project import Project


@dataclass(frozen=True, slots=True)
class Mark:
    class_id: int
    verdict: Verdict
    text: str
    path: str
    icon: str
    role: str
    """Names its colour in the theme."""


_LOOKS = {
    Verdict.HERE_ONLY: (tr("{} only"), "check-circle", "confirmed"),
    Verdict.CONFIRMED: ("{}", "check-circle", "confirmed"),
    Verdict.REJECTED: (tr("Not {}"), "close-circle-outline", "rejected"),
    Verdict.SKIPPED: (tr("Skipped for {}"), "debug-step-over", "muted"),
}


def marks(project: Project, document: int) -> list[Mark]:
    """Confirmations first."""
    taxonomy, found = project.taxonomy, []
    for class_id, verdict in sorted(project.decisions.of(document).items(), key=lambda each: -each[1]):
        wording, icon, role = _LOOKS[verdict]
        if class_id == ROOT:
            found.append(Mark(ROOT, verdict, tr("No class"), "", "tag-off-outline", "muted"))
        elif class_id in taxonomy:
            text = wording.format(one_line(taxonomy.name(class_id), 80))
            found.append(Mark(class_id, verdict, text, taxonomy.path(class_id), icon, role))
    return found
