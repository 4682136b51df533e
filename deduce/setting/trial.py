"""A quick solve, to see how far logic gets in a layout. It only steers: a puzzle's rating comes from a real solve."""

from __future__ import annotations

from typing import NamedTuple

from ..core.bits import bits
from ..core.puzzle import Puzzle
from ..rating import BANDS
from ..solve.loop import Options, carry, easiest, make, start
from ..solve.state import State

#: A score is rounded to tenths, so a step may be this much harder than it.
ROUNDING = 0.049


class Aim(NamedTuple):
    """Steps up to `ceiling` are allowed. The hardest is wanted to reach `low`, and to be by `needs` if that is set."""

    ceiling: float
    low: float = 0.0
    needs: str = ""
    assume_unique: bool = False


class Trial(NamedTuple):
    """Where the solve stopped. If its hardest step until then was as wanted, `before` is where that was made."""

    state: State
    before: State | None
    #: The difficulty of the hardest step, singles apart.
    top: float

    @property
    def on_target(self) -> bool:
        return self.before is not None

    @property
    def payoff(self) -> int:
        """How many candidates the wanted step has led to the removal of."""
        return _doubt(self.before) - self.doubt if self.before else 0

    @property
    def solved(self) -> bool:
        return self.state.finished

    @property
    def doubt(self) -> int:
        return _doubt(self.state)

    def candidates(self) -> list[list[int]]:
        return [self.state.values(cell) for cell in self.state.model.grid.cells]


def _doubt(state: State) -> int:
    """How many candidates of the answer are left."""
    return (state.candidates & state.model.answer_candidates).bit_count()


def trial(puzzle: Puzzle, aim: Aim, deadline: float, after: State | None = None) -> Trial:
    """Solve as far as the aim allows; or go on `after` a state of the same puzzle with fewer clues."""
    state = start(puzzle, Options(None, aim.ceiling + ROUNDING, True, aim.assume_unique))
    state.deadline = deadline
    if after is not None:
        carry(after, state)
    hardest_single = max(technique.difficulty for technique in state.techniques if technique.single)
    top, before = 0.0, None
    while True:
        # Singles are placed a wave at a time, unless one of them could be the step that is wanted.
        sure = aim.ceiling if not aim.low or (before and not aim.needs) else min(aim.ceiling, aim.low - ROUNDING)
        if sure >= BANDS["easy"]:
            _place_singles(state, naked=sure >= hardest_single)
        move = None if state.finished or state.empty else easiest(state)
        if move is None or move.deduction.contradiction:
            return Trial(state, before, top)
        if move.deduction.difficulty > top:
            top = move.deduction.difficulty
            if aim.needs not in ("", move.technique.name):
                if before:
                    return Trial(state, before, top)
            elif aim.low and top > aim.low - ROUNDING and (aim.needs or not before):
                before = state.fork()
        make(state, move)


def _place_singles(state: State, naked: bool) -> None:
    board = state.board
    watched = board.guards if naked else board.guards ^ board.cell_guards
    while (singles := state.singles & watched) and not state.empty:
        placed = 0
        for guard in bits(singles):
            placed |= board.clauses[guard // board.width].mask
        state.change(0, placed & state.candidates)
