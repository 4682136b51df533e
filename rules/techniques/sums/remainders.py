"""Odd and even, high and low, or remainders by 3, added up round clues and houses until nearly every cell drops out.

While searching, a sum is packed into one int, four bits to a field: first how often it takes each row, then its
weight for each variable.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

from deduce.plugin import Deduction, Fact, NumberedWays, Relation, State, Sum, bits, has_clues, technique, union

from .ledger import addable
from .limits import Counting, Limits, Terms, worth
from .remainder_words import say_remainders

EASIEST = 6.9
#: The most houses and clues that are added, and the most open cells that may be left for one clue to use.
_MOST_ROWS, _MOST_LEFT = 16, 3
_MOST_WAYS = 3000


class _Row(NamedTuple):
    """Terms whose remainder is known: a `whole` house or sum, or cells that a `clue` or their own digits hold to it."""

    terms: Terms
    remainder: int
    whole: Fact | None = None
    clue: Relation | None = None


class _Remainders:
    def __init__(self, state: State, modulus: int, counting: Counting) -> None:
        self.state, self.modulus, self.limits = state, modulus, Limits(state, counting)
        kinds = ({worth(n, counting) % modulus for n in state.values(v)} for v in range(len(state.model.names)))
        #: By variable whose remainder is known, that remainder.
        self._known = {variable: min(some) for variable, some in enumerate(kinds) if len(some) == 1}
        self._rows = sorted(self._all_rows(), key=lambda row: sum(v not in self._known for v, _ in row.terms))
        self._first = len(self._rows)
        self._ones = ((1 << 4 * (self._first + len(state.model.names))) - 1) // 15
        #: By its last field, which is 1, a sum of rows; and the sums in which every variable drops out.
        self._pivots, self._empty = dict[int, int](), list[int]()
        for number, row in enumerate(self._rows):
            rest = self._reduced(self._packed(row.terms) | 1 << 4 * number)
            if (last := rest.bit_length() - 1 >> 2) < self._first:
                self._empty.append(rest)
            else:
                self._pivots[last] = self._plus(0, rest, rest >> 4 * last)

    def _all_rows(self) -> Iterator[_Row]:
        state, counting, modulus = self.state, self.limits.counting, self.modulus
        total = state.model.grid.house_total if counting is None else len(counting)
        rows = [_Row(tuple(s.weights.items()), s.total, s) for s in (addable(state.model) if counting is None else ())]
        for house in state.board.houses:
            rows.append(_Row(tuple((cell, 1) for cell in house.variables), total, house))
            alike: dict[int, list[int]] = {}
            for cell in house.variables:
                alike.setdefault(state.fields()[cell], []).append(cell)
            for digits, cells in alike.items():
                if 1 < len(cells) == digits.bit_count() <= 3:
                    made = sum(worth(digit, counting) for digit in bits(digits << 1))
                    rows.append(_Row(tuple((cell, 1) for cell in cells), made))
        unknown = set(range(len(state.model.names))) - set(self._known)
        for terms, totals, clue in self.limits.totals_on_clues(unknown):
            if len(remainders := {made % modulus for made in totals}) == 1:
                rows.append(_Row(terms, min(remainders), None, clue))
        yield from {self._key(row.terms): row for row in reversed(rows) if self._key(row.terms)}.values()

    def _key(self, terms: Terms) -> frozenset[tuple[int, int]]:
        return frozenset((v, k % self.modulus) for v, k in terms if k % self.modulus and v not in self._known)

    def _packed(self, terms: Terms) -> int:
        return sum([weight << 4 * (self._first + variable) for variable, weight in self._key(terms)])

    def _plus(self, one: int, other: int, times: int) -> int:
        for _ in range(times):
            one += other
            one -= self.modulus * (one + (8 - self.modulus) * self._ones >> 3 & self._ones)
        return one

    def _reduced(self, packed: int) -> int:
        """The sum with rows added until its last variable is one that they cannot take out."""
        while (last := packed.bit_length() - 1 >> 2) in self._pivots:
            packed = self._plus(packed, self._pivots[last], self.modulus - (packed >> 4 * last))
        return packed

    def _length(self, packed: int) -> int:
        return (packed + 7 * self._ones >> 3 & self._ones).bit_count()

    def _shortened(self, packed: int) -> int:
        while True:
            tries = (self._plus(packed, empty, times) for empty in self._empty for times in range(1, self.modulus))
            shortest = min((packed, *tries), key=self._length)
            if shortest == packed:
                return packed
            packed = shortest

    def step(self, terms: Terms, clue: NumberedWays | None = None) -> Deduction | None:
        """What follows, by their candidates or by one clue, if the rows show the remainder of these terms."""
        packed, modulus = self._reduced(self._packed(terms)), self.modulus
        if packed >> 4 * self._first or not (lost := self._lost(terms, self._added(packed)[0], clue)):
            return None
        _, rows = self._added(self._shortened(packed))
        # Naked sets alone add up no house or clue, and are for plainer steps.
        if not 1 < len(rows) + bool(clue) <= _MOST_ROWS or not any(row.whole or row.clue for row, _ in rows):
            return None
        model = self.state.model
        weights = Sum([(variable, times * weight) for row, times in rows for variable, weight in row.terms], 0).weights
        total = sum(times * row.remainder for row, times in rows) % modulus
        reduced = [(variable, weight % modulus) for variable, weight in sorted(weights.items())]
        whole = model.adopt(Sum(reduced, total, modulus, self.limits.counting, apart=False))
        clues = dict.fromkeys(row.clue.strict or row.clue for row, _ in rows if row.clue)
        whole.parts = (*((row.whole, times) for row, times in rows if row.whole), *((each, 0) for each in clues))
        whole.shares = tuple(
            (tuple((variable, times * weight) for variable, weight in row.terms), times * row.remainder, row.clue)
            for row, times in rows
            if not row.whole
        )
        last = clue.ways.relation if clue else None
        cites = [whole, last] if last else [whole]
        shared = model.scope(variable for terms, _, _ in whole.shares for variable, _ in terms)
        looks_at = shared | union(each.scope for each in (*cites, *clues))
        difficulty = round(EASIEST + len(rows) // 2 / 10, 1)
        return Deduction(difficulty, partial(say_remainders, whole, last), cites, lost, looks_at=looks_at)

    def _added(self, packed: int) -> tuple[int, list[tuple[_Row, int]]]:
        """Given the rows that cancel some terms: the terms' remainder, and the rows that add up to them."""
        taken = [(row, -(packed >> 4 * number & 15) % self.modulus) for number, row in enumerate(self._rows)]
        rows = [(row, 1 if times == 1 else -1) for row, times in taken if times]
        known = self._known
        made = (times * (row.remainder - sum(k * known.get(v, 0) for v, k in row.terms)) for row, times in rows)
        return sum(made) % self.modulus, rows

    def _lost(self, terms: Terms, remainder: int, clue: NumberedWays | None) -> int:
        state, modulus = self.state, self.modulus
        if clue:
            by_total = self.limits.by_total(clue, terms).items()
            kept = clue.used_by(union(ways for made, ways in by_total if made % modulus == remainder))
            return kept and clue.ways.support & state.open & ~kept
        ((variable, _),) = terms
        wrong = [n for n in state.values(variable) if worth(n, self.limits.counting) % modulus != remainder]
        return state.model.only(variable, wrong) if len(wrong) < len(state.values(variable)) else 0

    def steps(self) -> Iterator[Deduction | None]:
        state = self.state
        for variable in range(len(state.model.names)):
            if variable not in self._known:
                yield self.step(((variable, 1),))
        for ways in state.stated_clues():
            if ways.count <= _MOST_WAYS and not (clue := state.numbered(ways)).leaves_unread:
                state.tick()
                variables = [variable for variable in ways.relation.variables if variable not in self._known]
                for count in range(2, _MOST_LEFT + 1 if len(variables) <= 5 else 3):
                    for first, *rest in combinations(variables, count):
                        for sign in range(1, self.modulus):
                            yield self.step(((first, sign), *((variable, 1) for variable in rest)), clue)


@technique("parity", EASIEST, applies=has_clues)
def parity(state: State) -> Iterator[Deduction]:
    """Many clues fix whether some cells add up to an odd or an even number, and so does every house. Add them round a
    loop: a cell that is counted twice drops out, so the few that are left are odd or even together. The same goes for
    counts of high or of low digits, and for remainders on dividing by 3.

    The solution gives each house and clue its remainder, and so gives their sum the sum of those.
    """
    digits, half = state.model.grid.digits, state.board.size // 2
    halves = [frozenset(digits[-half:]), frozenset(digits[:half])][: 1 + len(digits) % 2]
    for modulus, counting in (2, None), *((2, some) for some in halves), (3, None):
        steps = filter(None, _Remainders(state, modulus, counting).steps())
        yield from sorted(steps, key=lambda step: (step.difficulty, len(step.cites), -step.removed.bit_count()))
