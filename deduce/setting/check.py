"""`check`: no, one or several solutions, and why."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice

from ..core.clock import deadline_after
from ..core.errors import OutOfTime, PuzzleError, quoted
from ..core.puzzle import Puzzle
from ..core.registry import blaming_plugins
from ..search import faults
from ..search.clues import Clue
from ..search.solutions import Solutions, digits_of
from .argument import argument
from .diagnosis import Diagnosis
from .pulse import Pulse


def check(
    puzzle: Puzzle,
    *,
    time_limit: float | None = 60.0,
    true_candidates: bool = False,
    unneeded: bool = False,
    count: int | None = None,
    suggest: bool = False,
    progress: Callable[[str], None] | None = None,
) -> Diagnosis:
    """Search for a puzzle's solutions. The time limit covers everything that is asked for.

    `count` is how many solutions to count at most. `progress` is given a line of news a few times a second.
    """
    if not isinstance(puzzle, Puzzle):
        raise TypeError("check takes a Puzzle. Make one with deduce.load.")
    if count is not None and (type(count) is not int or count < 1):
        raise PuzzleError(f"{quoted(count)} is not a count. Give a whole number from 1 up.")
    pulse = Pulse(deadline_after(time_limit), progress)
    result = Diagnosis(puzzle)
    asked = {"count": count, "true_candidates": true_candidates, "unneeded": unneeded, "suggestions": suggest}
    result.unfinished = ["solutions", *(part for part, wanted in asked.items() if wanted)]
    result.count, result.suggestions = 0 if count else None, [] if suggest else None
    with blaming_plugins():
        try:
            pulse.say("searching for solutions")
            solutions = Solutions(puzzle, pulse.tick)
            if solutions.first is None:
                _diagnose(result, pulse)
            else:
                _survey(result, solutions, solutions.first, count or 0, pulse)
        except OutOfTime:
            pass
    return result


def _diagnose(result: Diagnosis, pulse: Pulse) -> None:
    result.solutions, result.unfinished = 0, ["conflict"]
    result.counted_all = result.count is not None
    conflict: list[Clue] = []
    pulse.say("looking for the clues that conflict")
    for conflict in faults.conflicts(result.puzzle, pulse.tick):
        result.conflict = [clue.name for clue in conflict]
    result.unfinished = []
    result.argument, result.argument_uses_more = argument(result.puzzle, conflict, pulse.deadline)


def _survey(result: Diagnosis, solutions: Solutions, first: int, count: int, pulse: Pulse) -> None:
    model, size = solutions.model, solutions.model.size

    def record(solution: int) -> None:
        digits = digits_of(model, solution)
        result.grids.append([digits[row * size : (row + 1) * size] for row in range(size)])
        result.answers.append(model.answer_in(solution))

    record(first)
    result.cost = solutions.cost
    second = solutions.outside(first)
    result.solutions = 1 if second is None else 2
    result.unfinished.remove("solutions")
    if second is not None:
        record(second)
        result.unfinished = [part for part in result.unfinished if part != "unneeded"]
    if count:
        result.count = min(count, result.solutions)
        if second is not None:
            # One more than is asked for shows whether those were all.
            for found, _ in enumerate(islice(solutions.each(), count + 1), 1):
                result.count = max(result.count, min(found, count))
                pulse.say(f"{found:,} solutions so far")
        result.counted_all = second is None or found <= count
        result.unfinished.remove("count")
    if "true_candidates" in result.unfinished:
        true = first if second is None else solutions.true_candidates(first | second)
        result.true_candidates = {model.names[cell]: model.values_in(true, cell) for cell in model.grid.cells}
        result.unfinished.remove("true_candidates")
    if "unneeded" in result.unfinished:
        result.unneeded = []
        for clue in faults.unneeded(result.puzzle, first, pulse.tick):
            result.unneeded.append(clue.name)
        result.unfinished.remove("unneeded")
    if "suggestions" in result.unfinished:
        from .suggest import Adviser

        adviser = Adviser(solutions, pulse)
        result.suggestions = adviser.suggestions([first] if second is None else [first, second])
        result._rating = adviser.rating
        if adviser.finished:
            result.unfinished.remove("suggestions")
