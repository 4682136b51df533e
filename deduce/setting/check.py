"""`check`: no, one or several solutions, and why."""

from __future__ import annotations

from collections.abc import Callable

from ..core.clock import deadline_after, ticker
from ..core.errors import OutOfTime
from ..core.puzzle import Puzzle
from ..core.registry import blaming_plugins
from ..search import faults
from ..search.clues import Clue
from ..search.solutions import Solutions, digits_of
from .argument import argument
from .diagnosis import Diagnosis


def check(
    puzzle: Puzzle, *, time_limit: float | None = 60.0, true_candidates: bool = False, unneeded: bool = False
) -> Diagnosis:
    """Search for a puzzle's solutions. The time limit covers everything that is asked for."""
    if not isinstance(puzzle, Puzzle):
        raise TypeError("check takes a Puzzle. Make one with deduce.load.")
    deadline = deadline_after(time_limit)
    tick = ticker(deadline)
    result = Diagnosis(puzzle)
    result.unfinished = ["solutions", *["true_candidates"] * true_candidates, *["unneeded"] * unneeded]
    with blaming_plugins():
        try:
            solutions = Solutions(puzzle, tick)
            if solutions.first is None:
                _diagnose(result, tick, deadline)
            else:
                _survey(result, solutions, solutions.first, tick)
        except OutOfTime:
            pass
    return result


def _diagnose(result: Diagnosis, tick: Callable[[], None], deadline: float) -> None:
    result.solutions, result.unfinished = 0, ["conflict"]
    conflict: list[Clue] = []
    for conflict in faults.conflicts(result.puzzle, tick):
        result.conflict = [clue.name for clue in conflict]
    result.unfinished = []
    result.argument, result.argument_uses_more = argument(result.puzzle, conflict, deadline)


def _survey(result: Diagnosis, solutions: Solutions, first: int, tick: Callable[[], None]) -> None:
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
    if "true_candidates" in result.unfinished:
        true = first if second is None else solutions.true_candidates(first | second)
        result.true_candidates = {model.names[cell]: model.values_in(true, cell) for cell in model.grid.cells}
        result.unfinished.remove("true_candidates")
    if "unneeded" in result.unfinished:
        result.unneeded = []
        for clue in faults.unneeded(result.puzzle, first, tick):
            result.unneeded.append(clue.name)
        result.unfinished.remove("unneeded")
