"""Cells that must be equal, because one cell's digit has only one possible home in some house.

That digit can be followed from house to house before its value is known, as a solver does with a colour.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from deduce.plugin import (
    Board,
    Citation,
    Deduction,
    Model,
    NumberedWays,
    Relation,
    State,
    Words,
    bits,
    house_names,
    listed,
    mask_of,
    technique,
    union,
)

from .twins import equates

PLAIN, FOLLOWED = 4.5, 7.2
#: The most houses that a digit is followed through, and the most houses and clues together.
_MOST_HOUSES, _MOST_PLACES = 3, 5
#: Clues with more ways than this are not asked whether two cells could be equal.
_MOST_WAYS = 400

_Twins = Sequence[tuple[int, Relation]]


class _Hop(NamedTuple):
    """The digit's one home in the house of this number, and the other cells there that only clues keep it from."""

    house: int
    home: int
    barred: dict[int, tuple[Relation, ...]]


def _twins(board: Board) -> dict[int, list[tuple[int, Relation]]]:
    """By cell, the cells that a clue makes equal to it."""
    found: dict[int, list[tuple[int, Relation]]] = {}
    for clue in board.model.relations:
        if equates(board, clue):
            for cell, twin in clue.variables, clue.variables[::-1]:
                found.setdefault(cell, []).append((twin, clue))
    return found


def _hop_text(w: Words, group: Sequence[int], hop: _Hop) -> str:
    house, alike = w.board.houses[hop.house], dict[tuple[Relation, ...], list[int]]()
    for cell, clues in hop.barred.items():
        alike.setdefault(clues, []).append(cell)
    seen = [other for other in house.variables if any(w.board.sees(member, other) for member in group)]
    sight = f"Out of sight of {w.names(group)}{w.odd_sights(group, seen)}"
    barred = "".join(
        f"; or in {w.names(cells, 'or')}, where {house_names(clues)} could not {'both ' * (len(clues) > 1)}be met"
        for clues, cells in alike.items()
    )
    return f"{sight}, {house.name} has those digits only in {w.name(hop.home)}{barred}."


def _say(cell: int, twins: _Twins, hops: Sequence[_Hop], clue: Relation | None, w: Words) -> str:
    group = [cell, *(twin for twin, _ in twins)]
    matches = listed(f"{w.name(twin)} ({relation.name})" for twin, relation in twins)
    sentences = [f"{w.holding(cell)}{f', and matches {matches}' if twins else ''}."]
    for hop in hops:
        sentences.append(_hop_text(w, group, hop))
        group.append(hop.home)
    equal = f"So {w.names(hop.home for hop in hops)} equal{'s' * (len(hops) == 1)} {w.name(cell)}"
    return " ".join([*sentences, f"{equal}{f'. By {clue.name}, then,' if clue else ':'} {w.result()}."])


def _idea(cell: int, hops: Sequence[_Hop], w: Words) -> str:
    houses = ", then in ".join(w.board.houses[hop.house].name for hop in hops)
    return f"colour {w.name(cell)}, and ask where its digit can go in {houses}."


