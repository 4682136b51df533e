"""Sight through equal cells: where a clue makes two cells equal, each differs from all that the other sees."""

from typing import NamedTuple

from deduce.plugin import Board, Relation, Sum, bits, union

#: The most clues by which a cell is followed to one that equals it.
_FARTHEST = 2


class Twins(NamedTuple):
    #: For two cells that differ only because of equal cells, the fewest clues that show it.
    between: dict[tuple[int, int], tuple[Relation, ...]]
    #: As `Board.strikes`, with this sight added.
    strikes: list[int]


def equates(board: Board, clue: Relation) -> bool:
    """Whether a rule's clue says just that two cells are equal, as on a palindrome."""
    if not isinstance(clue, Sum) or clue.parts or clue.total or clue.modulus or clue.counting is not None:
        return False
    return sorted(clue.weights.values()) == [-1, 1] and max(clue.variables) < board.model.cell_count


def _equals(board: Board, cell: int) -> dict[int, tuple[Relation, ...]]:
    """The cells that equal this one, itself included, with the clues that lead to each."""
    found: dict[int, tuple[Relation, ...]] = {cell: ()}
    for _ in range(_FARTHEST):
        for known, path in list(found.items()):
            for clue in board.relations_at[known]:
                if equates(board, clue):
                    found.setdefault(sum(clue.variables) - known, (*path, clue))
    return found


def twins(board: Board) -> Twins:
    return board.table(_twins)


def _twins(board: Board) -> Twins:
    equals = [_equals(board, cell) for cell in board.model.grid.cells]
    between: dict[tuple[int, int], tuple[Relation, ...]] = {}
    for cell, mine in enumerate(equals):
        routes = [
            (path + onward, other)
            for twin, path in (mine.items() if len(mine) > 1 else ())
            for seen in bits(board.peers[twin])
            for other, onward in equals[seen].items()
            if other != cell and not board.sees(cell, other)
        ]
        for clues, other in sorted(routes, key=lambda route: len(route[0])):
            between[other, cell] = between.setdefault((cell, other), clues)
    ones: list[list[int]] = [[] for _ in equals]
    for cell, other in between:
        ones[cell].append(1 << other * board.size)
    strikes = board.strikes.copy()
    for cell, seen in enumerate(map(union, ones)):
        for index in range(board.size):
            strikes[cell * board.size + index] |= seen << index
    return Twins(between, strikes)
