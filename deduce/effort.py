"""How much work a whole solve is for a person: a weighted sum of five counts. `docs/rating.md` explains them.

The engine's path depends on how ties are broken, so sums over it differ between symmetric copies of a puzzle.
These counts come from waves instead, each of which places every single that is open at once.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import mul
from typing import NamedTuple

from .board import board_of
from .engine import Move
from .puzzle import Puzzle
from .state import State, scarce

#: The difficulty of a hidden single in a box.
_IN_A_BOX = 1.2
_SINGLES = ("hidden-single", "naked-single")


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
    #: The cells that singles leave, times the score. With rules, also the difficulty of each step but the singles.
    beyond_singles: float


#: Minutes for one of each, as `benchmarks/effort.py` fits them.
MINUTES = Work(cells=0.05, search=0.009, passes=0.0046, beyond_boxes=0.014, beyond_singles=0.069)


def effort(puzzle: Puzzle, moves: Sequence[Move], score: float) -> float:
    """The minutes that a solved puzzle is expected to take."""
    minutes: float = sum(map(mul, MINUTES, work(puzzle, moves, score)))
    return minutes


def work(puzzle: Puzzle, moves: Sequence[Move], score: float) -> Work:
    """The counts for a puzzle that these moves solve."""
    if not moves:
        return Work(0, 0, 0, 0, 0)
    start, solution = State(board_of(puzzle.model()), puzzle.givens), moves[-1].known | moves[-1].deduction.placed
    board, cells = start.board, _empty(start, start.placed)
    waves = list(_waves(start, solution, board.guards))
    search = sum([empty * placed / singles for empty, singles, placed in waves])
    passes = sum([empty for empty, _, _ in _waves(start, solution, board.guards ^ board.cell_guards)])
    beyond_boxes = next((_empty(start, move.known) for move in moves if move.deduction.difficulty > _IN_A_BOX), 0)
    beyond_singles = (cells - sum([placed for _, _, placed in waves])) * score
    if puzzle.rules:
        # Waves see nothing of the work on clues. There are no times to fit it to, so a step is priced as a cell.
        beyond_singles += sum([move.deduction.difficulty for move in moves if move.technique.name not in _SINGLES])
    return Work(cells, search, passes, beyond_boxes, beyond_singles)


def _waves(start: State, solution: int, preferred: int) -> Iterator[tuple[int, int, int]]:
    """Place singles until none is open. For each wave: the empty cells, the open singles, and the digits placed.

    A wave takes only the singles whose guard bits are `preferred`, if there are any. A digit that is single in
    several ways counts once for each, since each is a chance to notice it.
    """
    board, tally, unmet, singles = start.board, start.tally, start.unmet, start.singles
    clauses, width, placing = board.clauses, board.width, board.placing
    empty = _empty(start, start.placed)
    while singles:
        left, placed = singles & preferred or singles, 0
        while left:
            digit = clauses[left.bit_length() // width - 1].mask & solution
            _, kept, still_unmet = placing(digit.bit_length() - 1)
            left &= still_unmet
            unmet &= still_unmet
            tally &= kept
            placed += 1
        yield empty, singles.bit_count(), placed
        empty -= placed
        _, singles = scarce(board, tally, unmet)


def _empty(state: State, placed: int) -> int:
    return state.model.cell_count - (placed & state.model.cell_candidates).bit_count()
