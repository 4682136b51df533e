"""Cells that must be equal, because one cell's digit has only one possible home in some house."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import (
    Board,
    Citation,
    Deduction,
    Distinct,
    Model,
    Relation,
    State,
    Words,
    bits,
    listed,
    technique,
    union,
)

from .twins import equates

DIFFICULTY = 4.5


def _twins(board: Board) -> dict[int, list[tuple[int, Relation]]]:
    """By cell, the cells that a clue makes equal to it."""
    found: dict[int, list[tuple[int, Relation]]] = {}
    for clue in board.model.relations:
        if equates(board, clue):
            for cell, twin in clue.variables, clue.variables[::-1]:
                found.setdefault(cell, []).append((twin, clue))
    return found


def _say(cell: int, twins: Sequence[tuple[int, Relation]], house: Distinct, home: int, w: Words) -> str:
    group = [cell, *(twin for twin, _ in twins)]
    matches = listed(f"{w.name(twin)} ({relation.name})" for twin, relation in twins)
    seen = [other for other in house.variables if any(w.board.sees(member, other) for member in group)]
    return (
        f"{w.holding(cell)}{f', and matches {matches}' if twins else ''}. Its digit is somewhere in {house.name}, "
        f"where every cell but {w.name(home)} sees {w.names(group, 'or')}{w.odd_sights(group, seen)} or has none of "
        f"those candidates. So {w.name(home)} equals {w.name(cell)}: {w.result()}."
    )


def _is_variant(model: Model) -> bool:
    return bool(model.rules) or not model.grid.has_boxes


@technique("equal-cells", DIFFICULTY, applies=_is_variant)
def equal_cells(state: State) -> Iterator[Deduction]:
    """Whatever digit a cell holds, every house holds it too. If only one cell of some house could, the two cells
    are equal, and have the same candidates.

    The digit cannot be in a cell that sees the first, or that sees a cell which a clue makes equal to the first.
    """
    board, model, fields = state.board, state.model, state.fields()
    holders = [0] * board.size
    for cell in model.grid.cells:
        for index in bits(fields[cell]):
            holders[index] |= 1 << cell
    for cell in (cell for cell in model.grid.cells if fields[cell]):
        twins = board.table(_twins).get(cell, [])
        could = union([holders[index] for index in bits(fields[cell])]) & ~board.peers[cell]
        homes = could & ~union([board.peers[twin] for twin, _ in twins])
        for number, cells in enumerate(board.house_cells):
            if (cells & homes).bit_count() != 1 or (home := (cells & homes).bit_length() - 1) == cell:
                continue
            clauses = [board.has_digit(number, index + 1) for index in bits(fields[cell])]
            if fields[home] != fields[cell] and not any(clause.mask & state.placed for clause in clauses):
                lost = (fields[home] & ~fields[cell]) << home * board.size
                lost |= (fields[cell] & ~fields[home]) << cell * board.size
                used = [(twin, relation) for twin, relation in twins if board.peers[twin] & could & cells]
                cites: list[Citation] = [board.has_value[cell], *clauses, *(relation for _, relation in used)]
                say = partial(_say, cell, used, board.houses[number], home)
                yield Deduction(DIFFICULTY, say, cites, lost)
