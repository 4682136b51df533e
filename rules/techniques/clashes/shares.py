"""The share of a house that a clue has, and how many digits of each set it needs there.

Counts are kept for many sets of digits at once, in one int with a byte for each set.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from deduce.plugin import Board, Model, Relation, State, Ways, bits, digit_marks, mask_of, union

_MOST_DIGITS, _MOST_CELLS, _MOST_WAYS = 5, 6, 5000


@cache
def digit_sets(size: int) -> list[int]:
    """The sets worth counting, smallest first. Above 9 digits, only pairs, runs and classes."""
    digits = range(1, size + 1)
    sets = [mask_of(some) for n in range(2, _MOST_DIGITS + 1 if size <= 9 else 3) for some in combinations(digits, n)]
    classes = [digits[first::step] for step in (2, 3) for first in range(step)]
    classes += [run for n in range(3, size // 2 + 1) for run in (digits[:n], digits[-n:])]
    return sorted(dict.fromkeys([*sets, *map(mask_of, classes)]), key=int.bit_count)


@cache
def shared(size: int, digits: int) -> int:
    """For each set, how many of these digits it has."""
    return int.from_bytes(bytes([(digits & some).bit_count() for some in digit_sets(size)]), "little")


def candidates_for(board: Board, digits: int) -> int:
    """Every cell's candidates for a set of digits."""
    return union([board.digit_masks[digit] for digit in bits(digits)])


def _least(size: int, choices: Sequence[int]) -> int:
    """For each set, the fewest that any of these choices of digits shares with it."""
    guards = int.from_bytes(b"\x80" * len(digit_sets(size)), "little")
    least = shared(size, choices[0])
    for digits in choices[1:]:
        counts = shared(size, digits)
        lower = (least | guards) - counts & guards
        least ^= (least ^ counts) & lower - (lower >> 7)
    return least


@cache
def cell_least(size: int, digits: int) -> int:
    return _least(size, [1 << digit for digit in bits(digits)])


class Share(NamedTuple):
    """The open cells that a clue has in a house, the sets of digits that they may hold, and the least counts."""

    ways: Ways
    cells: int
    choices: list[int]
    least: int

    def needs(self, model: Model, counted: int, count: int) -> list[int]:
        """That so many of its cells hold a counted candidate, as sets of candidates that each have a true one."""
        parts = combinations(bits(self.cells), self.cells.bit_count() - count + 1)
        return [counted & model.scope(some) for some in parts]


#: A share, and how many of the counted digits it needs, or has room for.
Claim = tuple[Share, int]


def _kept_shares(state: State) -> dict[Relation, tuple[Ways, int, dict[int, Share]]]:
    """By clue, its ways and placed digits, and the shares that they give."""
    return {}


def shares_of(state: State, ways: Ways) -> dict[int, Share]:
    """By house, the clue's share of it."""
    kept = state.cache(_kept_shares)
    board, model, relation = state.board, state.model, ways.relation
    if kept.get(relation, ())[:2] != (ways, state.placed & relation.scope):
        state.tick()
        unplaced = mask_of(model.variables_in(relation.scope & state.open & model.cell_candidates))
        by_cells: dict[int, Share] = {}
        found = {}
        for house, cells in enumerate(cells & unplaced for cells in board.house_cells):
            if 1 < cells.bit_count() <= _MOST_CELLS and ways.count <= _MOST_WAYS:
                if cells not in by_cells:
                    marks, digits = [0] * len(board.strikes), digit_marks(board)
                    for candidate in bits(ways.support & model.scope(bits(cells))):
                        marks[candidate] = digits[candidate]
                    choices = sorted(ways.collections(marks))
                    by_cells[cells] = Share(ways, cells, choices, _least(board.size, choices))
                found[house] = by_cells[cells]
        kept[relation] = ways, state.placed & relation.scope, found
    return kept[relation][2]


def packings(shares: Sequence[Share]) -> list[list[Share]]:
    """Some choices of shares that have no cell in common."""
    ordered, found = sorted(shares, key=lambda share: (-share.cells.bit_count(), len(share.choices))), []
    for first in ordered:
        chosen, used = [], first.cells
        for share in ordered:
            if share is first or not share.cells & used:
                chosen.append(share)
                used |= share.cells
        if chosen not in found:
            found.append(chosen)
    return found
