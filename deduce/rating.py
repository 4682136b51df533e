"""How hard a puzzle is."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .trace import Trace

BANDS = ((1.5, "easy"), (2.9, "medium"), (4.9, "hard"), (7.4, "expert"), (float("inf"), "extreme"))


class Rating(NamedTuple):
    score: float
    band: str
    hardest: str | None
    effort: float | None
    #: Whether the solve did not finish, so that the score is only a lower bound.
    at_least: bool

    def to_table(self) -> dict[str, Any]:
        return self._asdict()

    def __str__(self) -> str:
        hardest = f", hardest step {self.hardest}" if self.hardest else ""
        return f"{'at least ' if self.at_least else ''}{self.score} ({self.band}){hardest}"


def rate(trace: Trace) -> Rating:
    hardest = max(trace._moves, key=lambda move: move.deduction.difficulty, default=None)
    score = round(hardest.deduction.difficulty, 1) if hardest else 0.0
    band = next(name for top, name in BANDS if score <= top)
    return Rating(score, band, hardest.technique.name if hardest else None, None, trace.status != "solved")
