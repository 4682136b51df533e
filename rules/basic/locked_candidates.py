"""Pointing and claiming: a house's digit confined to cells that all see some other cell."""

from collections.abc import Iterator
from functools import partial

from deduce.plugin import Deduction, HasDigit, State, Words, technique

POINTING, CLAIMING, AT_A_DISTANCE = 2.6, 2.8, 3.0


def _say(clause: HasDigit, w: Words) -> str:
    cells = w.model.variables_in(clause.mask & w.candidates)
    targets = w.model.variables_in(w.removed)
    where = f"In {clause.house.name}, {clause.digit} is in {w.names(cells, 'or')}"
    group = w.board.shared_group(*cells, *targets)
    if group:
        inside = f"{group.name} ({w.names(cells, 'or')})"
        return f"In {clause.house.name}, {clause.digit} is in {inside}, so {w.result()}."
    seen = f"{'both' if len(cells) == 2 else 'them all'}{w.odd_sights(targets, cells)}"
    return f"{where}, so not in a cell that sees {seen}: {w.result()}."


def locked(state: State) -> list[tuple[HasDigit, int]]:
    """Each house's digit whose places all strike some candidates, with those candidates."""
    board, candidates = state.board, state.candidates
    struck: dict[int, int] = board.memo.setdefault(locked, {})
    if len(struck) > 100_000:
        struck.clear()
    found = []
    first = state.model.cell_count
    for number, places in enumerate(state.fields()[first:], first):
        if places:
            key = number << 16 | places
            if key not in struck:
                struck[key] = board.struck_by_all(board.clauses[number].mask & candidates)
            if struck[key] & candidates:
                clause = board.clauses[number]
                assert isinstance(clause, HasDigit)
                found.append((clause, struck[key] & candidates))
    return found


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
    """When every place for a digit in a box sees some cell, as along a row, that cell cannot hold it.

    The box holds the digit in one of those places, and whichever it is strikes the cell.
    """
    return _steps(state, True, POINTING)


@technique("claiming", CLAIMING)
def claiming(state: State) -> Iterator[Deduction]:
    """When every place for a digit in a row or column sees some cell, as within a box, that cell loses it.

    The line holds the digit in one of those places, and whichever it is strikes the cell.
    """
    return _steps(state, False, CLAIMING)
