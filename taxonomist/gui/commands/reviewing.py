"""The review desk's actions."""

from functools import partial

import numpy as np

from taxonomist.core.arrays import ints
from taxonomist.core.wording import counted, quoted
from taxonomist.gui.actions import Action, has_class, has_classes, has_documents, has_selection
from taxonomist.gui.commands.exporting import unless_in_the_way
from taxonomist.gui.desk import why
from taxonomist.gui.desk.overview import show_overview
from taxonomist.gui.desk.page import FIGURES
from taxonomist.gui.desk.related import decide_together
from taxonomist.gui.desk.spot_check import spot_check
from taxonomist.gui.dialogs import files
from taxonomist.gui.dialogs.questions import ask
from taxonomist.gui.dialogs.report import show_report
from taxonomist.gui.session import Session
from taxonomist.gui.words import one_line, tr
from taxonomist.project import phrases
from taxonomist.project.review import Bulk, Doubts


def show_figures(session: Session) -> None:
    session.show(FIGURES, session.class_id)
    session.focus_wanted.emit("figures")


def confirm_all(session: Session) -> None:
    review, name = session.project.review, quoted(session.project.taxonomy.name(session.class_id))

    def offer(bulk: Bulk) -> None:
        if not len(bulk.documents):
            session.said.emit(tr("No candidate is above the cut-off."))
            return
        question = tr("Confirm {} in {}?").format(counted(len(bulk.documents), tr("candidate")), name)
        text = tr("They are marked as bulk: they teach, but never count in the figures.")
        confirm = partial(session.write, partial(review.confirm_all, bulk))
        ask(session.window, question, f"{phrases.bulk_errors(bulk)} {text}", {tr("Confirm all"): confirm})

    session.tasks.read(session, partial(review.above_cutoff, session.class_id), offer, channel="bulk")


def check_these(session: Session) -> None:
    class_id = session.class_id

    def show(doubts: Doubts) -> None:
        if len(doubts.documents):
            _show(session, tr("Check these"), list(dict.fromkeys(doubts.documents.tolist())), class_id)
            session.said.emit(
                tr("Examples that the classifier would not have suggested, the most doubted first.")
            )
        else:
            session.said.emit(tr("The classifier doubts none of the examples."))

    session.tasks.job(
        tr("Checking the examples"), partial(session.project.review.doubts, class_id or None), show
    )


def more_like(session: Session) -> None:
    if document := session.document:
        session.tasks.read(
            session,
            partial(session.project.explainer.more_like, document.number),
            lambda found: _show(
                session,
                tr("Like {}").format(quoted(document.title or document.id, 20)),
                found.documents.tolist(),
                session.class_id,
            ),
            channel="similar",
        )


def show_duplicates(session: Session) -> None:
    def show(groups: list[np.ndarray]) -> None:
        session.show_documents(tr("Duplicates"), np.concatenate([ints(), *groups]))
        session.said.emit(tr("{} of exact or near duplicates.").format(counted(len(groups), tr("group"))))
        session.focus_wanted.emit("documents")

    session.tasks.job(tr("Looking for duplicates"), session.project.duplicates.groups, show)


def show_history(session: Session) -> None:
    if document := session.document:
        title, decisions = one_line(document.title or document.id, 160), session.project.decisions
        session.tasks.read(
            session,
            lambda: [*map(phrases.history_line, decisions.history(document.number))] or [tr("None yet.")],
            lambda lines: show_report(session.window, tr("History"), title, {tr("Decisions"): lines}),
            channel="history",
        )


def write_report(session: Session) -> None:
    project = session.project

    def choose(kind: str, extension: str) -> None:
        proposed = project.path.with_name(tr("{} report").format(project.path.stem) + extension)
        if path := files.choose_target(session.window, tr("Write a report"), proposed, kind, extension):
            done = tr("Wrote the report to {}.").format(path)

            def write(overwrite: bool) -> None:
                work = partial(project.report, path, overwrite)
                session.tasks.job(tr("Writing a report"), work, lambda _: session.said.emit(done))

            unless_in_the_way(session, [path], write)

    kinds = {tr("Web page"): ".html", tr("PDF"): ".pdf"}
    text = tr("One file with the taxonomy, its counts, figures and plots.")
    ask(
        session.window,
        tr("Write a report"),
        text,
        {kind: partial(choose, kind, end) for kind, end in kinds.items()},
    )


def _show(session: Session, title: str, documents: list[int], class_id: int) -> None:
    if not class_id or class_id in session.project.taxonomy:
        session.show_documents(title, ints(documents), class_id)
        session.focus_wanted.emit("documents")


def _on_candidates(session: Session) -> bool:
    return bool(session.listing and session.listing.ranked)


ACTIONS = (
    Action(
        "confirm_all",
        tr("Confirm all a&bove the cut-off…"),
        "review",
        confirm_all,
        shortcut="Shift+Y",
        enabled=has_class,
    ),
    Action(
        "together",
        tr("Decide with its &duplicates…"),
        "review",
        decide_together,
        shortcut="D",
        icon="content-duplicate",
        enabled=has_selection,
    ),
    Action(
        "why",
        tr("&Why?"),
        "review",
        why.toggle,
        shortcut="W",
        explanation=tr("What counted for and against this class"),
        enabled=has_class,
        checked=why.is_wanted,
    ),
    Action("more_like", tr("More &like this"), "review", more_like, shortcut="L", enabled=has_selection),
    Action(
        "decision_history",
        tr("H&istory"),
        "review",
        show_history,
        shortcut="I",
        explanation=tr("Every decision on this document"),
        enabled=has_selection,
    ),
    Action(
        "spot_check",
        tr("S&pot check…"),
        "review",
        spot_check,
        shortcut="P",
        explanation=tr("Answer on a random sample, to learn how much is still to find"),
        enabled=has_class,
    ),
    Action(
        "doubts",
        tr("Chec&k these"),
        "review",
        check_these,
        shortcut="C",
        explanation=tr("The examples that the classifier doubts"),
        enabled=has_classes,
    ),
    Action(
        "next_order",
        tr("Next &order of candidates"),
        "view",
        lambda session: session.next_order_wanted.emit(),
        shortcut="R",
        explanation=tr("Most likely, most useful to learn from, or random"),
        enabled=_on_candidates,
    ),
    Action("figures", tr("&Figures of this class"), "view", show_figures, shortcut="F", enabled=has_class),
    Action(
        "all_figures",
        tr("Figures of &all classes"),
        "view",
        partial(show_overview, tab=0),
        shortcut="Shift+F",
        icon="chart-line",
        short_text=tr("All figures"),
        enabled=has_classes,
    ),
    Action(
        "mix_ups",
        tr("&Mix-ups between classes"),
        "view",
        partial(show_overview, tab=1),
        shortcut="Shift+M",
        enabled=has_classes,
    ),
    Action(
        "duplicates", tr("&Duplicates"), "view", show_duplicates, shortcut="Shift+D", enabled=has_documents
    ),
    Action("report", tr("&Write a report…"), "file", write_report, shortcut="Ctrl+P", enabled=has_classes),
)
