"""The window's wording, and keeping users' text plain."""

import html

from PySide6.QtCore import QCoreApplication

from taxonomist.core.wording import counted
from taxonomist.core.wording import percent as percent


def tr(text: str) -> str:
    """Takes a literal, outside any f-string. pyside6-lupdate files these under the empty context."""
    return QCoreApplication.translate("", text)


def documents(count: int) -> str:
    return counted(count, tr("document"), tr("documents"))


def examples(count: int) -> str:
    return counted(count, tr("example"), tr("examples"))


def classes(count: int) -> str:
    return counted(count, tr("class"), tr("classes"))


def score(value: float) -> str:
    return str(min(99, int(100 * value)))


def score_tip(value: float) -> str:
    return tr("Score {}. Scores put documents in order; they are not probabilities.").format(score(value))


def time_left(seconds: float) -> str:
    if seconds < 60:
        return tr("under a minute left")
    if seconds < 90 * 60:
        return tr("about {} min left").format(round(seconds / 60))
    return tr("about {} hours left").format(round(seconds / 3600))


def one_line(text: str, limit: int = 300) -> str:
    return " ".join(text[:limit].split()) + ("…" if len(text) > limit else "")


def tip(text: str) -> str:
    """Tooltips guess at HTML, so they are given HTML that shows the text as it is."""
    return f"<p>{html.escape(text[:1000])}</p>".replace("\n", "<br>") if text else ""


def menu_text(text: str) -> str:
    """Menus, tabs and buttons take a lone & for a shortcut."""
    return one_line(text, 80).replace("&", "&&")
