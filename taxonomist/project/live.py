"""Keeps the classifier and its figures up to date in the background, as decisions come in."""

import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from taxonomist.core.changes import Change
from taxonomist.core.progress import Progress
from taxonomist.evaluation.figures import Summary
from taxonomist.features import consent
from taxonomist.project.classifier import Classifier, same_lesson
from taxonomist.project.figures import Figures
from taxonomist.project.worker import Work, Worker
from taxonomist.store.snapshot import Snapshot
from taxonomist.store.store import Store

__all__ = ["LiveLoop", "LiveStatus", "Work"]

_READING, _LULL = 0.12, 1.5
"""Seconds."""


@dataclass(frozen=True, slots=True)
class LiveStatus:
    results: int = 0
    """Goes up whenever there are new rankings to read."""
    summary: Summary | None = None
    """The latest figures of all classes; stale unless `up_to_date`."""
    up_to_date: bool = False
    classifying: Work | None = None
    sentences: Work | None = None
    notice: str = ""
    """Why the project works on words only, if it was not asked to."""
    error: str = ""
    warning: str = ""
    """That the project file is damaged, gone or read-only, or cannot be backed up."""
    storing: bool = True
    """False while the warning means that every change will be refused."""
    model_question: str = ""
    """Asks for consent to the project's sentence model. `LiveLoop.allow_model` gives it."""


class LiveLoop:
    """`listener` is called from any thread, often, and must return at once."""

    def __init__(
        self, store: Store, classifier: Classifier, figures: Figures, listener: Callable[[LiveStatus], None]
    ) -> None:
        self._store, self._classifier, self._figures, self._listener = store, classifier, figures, listener
        self._lock = threading.RLock()
        self._seen: Snapshot = store.snapshot
        self._focus: int | None = None
        self._asked_about = ""
        self._interruptible = self._closed = False
        self.status = LiveStatus()
        classifier.in_background = True
        self._fitter = Worker(self._fit, lambda work: self._tell(classifying=work), self._fail)
        self._encoder = Worker(self._encode, lambda work: self._tell(sentences=work), self._fail)
        store.listeners.append(self._on_change)
        if store.snapshot.settings.classify_automatically:
            self.classify()

    def focus(self, class_id: int | None) -> None:
        """This class is refitted and published before the others."""
        self._focus = class_id

    def classify(self) -> None:
        """Starts a round now, also where automatic classifying is off or was cancelled."""
        self._tell(classifying=Work("Classifying"), error="")
        self._fitter.request(restart=self._interruptible)
        self._encoder.request()

    def cancel(self) -> None:
        """Stops the present round. The next decision starts another."""
        self._fitter.cancel()

    def pause_sentences(self) -> None:
        """Until `classify` is called or documents are added. What has been computed is kept."""
        self._encoder.cancel()

    def allow_model(self) -> None:
        """Only the model that the question named, whatever the project names by now."""
        if self.status.model_question:
            consent.allow(self._asked_about)
            self._tell(model_question="")
            self.classify()

    def warn(self, message: str, refusing: bool) -> None:
        if (message, not refusing) != (self.status.warning, self.status.storing):
            self._tell(warning=message, storing=not refusing)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._store.listeners.remove(self._on_change)
        for worker in (self._fitter, self._encoder):
            worker.cancel(for_good=True)
        self._encoder.wait()
        if self._fitter.wait():
            self._classifier.save()
        self._classifier.in_background = False

    def _on_change(self, change: Change) -> None:
        before, now = self._seen, self._store.snapshot
        self._seen = now
        if same_lesson(before, now):
            return
        self._tell(up_to_date=False)
        if before.settings != now.settings:
            self._encoder.cancel()
        if now.settings.classify_automatically:
            self._fitter.request(restart=self._interruptible)
            if before.catalogue is not now.catalogue or before.settings != now.settings:
                self._encoder.request()

    def _fit(self, progress: Progress) -> None:
        # Once the class in view is published, the rest of a round gives way to a newer decision.
        try:
            progress.report("Classifying")
            with closing(self._classifier.update(progress, self._focus)) as models:
                for model in models:
                    self._interruptible = True
                    self._tell(results=self.status.results + 1, error="")
                    if self._fitter.wanted:
                        return
                    if self._focus is not None:
                        # The window reads the result first; and a slow refit waits for a lull in the review.
                        progress.pause(_LULL if model.puts_off else _READING)
            if self._focus is None:
                self._prepare_ranking()
            summary = self._figures.summary(progress)
            with self._lock:
                self._tell(summary=summary, up_to_date=self._classifier.is_current())
        finally:
            self._interruptible = False

    def _prepare_ranking(self) -> None:
        """Classes share most of the work, so that after one the first that is selected is quick too."""
        model = self._classifier.required_model()
        for class_id in model.labels.taxonomy.children()[:1]:
            model.scores(class_id)
            model.held_out(class_id)
            for document in model.documents[:1].tolist():
                model.word_weights(class_id, document)

    def _encode(self, progress: Progress) -> None:
        try:
            with consent.unprompted():
                self._classifier.prepare_sentences(progress)
        except consent.ModelQuestionError as question:
            self._asked_about = question.model
            self._tell(notice="", model_question=str(question))
            return
        self._tell(notice=self._classifier.notice, model_question="")
        if not self._store.snapshot.settings.words_only:
            self._fitter.request()

    def _fail(self, message: str) -> None:
        self._tell(error=message)

    def _tell(self, **news: Any) -> None:
        with self._lock:
            self.status = replace(self.status, **news)
            if not self._closed:
                self._listener(self.status)
