"""Tells whether two puzzles are the same, however their rules are written.

A line may be listed from either end, and dots in one rule or in many, so the rules are compared by their facts.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cache
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from ..core.facts import Fact, Relation, Sum
from ..core.model import Model
from ..core.puzzle import Puzzle
from ..core.rule import Rule

_PRIME = 2**61 - 1
#: A relation with more states than this is known by its rule's keys instead.
_MOST_STATES = 20_000
#: By rule, the marks of its facts. Those of the grid are under None.
_Demands = dict[Rule | None, set[Hashable]]


class Difference(NamedTuple):
    #: The rules of the first puzzle that the second does not wholly have.
    lost: list[Rule]
    #: The rules of the second that the first does not wholly have.
    added: list[Rule]
    #: Whichever differ of "regions", "wrapping", "givens" and "fog".
    others: list[str]

    def __bool__(self) -> bool:
        return any(self)


def difference(one: Puzzle, other: Puzzle) -> Difference:
    """If it is empty, they have the same solutions. Two ways to say one thing may still count as different."""
    ours, theirs = _board(one), _board(other)
    others = [key for key in ours if ours[key] != theirs[key]]
    if not others and {*map(_keys, one.rules)} == {*map(_keys, other.rules)}:
        return Difference([], [], [])
    demands = _demands(one), _demands(other)
    return Difference(_lacking(*demands), _lacking(*demands[::-1]), others)


def _board(puzzle: Puzzle) -> dict[str, object]:
    grid, fog = puzzle.grid, puzzle.fog
    # A region that is a row forbids nothing more, and is how f-puzzles says that there are none.
    regions = set(grid.regions().values()) - {grid.row(row) for row in range(grid.size)}
    lights = fog and (fog.lit, {(frozenset(when), frozenset(lit)) for when, lit in fog.triggers})
    return {"regions": regions, "wrapping": grid.torus, "givens": puzzle.givens, "fog": lights}


def _keys(rule: Rule) -> str:
    return repr(sorted((key, value) for key, value in rule.table.items() if key != "colour"))


def _demands(puzzle: Puzzle) -> _Demands:
    model = puzzle.model()
    demands: _Demands = {rule: {rule.objective} if rule and rule.objective else set() for rule in (None, *puzzle.rules)}
    for fact in model.facts:
        demands[fact.rule].update(_marks(model, fact))
    return demands


def _lacking(ours: _Demands, theirs: _Demands) -> list[Rule]:
    known = set[Hashable]().union(*theirs.values())
    return [rule for rule, marks in ours.items() if rule and not marks <= known]


def _marks(model: Model, fact: Fact) -> Iterator[Hashable]:
    """What a fact demands, in a form that is the same for any fact that demands the same."""
    if not isinstance(fact, Relation):
        yield from combinations(sorted(fact.variables), 2)
    elif isinstance(fact, Sum):
        names = {model.names[variable]: weight for variable, weight in fact.weights.items()}
        sign = -1 if names and names[min(names)] < 0 else 1
        terms = frozenset((name, weight * sign) for name, weight in names.items())
        yield terms, fact.total * sign, fact.modulus, None if fact.counting is None else frozenset(fact.counting)
    else:
        yield from _fingerprints(model, fact)


def _fingerprints(model: Model, relation: Relation) -> Iterator[Hashable]:
    """The chance that the relation holds, if each variable takes its values with fixed random odds, mod a prime.

    That is a polynomial in the odds, with a term for each way. Two that differ almost never agree at a random point.
    Where all the ways meet in one state, it is a product, and each factor is given by itself.
    """
    odds = {variable: _odds(model.names[variable], tuple(model.values[variable])) for variable in relation.variables}
    layer: dict[Any, int] = {relation.start: 1}
    total = work = 0
    while layer:
        states, layer = layer, {}
        if len(states) == 1 and not total:
            yield from set(states.values()) - {1}
            states = dict.fromkeys(states, 1)
        for state, chance in states.items():
            if (work := work + relation.cost) > _MOST_STATES:
                assert relation.rule
                yield _keys(relation.rule), relation.tag, frozenset(model.names[v] for v in relation.variables)
                return
            if (variable := relation.ask(state)) is None:
                total += chance
                continue
            for value, odd in odds[variable]:
                if (after := relation.tell(state, value)) is not None:
                    layer[after] = (layer.get(after, 0) + chance * odd) % _PRIME
    yield from {total % _PRIME} - {1}


@cache
def _odds(name: str, values: tuple[int, ...]) -> list[tuple[int, int]]:
    """They add up to 1, so a variable that is never asked for changes nothing."""
    random = Random(name)
    odds = [random.randrange(_PRIME) for _ in values[1:]]
    return list(zip(values, [1 - sum(odds), *odds], strict=True))
