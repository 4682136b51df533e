"""Two sets of cells that hold the same digits, because two sets of houses cover the same cells but for them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deduce.plugin import (
    Board,
    Deduction,
    Model,
    State,
    Sum,
    Words,
    bits,
    braces,
    capital,
    house_names,
    listed,
    technique,
    union,
)

from .areas import Parts, leftovers

LEFTOVERS = 3.3


class Balance(NamedTuple):
    """Houses less as many others, and the cells left on each side."""

    parts: Parts
    sides: tuple[list[int], list[int]]
    scope: int


def bands(board: Board) -> list[Balance]:
    found = []
    for parts in leftovers(board):
        weights = Sum([(cell, times) for house, times in parts for cell in house.variables], 0).weights
        plus, minus = (sorted(cell for cell, weight in weights.items() if weight == sign) for sign in (1, -1))
        if len(plus) + len(minus) == len(weights):
            found.append(Balance(parts, (plus, minus), board.model.scope(weights)))
    return sorted(found, key=lambda balance: len(balance.sides[0]))


def opening(w: Words, balance: Balance) -> str:
    plus, minus = (house_names([house for house, times in balance.parts if times == sign]) for sign in (1, -1))
    first, second = (", ".join(map(w.name, side)) for side in balance.sides)
    match = f"{first} hold the same digits as {second}" if balance.sides[0][1:] else f"{first} equals {second}"
    if not w.first_time(f"{plus} against {minus}"):
        return f"As before, {match}."
    verb = "hold" if len(balance.parts) > 2 else "holds"
    return f"{capital(plus)} {verb} the same digits as {minus}. Without the cells that they share, {match}."


def _say_absent(balance: Balance, w: Words) -> str:
    if not balance.sides[0][1:]:
        return f"{opening(w, balance)} So {w.result()}."
    lacks = []
    for which, other in ("first", balance.sides[1]), ("second", balance.sides[0]):
        if digits := sorted({digit for cell in other for digit in w.model.values_in(w.lost, cell)}):
            lacks.append(f"the {which} set has no {listed(digits, 'or')}")
    return f"{opening(w, balance)} {capital(listed(lacks))}, so {w.result()}."


def _say_counted(balance: Balance, digits: list[int], sure: Sequence[int], room: Sequence[int], w: Words) -> str:
    some = str(digits[0]) if len(digits) == 1 else braces(digits)
    needed = f"{w.names(sure)} {'are' if sure[1:] else 'is'} {some}"
    return f"{opening(w, balance)} {needed}, and in the other set only {w.names(room)} can be, so {w.result()}."


def count(state: State, balance: Balance, digits: int) -> Sum:
    """That both sides hold these digits equally often."""
    terms = [(cell, times) for house, times in balance.parts for cell in house.variables]
    both = state.model.adopt(Sum(terms, 0, counting=bits(digits << 1), apart=False))
    both.parts = balance.parts
    return both


def _step(state: State, balance: Balance, difficulty: float) -> Deduction | None:
    """Where one side needs some digits as often as the other has room for them, neither count can change."""
    size, unplaced = state.board.size, state.open
    every = (1 << size) - 1
    held = [[state.candidates >> cell * size & every for cell in side] for side in balance.sides]
    absent = [union(held[side]) & ~union(held[1 - side]) for side in (0, 1)]
    lost = union([absent[side] << cell * size for side in (0, 1) for cell in balance.sides[side]]) & unplaced
    if lost:
        cites = [count(state, balance, digits) for digits in absent if digits]
        return Deduction(difficulty, partial(_say_absent, balance), cites, *state.outcome(lost))
    for needy in (0, 1):
        mine, theirs = held[needy], held[1 - needy]
        for some in dict.fromkeys([*(1 << index for index in bits(union(mine))), *mine]):
            sure = [cell for cell, digits in zip(balance.sides[needy], mine, strict=True) if not digits & ~some]
            room = [cell for cell, digits in zip(balance.sides[1 - needy], theirs, strict=True) if digits & some]
            if len(sure) != len(room):
                continue
            lost = union([some << cell * size for cell in balance.sides[needy] if cell not in sure])
            lost = (lost | union([(every ^ some) << cell * size for cell in room])) & unplaced
            if lost:
                say = partial(_say_counted, balance, bits(some << 1), sure, room)
                return Deduction(difficulty, say, (count(state, balance, some),), *state.outcome(lost))
    return None


def _spent(state: State) -> dict[int, int]:
    """By the number of a balance, the candidates with which it gave nothing."""
    return {}


def _is_irregular(model: Model) -> bool:
    houses = (group for group in model.groups if len(group.variables) == model.size)
    return not model.grid.has_boxes or any(house.kind == "extra" for house in houses)


@technique("law-of-leftovers", LEFTOVERS, applies=_is_irregular)
def law_of_leftovers(state: State) -> Iterator[Deduction | float]:
    """Some rows or columns hold the same digits as the same number of regions. So the cells that only the lines
    have hold the same digits as those that only the regions have.

    Each digit occurs once in each house, and the shared cells count alike on both sides.
    """
    spent, candidates = state.cache(_spent), state.candidates
    for index, balance in enumerate(state.board.table(bands)):
        if spent.get(index) != (live := candidates & balance.scope):
            if step := _step(state, balance, round(LEFTOVERS + 0.2 * (len(balance.sides[0]) - 1), 1)):
                yield step
            else:
                spent[index] = live
