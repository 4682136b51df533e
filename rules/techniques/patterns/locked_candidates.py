"""Pointing and claiming: a house's digit confined to cells that all see some other cell."""

from collections.abc import Iterator
from functools import lru_cache, partial, reduce
from itertools import compress, count, cycle
from operator import and_, getitem

from deduce.plugin import Board, Deduction, HasDigit, State, Words, bits, capital, technique

POINTING, CLAIMING, AT_A_DISTANCE = 2.6, 2.8, 3.0
_MOST_KEPT, _MOST_HOUSES = 2000, 60


def _say(clause: HasDigit, w: Words) -> str:
    cells = w.model.variables_in(clause.mask & w.candidates)
    targets = w.model.variables_in(w.removed)
    group = w.board.shared_group(*cells, *targets)
    where = group.name if group and len(cells) > 1 else w.names(cells, "or")
    rules = "" if group else w.odd_sights(targets, cells)
    return f"{capital(clause.house.name)} has its {clause.digit} in {where}, so {w.cleared(cells)}{rules}."


class _Seen(dict[int, int]):
    """By some places of one house, as a tally field, the 1s of the cells that see them all."""

    def __init__(self, ones: tuple[int, ...]) -> None:
        self._ones = ones

    def __missing__(self, places: int) -> int:
        if len(self) > _MOST_KEPT:
            self.clear()
        seen = self[places] = reduce(and_, [self._ones[place] for place in bits(places)]) if places else 0
        return seen


#: Most houses see the same cells in one puzzle as in the next.
_seen_from = lru_cache(_MOST_HOUSES)(_Seen)


def _seen_by_field(board: Board) -> list[_Seen]:
    ones = [strikes & board.digit_masks[1] for strikes in board.strikes[: board.size**3 : board.size]]
    each = (_seen_from(tuple(ones[cell] for cell in house.variables)) for house in board.houses)
    return [seen for seen in each for _ in range(board.size)]


def locked(state: State) -> list[tuple[HasDigit, int]]:
    """Each house's digit whose places all strike some candidates, with those candidates."""
    board, size, first = state.board, state.board.size, state.model.cell_count
    # Shifted so, each digit's candidates stand where the 1s do.
    as_ones = cycle([state.candidates >> index for index in range(size)])
    struck = list(map(and_, map(getitem, board.table(_seen_by_field), state.fields()[first:]), as_ones))
    return [
        (board.has_digit(number // size, number % size + 1), struck[number] << number % size)
        for number in compress(count(), struck)
    ]


def _steps(state: State, from_regions: bool, difficulty: float) -> Iterator[Deduction]:
    distant = []
    for clause, removed in state.view(locked):
        if (clause.house.kind == "region") == from_regions:
            cells = state.model.variables_in(clause.mask & state.candidates | removed)
            if state.board.shared_group(*cells):
                yield Deduction(difficulty, partial(_say, clause), (clause,), removed)
            else:
                distant.append(Deduction(AT_A_DISTANCE, partial(_say, clause), (clause,), removed))
    yield from distant


@technique("pointing", POINTING)
def pointing(state: State) -> Iterator[Deduction]:
    """When every place for a digit in a box or region sees some cell, as along a row, that cell cannot hold it.

    The box holds the digit in one of those places, and whichever it is strikes the cell.
    """
    return _steps(state, True, POINTING)


@technique("claiming", CLAIMING)
def claiming(state: State) -> Iterator[Deduction]:
    """When every place for a digit in a row or column sees some cell, as within a box, that cell loses it.

    The line holds the digit in one of those places, and whichever it is strikes the cell.
    """
    return _steps(state, False, CLAIMING)
