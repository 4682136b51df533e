"""One clue at a time, read on values; and the digits that the doublers hold."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations

from deduce.plugin import (
    Deduction,
    Lone,
    Model,
    Reason,
    Relation,
    Stages,
    State,
    Valued,
    Ways,
    Words,
    braces,
    capital,
    house_names,
    listed,
    narrowing,
    technique,
    union,
)

from .entries import Entry, used
from .places import has_modifiers, kinds
from .value_words import demand, finding, value_text

#: By open cells, the difficulty of holding a clue's values in mind.
_LOAD = (1.3, 1.5, 1.9, 2.3, 2.7, 3.1, 3.4, 3.7)
_DIGIT, _UNHELD, _HOUSED = 1.5, 2.9, 3.2
_MOST_IN_SUBSET = 4


def _load(state: State, clue: Valued) -> float:
    unplaced = sum(not state.placed & state.model.masks[variable] for variable in clue.inner.variables)
    return round(_LOAD[min(unplaced, len(_LOAD) - 1)] + clue.extra, 1)


def _step(state: State, relation: Relation, difficulty: float) -> Deduction | None:
    ways = state.ways(relation)
    return narrowing(state, ways, difficulty) if ways else None


@technique("clue-values", _LOAD[0], "Values", applies=has_modifiers, one_clue=True)
def clue_values(state: State) -> Iterator[Deduction | float]:
    """Try a clue's cells both as ordinary cells and as doublers, or the like, with at most one of a kind in a house.
    A digit or a role that no way uses goes. "3→6" is a 3 that counts as 6.

    The solution meets the clue in one of those ways.
    """
    clues = [(_load(state, clue), clue) for clue in state.model.relations if isinstance(clue, Valued)]
    reached = _LOAD[0]
    for difficulty, clue in sorted(clues, key=lambda entry: entry[0]):
        if difficulty > reached:
            yield (reached := difficulty)
        if step := _step(state, clue, reached):
            (cited,) = step.cites
            assert isinstance(cited, Valued)
            yield step._replace(say=partial(value_text, cited))


def _places(lone: Lone, values: Callable[[int], Sequence[int]]) -> list[int]:
    """The cells that may be the house's doubler, or the like, given each variable's values."""
    roles = zip(lone.house.variables, lone.roles, strict=True)
    return [cell for cell, role in roles if lone.modifier.role in values(role)]


def _say_digit(lone: Lone, w: Words) -> str:
    """A step between a house's modified digit and the cells that may hold it."""
    model, digit = w.model, lone.digit
    assert digit is not None
    roles = dict(zip(lone.house.variables, lone.roles, strict=True))
    cells = _places(lone, w.values)
    ways, stages = w.ways(lone), Stages(w)
    if not ways or not ways.support:
        return f"{capital(w.holding(digit))}, and no cell of {lone.house.name} can be that."
    if w.lost & model.masks[digit]:
        held = f"which hold only {braces(w.digits_in(cells))}" if cells[1:] else f"which is {w.options(cells[0])}"
        unheld = model.masks[digit] & ~model.only(digit, w.digits_in(cells))
        stages.add(f"{lone.name} is {w.names(cells, 'or')}, {held}", unheld)
    if stages.done:
        return f"{capital(str(stages))}."
    now = stages.now
    fitting = [cell for cell in cells if set(now.values(cell)) & set(now.values(digit))]
    lacking = [cell for cell in cells if cell not in fitting]
    unfit = union(model.only(roles[cell], [lone.modifier.role]) for cell in lacking)
    stages.add(f"{now.holding(digit)}, which {w.names(lacking)} cannot hold", unfit)
    known = f"{now.holding(digit)}, and" if model.masks[digit] & ~now.candidates else lone.name
    stages.add(f"{known} is in {w.names(fitting, 'or')}")
    return f"{capital(str(stages))}."


def _subsets(w: Words, houses: Mapping[int, Lone]) -> Iterator[Reason]:
    """Houses whose modified digits use up some digits, and digits that only some houses can have, fewest first."""
    model, noun = w.model, next(iter(houses.values())).modifier.noun
    for count in range(1, _MOST_IN_SUBSET + 1):
        for some in combinations([v for v in houses if len(w.values(v)) <= count], count):
            if len(digits := w.digits_in(some)) == count:
                names = house_names([houses[v].house for v in some])
                told = f"the {noun}s of {names} use up {braces(digits)}" if count > 1 else w.holding(some[0])
                yield (
                    f"{told}, so no other {noun} is {listed(digits, 'or')}",
                    union(model.only(other, digits) for other in houses if other not in some),
                )
        for digits in map(list, combinations(model.grid.digits, count)):
            if len(homes := [v for v in houses if set(w.values(v)) & set(digits)]) == count:
                names = house_names([houses[v].house for v in homes])
                told = f"only the {noun}{'s' * (count > 1)} of {names} can be {listed(digits)}"
                lost = union(model.masks[v] ^ model.only(v, digits) for v in homes)
                yield f"{told}, so {'they are' if count > 1 else 'it is'}", lost


