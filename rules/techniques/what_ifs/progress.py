"""How much a removal helps, so that what-ifs can be weighed against each other.

A clause with n candidates left is worth 1/n: leaving a single counts for much, and a pair for more than a triple.
"""

from deduce.plugin import Board, State

from .branch import Branch
from .trials import Trials

#: By a clause's count of candidates, in whole numbers so that the order of adding cannot matter.
_WORTH = [720_720 // max(count, 1) for count in range(17)]


def _worth(board: Board, tally: int) -> int:
    fields = board.fields.unpack(tally.to_bytes(board.fields.size, "little"))
    return sum(map(_WORTH.__getitem__, map(int.bit_count, fields)))


def _present_worth(state: State) -> int:
    return _worth(state.board, state.tally)


def promise(state: State, removed: int) -> int:
    """What a removal does at once: to cells and their houses, or to an unknown."""
    board, unknowns = state.board, state.model.variables_in(removed & ~state.model.cell_candidates)
    own = _worth(board, state.tally & ~board.tally_of(removed)) - state.view(_present_worth)
    return own + sum([_WORTH[1] // len(state.values(unknown)) for unknown in unknowns])


def gain(trials: Trials, removed: int) -> int:
    """What it does once it has been followed up as the trials were. Never 0."""
    point = trials.point
    after = trials.follow(Branch(point, removed, 0)).settle()
    return 1 + max(0, _worth(point.board, after.tally) - point.state.view(_present_worth))
