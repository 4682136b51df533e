"""How much work a whole solve is for a person."""

from collections.abc import Sequence

from .engine import Move
from .puzzle import Puzzle


def effort(puzzle: Puzzle, moves: Sequence[Move]) -> float:
    """Not fitted yet: a tenth of the steps' total difficulty."""
    return sum(move.deduction.difficulty for move in moves) / 10
