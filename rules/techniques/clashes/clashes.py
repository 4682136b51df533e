"""A clue held against its surroundings: cells, houses and other clues."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from deduce.plugin import (
    Citation,
    Clause,
    Deduction,
    HasDigit,
    HasValue,
    NumberedWays,
    Relation,
    State,
    Sum,
    Technique,
    Ways,
    bits,
    has_clues,
    technique,
    union,
)

from .clash_words import MOST_SURVIVORS, clash_text
from .clue import due
from .objections import Objection, Obstacle, objections

#: What a derived sum adds to the difficulty.
_DERIVED = 1.0
_MOST_OBJECTIONS, _MOST_DOUBLINGS = 6, 8
#: What each further objection to check adds.
_PER_OBJECTION = 0.2
#: Two clues are taken together only if one has no more ways than this.
_MOST_PAIRED = 300
#: A step is argued again, for a walkthrough, only while its clues have no more ways than this.
_MOST_AGAIN = 3000
#: By the number of obstacles.
_SEVERAL = {2: 5.6, 3: 6.2, 4: 6.7}

Barring = tuple[Obstacle, int]
_Family = Callable[[State], Sequence[Ways]]


def _fruitless(state: State) -> dict[Relation, tuple[Ways, set[int]]]:
    """By clue, its ways and the sets of them that it does no good to bar."""
    return {}


class BarredWays:
    """One clue's ways, and those that each obstacle bars."""

    def __init__(self, state: State, ways: Ways) -> None:
        self.state, self.ways = state, ways
        spent = state.cache(_fruitless)
        if spent.get(ways.relation, (None,))[0] is not ways:
            spent[ways.relation] = ways, set()
        #: Sets of ways that it does no good to bar. The candidates only get fewer, so that stays true.
        self._fruitless = spent[ways.relation][1]

    @cached_property
    def numbered(self) -> NumberedWays:
        self.state.tick()
        return self.state.numbered(self.ways)

    @cached_property
    def targets(self) -> list[tuple[int, int]]:
        """Each open candidate that some way strikes, with the ways that do not."""
        everything, clashes = self.numbered.everything, self.numbered.clashes
        return [(c, everything ^ clashes[c]) for c in bits(self.numbered.reach & self.state.open)]

    @cached_property
    def clauses(self) -> list[Barring]:
        """The cells, and the houses' digits, that some ways leave with no candidate."""
        self.state.tick()
        state, found = self.state, dict[int, Barring]()
        for number, barred in sorted(self.numbered.emptying(state.candidates, state.open_tally()).items()):
            clause = state.board.clauses[number]
            found.setdefault(clause.mask & state.candidates, (clause, barred))
        return list(found.values())

    def others(self, family: _Family) -> list[Barring]:
        """The other clues that some ways leave with no way of their own."""
        self.state.tick()
        mine, reach = self.numbered, self.numbered.reach
        most = NumberedWays.MOST if mine.ways.count <= _MOST_PAIRED else _MOST_PAIRED
        near = [s for s in _each_clue(self.state, family) if s.ways.support & reach and s.ways.count <= most]
        return [(s.ways, barred) for s in near if s is not self and (barred := mine.barred_by(s.numbered))]

    def _doomed(self, barred: int) -> list[int]:
        """For each candidate that fits only barred ways, those ways."""
        if not barred or barred in self._fruitless:
            return []
        allowed = self.numbered.everything ^ barred
        doomed = dict.fromkeys([fits for _, fits in self.targets if fits and not fits & allowed])
        if not doomed:
            self._fruitless.add(barred)
        return sorted(doomed, key=int.bit_count)

    def step(self, barrings: Sequence[Barring], difficulty: float) -> Deduction | None:
        """What these obstacles rule out between them, as far as a few objections can show it."""
        barred = union([ways for _, ways in barrings])
        doomed = self._doomed(barred)
        for wanted in dict.fromkeys([union(doomed), *doomed[:3]] if doomed else []):
            found = objections(self.numbered, barrings, wanted, self.state.candidates, _MOST_OBJECTIONS)
            if found:
                left = self.numbered.everything & ~union([objection.ways for objection in found])
                lost = union([1 << candidate for candidate, fits in self.targets if fits and not fits & left])
                inside = self._tellable(lost & self.numbered.ways.relation.scope, left, found)
                removed, placed = (0, 0) if not left else self.state.outcome(inside) if inside else (lost, 0)
                obstacles = dict.fromkeys(objection.obstacle for objection in found)
                cites = [self.numbered.ways.relation, *(o.relation if isinstance(o, Ways) else o for o in obstacles)]
                rated = round(difficulty + _PER_OBJECTION * max(len(found) - max(len(barrings), 2), 0), 1)
                say, again = partial(clash_text, self.numbered, found), partial(_again, cites, difficulty)
                return Deduction(rated, say, cites, removed, placed, not left, again=again)
        return None

    def _tellable(self, lost: int, left: int, found: Sequence[Objection]) -> int:
        """As much of the lost candidates as a reader can check: if many ways are left, only cells that lose alike."""
        model, relation = self.state.model, self.numbered.ways.relation
        is_cage = isinstance(relation, Sum) and len(set(relation.weights.values())) == 1
        # A digit that is locked in the clue is followed from its places, for every cell at once.
        if left.bit_count() <= MOST_SURVIVORS or is_cage or not any(objection.pattern for objection in found):
            return lost
        alike: dict[tuple[int, ...], int] = {}
        for variable in model.variables_in(lost):
            values = tuple(model.values_in(lost, variable))
            alike[values] = alike.get(values, 0) | lost & model.masks[variable]
        named = union([members for objection in found for members in objection.pattern])
        return max(alike.values(), key=lambda some: (bool(some & named), bool(some & model.cell_candidates)), default=0)

    def covers(self, barrings: Sequence[Barring]) -> list[list[Barring]]:
        """For each candidate that the obstacles rule out together, a few that are enough."""
        barred, found = union([ways for _, ways in barrings]), []
        for fits in self._doomed(barred):
            chosen: list[Barring] = []
            while fits and len(chosen) < max(_SEVERAL):
                chosen.append(min(barrings, key=lambda barring: (fits & ~barring[1]).bit_count()))
                fits &= ~chosen[-1][1]
            if not fits and chosen not in found:
                found.append(chosen)
        return found


