"""How much work a classic is for a person: a weighted sum of five counts. `docs/rating.md` explains them.

The engine's path depends on how ties are broken, so sums over it differ between symmetric copies of a puzzle.
These counts come from waves instead, each of which places every single that is open at once.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import mul
from typing import NamedTuple

from ..core.puzzle import Puzzle
from ..solve.loop import Move
from ..tables.board import Board, board_of
from . import variants

#: The difficulty of a hidden single in a box.
_IN_A_BOX = 1.2


class Work(NamedTuple):
    """The counts that effort is made of."""

    #: The cells that are empty at the start.
    cells: float
    #: For each digit that singles place, the cells then empty for each single then open.
    search: float
    #: The cells empty at each wave, for a solver who looks for naked singles only when no hidden one is open.
    passes: float
    #: The cells still empty when a step harder than a single in a box is first needed.
    beyond_boxes: float
    #: The cells that singles leave, times the score.
    beyond_singles: float


#: Minutes for one of each, as `benchmarks/effort.py` fits them.
MINUTES = Work(cells=0.052, search=0.0088, passes=0.0044, beyond_boxes=0.013, beyond_singles=0.067)


def effort(puzzle: Puzzle, moves: Sequence[Move], score: float) -> float:
    """The minutes that a solved puzzle is expected to take."""
    if puzzle.rules:
        return float(sum(map(mul, variants.MINUTES, variants.toil(puzzle, moves))))
    return float(sum(map(mul, MINUTES, work(puzzle, moves, score))))


def work(puzzle: Puzzle, moves: Sequence[Move], score: float) -> Work:
    """The counts for a puzzle that these moves solve."""
    if not moves:
        return Work(0, 0, 0, 0, 0)
    board, solution = board_of(puzzle.model()), moves[-1].known | moves[-1].deduction.placed
    waves, cells = _Waves(board, puzzle.givens, solution), puzzle.givens.count(0)
    search, passes, left = 0.0, 0, cells
    for singles, placed in waves.run(board.guards):
        search += left * placed / singles
        left -= placed
    empty = cells
    for _, placed in waves.run(board.guards ^ board.cell_guards):
        passes += empty
        empty -= placed
    known = next((move.known for move in moves if move.deduction.difficulty > _IN_A_BOX), solution)
    beyond_boxes = ((solution ^ known) & board.model.cell_candidates).bit_count()
    return Work(cells, search, passes, beyond_boxes, left * score)


class _Waves:
    """Places singles on a tally whose guard bits mark the unmet clauses, so that one `&` places a digit."""

    def __init__(self, board: Board, givens: Sequence[int], solution: int) -> None:
        self._board, self._solution = board, solution
        self._placings = board.table(_Placings)
        placings, size, start = self._placings, board.size, board.full_tally | board.guards
        for cell, digit in enumerate(givens):
            if digit:
                start &= placings[cell * size + digit]
        self._start = start

    def run(self, preferred: int) -> Iterator[tuple[int, int]]:
        """Place singles until none is open. For each wave: the open singles, and the digits placed.

        A wave takes only the singles whose guard bits are `preferred`, if there are any. A digit that is single
        in several ways counts once for each, since each is a chance to notice it.
        """
        board, tally, solution, placings = self._board, self._start, self._solution, self._placings
        clauses, width, guards, lows = board.clauses, board.width, board.guards, board.lows
        while unmet := tally & guards:
            guarded = tally | guards
            singles = ((guarded - lows & guarded | guards) - lows & unmet) ^ unmet
            if not singles:
                return
            left, placed = singles & preferred or singles, 0
            while left:
                kept = placings[(clauses[left.bit_length() // width - 1].mask & solution).bit_length()]
                left &= kept
                tally &= kept
                placed += 1
            yield singles.bit_count(), placed


class _Placings(dict[int, int]):
    """By a candidate's number plus one, what placing it keeps of a tally and its guard bits."""

    def __init__(self, board: Board) -> None:
        self._placing = board.placing

    def __missing__(self, key: int) -> int:
        _, tally, unmet = self._placing(key - 1)
        kept = self[key] = tally | unmet
        return kept
