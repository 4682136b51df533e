"""Two sets of cells that hold the same digits, because two sets of houses cover the same cells but for them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deduce.plugin import Board, Deduction, Model, State, Sum, Words, bits, braces, capital, counted, technique, union

from .areas import Parts, house_names, leftovers, rings

LEFTOVERS, RING = 3.3, 6.4


class Balance(NamedTuple):
    """Houses less as many others, and the cells left on each side."""

    parts: Parts
    sides: tuple[list[int], list[int]]


def _balances(board: Board, find: Callable[[Board], list[Parts]]) -> list[Balance]:
    if find not in board.memo:
        found = []
        for parts in find(board):
            weights = Sum([(cell, times) for house, times in parts for cell in house.variables], 0).weights
            plus, minus = (sorted(cell for cell, weight in weights.items() if weight == sign) for sign in (1, -1))
            if len(plus) + len(minus) == len(weights):
                found.append(Balance(parts, (plus, minus)))
        board.memo[find] = sorted(found, key=lambda balance: len(balance.sides[0]))
    balances: list[Balance] = board.memo[find]
    return balances


def _say(balance: Balance, digits: list[int], sure: Sequence[int], room: Sequence[int], w: Words) -> str:
    plus, minus = (house_names([house for house, times in balance.parts if times == sign]) for sign in (1, -1))
    first, second = (", ".join(map(w.name, side)) for side in balance.sides)
    opening = f"{capital(plus)} and {minus} hold the same digits. Without the cells that they share, so do {first}"
    opening = opening.replace(f" and {minus} hold the same digits", f" hold the same digits as {minus}")
    if len(balance.sides[0]) == 1:
        return f"{opening} and {second}: {w.result()}."
    some = str(digits[0]) if len(digits) == 1 else f"a digit of {braces(digits)}"
    here = "first" if set(sure) & set(balance.sides[0]) or set(room) & set(balance.sides[1]) else "second"
    if not room:
        count = f"No cell of the other set can hold {some}"
    else:
        count = (
            f"In the {here} set {w.names(sure)} must {'each ' * (len(sure) > 1)}hold {some}; in the other, only "
            f"{counted(len(room), 'cell')} can ({w.names(room)})"
        )
    return f"{opening} on one side, and {second} on the other. {count}, so {w.result()}."


def _step(state: State, balance: Balance, difficulty: float) -> Deduction | None:
    """Where one side needs some digits as often as the other has room for them, neither count can change."""
    size, candidates = state.board.size, state.candidates
    held = [[candidates >> cell * size & (1 << size) - 1 for cell in side] for side in balance.sides]
    for needy in (0, 1):
        mine, theirs = held[needy], held[1 - needy]
        absent = union(mine) & ~union(theirs)
        sets = [absent] if absent else [*(1 << index for index in bits(union(mine))), *mine, union(mine)]
        for some in dict.fromkeys(sets):
            sure = [cell for cell, digits in zip(balance.sides[needy], mine, strict=True) if not digits & ~some]
            room = [cell for cell, digits in zip(balance.sides[1 - needy], theirs, strict=True) if digits & some]
            if len(sure) < len(room):
                continue
            lost = union([some << cell * size for cell in balance.sides[needy] if cell not in sure or not room])
            lost = (lost | union([((1 << size) - 1 ^ some) << cell * size for cell in room])) & candidates
            if lost & ~state.placed:
                digits = bits(some << 1)
                terms = [(cell, times) for house, times in balance.parts for cell in house.variables]
                count = state.model.adopt(Sum(terms, 0, counting=digits, apart=False))
                count.parts = balance.parts
                say = partial(_say, balance, digits, sure, room)
                return Deduction(difficulty, say, (count,), *state.outcome(lost & ~state.placed))
    return None


def _is_irregular(model: Model) -> bool:
    houses = (group for group in model.groups if len(group.variables) == model.size)
    return not model.grid.has_boxes or any(house.kind == "extra" for house in houses)


@technique("law-of-leftovers", LEFTOVERS, applies=_is_irregular)
def law_of_leftovers(state: State) -> Iterator[Deduction | float]:
    """Some rows or columns hold the same digits as the same number of regions. So the cells that only the lines
    have hold the same digits as those that only the regions have.

    Each digit occurs once in each house, and the shared cells count alike on both sides.
    """
    for balance in _balances(state.board, leftovers):
        difficulty = round(LEFTOVERS + 0.2 * (len(balance.sides[0]) - 1), 1)
        if step := _step(state, balance, difficulty):
            yield step


@technique("set-equivalence", RING, applies=lambda model: bool(model.rules))
def set_equivalence(state: State) -> Iterator[Deduction]:
    """The 16 cells that ring the middle box hold the same digits as the four 2x2 corners: the Phistomefel ring.

    Four columns hold each digit as often as two rows and two boxes do, and the shared cells count alike on both sides.
    """
    steps = (_step(state, balance, RING) for balance in _balances(state.board, rings))
    yield from filter(None, steps)
