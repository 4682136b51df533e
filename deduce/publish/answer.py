"""The solution that is published with a puzzle."""

from __future__ import annotations

from collections.abc import Sequence

from ..core.clock import deadline_after, ticker
from ..core.errors import OutOfTime
from ..core.puzzle import Puzzle
from ..search.solutions import Solutions, digits_of


def answer(puzzle: Puzzle, time_limit: float | None) -> tuple[Sequence[int], str]:
    """The one solution, or why there is none to give."""
    if puzzle.unread:
        stored = puzzle.stored_solution
        return (stored, "") if stored and all(stored) else ((), "the puzzle was not read whole")
    try:
        found = Solutions(puzzle, ticker(deadline_after(time_limit)))
        if found.first is None:
            return (), "the puzzle has none"
        if found.outside(found.first) is not None:
            return (), "the puzzle has several"
        return digits_of(found.model, found.first), ""
    except OutOfTime:
        return (), "time ran out before the search showed that there is just one"
