"""In the preview: a document's duplicates, and the ways to learn more about it."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from taxonomist.core.arrays import ints
from taxonomist.core.changes import Change, Part
from taxonomist.core.errors import CancelledError
from taxonomist.core.wording import counted, quoted
from taxonomist.gui import words
from taxonomist.gui.commands.deciding import file_documents
from taxonomist.gui.dialogs.picker import pick_class
from taxonomist.gui.dialogs.questions import ask
from taxonomist.gui.session import Session
from taxonomist.gui.widgets import STRETCH, action_link, column, row
from taxonomist.gui.words import tr
from taxonomist.project.duplicates import Copies


def in_words(copies: Copies) -> str:
    exact, near = int(copies.exact.sum()), int((~copies.exact).sum())
    kinds = ((exact, tr("exact duplicate")), (near, tr("near duplicate")))
    return ", ".join(counted(count, kind) for count, kind in kinds if count)


def decide_together(session: Session) -> None:
    if not session.document:
        return
    number, class_id, project = session.document.number, session.class_id, session.project

    def offer(copies: Copies) -> None:
        if not len(copies.documents):
            session.said.emit(tr("This document has no duplicates."))
            return
        group, count = ints(np.append(number, copies.documents)), words.documents(len(copies.documents) + 1)
        if class_id:
            question = tr("Decide these {} together for {}?").format(
                count, quoted(project.taxonomy.name(class_id))
            )
            choices = {
                tr("Confirm all"): partial(
                    session.write, partial(project.decisions.confirm, class_id, group)
                ),
                tr("Reject all"): partial(session.write, partial(project.decisions.reject, class_id, group)),
            }
        else:
            question = tr("Decide these {} together?").format(count)
            file = partial(file_documents, session, group)
            choices = {tr("Add all to…"): partial(pick_class, session, tr("Add {} to").format(count), file)}
        choices[tr("Show them")] = partial(session.show_documents, tr("Duplicates"), group, class_id)
        ask(session.window, question, tr("This document has {}.").format(in_words(copies)), choices)

    session.tasks.job(tr("Looking for duplicates"), partial(project.duplicates.of, number), offer)


class Related(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._indexing_due = True
        self.copies = action_link(session.actions["together"])
        self.copies.hide()
        links = (action_link(session.actions[key]) for key in ("why", "more_like", "decision_history"))
        self.setLayout(column(self.copies, row(*links, STRETCH, spacing=0), spacing=0))
        session.document_loaded.connect(self._fetch)
        session.changed.connect(self._on_change)
        session.status_changed.connect(self._index)

    def _on_change(self, change: Change) -> None:
        self._indexing_due |= Part.DOCUMENTS in change.parts

    def _index(self) -> None:
        """Only once the first ranking is there, which the user is waiting for."""
        session = self._session
        if self._indexing_due and session.status.up_to_date:
            self._indexing_due = False
            session.tasks.job(
                tr("Looking for duplicates"),
                session.project.duplicates.prepare,
                lambda _: self._fetch(),
                self._fail,
            )

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, CancelledError):
            self._session.fail(error)

    def _fetch(self) -> None:
        session = self._session
        self.copies.hide()
        session.tasks.drop(self)
        if session.document and session.project.duplicates.ready:
            session.tasks.read(
                self,
                partial(session.project.duplicates.of, session.document.number),
                self._show,
                session.unless_gone,
            )

    def _show(self, copies: Copies) -> None:
        self.copies.setText(tr("{}: decide together…").format(in_words(copies)))
        self.copies.setVisible(bool(len(copies.documents)))