def _holders(state: State) -> list[int]:
    """By digit, counted from 0, the cells that may hold it, placed ones included."""
    size = state.board.size
    return [mask_of(c // size for c in bits(state.candidates & mask)) for mask in state.board.digit_masks[1:]]


def _clues_at(state: State) -> dict[int, list[NumberedWays]]:
    found: dict[int, list[NumberedWays]] = {}
    for ways in state.stated_clues():
        for variable in ways.relation.variables if ways.count <= _MOST_WAYS else ():
            found.setdefault(variable, []).append(state.numbered(ways))
    return found


class _Colour:
    """One cell's digit, and the cells that are found to hold it."""

    def __init__(self, state: State, cell: int, by_clues: bool) -> None:
        self._state, self._cell, self._digits = state, cell, state.fields()[cell]
        self._twins = state.board.table(_twins).get(cell, [])
        self._group, self._hops = [cell, *(twin for twin, _ in self._twins)], list[_Hop]()
        self._could = union([state.view(_holders)[index] for index in bits(self._digits)])
        self._clues = state.view(_clues_at) if by_clues else {}

    def hops(self) -> Iterator[_Hop]:
        """Each house where the digit has one home."""
        board, group = self._state.board, mask_of(self._group)
        homes = self._could & ~union([board.peers[member] for member in self._group])
        for house, cells in enumerate(board.house_cells):
            if not cells & group and (self._clues or (cells & homes).bit_count() == 1):
                left, barred = [], {}
                for home in bits(cells & homes):
                    if clues := self._barring(home):
                        barred[home] = clues
                    else:
                        left.append(home)
                    if left[1:]:
                        break
                if len(left) == 1:
                    yield _Hop(house, left[0], barred)

    def _barring(self, home: int) -> tuple[Relation, ...]:
        """One clue, or two that meet, which cannot be met if this cell holds the digit too."""
        size = self._state.board.size
        digits = bits(self._digits & self._state.candidates >> home * size)
        for member in self._group:
            for mine, theirs in product(self._clues.get(member, ()), self._clues.get(home, ())):
                if mine.ways.relation.scope & theirs.ways.relation.scope and not any(
                    _fit(mine, member * size + index, theirs, home * size + index) for index in digits
                ):
                    return tuple(dict.fromkeys((mine.ways.relation, theirs.ways.relation)))
        return ()

    def follow(self, hop: _Hop) -> None:
        self._hops.append(hop)
        self._group.append(hop.home)

    def step(self, last: _Hop, difficulty: float) -> Deduction | None:
        """What follows from this further home: by its candidates, and by a clue that has two of the equal cells."""
        state, board, hops = self._state, self._state.board, [*self._hops, last]
        cells, common = [self._cell, *(hop.home for hop in hops)], self._digits
        for cell in cells:
            common &= state.candidates >> cell * board.size
        clue, lost = None, state.open & state.model.scope(cells) & ~union([common << c * board.size for c in cells])
        for numbered in self._clues.get(last.home, ()):
            relation = numbered.ways.relation
            if set(relation.variables).intersection(cells[:-1]):
                fillings = (board.struck_by(mask_of(c * board.size + index for c in cells)) for index in bits(common))
                more = state.open & relation.scope & ~union(numbered.support(~struck) for struck in fillings)
                if more & ~lost:
                    clue, lost = relation, lost | more
                    break
        near = self._could & union([board.house_cells[hop.house] for hop in hops])
        twins = [(twin, relation) for twin, relation in self._twins if board.peers[twin] & near]
        clauses = [board.has_digit(hop.house, index + 1) for hop in hops for index in bits(self._digits)]
        barring = (relation for hop in hops for some in hop.barred.values() for relation in some)
        clues = dict.fromkeys([*(relation for _, relation in twins), *barring, *filter(None, [clue])])
        cites: list[Citation] = [board.has_value[self._cell], *clauses, *clues]
        if not lost or len(clauses) >= 2 * max(board.size, 9) or len(hops) + len(clues) > _MOST_PLACES:
            return None
        say = partial(_say, self._cell, twins, hops, clue)
        return Deduction(difficulty, say, cites, lost, idea=partial(_idea, self._cell, hops))


def _fit(mine: NumberedWays, one: int, theirs: NumberedWays, other: int) -> bool:
    """Whether two clues can be met together, with a candidate of each."""
    wanted = theirs.everything & ~theirs.clashes[one] & ~theirs.clashes[other]
    ways = bits(mine.everything & ~mine.clashes[one] & ~mine.clashes[other]) if wanted else []
    return any(wanted & ~union([theirs.clashes[c] for c in bits(mine.ways.fillings[way])]) for way in ways)


def _is_variant(model: Model) -> bool:
    return bool(model.rules) or not model.grid.has_boxes


@technique("equal-cells", PLAIN, applies=_is_variant)
def equal_cells(state: State) -> Iterator[Deduction | float]:
    """Whatever digit a cell holds, every house holds it too. If only one cell of some house could, the two cells
    are equal, and have the same candidates. The digit can be followed on from there.

    It cannot be in a cell that sees one which holds it, nor in one where it would leave a clue no way.
    """
    cells = [cell for cell in state.model.grid.cells if state.fields()[cell]]
    for cell in cells:
        colour = _Colour(state, cell, by_clues=False)
        yield from filter(None, (colour.step(hop, PLAIN) for hop in colour.hops()))
    yield FOLLOWED
    colours = [_Colour(state, cell, by_clues=True) for cell in cells]
    for _ in range(_MOST_HOUSES):
        onward = []
        for colour in colours:
            state.tick()
            hops = sorted(colour.hops(), key=lambda hop: len(hop.barred))
            yield from filter(None, (colour.step(hop, FOLLOWED) for hop in hops))
            if hops:
                colour.follow(hops[0])
                onward.append(colour)
        colours = onward