def _say_once(relation: Relation, w: Words) -> str:
    lones = (lone for lone in w.model.relations if isinstance(lone, Lone))
    houses = {lone.digit: lone for lone in lones if lone.digit and lone.digit in relation.variables}
    narrowed = w.holdings([v for v in houses if w.model.masks[v] & ~w.candidates])
    if not w.lost:
        return f"{capital(relation.reason)}, but {narrowed}."
    told = [relation.reason] * w.first_time(relation.reason)
    while w.lost:
        text, lost = next((r for r in _subsets(w, houses) if r[1] & w.lost), (f"{narrowed}, so {w.result()}", -1))
        told.append(text)
        w = Words(w.board, w.candidates & ~(lost & w.removed), w.known, w.removed & ~lost)
    return " ".join(f"{capital(text)}." for text in told)


@technique("modified-digit", _DIGIT, "Modified digit", applies=has_modifiers, one_clue=True)
def modified_digit(state: State) -> Iterator[Deduction]:
    """Keep track of which digit each box's doubler, or the like, may be. It is in a cell that may be the doubler,
    and if every digit is doubled once, no two boxes double the same one.

    That is the modifier's own rule.
    """
    for relation in state.model.relations:
        if isinstance(relation, Lone):
            if relation.digit is not None and (step := _step(state, relation, _DIGIT)):
                yield step._replace(say=partial(_say_digit, relation))
        elif relation.tag == "each digit" and (step := _step(state, relation, _DIGIT)):
            yield step._replace(say=partial(_say_once, relation))


def _say_unheld(lone: Lone, clues: Sequence[Valued], w: Words) -> str:
    assert lone.digit is not None
    digits, label = w.model.values_in(w.lost, lone.digit), lone.modifier.label
    names = listed(dict.fromkeys(clue.name for clue in clues))
    inside = {cell for clue in clues for cell in clue.cells}
    others = [cell for cell in _places(lone, w.values) if cell not in inside]
    rest = f", and {w.names(others)} cannot hold {'one' if digits[1:] else 'it'}" if others else ""
    claim = f"{names} cannot be met with {listed(digits, 'or')} in {label} of {lone.house.name}"
    return f"{capital(claim)}{rest}, so {w.result()}."


def _remembered(state: State) -> Callable[[Ways], dict[int, set[Entry]]]:
    return lru_cache(2 * len(state.model.relations))(used)


@technique("modified-digit-in-clue", _UNHELD, "Modified digit in a clue", applies=has_modifiers)
def modified_digit_in_clue(state: State) -> Iterator[Deduction]:
    """A box's doubler, or the like, is not a digit that no cell of the box can hold doubled, given its clues.

    The doubler is in some cell, and the solution meets each clue on that cell with it.
    """
    model = state.model
    entries = state.cache(_remembered)
    clues = [(ways.relation, entries(ways)) for ways in state.stated_clues() if isinstance(ways.relation, Valued)]
    for lone in model.relations:
        if not isinstance(lone, Lone) or lone.digit is None:
            continue
        left, role = set(state.values(lone.digit)), lone.modifier.role
        barring: list[tuple[Valued, set[int]]] = []
        for cell in _places(lone, state.values):
            held = set(state.values(cell))
            for clue, allowed in clues:
                if cell in allowed and (barred := held - {d for r, d in allowed[cell] if r == role}):
                    barring.append((clue, barred))
                    held -= barred
            left -= held
        cited = list(dict.fromkeys(clue for clue, barred in barring if barred & left))
        if cited and len(left) < len(state.values(lone.digit)):
            say = partial(_say_unheld, lone, cited)
            yield Deduction(_UNHELD, say, [lone, *cited], model.only(lone.digit, left))


def _with_one(model: Model, ways: Ways, homes: int) -> list[Ways]:
    """The ways that have a modifier in one of these places, place by place."""
    return [ways.within(~model.masks[v] | homes) for v in model.variables_in(homes)]


def _say_housed(lone: Lone, clue: Valued, homes: int, w: Words) -> str:
    ways = w.ways(clue)
    each = _with_one(w.model, ways, homes & w.candidates) if ways else []
    found = finding(w, clue, each) if ways else f"so {w.result()}"
    opening = f"The {lone.modifier.noun} of {lone.house.name} is {w.places(homes)}."
    return f"{opening} {demand(w, clue)} {capital(found)}."


@technique("modifier-locked", _HOUSED, "Modifier locked in a clue", applies=has_modifiers)
def modifier_locked(state: State) -> Iterator[Deduction]:
    """When all the places for a house's doubler, or the like, lie in one clue, the clue must be met with it.

    The house has one somewhere, so the solution meets the clue in a way that has it.
    """
    for houses, _ in state.board.table(kinds):
        for lone, mask in houses.items():
            homes = mask & state.candidates
            for ways in state.stated_clues() if homes.bit_count() > 1 else ():
                clue = ways.relation
                if isinstance(clue, Valued) and not homes & ~clue.scope:
                    kept = union(each.support for each in _with_one(state.model, ways, homes))
                    if lost := ways.support & ~kept:
                        removed, placed = state.outcome(lost) if kept else (0, 0)
                        say = partial(_say_housed, lone, clue, homes)
                        yield Deduction(_HOUSED, say, [clue, lone], removed, placed, not kept)
