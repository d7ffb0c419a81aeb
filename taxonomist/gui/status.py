"""The status line, and the notice above the panes."""

import time
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QStatusBar, QWidget

from taxonomist.gui.session import Session
from taxonomist.gui.widgets import Label, Line, button, framed, icon_button, row, stretched
from taxonomist.gui.words import time_left, tr
from taxonomist.project.live import Work

_QUIET_SECONDS = 0.4
"""Work that ends sooner shows no progress."""
_SECONDS_TO_ESTIMATE = 3.0


class Meter(QWidget):
    """One piece of work: its stage, the time left, and a button to stop it."""

    def __init__(self, stop_text: str, stop: Callable[[], object]) -> None:
        super().__init__()
        self.label = Label(role="caption")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(90)
        self._bar.setAccessibleName(tr("Progress"))
        self.stop = button(stop_text, stop, "link")
        self.setLayout(row(self.label, self._bar, self.stop))
        self._began: float | None = None
        self._first: tuple[float, Work] = (0.0, Work(""))
        self.hide()

    def follow(self, work: Work | None) -> None:
        now = time.monotonic()
        if work is None:
            self._began, self._first = None, (now, Work(""))
            self.hide()
            return
        self._began = self._began or now
        if work.stage != self._first[1].stage or work.done < self._first[1].done:
            self._first = now, work
        elapsed, gained = now - self._first[0], work.done - self._first[1].done
        parts = [work.stage]
        if work.done:
            parts.append(tr("{:,} of {:,}").format(work.done, work.total) if work.total else f"{work.done:,}")
        if work.total and gained and elapsed > _SECONDS_TO_ESTIMATE:
            parts.append(time_left((work.total - work.done) * elapsed / gained))
        self.label.setText(" · ".join(parts))
        self._bar.setMaximum(work.total)
        self._bar.setValue(work.done)
        self.setVisible(now - self._began >= _QUIET_SECONDS)


class StatusLine(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session = session
        self.message, self.state = Line(role="caption"), Label(role="caption")
        self.job = Meter(tr("Cancel"), self._cancel_job)
        self.classifying = Meter(tr("Cancel"), session.live.cancel)
        self.sentences = Meter(tr("Pause"), self._pause)
        self.resume = button(tr("Resume reading for meaning"), session.live.classify, "link")
        self.resume.hide()
        parts = (self.message, self.job, self.classifying, self.sentences, self.resume, self.state)
        content = framed(stretched(row(*parts, spacing=16, margins=(12, 0, 12, 0)), 0))
        content.setMinimumSize(1, self.resume.sizeHint().height())
        self.addPermanentWidget(content, 1)
        self._paused = False
        session.said.connect(self.message.setText)
        session.status_changed.connect(self._show_state)
        # Progress is read at a steady pace, however often it is reported.
        timer = QTimer(self, interval=200)
        timer.timeout.connect(self._show_progress)
        timer.start()

    def _cancel_job(self) -> None:
        for job in self._session.tasks.jobs[:1]:
            job.progress.cancel()

    def _pause(self) -> None:
        self._paused = True
        self._session.live.pause_sentences()

    def _show_progress(self) -> None:
        status, job = self._session.status, next(iter(self._session.tasks.jobs), None)
        self.job.follow(job.work if job else None)
        self.classifying.follow(status.classifying)
        self.sentences.follow(status.sentences)
        if status.sentences and not self.resume.isHidden():
            self._paused = False
        self.resume.setVisible(self._paused and not status.sentences)
        self._show_state()

    def _show_state(self) -> None:
        status = self._session.status
        if status.up_to_date:
            self.state.setText(tr("Up to date"))
        else:
            self.state.setText(tr("Updating…") if status.classifying else tr("Out of date: press Classify"))


class Notice(QFrame):
    """Why the project works on words alone, or why classifying failed. It stays until dismissed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setProperty("role", "notice")
        self.label = Label(wrap=True)
        settings = button(tr("Settings…"), session.actions["settings"].trigger, "link")
        again = button(tr("Try again"), session.live.classify, "link")
        dismiss = icon_button("close", tr("Dismiss"), self.hide)
        self.setLayout(stretched(row(self.label, again, settings, dismiss, margins=(16, 3, 8, 3)), 0))
        self.hide()
        session.status_changed.connect(self._follow)

    def _follow(self) -> None:
        text = self._session.status.error or self._session.status.notice
        if text != self.label.text():
            self.label.setText(text)
            self.setVisible(bool(text))
