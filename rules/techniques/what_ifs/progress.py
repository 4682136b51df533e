"""How much a removal helps, so that what-ifs can be weighed against each other.

A clause with n candidates left is worth 1/n: leaving a single counts for much, and a pair for more than a triple.
"""

from deduce.plugin import Board, State, lowest

from .branch import Branch, BranchPoint

#: By a clause's count of candidates, in whole numbers so that the order of adding cannot matter.
_WORTH = [720_720 // max(count, 1) for count in range(17)]


def _worth(board: Board, tally: int) -> int:
    return sum(
        [_WORTH[field.bit_count()] for field in board.fields.unpack(tally.to_bytes(board.fields.size, "little"))]
    )


def _present_worth(state: State) -> int:
    return _worth(state.board, state.tally)


def promise(state: State, removed: int) -> int:
    """What removing one candidate does at once, to its cell and its houses."""
    board, candidate = state.board, lowest(removed)
    if candidate >= board.size**3:
        return _WORTH[1] // len(state.values(state.model.variable_of[candidate]))
    cell, index = divmod(candidate, board.size)
    clauses = [cell, *(board.field(house, index + 1) for house in board.houses_at[cell])]
    counts = [state.fields()[clause].bit_count() for clause in clauses]
    return sum([_WORTH[count - 1] - _WORTH[count] for count in counts])


def gain(point: BranchPoint, removed: int) -> int:
    """What it does once singles and single clues have followed it up. Never 0."""
    return 1 + _worth(point.board, Branch(point, removed, 0).settle().tally) - point.state.view(_present_worth)
