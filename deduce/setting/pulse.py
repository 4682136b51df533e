"""The time limit of a long job, and the news of it that a caller may want."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic

from ..core.errors import OutOfTime

_BEAT = 0.2


class Pulse:
    """`progress` is told the latest news a few times a second."""

    def __init__(self, deadline: float, progress: Callable[[str], None] | None = None) -> None:
        self.deadline, self._progress = deadline, progress
        self._news, self._due = "", 0.0

    @property
    def seconds_left(self) -> float:
        return self.deadline - monotonic()

    def say(self, news: str) -> None:
        self._news = news
        self.tick()

    def tick(self) -> None:
        """Raises `OutOfTime` once the deadline has passed."""
        now = monotonic()
        if now > self.deadline:
            raise OutOfTime
        if self._progress and now > self._due:
            self._due = now + _BEAT
            self._progress(self._news)
