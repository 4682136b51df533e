"""Counting one digit of the counting circles by houses, each of which holds it just once."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import (
    Board,
    Deduction,
    Distinct,
    Model,
    State,
    Sum,
    Words,
    bits,
    counted,
    house_names,
    in_words,
    technique,
    union,
)

from .counting_circles import Count

EASIEST = 3.0
#: The most sets of houses that are tried for one digit.
_MOST_TRIED = 3000
_MOST_NAMED = 4


def _has_circles(model: Model) -> bool:
    return any(isinstance(fact, Count) for fact in model.relations)


def _found(state: State) -> dict[Count, tuple[int, list[Deduction]]]:
    """By digit, its candidates at the last look, and the steps that they gave."""
    return {}


@technique("circle-cover", EASIEST, "Circles by houses", applies=_has_circles)
def circle_cover(state: State) -> Iterator[Deduction]:
    """A house holds a digit once, so it gives that digit at most one counting circle, and exactly one if the digit
    has no other place there.

    If the circles that can hold N lie in fewer than N houses, N is in no circle. If they lie in just N and N is in
    the circles, each house has its N in a circle of its own. If N houses must each have N in a different circle, no
    other circle holds it.
    """
    steps, found = list[Deduction](), state.cache(_found)
    for count in state.model.relations:
        if isinstance(count, Count) and count.digit in state.values(count.unknown):
            live = state.candidates & (state.board.digit_masks[count.digit] | state.model.masks[count.unknown])
            key = live | (state.placed & live) << len(state.model.value_of)
            if found.get(count, (None,))[0] != key:
                found[count] = key, list(_steps(state, count, live))
            steps += found[count][1]
    yield from sorted(steps, key=lambda step: (step.difficulty, -step.removed.bit_count()))


def _steps(state: State, count: Count, live: int) -> Iterator[Deduction]:
    board, model = state.board, state.model
    circled = live & count.scope & model.cell_candidates
    able, wanted = circled & ~state.placed, count.digit - (circled & state.placed).bit_count()
    used = model.only(count.unknown, [count.digit])
    doubt = live & model.masks[count.unknown] & ~used
    places = {house: house.scope & live for house in board.houses if house.scope & able}

    def step(houses: Sequence[Distinct], say: partial[str], lost: int, broken: bool = False) -> Deduction:
        mixed = len({house.kind for house in houses}) > 1
        difficulty = round(EASIEST + mixed * min(0.15 * len(houses), 1), 1)
        return Deduction(difficulty, say, [_added(board, count, houses)], *state.outcome(lost), broken)

    for houses in _covers(state, places, able, wanted - bool(doubt)) if able else ():
        say = partial(_say_cover, count, houses)
        if len(houses) < wanted:
            yield step(houses, say, used if doubt else 0, broken=not doubt)
        elif lost := union(places[house] for house in houses) & ~able | _twice([places[h] for h in houses]):
            yield step(houses, say, lost)
    confined = {house: some for house, some in places.items() if not some & ~able}
    if confined and doubt:
        houses = list(confined)[:1]
        yield step(houses, partial(_say_confined, count, houses), doubt)
    elif confined and wanted > 0:
        for houses in _apart(state, confined, wanted):
            if lost := able & ~union(confined[house] for house in houses):
                yield step(houses, partial(_say_confined, count, houses), lost)


def _twice(sets: Sequence[int]) -> int:
    """What two of the sets share."""
    once = twice = 0
    for some in sets:
        once, twice = once | some, twice | once & some
    return twice


def _covers(state: State, places: dict[Distinct, int], able: int, most: int) -> list[list[Distinct]]:
    """The smallest sets of houses, of at most so many, that take in all the `able` candidates."""
    homes = {candidate: [h for h in places if places[h] >> candidate & 1] for candidate in bits(able)}
    sights = {candidate: union(places[house] for house in houses) for candidate, houses in homes.items()}
    by_kind = ([house for house in places if house.kind == kind] for kind in ("region", "row", "column"))
    found = [houses for houses in by_kind if not able & ~union(places[house] for house in houses)]
    most = min([most, *map(len, found)])
    waiting: list[tuple[list[Distinct], int]] = [([], able)]
    for _ in range(_MOST_TRIED):
        if not waiting:
            break
        houses, left = waiting.pop()
        # Candidates that share no house need one each.
        least, rest = len(houses), left
        while rest:
            least, rest = least + 1, rest & ~sights[rest.bit_length() - 1]
        if least <= most and left:
            waiting += [([*houses, house], left & ~places[house]) for house in homes[left.bit_length() - 1]]
        elif least <= most:
            found.append(sorted(houses, key=list(places).index))
            most = least
    state.tick()
    return [houses for houses in found if len(houses) == most]


def _apart(state: State, places: dict[Distinct, int], size: int) -> Iterator[list[Distinct]]:
    """Sets of so many houses, no two of which share a place."""
    waiting: list[tuple[list[Distinct], list[Distinct]]] = [([], list(places))]
    for _ in range(_MOST_TRIED):
        if not waiting:
            break
        houses, free = waiting.pop()
        if len(houses) == size:
            yield houses
        elif len(houses) + len(free) >= size:
            first, *rest = free
            waiting += [(houses, rest), ([*houses, first], [h for h in rest if not places[h] & places[first]])]
    state.tick()


def _added(board: Board, count: Count, houses: Sequence[Distinct]) -> Sum:
    """The houses' count of the digit, less that of the circles."""
    terms = [(cell, 1) for house in houses for cell in house.variables]
    terms += [(variable, -weight) for variable, weight in count.weights.items()]
    proof = Sum(terms, len(houses), counting=count.counting, apart=False)
    proof.parts = (*((house, 1) for house in houses), (count, -1))
    return board.model.adopt(proof)


def _needs(w: Words, count: Count) -> str:
    """How many circles the digit lacks."""
    digit = count.digit
    sure = [cell for cell in count.cells if w.is_placed(cell) and w.values(cell) == [digit]]
    if sure:
        return f"Besides {w.names(sure)}, {digit} needs {counted(digit - len(sure), 'more circle')}"
    return f"{digit} {'would need' if w.values(count.unknown)[1:] else 'needs'} {counted(digit, 'circle')}"


def _say_cover(count: Count, houses: Sequence[Distinct], w: Words) -> str:
    text = f"{_needs(w, count)}, and those that can hold it all lie in {house_names(houses)}"
    if not w.lost & w.model.cell_candidates:
        return f"{text}. That makes at most {in_words(len(houses))}{', so it is left out' * bool(w.lost)}."
    if len(houses) == count.digit == w.model.size and all(h.name.noun == houses[0].name.noun for h in houses):
        return f"{_needs(w, count)}, one in each {houses[0].name.noun}, so {w.result()}."
    if not houses[1:]:
        return f"{text}. So the {count.digit} there is in a circle: {w.result()}."
    lost = w.model.variables_in(w.lost)
    own = " that it shares with none of the others" * any(cell in count.cells for cell in lost)
    return f"{text}. So each of these has its {count.digit} in a circle{own}: {w.result()}."


def _say_confined(count: Count, houses: Sequence[Distinct], w: Words) -> str:
    where = f"{'each of ' * bool(houses[1:])}{house_names(houses)}, {count.digit} can only be in a circle"
    if not w.lost & w.model.cell_candidates:
        return f"In {where}, so it is one of the circled digits."
    is_long = not w.placed and w.removed.bit_count() > _MOST_NAMED
    result = f"no circle elsewhere holds {count.digit}" if is_long else w.result()
    return f"{_needs(w, count)}. In {where}. That is enough, so {result}."
