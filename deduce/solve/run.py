"""One solve, from a puzzle to where the loop ends."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import Self

from ..core.clock import collecting_seldom
from ..core.errors import OutOfTime
from ..core.puzzle import Puzzle
from ..core.registry import blaming_plugins
from .loop import Leg, Move, Options, Status, Watch, run, start
from .state import State

_MISREAD = "The rules were read from the setter's prose, and that reading may be the cause. `deduce convert` shows it."
_DOUBTS = {"stuck": f"The solve got stuck. {_MISREAD}", "contradiction": f"There is no solution. {_MISREAD}"}


class Run:
    """The moves of a solve, and its ending.

    `deduce.Trace` inherits from it, so what is only for deduce's own packages has an underscore.
    """

    def __init__(
        self, puzzle: Puzzle, options: Options, status: Status, moves: Sequence[Move], end: State | None
    ) -> None:
        self.puzzle, self.status = puzzle, status
        self._options, self._moves = options, moves
        # There is no state if time ran out while the rules were being set up.
        self._end = end
        #: The seconds of the time limit that the solve left over, for shortening it.
        self._spare = float("inf")
        self._legs = [Leg(puzzle, moves, end)] if end else []

    @classmethod
    def _of_legs(cls, puzzle: Puzzle, options: Options, status: Status, legs: Sequence[Leg]) -> Self:
        moves = [move for leg in legs for move in leg.moves]
        joined = cls(puzzle, options, status, moves, legs[-1].end if legs else None)
        joined._legs = list(legs)
        return joined

    @classmethod
    def _solving(cls, puzzle: Puzzle, options: Options, watch: Watch | None = None) -> Self:
        if puzzle.fog:
            return cls._solving_in_fog(puzzle, options, watch)
        moves: list[Move] = []
        state = None
        status: Status
        with blaming_plugins(), collecting_seldom():
            try:
                state = start(puzzle, options)
                status = run(state, moves, watch)
            except OutOfTime:
                status = "timeout"
        ended = cls(puzzle, options, status, moves, state)
        ended._spare = max(0.0, state.deadline - monotonic()) if state else 0.0
        return ended

    @classmethod
    def _solving_in_fog(cls, puzzle: Puzzle, options: Options, watch: Watch | None) -> Self:
        from .fog import FogSolver

        solver = FogSolver(puzzle, options)
        status: Status = "timeout"
        with blaming_plugins(), collecting_seldom(), suppress(OutOfTime):
            status = solver.run(watch=watch)
        ended = cls._of_legs(puzzle, options, status, solver.legs)
        ended._spare = max(0.0, solver.deadline - monotonic())
        return ended

    @property
    def grid(self) -> list[list[int]]:
        """Rows of digits, 0 where open."""
        digits, size = self._end.digits() if self._end else self.puzzle._lit_givens(), self.puzzle.grid.size
        return [digits[row * size : (row + 1) * size] for row in range(size)]

    @property
    def answer(self) -> dict[str, int]:
        """By name, the value of each settled unknown that is part of the answer, such as a cell's role."""
        return self._end.answer() if self._end else {}

    @property
    def candidates(self) -> dict[str, list[int]]:
        """What each open cell, and each unknown, may still be."""
        end = self._end
        if end is None or self.status == "solved":
            return {}
        names, masks = end.model.names, end.model.masks
        return {name: end.values(v) for v, name in enumerate(names) if not end.placed & masks[v]}

    @property
    def warnings(self) -> list[str]:
        """What the source held that was not used, and any sign that it was misread."""
        stored, end = self.puzzle.stored_solution, self._end
        problem = ""
        if any(stored) and self.status == "contradiction":
            problem = "the typed rules have no solution"
        elif end is not None:
            clashes = [cell for cell, digit in enumerate(stored) if digit and digit not in end.values(cell)]
            if clashes:
                problem = f"the typed rules do not allow its {stored[clashes[0]]} in {end.model.names[clashes[0]]}"
        disagreement = f"The stored solution disagrees: {problem}. It may be stale, or follow other rules."
        doubted = self.puzzle._from_prose and self.status in _DOUBTS
        return [*self.puzzle.warnings, *[disagreement] * bool(problem), *([_DOUBTS[self.status]] if doubted else ())]


def solve(puzzle: Puzzle, options: Options) -> Run:
    return Run._solving(puzzle, options)
