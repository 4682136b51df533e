"""Looks for houses and sums that, added up, leave cells with almost no room between their least and their most.

Every house, sum and limit is a row of a linear programme. All limits are drawn in by a margin, and those that are
first to clash make the plan. Each row is eased a little, so that of two tight plans the shorter comes first.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.plugin import Fact, Relation, Sum, bits, doubtful

from .areas import Parts
from .ledger import addable
from .limits import Counting, Limits, Range, Terms
from .simplex import Row, Simplex

#: For each search among totals, and among counts: how far a row is eased, and the widest margin worth finding.
_TOTALS, _COUNTS = [(0.2, 0.25), (0.05, 0.25)], [(0.001, 0.008)]
#: The most cells of a group that are taken together. More would say no more than the rest of their house does.
_MOST_APART = 5
_TRIES, _MOST_PIVOTS = 3, 800


class Plan(NamedTuple):
    """What to add up, and the shares of it that are more than one cell, each with its clue if it rests on one."""

    counting: Counting
    parts: Parts
    shares: tuple[tuple[Terms, Relation | None], ...]


class _Meaning(NamedTuple):
    terms: Terms
    #: The house or sum that the terms are, or else the clue that limits them, if any.
    whole: Fact | None = None
    clue: Relation | None = None


def plans(limits: Limits) -> Iterator[Plan]:
    """A few plans, the short and tight ones first. None need rule anything out."""
    state, counting = limits.state, limits.counting
    added = sorted({*state.model.grid.cells, *(v for fact in _sums(limits) for v in fact.variables)})
    variables = [variable for variable in added if limits.ends[variable][0] < limits.ends[variable][1]]
    on_clues = list(limits.on_clues(set(variables)))
    # With no clue to limit it, a count of one digit is a pattern on that digit alone.
    if counting and len(counting) == 1 and not on_clues and counting.isdisjoint(doubtful(state)):
        return
    for ease, widest in _TOTALS if counting is None else _COUNTS:
        yield from _Planner(limits, variables, on_clues, ease, widest).plans()


def _sums(limits: Limits) -> list[Sum]:
    return addable(limits.state.model) if limits.counting is None else []


class _Planner:
    def __init__(
        self, limits: Limits, variables: list[int], on_clues: Sequence[Range], ease: float, widest: float
    ) -> None:
        self._limits, model, counting = limits, limits.state.model, limits.counting
        sums, self._variables = _sums(limits), variables
        self._numbers = numbers = {variable: number for number, variable in enumerate(self._variables)}
        self._ease, self._widest = ease, widest
        #: The terms of plans that were tried. The margin leaves them alone, so that others come up.
        self._tried: set[Terms] = set()
        #: By some variables of one group: their terms, their range, and its `_room`.
        self._ranges: dict[int, tuple[Terms, int, int, float, int]] = {}
        groups = (tuple(numbers[cell] for cell in group.variables if cell in numbers) for group in model.groups)
        self._groups = [group for group in dict.fromkeys(groups) if len(group) > 1]

        total = model.grid.house_total if counting is None else len(counting)
        houses = (_Meaning(tuple((cell, 1) for cell in house.variables), house) for house in limits.state.board.houses)
        self._own = [self._row(_Meaning(((variable, 1),)), *limits.ends[variable]) for variable in self._variables]
        self._rows = [
            *(self._row(meaning, total, total) for meaning in houses),
            *(self._row(_Meaning(tuple(fact.weights.items()), fact), fact.total, fact.total) for fact in sums),
            *(self._row(_Meaning(terms, None, clue), low, high) for terms, low, high, clue in on_clues),
        ]

    def plans(self) -> Iterator[Plan]:
        start = [(row.low + row.high) / 2 for row in self._own]
        for _ in range(_TRIES):
            live = (row for row in (*self._own, *self._rows) if row.numbers)
            eased = [row._replace(give=0) if row.meaning.terms in self._tried else row for row in live]
            found = Simplex(start, self._widest, eased, self._apart).tightest(_MOST_PIVOTS, self._limits.state.tick)
            if not found:
                return
            # Multipliers may be any fractions, so they are rounded: halves down, halves up, and then to ones and twos.
            most = max((abs(times) for meaning, times in found if meaning.whole), default=1)
            roundings = ([(m, round(times * scale / most)) for m, times in found] for scale in (0.99, 1.01, 1.99))
            yield from dict.fromkeys(self._plan([row for row in rows if row[1]]) for rows in roundings)
            self._tried.update(meaning.terms for meaning, _ in found)
            self._ranges = {key: (*its[:3], *self._room(*its[:3])) for key, its in self._ranges.items()}

    def _plan(self, found: Sequence[tuple[_Meaning, int]]) -> Plan:
        order = {fact: number for number, fact in enumerate(self._limits.state.model.facts)}
        parts = sorted(((m.whole, times) for m, times in found if m.whole), key=lambda part: order[part[0]])
        shares = [
            (tuple((variable, -times * weight) for variable, weight in terms), clue)
            for (terms, whole, clue), times in found
            if not whole and len(terms) > 1
        ]
        return Plan(self._limits.counting, tuple(parts), tuple(sorted(shares, key=lambda share: sorted(share[0]))))

    def _room(self, terms: Terms, low: int, high: int) -> tuple[float, int]:
        """How far a limit with no clue is eased, and how fast the margin draws it in."""
        give = 0 if terms in self._tried else min(high - low, self._limits.state.board.size - 1)
        return self._ease * (0.4 * len(terms) + 0.2 * (len(terms) > 1)), give

    def _row(self, meaning: _Meaning, low: int, high: int) -> Row[_Meaning]:
        numbers, ends = self._numbers, self._limits.ends
        settled = sum([weight * ends[variable][0] for variable, weight in meaning.terms if variable not in numbers])
        weights = {numbers[variable]: weight for variable, weight in meaning.terms if variable in numbers}
        ease, give = self._room(meaning.terms, low, high)
        ease = self._ease if meaning.whole or meaning.clue else ease
        return Row(list(weights), list(weights.values()), low - settled - ease, high - settled + ease, give, meaning)

    def _apart(self, point: Sequence[float], margin: float) -> Iterator[Row[_Meaning]]:
        """In each group, the few lowest cells and the few highest, if different digits cannot make that total."""
        for group in self._groups:
            order = sorted(group, key=point.__getitem__)
            for sign in (1, -1):
                first, *rest = order[::sign][:_MOST_APART]
                total, members, worst, chosen = point[first], 1 << first, 1e-4, 0
                for number in rest:
                    total, members = total + point[number], members | 1 << number
                    _, low, high, ease, give = self._ranges.get(members) or self._range(members)
                    if (miss := (low - total if sign > 0 else total - high) - ease + margin * give) > worst:
                        worst, chosen = miss, members
                if chosen:
                    terms, low, high, _, _ = self._ranges[chosen]
                    yield self._row(_Meaning(terms), low, high)

    def _range(self, members: int) -> tuple[Terms, int, int, float, int]:
        cells = [self._variables[number] for number in bits(members)]
        terms, (low, high) = tuple([(cell, 1) for cell in cells]), self._limits.apart(cells)
        self._ranges[members] = terms, low, high, *self._room(terms, low, high)
        return self._ranges[members]
