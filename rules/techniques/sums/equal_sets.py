"""A few cells whose digits are known only as a set, and other cells that must hold the same set."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, combinations
from math import prod
from typing import NamedTuple

from deduce.plugin import (
    Board,
    Citation,
    Deduction,
    NumberedWays,
    State,
    Words,
    bits,
    called,
    capital,
    has_clues,
    in_words,
    introduction,
    listed,
    mask_of,
    technique,
    union,
)

from .leftovers import bands, count, opening

EASIEST, _PER_HOUSE = 7.0, 0.2
#: The most houses that a set is followed through, and the most sets that a reader is given to compare.
_MOST_HOUSES, _MOST_LISTED = 3, 8
#: Larger leftovers and clues take too long to go through.
_MOST_LEFT_OVER, _MOST_FILLINGS, _MOST_WAYS = 4, 1000, 3000

#: Digits in order, with any repeats.
_Set = tuple[int, ...]


class _Side(NamedTuple):
    """Some cells, and by set of digits their fillings: those that their candidates and one clue allow."""

    cells: Sequence[int]
    fillings: dict[_Set, list[int]]
    clue: NumberedWays | None = None


def _ways_with(clue: NumberedWays, filling: int) -> int:
    return clue.everything & ~union([clue.clashes[candidate] for candidate in bits(filling)])


def _clues(state: State) -> list[tuple[int, NumberedWays]]:
    few = (ways for ways in state.clues() if ways.count <= _MOST_WAYS)
    return [(mask_of(ways.relation.variables), state.numbered(ways)) for ways in few]


def _sides(state: State, cells: Sequence[int]) -> list[_Side]:
    """The cells by their candidates alone, and then with each clue that has several of them."""
    model, strikes, fillings, bare = state.model, state.board.strikes, [(0, 0)], dict[_Set, list[int]]()
    for cell in cells:
        here = state.candidates & model.masks[cell]
        fillings = [(f | 1 << c, struck | strikes[c]) for f, struck in fillings for c in bits(here & ~struck)]
    for filling, _ in fillings:
        bare.setdefault(tuple(sorted([model.value_of[c] for c in bits(filling)])), []).append(filling)
    sides, own = [_Side(cells, bare)], mask_of(cells)
    for variables, clue in state.view(_clues):
        if (variables & own).bit_count() > 1:
            kept = {digits: fit for digits, some in bare.items() if (fit := [f for f in some if _ways_with(clue, f)])}
            sides.append(_Side(cells, kept, clue))
    return sides


def _sets_text(sets: Sequence[_Set]) -> str:
    return listed(("{" + ",".join(map(str, digits)) + "}" for digits in sorted(sets)), "or")


def _say_digits(sameness: Callable[[Words], str], groups: Sequence[Sequence[int]], w: Words) -> str:
    lacks = [(cells, [d for d in w.values_of(w.removed) if d not in w.digits_in(cells)]) for cells in groups]
    told = [f"{w.names(cells)} have no {listed(digits, 'or')}" for cells, digits in lacks if digits]
    return f"{sameness(w)} {listed(told)}, so {w.result()}."


def _say_sets(sameness: Callable[[Words], str], first: _Side, second: _Side, w: Words) -> str:
    def allows(side: _Side, sets: Sequence[_Set]) -> str:
        source = f"{called(w, side.clue.ways.relation)} leaves" if side.clue else "their candidates leave"
        return f"{source} {', '.join(map(w.name, side.cells))} only {_sets_text(sets)}"

    common = [digits for digits in first.fillings if digits in second.fillings]
    clues = [side.clue.ways.relation for side in (first, second) if side.clue]
    told = capital(allows(first, list(first.fillings)))
    if len(common) < len(first.fillings):
        told += f". Of those, {allows(second, common)}"
    by = second.clue and len(common) == len(first.fillings)
    ending = f"By {called(w, clues[-1])}, then," if by else "So"
    return f"{introduction(w, clues)}{sameness(w)} {told}. {ending} {w.result()}."


def _lost(state: State, side: _Side, sets: Sequence[_Set]) -> int:
    """What goes if the cells hold one of these sets: among them, in their sight, and in their clue."""
    fillings, lost = [filling for digits in sets for filling in side.fillings[digits]], state.open
    for filling in fillings:
        lost &= state.board.struck_by(filling)
    if (clue := side.clue) and not clue.leaves_unread:
        lost |= clue.ways.support & state.open & ~clue.used_by(union([_ways_with(clue, f) for f in fillings]))
    return lost


def _step(
    state: State,
    groups: Sequence[Sequence[int]],
    sameness: Callable[[Words], str],
    cites: Sequence[Citation],
    difficulty: float,
) -> Deduction | None:
    """What follows once the last group is known to hold the same set as each of the others."""
    size, split = state.board.size, groups[0]
    held = [union([state.candidates >> cell * size for cell in cells]) & (1 << size) - 1 for cells in groups]
    unshared = held[0] ^ held[-1]
    if lost := union([unshared << cell * size for cell in (*groups[0], *groups[-1])]) & state.open:
        return Deduction(
            difficulty,
            partial(_say_digits, sameness, (groups[0], groups[-1])),
            cites,
            lost,
            split=split,
            pictured=groups,
        )
    lasts, best = _sides(state, groups[-1]), None
    for one in (side for cells in groups[:-1] for side in _sides(state, cells)):
        for other in lasts:
            first, second = sorted((one, other), key=lambda side: len(side.fillings))
            common = [digits for digits in first.fillings if digits in second.fillings]
            if common and len(first.fillings) <= _MOST_LISTED and len(common) < len(second.fillings):
                lost = _lost(state, first, common) | _lost(state, second, common)
                # What goes in sight of the cells is left to plainer steps, if they will then find it.
                lost = lost & state.model.scope([*first.cells, *second.cells]) or lost
                if lost and (best is None or lost.bit_count() > best.removed.bit_count()):
                    clues = dict.fromkeys(side.clue.ways.relation for side in (first, second) if side.clue)
                    say = partial(_say_sets, sameness, first, second)
                    every = [*cites, *clues]
                    looks_at = union(cited.scope for cited in every) | state.model.scope(chain(*groups))
                    best = Deduction(difficulty, say, every, lost, split=split, pictured=groups, looks_at=looks_at)
    return best


def _seeds(board: Board) -> list[tuple[int, ...]]:
    """Any two cells that see each other, and any three that two groups share."""
    pairs = [(cell, other) for cell, peers in enumerate(board.peers) for other in bits(peers) if other > cell]
    shared = (a & b for a, b in combinations([mask_of(group.variables) for group in board.model.groups], 2))
    return [*pairs, *(tuple(bits(cells)) for cells in dict.fromkeys(shared) if cells.bit_count() == 3)]


def _say_followed(groups: Sequence[Sequence[int]], houses: Sequence[int], w: Words) -> str:
    seed, every = groups[0], "both" if len(groups[0]) == 2 else "all"
    sentences = [f"Follow the {in_words(len(seed))} digits of {w.names(seed)}."]
    for number, (house, homes) in enumerate(zip(houses, groups[1:], strict=True), 1):
        others = [cell for cell in w.board.houses[house].variables if cell not in homes]
        sight = w.odd_sights([cell for cells in groups[:number] for cell in cells], others)
        seen = f"{every} of them" if number == 1 else "all of one of these groups"
        sentences.append(
            f"In {w.board.houses[house].name} they can only be in {w.names(homes)}: every other cell sees"
            f" {seen}{sight}, or has none of their candidates."
        )
    return " ".join(sentences)


def _idea(seed: Sequence[int], houses: Sequence[int], w: Words) -> str:
    route = ", then in ".join(w.board.houses[house].name for house in houses)
    return f"colour {w.names(seed)}, and ask where their digits can go in {route}."


def _followed(state: State, seed: Sequence[int]) -> Iterator[Deduction | None]:
    """A step, if there is one, for each house in which the cells' digits have only as many homes."""
    board, size = state.board, state.board.size
    digits = union([state.fields()[cell] for cell in seed])
    homes = union([state.view(_holders)[index] for index in bits(digits)])
    groups, houses = [seed], list[int]()
    while len(houses) < _MOST_HOUSES and (len(houses) + 1) * digits.bit_count() + len(seed) <= 2 * max(size, 9):
        seen, taken = -1, mask_of(cell for cells in groups for cell in cells)
        for cell in groups[-1]:
            seen &= board.peers[cell]
        homes &= ~seen
        hops = [
            (house, bits(cells & homes))
            for house, cells in enumerate(board.house_cells)
            if (cells & homes).bit_count() == len(seed) and not cells & taken
        ]
        if not hops:
            return
        for house, cells in hops:
            route, found = [*houses, house], [*groups, cells]
            cites = [board.has_digit(number, index + 1) for number in route for index in bits(digits)]
            difficulty = round(EASIEST + _PER_HOUSE * len(houses), 1)
            step = _step(state, found, partial(_say_followed, found, route), cites, difficulty)
            yield step and step._replace(idea=partial(_idea, seed, route))
        houses, groups = [*houses, hops[0][0]], [*groups, hops[0][1]]


