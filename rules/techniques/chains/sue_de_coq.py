"""Sue de Coq: one count of digits against cells, made across two groups that cross."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from deduce.plugin import Board, Deduction, Distinct, State, Words, bits, braces, technique, union

from .spare import nearly_crowding

#: By its number of cells: a little below the almost locked sets that would do the same work.
_DIFFICULTY = {4: 5.4, 5: 6.2, 6: 7.4, 7: 7.5, 8: 7.6, 9: 7.7}
_MOST_IN_CROSSING, _MOST_IN_ARM = 3, 4


class _Arm(NamedTuple):
    """Some places in one of the two groups, and their digits as a tally field."""

    group: Distinct
    places: int
    digits: int

    @property
    def cells(self) -> list[int]:
        return [self.group.variables[place] for place in bits(self.places)]


def _shared_cells(board: Board) -> dict[Distinct, list[tuple[Distinct, list[int]]]]:
    """By group, the later groups that cross it, with the cells that they share. `_crossings` fills it."""
    return {}


def _crossings(state: State) -> Iterator[tuple[Distinct, Distinct, list[int]]]:
    """The pairs of groups that share two cells or more, with those cells. Each has others of its own."""
    known = state.board.table(_shared_cells)
    groups = [group for group in state.model.groups if len(group.variables) > 3]
    for after, one in enumerate(groups, 1):
        if one not in known:
            state.tick()
            shared = ((other, sorted({*one.variables} & {*other.variables})) for other in groups[after:])
            known[one] = [
                (o, cells) for o, cells in shared if 1 < len(cells) < min(len(one.variables), len(o.variables))
            ]
        yield from ((one, other, cells) for other, cells in known[one])


def _arms(fields: Sequence[int], group: Distinct, core: Sequence[int], digits: int) -> dict[int, list[_Arm]]:
    """By their number of cells, the arms that must take at least one of the core's digits."""
    taken = union([1 << group.variables.index(cell) for cell in core])
    found: dict[int, list[_Arm]] = {}
    for (count, _), choices in nearly_crowding(tuple([fields[cell] for cell in group.variables])).items():
        for chosen, spread in choices if count <= _MOST_IN_ARM else ():
            if not chosen & taken and (spread & ~digits).bit_count() < count:
                found.setdefault(count, []).append(_Arm(group, chosen, spread))
    return found


def _say(core: Sequence[int], one: _Arm, other: _Arm, w: Words) -> str:
    arms = [f"{w.names(arm.cells)} {braces(w.digits_in(arm.cells))} in {arm.group.name}" for arm in (one, other)]
    cells = [*core, *one.cells, *other.cells]
    twice = [index + 1 for index in bits(one.digits & other.digits)]
    repeats = f"only {braces(twice)} can appear twice" if twice else "none can appear twice"
    return (
        f"Take {w.names(core)} {braces(w.digits_in(core))}, where {one.group.name} crosses {other.group.name}, with "
        f"{arms[0]} and {arms[1]}. These {len(cells)} cells have the digits {braces(w.digits_in(cells))}, and "
        f"{repeats}, so all are used: {w.result()}."
    )


def _removed(state: State, core: Sequence[int], digits: int, one: _Arm, other: _Arm) -> int:
    """Each group's part of the pattern holds its arm's digits, and the core's digits that neither arm has."""
    board, removed = state.board, 0
    for arm in one, other:
        locked = arm.digits | digits & ~one.digits & ~other.digits
        rest = arm.group.scope & ~state.model.scope([*core, *arm.cells])
        removed |= rest & union([board.digit_masks[index + 1] for index in bits(locked)])
    return removed & state.open


def _cores(state: State) -> list[tuple[Distinct, Distinct, Sequence[int], int]]:
    """Cells in a crossing that have at least two digits too many, with those digits."""
    fields = state.fields()
    found: list[tuple[Distinct, Distinct, Sequence[int], int]] = []
    for one, other, shared in _crossings(state):
        state.tick()
        cells = [cell for cell in shared if fields[cell]]
        for count in range(2, min(len(cells), _MOST_IN_CROSSING) + 1):
            for core in combinations(cells, count):
                digits = fields[core[0]] | fields[core[1]] | fields[core[-1]]
                if count + 2 <= digits.bit_count() < state.board.size:
                    found.append((one, other, core, digits))
    return found


@technique("sue-de-coq", _DIFFICULTY[4], "Sue de Coq")
def sue_de_coq(state: State) -> Iterator[Deduction | float]:
    """Take some cells where a box and a line cross, some more in the line, and some more in the box. If they have
    only as many digits as cells, and no digit is both in the line's cells and the box's, every digit is used.

    Each digit's places all lie in one of the two groups, so it fills one cell at most, and every digit is needed
    to fill them all. A digit that both arms have is counted twice, and is then needed twice.
    """
    fields, cores = state.fields(), _cores(state)
    arms: dict[int, list[dict[int, list[_Arm]]]] = {}
    for total, difficulty in _DIFFICULTY.items():
        yield difficulty
        for number, (first, second, core, digits) in enumerate(cores):
            if digits.bit_count() > total:
                continue
            if number not in arms:
                state.tick()
                ones = _arms(fields, second, core, digits)
                arms[number] = [_arms(fields, first, core, digits) if ones else {}, ones]
            for count, some in arms[number][0].items():
                for one, other in product(some, arms[number][1].get(total - len(core) - count, ())):
                    room = (digits | one.digits | other.digits).bit_count() + (one.digits & other.digits).bit_count()
                    apart = room == total and not set(one.cells) & set(other.cells)
                    if apart and (removed := _removed(state, core, digits, one, other)):
                        cites = [state.board.has_value[cell] for cell in (*core, *one.cells, *other.cells)]
                        sets = core, one.cells, other.cells
                        yield Deduction(difficulty, partial(_say, core, one, other), cites, removed, pictured=sets)
