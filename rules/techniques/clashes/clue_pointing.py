"""A digit that a clue must contain, pointing out of it."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import (
    Deduction,
    Needs,
    Relation,
    State,
    Sum,
    Ways,
    Words,
    bits,
    called,
    capital,
    has_clues,
    introduction,
    listed,
    technique,
    union,
    value_sets,
)

from .ways_words import holds, open_variables, options

EASIEST, _DERIVED = 2.7, 3.8


def _why(w: Words, relation: Relation, needs: Sequence[Needs]) -> str:
    """What shows that the clue needs these digits, as a sentence with a space to follow; "" if nothing short does."""
    ways, variables = w.ways(relation), open_variables(w, relation)
    homes = w.model.variables_in(union(need.mask for need in needs) & w.candidates)
    if not ways:
        return ""
    for shown in (homes, variables):
        together = shown is homes or all(need.mask & ways.support == _whole(w, need, ways) for need in needs)
        rows = options(w, ways, shown, together and w.all_differ(shown))
        # A sum's combinations are the reason. Another clue's long list only hides its rule.
        if rows and len(shown) > 1 and (isinstance(relation, Sum) or len(rows.texts) <= 4):
            return f"{capital(holds(w, relation, shown, rows))}. "
    sets = value_sets(ways).values()
    return f"The values of {called(w, relation)} can only be {listed(sets, 'or')}. " if sets else ""


def _digit(w: Words, need: Needs) -> int:
    return w.model.value_of[need.mask.bit_length() - 1]


def _whole(w: Words, need: Needs, ways: Ways) -> int:
    return ways.support & w.board.digit_masks[_digit(w, need)] & ~w.known


def _wanted(w: Words, needs: Sequence[Needs]) -> str:
    """Where the clue must have its digits: "4 and 7 in r1c1 and r1c2", "a 6 in sight of each of r2c1 and r3c5"."""
    places: dict[tuple[int, ...], list[int]] = {}
    scattered = []
    for digit in dict.fromkeys(_digit(w, need) for need in needs):
        masks = [need.mask & w.candidates for need in needs if _digit(w, need) == digit]
        if masks[1:]:
            scattered.append(f"{digit} in sight of each of {w.places(w.removed & w.board.digit_masks[digit], 'and')}")
        else:
            places.setdefault(tuple(w.model.variables_in(masks[0])), []).append(digit)
    homes = [
        f"{listed(digits)} among {w.names(cells)}" if digits[1:] else f"{digits[0]} in {w.names(cells, 'or')}"
        for cells, digits in places.items()
    ]
    return "; ".join([*homes, *scattered])


def _causes(w: Words, relation: Relation, needs: Sequence[Needs]) -> list[int]:
    """The open variables whose lost candidates make the clue need these."""
    live, found = w.candidates, []
    for variable in open_variables(w, relation):
        wider = live | w.model.masks[variable]
        spare = (w.ways(relation, wider & ~need.mask) for need in needs)
        if wider != live and any(ways is None or ways.support for ways in spare):
            found.append(variable)
        else:
            live = wider
    return found


def _say(relation: Relation, needs: Sequence[Needs], w: Words) -> str:
    model = w.model
    needs = [need for need in needs if w.board.struck_by_all(need.mask) & w.removed]
    wanted = _wanted(w, needs)
    cells = model.variables_in(union(need.mask for need in needs) & w.candidates)
    targets = model.variables_in(w.removed)
    why = _why(w, relation, needs)
    if why:
        claim = f"{why}That puts {wanted}"
    else:
        narrowed = _causes(w, relation, needs)
        given = f"As {w.holdings(narrowed)}, " if 0 < len(narrowed) <= 5 else ""
        claim = capital(f"{given}{called(w, relation)} cannot be met without {wanted}")
    return f"{introduction(w, [relation])}{claim}, so {w.result()}{w.odd_sights(targets, cells)}."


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
    return Deduction(difficulty, partial(_say, relation, needs), needs, removed)


@technique("clue-pointing", EASIEST, applies=has_clues)
def clue_pointing(state: State) -> Iterator[Deduction | float]:
    """When every way to meet a clue puts some digit in cells that all see another cell, that cell loses the digit.

    The solution meets the clue in one of those ways.
    """
    for floor, family in ((EASIEST, State.stated_clues), (_DERIVED, State.derived_clues)):
        yield floor
        steps = filter(None, (_pointing(state, ways, floor) for ways in family(state)))
        yield from sorted(steps, key=lambda step: step.difficulty)
