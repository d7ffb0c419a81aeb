"""Times the real window, from an input event to the paint that shows its result."""

import time
from collections import defaultdict

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

_READING_SECONDS = 0.4
_PATIENCE_SECONDS = 1800


def _clocks():
    return time.perf_counter(), time.process_time()


def _since(start):
    return [now - then for now, then in zip(_clocks(), start, strict=True)]


class Stopwatch(QObject):
    """Also keeps a heartbeat, whose gaps are the event loop's stalls."""

    def __init__(self):
        super().__init__()
        self.times = defaultdict(list)
        """By name, pairs of seconds and of the whole process's seconds of CPU."""
        self._beat, self._gaps = _clocks(), []
        self._unpainted = set()
        self._heart = QTimer(self, interval=4, timerType=Qt.TimerType.PreciseTimer)
        self._heart.timeout.connect(self._note_gap)
        self._heart.start()

    def until(self, condition):
        deadline = time.perf_counter() + _PATIENCE_SECONDS
        while not condition():
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            assert time.perf_counter() < deadline, "the window never got there"

    def pause(self, seconds=_READING_SECONDS):
        end = time.perf_counter() + seconds
        self.until(lambda: time.perf_counter() > end)

    def time(self, name, act, ready, widgets, start=None):
        """Until the result is there, and each of the widgets has been painted with it."""
        start = start or _clocks()
        act()
        self.until(ready)
        self._unpainted = set(widgets())
        for widget in self._unpainted:
            widget.installEventFilter(self)
            widget.update()
        self.until(lambda: not self._unpainted)
        self.times[name].append(_since(start))

    def note_stalls(self, during):
        """Takes the gaps since the last call."""
        self._note_gap()
        self.times[f"Gaps in the event loop, {during}"] += self._gaps
        self._gaps = []

    def forget_stalls(self):
        self._beat, self._gaps = _clocks(), []

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self._unpainted.discard(watched)
        return False

    def _note_gap(self):
        self._gaps.append(_since(self._beat))
        self._beat = _clocks()
