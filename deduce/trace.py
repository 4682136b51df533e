"""`explain`, and the trace that it gives: the steps of a solve, with their rating, words and pictures."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .core.bits import bits
from .core.errors import PuzzleError
from .core.puzzle import Puzzle
from .solve.loop import Leg, Move, Options, easiest, move_text, start
from .solve.run import Run
from .tables.board import Board

if TYPE_CHECKING:
    from .rating import Rating


class Step:
    """One step of a trace. Its text and proof are made when they are first read."""

    _under: frozenset[int] = frozenset()

    def __init__(self, puzzle: Puzzle, board: Board, move: Move, under: frozenset[int] = frozenset()) -> None:
        self._puzzle, self._board, self._move, self._under = puzzle, board, move, under

    @cached_property
    def technique(self) -> str:
        return self._move.technique.name

    @cached_property
    def difficulty(self) -> float:
        return round(self._move.deduction.difficulty, 1)

    @cached_property
    def what_if(self) -> bool:
        return self._move.technique.what_if

    @property
    def peeks(self) -> bool:
        """Whether the step uses something that is still under fog."""
        return bool(self._under)

    @cached_property
    def placed(self) -> list[tuple[str, int]]:
        return [self._board.model.pair(candidate) for candidate in bits(self._move.deduction.placed)]

    @cached_property
    def removed(self) -> list[tuple[str, int]]:
        return [self._board.model.pair(candidate) for candidate in bits(self._move.deduction.removed)]

    @cached_property
    def text(self) -> str:
        return move_text(self._board, self._move)

    def __getstate__(self) -> dict[str, Any]:
        """A move holds functions, which cannot be pickled. The copy has the step's values, and no picture."""
        keys = ("technique", "difficulty", "what_if", "placed", "removed", "text", "_under")
        return {key: getattr(self, key) for key in keys}

    def _repr_svg_(self) -> str | None:
        from .render.svg import move_svg

        return move_svg(self._puzzle, self._board, self._move, self._under) if hasattr(self, "_move") else None

    def __repr__(self) -> str:
        return f"<Step {self.technique}: {self.text}>"


class Trace(Run):
    """Every step of one solve, easiest first. `deduce.explain` makes one."""

    @cached_property
    def steps(self) -> list[Step]:
        return [Step(self.puzzle, leg.end.board, move, leg.under) for leg in self._legs for move in leg.moves]

    @cached_property
    def rating(self) -> Rating:
        from .rating import Rating

        return Rating(self)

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
        from .render.saved import to_json

        return to_json(self)

    def __reduce__(self) -> tuple[Any, ...]:
        kept = {key: getattr(self, key) for key in ("puzzle", "status", "steps", "rating", "_options", "_spare")}
        ending = {"grid": self.grid, "candidates": self.candidates, "warnings": self.warnings}
        return _Unpickled, (kept | {"_began": self._began} | ending,)

    @property
    def _began(self) -> bool:
        return self._end is not None

    def __repr__(self) -> str:
        return f"<Trace {self.status}, {len(self.steps)} steps>"


class _Unpickled(Trace):
    """Moves hold functions, which cannot be pickled, so a trace travels as its values.

    Only `render` and `to_json` need the moves. A solve never varies, so those take the same steps again.
    """

    # These hide the properties of a trace that has its moves.
    grid: list[list[int]] = []
    candidates: dict[str, list[int]] = {}
    warnings: list[str] = []
    _began = True

    def __init__(self, values: dict[str, Any]) -> None:
        vars(self).update(values)

    def __getattr__(self, name: str) -> Any:
        if name not in ("_moves", "_end", "_legs"):
            raise AttributeError(f"'Trace' object has no attribute {name!r}")
        legs = self._again(self._options._replace(time_limit=None)) if self._began else []
        if [move_text(leg.end.board, move) for leg in legs for move in leg.moves] != [s.text for s in self.steps]:
            raise PuzzleError("this trace was pickled with other plugins or another version. Explain it again.")
        self._legs, self._end = legs, legs[-1].end if legs else None
        self._moves = [move for leg in legs for move in leg.moves]
        return vars(self)[name]

    def _again(self, options: Options) -> list[Leg]:
        if self.puzzle.fog:
            from .solve.fog import FogSolver

            solver = FogSolver(self.puzzle, options)
            solver.run(len(self.steps))
            return solver.legs
        state, moves = start(self.puzzle, options), list[Move]()
        while len(moves) < len(self.steps) and (move := easiest(state)):
            moves.append(move)
            if not move.deduction.contradiction:
                state.apply(move.deduction)
        return [Leg(self.puzzle, moves, state)]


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
    return Trace._solving(puzzle, Options(time_limit, max_difficulty, no_what_if, assume_unique, names))
