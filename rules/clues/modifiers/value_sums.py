"""The rule of 45, on values: a box adds up to 45 and whatever its doubler adds."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from deduce.plugin import (
    Board,
    Deduction,
    Fact,
    Model,
    Relation,
    State,
    Sum,
    Valued,
    Words,
    capital,
    house_names,
    listed,
    narrowing,
    technique,
)

from .value_words import equation, finding

_EASIEST = 2.8
_MOST_HOUSES, _MOST_KEPT, _MOST_OPEN = 3, 9, 4
Parts = list[tuple[Fact, int]]


def _sum_of(fact: Fact) -> Sum:
    assert isinstance(fact.on_values, Sum)
    return fact.on_values


def _houses(model: Model) -> list[Fact]:
    return [fact for fact in model.facts if fact.on_values and not isinstance(fact, Relation)]


def _applies(model: Model) -> bool:
    return model.cell_values is not None and bool(_houses(model))


def _cells(fact: Fact, model: Model) -> set[int]:
    return {variable for variable in _sum_of(fact).variables if variable < model.cell_count}


def _added(model: Model, parts: Parts) -> Valued:
    terms = [(variable, k * times) for fact, times in parts for variable, k in _sum_of(fact).weights.items()]
    inner = Sum(sorted(terms), sum(_sum_of(fact).total * times for fact, times in parts))
    inner.parts = tuple(parts)
    assert model.cell_values is not None
    return model.adopt(Valued(model.cell_values, inner))


def _together(model: Model, houses: Sequence[Fact], area: set[int]) -> bool:
    """Whether each of several houses touches another."""
    rims = ({n for cell in _cells(h, model) for n in model.grid.neighbours(cell)} - _cells(h, model) for h in houses)
    return len(houses) == 1 or all(rim & area for rim in rims)


def _leftovers(board: Board) -> list[tuple[int, Valued]]:
    """For a few houses that share no cell, their innies and their outies, each with the number of houses."""
    model, found = board.model, dict[frozenset[tuple[int, int]], tuple[int, Valued]]()
    cages = {fact: _cells(fact, model) for fact in model.facts if isinstance(fact, Valued) and fact.is_cage}
    houses = {fact: _cells(fact, model) for fact in _houses(model)}
    for count in range(1, _MOST_HOUSES + 1):
        for some in combinations(houses, count):
            area = set[int]().union(*(houses[house] for house in some))
            for share in (1, 0.5, 0) if len(area) == count * model.size and _together(model, some, area) else ():
                parts, covered = [(house, 1) for house in some], set[int]()
                for cage, cells in cages.items():
                    if len(cells & area) >= max(share * len(cells), 1) and not cells & covered:
                        parts.append((cage, -1))
                        covered |= cells
                if covered and len(area ^ covered) <= _MOST_KEPT and (added := _added(model, parts)).variables:
                    found.setdefault(frozenset(_sum_of(added).weights.items()), (count, added))
    return list(found.values())


def _say(added: Valued, w: Words) -> str:
    inner = _sum_of(added)
    houses, cages = ([fact for fact, times in inner.parts if times == sign] for sign in (1, -1))
    name, left = house_names([_house(w, fact) for fact in houses]), equation(w, inner)
    left += " in value" * bool(added.cells)
    opening = f"The earlier sum from {name} is {left}."
    if w.first_time(f"{name} {left}"):
        gains = {v: -k for fact in houses for v, k in _sum_of(fact).weights.items() if v >= w.model.cell_count}
        gained = "".join(
            f" {'+' if k > 0 else '−'} {f'{abs(k):g}×' * (abs(k) != 1)}{w.name(v)}" for v, k in gains.items()
        )
        amounts = [_sum_of(fact).total for fact in cages]
        taken = " + ".join(map(str, amounts)) + f" = {sum(amounts)}" * (len(cages) > 1)
        opening = (
            f"The values in {name} make {sum(_sum_of(fact).total for fact in houses):g}{gained}. "
            f"Take away {listed(fact.name for fact in cages)} ({taken}). That leaves {left}."
        )
    if len(inner.variables) == 1 and not added.cells and abs(*inner.weights.values()) == 1 and w.lost:
        return opening
    ways = w.ways(added)
    return f"{opening} {capital(finding(w, added, [ways]) if ways else f'so {w.result()}')}."


def _house(w: Words, total: Fact) -> Fact:
    return next(house for house in w.board.houses if house.name == total.name)


def _open(state: State, cells: Sequence[int]) -> int:
    return sum(not state.placed & state.model.masks[cell] for cell in cells)


@technique("values-of-45", _EASIEST, "Rule of 45, in values", applies=_applies, one_clue=True)
def values_of_45(state: State) -> Iterator[Deduction | float]:
    """A box's values add up to 45 and what its doubler, or the like, adds. Take away the cages, and the cells that are
    left inside or stick out make a sum with that.

    Each box and each cage is an equation that the solution's values meet, so they meet their sum too.
    """
    ranked = [
        (round(_EASIEST + 0.5 * (houses - 1) + 0.4 * cells, 1), index, added)
        for index, (houses, added) in enumerate(state.board.table(_leftovers))
        if (cells := _open(state, added.cells)) <= _MOST_OPEN
    ]
    for difficulty, _, added in sorted(ranked):
        yield difficulty
        ways = state.ways(added)
        if ways and ways.relation is added and (step := narrowing(state, ways, difficulty)):
            yield step._replace(say=partial(_say, added))
