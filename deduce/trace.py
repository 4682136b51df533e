"""The result of a solve: its steps, where it ended, and its rating."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING, Any

from .bits import bits
from .board import Board, board_of
from .engine import Move, Options, Status, run, start
from .errors import OutOfTime
from .proof import Grave, Rectangle, certificate
from .puzzle import Puzzle
from .registry import blaming_plugins
from .state import State
from .words import Words

if TYPE_CHECKING:
    from .rating import Rating

FORMAT, VERSION = "deduce-trace", 1


class Step:
    """One step of a trace. Its text and proof are made when they are first read."""

    def __init__(self, puzzle: Puzzle, board: Board, move: Move) -> None:
        self._puzzle, self._board, self._move = puzzle, board, move

    @property
    def technique(self) -> str:
        return self._move.technique.name

    @property
    def difficulty(self) -> float:
        return round(self._move.deduction.difficulty, 1)

    @property
    def what_if(self) -> bool:
        return self._move.technique.what_if

    @property
    def placed(self) -> list[tuple[str, int]]:
        return [self._board.model.pair(candidate) for candidate in bits(self._move.deduction.placed)]

    @property
    def removed(self) -> list[tuple[str, int]]:
        return [self._board.model.pair(candidate) for candidate in bits(self._move.deduction.removed)]

    @cached_property
    def text(self) -> str:
        return move_text(self._board, self._move)

    def _saved(self) -> dict[str, Any]:
        deduction = self._move.deduction
        entry = {"technique": self.technique, "difficulty": self.difficulty, "what_if": self.what_if}
        if any(isinstance(citation, Rectangle | Grave) for citation in deduction.cites):
            entry["assumes_unique"] = True
        return entry | {"text": self.text} | certificate(self._board.model, deduction)

    def _repr_svg_(self) -> str:
        from .render.svg import move_svg

        return move_svg(self._puzzle, self._move)

    def __repr__(self) -> str:
        return f"<Step {self.technique}: {self.text}>"


def move_text(board: Board, move: Move) -> str:
    deduction = move.deduction
    with blaming_plugins():
        return deduction.say(Words(board, move.candidates, move.known, deduction.removed, deduction.placed))


class Trace:
    """Every step of one solve, easiest first. `deduce.explain` makes one."""

    def __init__(
        self, puzzle: Puzzle, options: Options, status: Status, moves: Sequence[Move], end: State | None
    ) -> None:
        self.puzzle, self.status = puzzle, status
        self._options, self._moves = options, moves
        # There is no state if time ran out while the rules were being set up.
        self._end = end
        #: The seconds of the time limit that the solve left over, for shortening it.
        self._spare = float("inf")

    @cached_property
    def steps(self) -> list[Step]:
        return [Step(self.puzzle, board_of(self.puzzle.model()), move) for move in self._moves]

    @property
    def grid(self) -> list[list[int]]:
        """Rows of digits, 0 where open."""
        digits, size = self._end.digits() if self._end else list(self.puzzle.givens), self.puzzle.grid.size
        return [digits[row * size : (row + 1) * size] for row in range(size)]

    @property
    def candidates(self) -> dict[str, list[int]]:
        """What each open cell, and each unknown, may still be."""
        end = self._end
        if end is None or self.status == "solved":
            return {}
        names, masks = end.model.names, end.model.masks
        return {name: end.values(v) for v, name in enumerate(names) if not end.placed & masks[v]}

    @cached_property
    def rating(self) -> Rating:
        from .rating import rate

        return rate(self)

    @property
    def warnings(self) -> list[str]:
        """What the source held that was not used, and whether its stored solution disagrees."""
        stored, end = self.puzzle.stored_solution, self._end
        problem = ""
        if any(stored) and self.status == "contradiction":
            problem = "the typed rules have no solution"
        elif end is not None:
            clashes = [cell for cell, digit in enumerate(stored) if digit and digit not in end.values(cell)]
            if clashes:
                problem = f"the typed rules do not allow its {stored[clashes[0]]} in {end.model.names[clashes[0]]}"
        disagreement = f"The stored solution disagrees: {problem}. It may be stale, or follow other rules."
        return [*self.puzzle.warnings, *([disagreement] if problem else [])]

    def render(self, format: str = "text", *, full: bool = False, code: str | None = None) -> str:
        """The trace as "text", "markdown", "html" or "json", as `deduce explain` writes it.

        `full` shows every step, and `code` names the lines of a solution code, such as "r3,c3".
        """
        from .render import render

        return render(self, format, full=full, code=code)

    def _repr_markdown_(self) -> str:
        return self.render("markdown")

    def to_json(self) -> str:
        """The trace as JSON text, which `deduce.verify` can check. Each step has a line to itself."""
        return self._json({})

    def _json(self, extras: dict[str, Any]) -> str:
        import json

        head = {
            "format": FORMAT,
            "version": VERSION,
            "puzzle": self.puzzle.to_table(),
            "status": self.status,
            "grid": self.grid,
            "candidates": self.candidates,
            "rating": self.rating.to_table(),
            "warnings": self.warnings,
            **extras,
        }
        lines = [f' "{key}": {json.dumps(value)},\n' for key, value in head.items()]
        steps = ",".join(f"\n  {json.dumps(step._saved())}" for step in self.steps)
        return f'{{\n{"".join(lines)} "steps": [{steps}\n ]\n}}\n'

    def __repr__(self) -> str:
        return f"<Trace {self.status}, {len(self._moves)} steps>"


def solve(puzzle: Puzzle, options: Options) -> Trace:
    moves: list[Move] = []
    state = None
    status: Status
    with blaming_plugins():
        try:
            state = start(puzzle, options)
            status = run(state, moves)
        except OutOfTime:
            status = "timeout"
    trace = Trace(puzzle, options, status, moves, state)
    trace._spare = max(0.0, state.deadline - monotonic()) if state else 0.0
    return trace


def explain(
    puzzle: Puzzle,
    *,
    time_limit: float | None = 60.0,
    max_difficulty: float | None = None,
    no_what_if: bool = False,
    assume_unique: bool = False,
    without: Sequence[str] = (),
) -> Trace:
    """Solve a puzzle by logic alone, easiest step first. `without` names techniques to leave out."""
    if not isinstance(puzzle, Puzzle):
        raise TypeError("explain takes a Puzzle. Make one with deduce.load.")
    names = (without,) if isinstance(without, str) else tuple(without)
    return solve(puzzle, Options(time_limit, max_difficulty, no_what_if, assume_unique, names))
