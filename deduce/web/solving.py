"""A whole solve: its rating alone, which spoils nothing, or its walkthrough."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count

from ..core.puzzle import Puzzle
from ..render.page import fragment
from ..solve.loop import Move, Options
from ..trace import Trace
from ..walkthrough import Walkthrough
from ..walkthrough.document import Controls
from .request import Reply, Request

#: The last solve, with its time limit, since a rating and a walkthrough are often asked for in turn.
_last: tuple[Trace, float] | None = None


class _InTheApp(Walkthrough):
    controls = Controls(full="“Every step”", limit="time limit", check="“Check the puzzle”, under Edit,")


def rate(request: Request) -> Reply:
    return _rating(_solved(request))


def explain(request: Request) -> Reply:
    full, trace = request.get("full", bool, False), _solved(request)
    request.note("Writing the walkthrough", always=True)
    return {"html": fragment(_InTheApp(trace, full)), "rating": _rating(trace)}


def _solved(request: Request) -> Trace:
    global _last
    puzzle, seconds = request.puzzle, request.seconds
    if not _last or _last[0].puzzle is not puzzle or _last[1] != seconds:
        _last = Trace._solving(puzzle, Options(seconds), _watcher(request, puzzle)), seconds
    return _last[0]


def _watcher(request: Request, puzzle: Puzzle) -> Callable[[Move], None]:
    steps, cells = count(1), (1 << puzzle.grid.size**3) - 1

    def watch(move: Move) -> None:
        digits = ((move.known | move.deduction.placed) & cells).bit_count()
        request.note(f"Solving: step {next(steps)}, {digits} of {len(puzzle.givens)} digits")

    return watch


def _rating(trace: Trace) -> Reply:
    rating = trace.rating
    return {"status": trace.status, "band": rating.band, "score": rating.score, "time": rating.time_words}
