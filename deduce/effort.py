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
from .state import State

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
    state = State(board_of(puzzle.model()), puzzle.givens)
    board, cells, scanning = state.board, _empty(state, state.placed), state.fork()
    search = sum([empty * placed / singles for empty, singles, placed in _waves(state, board.guards)])
    passes = sum([empty for empty, _, _ in _waves(scanning, board.guards ^ board.cell_guards)])
    beyond_boxes = next((_empty(state, move.known) for move in moves if move.deduction.difficulty > _IN_A_BOX), 0)
    beyond_singles = _empty(state, state.placed) * score
    if puzzle.rules:
        # Waves see nothing of the work on clues. There are no times to fit it to, so a step is priced as a cell.
        beyond_singles += sum([move.deduction.difficulty for move in moves if move.technique.name not in _SINGLES])
    return Work(cells, search, passes, beyond_boxes, beyond_singles)


def _waves(state: State, preferred: int) -> Iterator[tuple[int, int, int]]:
    """Place singles until none is open. For each wave: the empty cells, the open singles, and the digits placed.

    A wave takes only the singles whose guard bits are `preferred`, if there are any. A digit that is single in
    several ways counts once for each, since each is a chance to notice it.
    """
    board = state.board
    clauses, width, placing = board.clauses, board.width, board.placing
    empty = _empty(state, state.placed)
    while state.singles:
        left, candidates, placed = state.singles & preferred or state.singles, state.candidates, 0
        while left:
            single = clauses[left.bit_length() // width - 1].mask & candidates
            left &= placing(single.bit_length() - 1)[2]
            placed |= single
        yield empty, state.singles.bit_count(), placed.bit_count()
        empty -= placed.bit_count()
        state.change(0, placed)


def _empty(state: State, placed: int) -> int:
    return state.model.cell_count - (placed & state.model.cell_candidates).bit_count()