def _holders(state: State) -> list[int]:
    """By digit, counted from 0, the cells that may hold it, placed ones included."""
    size = state.board.size
    return [mask_of(c // size for c in bits(state.candidates & mask)) for mask in state.board.digit_masks[1:]]


@technique("equal-sets", EASIEST, applies=has_clues)
def equal_sets(state: State) -> Iterator[Deduction]:
    """Whatever digits two or three cells hold, every house holds them too. If only as many cells of some house could,
    those hold the same set, as do the two sides of the law of leftovers. So a set that either group cannot be, by its
    candidates or by a clue, is barred to both. The set can be followed on from there.

    The cells see each other, so their digits differ, and none of them is in a cell that sees them all.
    """
    steps, fields = [], state.fields()
    for balance in state.board.table(bands):
        fillings = max(prod(len(state.values(cell)) for cell in side) for side in balance.sides)
        if 1 < len(balance.sides[0]) <= _MOST_LEFT_OVER and fillings <= _MOST_FILLINGS:
            digits = {digit for side in balance.sides for cell in side for digit in state.values(cell)}
            cites = [count(state, balance, 1 << digit - 1) for digit in sorted(digits)]
            steps.append(_step(state, balance.sides, partial(opening, balance=balance), cites, EASIEST))
    for seed in state.board.table(_seeds):
        if all(fields[cell] for cell in seed):
            state.tick()
            steps += _followed(state, seed)
    return iter(sorted(filter(None, steps), key=lambda step: (step.difficulty, -step.removed.bit_count())))
