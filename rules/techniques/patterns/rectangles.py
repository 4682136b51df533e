"""Unique rectangles, which hold only if the puzzle has one solution."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations, product
from typing import NamedTuple

from deduce.plugin import (
    Board,
    Citation,
    Deduction,
    Distinct,
    HasDigit,
    Model,
    Rectangle,
    State,
    Technique,
    Words,
    bits,
    braces,
    listed,
    technique,
    union,
)

from .pigeonhole import confined

PLAIN = 4.5
AVOIDABLE = Technique(
    "avoidable-rectangle",
    PLAIN,
    "A unique rectangle in which some corners are already solved. They were not givens, so they could be swapped too.",
    needs_unique=True,
)


def swappable(model: Model) -> int:
    """The candidates of the cells that no rule reads, except to keep digits from repeating."""
    if any(rule.objective for rule in model.rules):
        return 0
    return model.cell_candidates & ~union(relation.scope for relation in model.relations)


def may_swap(model: Model) -> bool:
    """For `applies`: whether there are any such cells."""
    return bool(swappable(model))


def _frames(board: Board) -> list[tuple[int, tuple[int, ...]]]:
    """The rectangles that every group meets along a side or not at all: their candidates, and corners in turn."""
    model, size, free = board.model, board.size, swappable(board.model)
    numbers = {group: number for number, group in enumerate(model.groups)}
    groups = [union(1 << numbers[group] for group in groups) for groups in board.groups_at]
    found: list[tuple[int, tuple[int, ...]]] = []
    for top, bottom in combinations(range(0, size**2, size), 2):
        for left, right in combinations(range(size), 2):
            corners = top + left, top + right, bottom + right, bottom + left
            a, b, c, d = (groups[cell] for cell in corners)
            if not (a & c or b & d or a ^ b ^ c ^ d or (scope := model.scope(corners)) & ~free):
                found.append((scope, corners))
    return found


def _empty_frames(state: State) -> list[tuple[int, ...]]:
    """The corners of those that hold no given."""
    given = state.model.scope(state.model.variables_in(state.givens))
    return [corners for scope, corners in state.board.table(_frames) if not scope & given]


class _Threat(NamedTuple):
    """A rectangle that could still be filled with two digits, and has a corner with no other."""

    rectangle: Rectangle
    #: The corners with other digits too, and those candidates.
    roof: Sequence[int]
    extras: int


def _threats(state: State) -> list[_Threat]:
    model, size, candidates = state.model, state.board.size, state.candidates
    digits = [(candidates & mask) >> cell * size for cell, mask in enumerate(model.masks[: model.cell_count])]
    found = []
    for corners in state.cache(_empty_frames):
        a, b, c, d = held = [digits[cell] for cell in corners]
        if a & c and b & d and min(map(int.bit_count, held)) <= 2:
            for pair in sorted({1 << x | 1 << y for x in bits(a & c) for y in bits(b & d) if x != y}):
                roof = [cell for cell in sorted(corners) if digits[cell] & ~pair]
                if 0 < len(roof) < 4:
                    rectangle = Rectangle(model, corners, [index + 1 for index in bits(pair)])
                    found.append(_Threat(rectangle, roof, rectangle.mask & candidates))
    # A rectangle with all its candidates still in place is the easiest to see.
    return sorted(found, key=lambda t: -(candidates & model.scope(t.rectangle.cells) & ~t.extras).bit_count())


def _say(rectangle: Rectangle, reason: Callable[[Words], str], w: Words) -> str:
    corners = sorted(rectangle.cells)
    solved = [cell for cell in corners if w.is_placed(cell)]
    aside = f" ({w.names(solved)} {'was not a given' if len(solved) == 1 else 'were not givens'})" if solved else ""
    return (
        f"If {w.names(corners)} were all {braces(rectangle.digits)}, the two digits could be swapped for a second "
        f"solution{aside}. {reason(w)}: {w.result()}."
    )


def _step(
    state: State,
    threat: _Threat,
    reason: Callable[[Words], str],
    removed: int,
    cites: Sequence[Citation] = (),
    difficulty: float = PLAIN,
) -> Deduction:
    rectangle = threat.rectangle
    named = AVOIDABLE if state.placed & state.model.scope(rectangle.cells) else None
    return Deduction(difficulty, partial(_say, rectangle, reason), (rectangle, *cites), removed, technique=named)


def _only_corner(cell: int, w: Words) -> str:
    return f"Only {w.name(cell)} can be anything else"


@technique("unique-rectangle-1", PLAIN, "Unique rectangle, type 1", may_swap, needs_unique=True)
def unique_rectangle_1(state: State) -> Iterator[Deduction]:
    """Four cells in two rows, two columns and two boxes cannot all come from the same two digits, or the puzzle
    would have a second solution. If three of them must, the fourth is neither digit.

    The four would alternate, and swapping them would leave every group with the digits that it had. No corner
    is a given or under a clue, so nothing else could tell the two arrangements apart.
    """
    for threat in state.view(_threats):
        if len(threat.roof) == 1:
            removed = state.candidates & state.model.masks[threat.roof[0]] ^ threat.extras
            yield _step(state, threat, partial(_only_corner, threat.roof[0]), removed)


def _only_digit(threat: _Threat, w: Words) -> str:
    return f"So {w.one_of(threat.extras)}{w.odd_sights(w.model.variables_in(w.removed), threat.roof)}"


@technique("unique-rectangle-2", PLAIN, "Unique rectangle, type 2", may_swap, needs_unique=True)
def unique_rectangle_2(state: State) -> Iterator[Deduction]:
    """A unique rectangle's corners have only one other digit between them. One of them holds it, so a cell that
    sees all of its places there does not."""
    for threat in state.view(_threats):
        if len(threat.roof) > 1 and (removed := state.board.struck_by_all(threat.extras) & state.open):
            yield _step(state, threat, partial(_only_digit, threat), removed)


def _roof_groups(state: State) -> Iterator[tuple[_Threat, Distinct]]:
    """The rectangles whose other digits all lie along one side, with each group that holds that side."""
    for threat in state.view(_threats):
        if len(threat.roof) == 2:
            for group in state.board.groups_at[threat.roof[0]]:
                if threat.roof[1] in group.variables:
                    yield threat, group


def _as_subset(threat: _Threat, group: Distinct, cells: Sequence[int], w: Words) -> str:
    extras = {w.model.value_of[candidate] for candidate in bits(threat.extras)}
    return (
        f"So {w.names(threat.roof, 'or')} is {listed(sorted(extras), 'or')}. In {group.name}, that cell and "
        f"{w.names(cells)} use up {braces(extras.union(w.digits_in(cells)))}"
    )


@technique("unique-rectangle-3", 4.6, "Unique rectangle, type 3", may_swap, needs_unique=True)
def unique_rectangle_3(state: State) -> Iterator[Deduction]:
    """Two corners of a unique rectangle have other digits, and one of the two must take one. Counted as one cell,
    they make a naked subset with other cells of their house."""
    board, model, fields = state.board, state.model, state.fields()
    for count in range(1, 5):
        for threat, group in _roof_groups(state):
            extras = union([1 << candidate % board.size for candidate in bits(threat.extras)])
            others = [cell for cell in group.variables if fields[cell] and cell not in threat.roof]
            for chosen, digits in confined([fields[cell] | extras for cell in others], count, count + 1):
                cells = [others[index] for index in bits(chosen)]
                rest = group.scope & ~model.scope([*cells, *threat.roof]) & state.open
                if removed := rest & union([board.digit_masks[index + 1] for index in bits(digits)]):
                    cites, reason = [board.has_value[cell] for cell in cells], partial(_as_subset, threat, group, cells)
                    yield _step(state, threat, reason, removed, cites, round(PLAIN + count / 10, 1))


def _confining(state: State, digit: int, side: Sequence[int]) -> HasDigit | None:
    """The clause of a house that has the digit only along this side."""
    board, beyond = state.board, state.candidates & ~state.model.scope(side)
    houses = [house for house in board.houses_at[side[0]] if house in board.houses_at[side[1]]]
    # A line is easier to follow than a box, and the boxes are listed first.
    clauses = (board.has_digit(house, digit) for house in reversed(houses))
    return next((clause for clause in clauses if not clause.mask & beyond), None)


def _as_pair(threat: _Threat, clause: HasDigit, other: int, w: Words) -> str:
    return (
        f"Only {w.names(threat.roof)} can be anything else, and one of them is the {clause.digit} of "
        f"{clause.house.name}, so neither is {other}"
    )


@technique("unique-rectangle-4", PLAIN, "Unique rectangle, type 4", may_swap, needs_unique=True)
def unique_rectangle_4(state: State) -> Iterator[Deduction]:
    """Two corners of a unique rectangle have other digits, and are a house's only places for one of its two digits.
    Neither can then be the second digit."""
    for threat in state.view(_threats):
        for digit, other in permutations(threat.rectangle.digits) if len(threat.roof) == 2 else ():
            removed = state.open & state.model.scope(threat.roof) & state.board.digit_masks[other]
            if removed and (clause := _confining(state, digit, threat.roof)):
                yield _step(state, threat, partial(_as_pair, threat, clause, other), removed, [clause])


def _as_hidden(cells: Sequence[int], clauses: Sequence[HasDigit], other: int, w: Words) -> str:
    corner, before, opposite, after = cells
    return (
        f"{w.name(opposite)} = {other} would make them so, since {w.holding(corner)} and "
        f"{listed(clause.house.name for clause in clauses)} would have their {clauses[0].digit}s in "
        f"{w.names([before, after])}"
    )


@technique("hidden-rectangle", 6.5, applies=may_swap, needs_unique=True)
def hidden_rectangle(state: State) -> Iterator[Deduction]:
    """One corner of a unique rectangle has no other digits. If the row and the column of the opposite corner have
    one of the two digits only in the rectangle, that corner is not the second digit."""
    for threat in state.view(_threats):
        cells = threat.rectangle.cells
        for turn, (digit, other) in product(range(4), permutations(threat.rectangle.digits)):
            corner, before, opposite, after = turned = *cells[turn:], *cells[:turn]
            removed = state.open & 1 << state.model.candidate(opposite, other)
            if removed and corner not in threat.roof:
                clauses = [clause for cell in (before, after) if (clause := _confining(state, digit, [opposite, cell]))]
                if len(clauses) == 2:
                    reason = partial(_as_hidden, turned, clauses, other)
                    yield _step(state, threat, reason, removed, clauses, hidden_rectangle.difficulty)