def _again(cites: Sequence[Citation], difficulty: float, state: State) -> Deduction | None:
    """The same clue against the same obstacles."""
    clues = [state.ways(cite) for cite in cites if isinstance(cite, Relation)]
    few = [ways for ways in clues if ways and 1 < ways.count <= _MOST_AGAIN]
    if len(few) < len(clues):
        return None
    mine = BarredWays(state, few[0])
    barrings: list[Barring] = [(ways, mine.numbered.barred_by(state.numbered(ways))) for ways in few[1:]]
    for cite in cites:
        if isinstance(cite, Clause) and not cite.mask & state.placed:
            barrings.append((cite, mine.numbered.striking(cite.mask & state.candidates)))
    return mine.step(barrings, difficulty)


def _by_ways(state: State) -> dict[Ways, BarredWays]:
    return {}


def _families(state: State) -> dict[_Family, list[BarredWays]]:
    return {}


def _each_clue(state: State, family: _Family) -> list[BarredWays]:
    """The barred ways of each clue, those with the fewest ways first."""
    lists, done = state.view(_families), state.view(_by_ways)
    if family not in lists:
        few = sorted((ways for ways in family(state) if ways.count <= NumberedWays.MOST), key=lambda ways: ways.count)
        done.update({ways: BarredWays(state, ways) for ways in few if ways not in done})
        lists[family] = [done[ways] for ways in few]
    return lists[family]


