"""How long a variant takes a person: a weighted sum of counts, fitted to videos. `docs/rating.md` explains them.

Waves of singles see nothing of the work on clues, so these counts come from the engine's path.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from ..core.puzzle import Puzzle
from ..solve.loop import Move

#: Steps up to this difficulty are routine.
_ROUTINE = 2.5


class Toil(NamedTuple):
    """The counts that a variant's effort is made of."""

    #: The cells that are empty at the start, up to two thirds of all: beyond that, clues do the work of givens.
    cells: float
    #: The different techniques that are needed for steps beyond routine.
    ideas: float
    #: The root of the sum of all that steps are harder than routine.
    strain: float
    #: For each step that is harder than any before it: the rise, times the candidates that must still go.
    break_in: float
    #: The types of rule that are not `FAMILIAR`.
    unfamiliar: float


#: Minutes for one of each. These and the types of rule are as `benchmarks/videos.py` finds them.
MINUTES = Toil(cells=0.37, ideas=0.99, strain=0.4, break_in=0.0023, unfamiliar=2.6)
#: The types that are in a tenth of the timed puzzles, and those that are in five or more.
FAMILIAR = frozenset({"arrow", "killer-cage", "kropki", "renban", "thermometer", "whispers", "xv"})
TIMED = FAMILIAR | {
    "anti-king", "anti-knight", "between-line", "counting-circles", "diagonal", "disjoint-groups", "double-arrow",
    "either", "entropic-line", "equal-sums", "even", "extra-region", "formula", "indexer", "inexact-total",
    "little-killer", "modular-line", "non-consecutive", "odd", "palindrome", "quadruple", "ratio", "region-sum-line",
    "related-totals", "sandwich", "x-sum",
}  # fmt: skip


def toil(puzzle: Puzzle, moves: Sequence[Move]) -> Toil:
    """The counts for a puzzle that these moves solve."""
    if not moves:
        return Toil(0, 0, 0, 0, 0)
    size = puzzle.grid.size
    hard = [move for move in moves if move.deduction.difficulty > _ROUTINE]
    top, break_in = _ROUTINE, 0.0
    for move in hard:
        if move.deduction.difficulty > top:
            break_in += (move.deduction.difficulty - top) * (
                (move.candidates & (1 << size**3) - 1).bit_count() - size**2
            )
            top = move.deduction.difficulty
    return Toil(
        cells=min(puzzle.givens.count(0), size**2 * 2 // 3),
        ideas=len({move.technique.name for move in hard}),
        strain=sqrt(sum([move.deduction.difficulty - _ROUTINE for move in hard])),
        break_in=break_in,
        unfamiliar=len({rule.type for rule in puzzle.rules} - FAMILIAR),
    )
