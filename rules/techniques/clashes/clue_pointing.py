"""A digit that a clue must contain, pointing out of it."""

from collections.abc import Iterator
from functools import partial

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

from .pointing_words import pointing_text

EASIEST, _DERIVED = 2.7, 3.8


def _struck(state: State) -> dict[Relation, tuple[Ways, int]]:
    """By clue, its ways and what all of them strike outside it."""
    return {}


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
    difficulty = round(floor + 0.1 * min(max(state.open_count(relation) - 2, 0), 5), 1)
    return Deduction(
        difficulty, partial(pointing_text, relation, needs), needs, removed, again=partial(_again, relation, floor)
    )


def _again(relation: Relation, floor: float, state: State) -> Deduction | None:
    ways = state.ways(relation)
    return _pointing(state, ways, floor) if ways and ways.count > 1 else None


@technique("clue-pointing", EASIEST, applies=has_clues)
def clue_pointing(state: State) -> Iterator[Deduction | float]:
    """When every way to meet a clue puts some digit in cells that all see another cell, that cell loses the digit.

    The solution meets the clue in one of those ways.
    """
    for floor, family in ((EASIEST, State.stated_clues), (_DERIVED, State.derived_clues)):
        yield floor
        steps = filter(None, (_pointing(state, ways, floor) for ways in family(state)))
        yield from sorted(steps, key=lambda step: step.difficulty)