def _smallest_first(
    state: State,
    named: Technique,
    families: Sequence[_Family],
    barrings: Callable[[BarredWays, _Family], Iterable[Barring]],
) -> Iterator[Deduction | float]:
    """The steps of each clue against one obstacle. A clue is 0.1 harder each time that its ways double from four."""
    waiting: list[Deduction] = []
    for base, family in zip((named.difficulty, named.difficulty + _DERIVED), families, strict=True):
        yield from due(waiting, base)
        for mine in _each_clue(state, family):
            difficulty = round(base + 0.1 * min(max(mine.ways.count.bit_length() - 3, 0), _MOST_DOUBLINGS), 1)
            yield from due(waiting, difficulty)
            for step in filter(None, (mine.step([barring], difficulty) for barring in barrings(mine, family))):
                if step.difficulty > difficulty:
                    waiting.append(step)
                else:
                    yield step
    yield from due(waiting)


def _against_clauses(
    state: State, named: Technique, suits: Callable[[Obstacle, NumberedWays], bool]
) -> Iterator[Deduction | float]:
    def barrings(mine: BarredWays, _: _Family) -> Iterator[Barring]:
        return (barring for barring in mine.clauses if suits(barring[0], mine.numbered))

    return _smallest_first(state, named, (State.stated_clues, State.derived_clues), barrings)


def _is_locked(state: State, obstacle: Obstacle, mine: NumberedWays) -> bool:
    return isinstance(obstacle, HasDigit) and not obstacle.mask & state.candidates & ~mine.ways.relation.scope


@technique("locked-in-clue", 3.2, "Digit locked in a clue", applies=has_clues)
def locked_in_clue(state: State) -> Iterator[Deduction | float]:
    """When all of a house's places for a digit lie in one clue, the clue must hold that digit there.

    The house holds the digit somewhere, so the solution meets the clue in a way that has it.
    """
    return _against_clauses(state, locked_in_clue, partial(_is_locked, state))


@technique("clue-against-cell", 3.7, "Clue against a cell", applies=has_clues)
def clue_against_cell(state: State) -> Iterator[Deduction | float]:
    """A clue cannot be met in a way that takes every candidate of a cell that it sees.

    The cell holds one of its candidates, which no cell that sees it repeats.
    """
    return _against_clauses(state, clue_against_cell, lambda obstacle, _: isinstance(obstacle, HasValue))


@technique("clue-against-house", 4.4, "Clue against a house", applies=has_clues)
def clue_against_house(state: State) -> Iterator[Deduction | float]:
    """A clue cannot be met in a way that leaves a house no place for some digit.

    The house holds the digit in one of its places, which the clue's digits neither fill nor see.
    """

    def suits(obstacle: Obstacle, mine: NumberedWays) -> bool:
        return isinstance(obstacle, HasDigit) and not _is_locked(state, obstacle, mine)

    return _against_clauses(state, clue_against_house, suits)


@technique("two-clues", 4.2, "Two clues together", applies=has_clues)
def two_clues(state: State) -> Iterator[Deduction | float]:
    """Where two clues overlap or see each other, neither can be met in a way that leaves the other no way.

    The solution meets both at once, with one digit in each shared cell and different digits in cells that see
    each other.
    """
    return _smallest_first(state, two_clues, (State.stated_clues, State.clues), BarredWays.others)


@technique("clue-in-context", _SEVERAL[2], "Clue in context", applies=has_clues)
def clue_in_context(state: State) -> Iterator[Deduction | float]:
    """Cross off a clue's ways that clash with a cell, a house or another clue, up to four of them, and see what
    the remaining ways agree on.

    Each way that is crossed off fails by one obstacle alone, so the solution uses one of the others.
    """
    covers = [
        (barred_ways, cover)
        for barred_ways in _each_clue(state, State.clues)
        for cover in barred_ways.covers([*barred_ways.clauses, *barred_ways.others(State.clues)])
    ]
    steps = (barred_ways.step(cover, _SEVERAL[max(len(cover), 2)]) for barred_ways, cover in covers)
    yield from sorted(filter(None, steps), key=lambda step: step.difficulty)
