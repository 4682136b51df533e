"""A digit that a clue must contain, pointing out of it."""

from collections.abc import Iterator
from functools import partial
from math import factorial

from deduce.plugin import (
    Deduction,
    Needs,
    Relation,
    State,
    Ways,
    bits,
    has_clues,
    technique,
)

from .clue import due
from .pointing_words import pointing_text

#: By open cells, the difficulty before the clue's combinations are counted; and what a derived sum adds.
_LOAD, _DERIVED = (2.2, 2.2, 2.2, 2.5, 2.8, 3.1, 3.4), 1.4


def _struck(state: State) -> dict[Relation, tuple[Ways, int]]:
    """By clue, its ways and what all of them strike outside it."""
    return {}


def _combinations(state: State, ways: Ways) -> float:
    """0.1 for each combination after the first, up to 0.5. A short clue counts those that its candidates have ruled
    out too: a 3 cage points at sight, and a 9 cage only once it has been worked through."""
    relation, model, cells = ways.relation, state.model, state.open_count(ways.relation)
    if cells <= 3:
        settled = model.scope(model.variables_in(state.placed & relation.scope))
        ways = state.ways_within(relation, relation.scope & (state.placed | ~settled)) or ways
    return 0.1 * min(max(ways.count // factorial(cells) - 1, 0), 5)


def _pointing(state: State, ways: Ways, floor: float) -> Deduction | None:
    relation, strikes = ways.relation, state.board.strikes
    known = state.cache(_struck)
    if known.get(relation, (None,))[0] is not ways:
        known[relation] = ways, ways.always(strikes) & ~relation.scope
    removed = known[relation][1] & state.candidates
    # A digit with one place is for the clue itself to place.
    for candidate in bits(removed):
        if (strikes[candidate] & ways.support).bit_count() == 1:
            removed ^= 1 << candidate
    if not removed:
        return None
    needs: list[Needs] = []
    for mask in sorted({strikes[candidate] & ways.support for candidate in bits(removed)}, key=int.bit_count):
        if not any(need.mask & mask == need.mask for need in needs):
            needs.append(Needs(relation, mask))
    needs.sort(key=lambda need: state.model.value_of[need.mask.bit_length() - 1])
    difficulty = round(floor + _combinations(state, ways), 1)
    return Deduction(
        difficulty, partial(pointing_text, relation, needs), needs, removed, again=partial(_again, relation, floor)
    )


def _again(relation: Relation, floor: float, state: State) -> Deduction | None:
    ways = state.ways(relation)
    return _pointing(state, ways, floor) if ways and ways.count > 1 else None


@technique("clue-pointing", _LOAD[0], applies=has_clues)
def clue_pointing(state: State) -> Iterator[Deduction | float]:
    """When every way to meet a clue puts some digit in cells that all see another cell, that cell loses the digit.

    The solution meets the clue in one of those ways.
    """
    waiting: list[Deduction] = []
    for extra, family in ((0, State.stated_clues), (_DERIVED, State.derived_clues)):
        yield from due(waiting, round(_LOAD[0] + extra, 1))
        by_load: dict[float, list[Ways]] = {}
        for ways in family(state):
            by_load.setdefault(_LOAD[min(state.open_count(ways.relation), len(_LOAD) - 1)], []).append(ways)
        for load in sorted(by_load):
            yield from due(waiting, floor := round(load + extra, 1))
            waiting += filter(None, (_pointing(state, ways, floor) for ways in by_load[load]))
    yield from due(waiting)
