"""The least and the most that a few cells can make: alone, in a group whose digits differ, or on a clue.

Cells make a total, or, with `counting`, a count of some digits.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations, pairwise
from typing import NamedTuple

from deduce.plugin import NumberedWays, Relation, State, Sum, bits, mask_of, union

#: Variables, each with its weight.
Terms = tuple[tuple[int, int], ...]
Counting = frozenset[int] | None
#: Terms, the least and the most that they make, and the clue that limits them so.
Range = tuple[Terms, int, int, Relation]
#: Terms, the totals that they can make, and the clue that limits them so.
_Totals = tuple[Terms, Collection[int], Relation]
#: A longer clue's cells are paired only with their neighbours.
_MOST_PAIRED = 6
#: The most cells of a group that make one share: on up to nine digits, and on more.
_MOST_APART = 7, 4


class Share(NamedTuple):
    """Some terms of a sum, the clue that limits them if any, and by candidate the least that they make with it."""

    terms: Terms
    clue: Relation | None
    costs: dict[int, int]


def worth(value: int, counting: Collection[int] | None) -> int:
    return value if counting is None else value in counting


@lru_cache(maxsize=50_000)
def _extreme(options: tuple[int, ...], counting: Counting, sign: int) -> int | None:
    """The least that different digits can make, one from each of these sets, or for sign -1 the most; None if none can.

    The sets of digits that fit are the bases of a matroid, so it is enough to take the best digit that still fits.
    """
    holders: dict[int, int] = {}
    digits = bits(union(options))
    digits = digits[::sign] if counting is None else sorted(digits, key=lambda digit: sign * (digit in counting))

    def fits(digit: int, tried: set[int]) -> bool:
        for cell, digits in enumerate(options):
            if digits >> digit & 1 and cell not in tried:
                tried.add(cell)
                if cell not in holders or fits(holders[cell], tried):
                    holders[cell] = digit
                    return True
        return False

    for digit in digits:
        if fits(digit, set()) and len(holders) == len(options):
            break
    return sum([worth(digit, counting) for digit in holders.values()]) if len(holders) == len(options) else None


@lru_cache(maxsize=10_000)
def _ends(values: tuple[int, ...], counting: Counting) -> tuple[int, int]:
    worths = [worth(value, counting) for value in values] or [0]
    return min(worths), max(worths)


def _values(state: State) -> list[tuple[int, ...]]:
    return [tuple(state.values(variable)) for variable in range(len(state.model.names))]


def _digits(state: State) -> list[int]:
    return [mask_of(values) for values in state.view(_values)[: state.model.cell_count]]


def _kept_totals(state: State) -> dict[tuple[Relation, Counting], tuple[NumberedWays, list[int], list[_Totals]]]:
    """By clue and what is counted: its ways, some of its variables, and what the parts of those can make."""
    return {}


def _clues(state: State) -> dict[Relation, NumberedWays]:
    few = (state.numbered(ways) for ways in state.stated_clues() if ways.count <= NumberedWays.MOST)
    return {numbered.ways.relation: numbered for numbered in few if not numbered.leaves_unread}


class Limits:
    """Works out totals, or counts, among one state's candidates."""

    def __init__(self, state: State, counting: Counting) -> None:
        self.state, self.counting, self._values = state, counting, state.view(_values)
        self._digits = state.view(_digits)
        #: By variable, the least and the most that it is worth.
        self.ends = [_ends(values, counting) for values in self._values]

    def alone(self, terms: Terms) -> tuple[int, int]:
        """The range of some terms, each taken by itself."""
        low = sum([weight * self.ends[variable][weight < 0] for variable, weight in terms])
        return low, sum([weight * self.ends[variable][weight > 0] for variable, weight in terms])

    def apart(self, cells: Sequence[int]) -> tuple[int, int]:
        """The range of some cells that all differ."""
        options = tuple(sorted([self._digits[cell] for cell in cells]))
        return _extreme(options, self.counting, 1) or 0, _extreme(options, self.counting, -1) or 0

    def on_clues(self, variables: Collection[int]) -> Iterator[Range]:
        """The ranges that clues put on some of these variables, where that is more than they show alone."""
        for terms, totals, clue in self.totals_on_clues(variables):
            if (min(totals), max(totals)) != self.alone(terms):
                yield terms, min(totals), max(totals), clue

    def totals_on_clues(self, variables: Collection[int]) -> Iterator[_Totals]:
        """Parts of clues among these variables, with the totals that each can make."""
        kept = self.state.cache(_kept_totals)
        for clue, numbered in self.state.view(_clues).items():
            # An exact sum is added up instead.
            if self.counting is None and isinstance(clue, Sum) and not clue.modulus and clue.counting is None:
                continue
            key, own = (clue, self.counting), [v for v in clue.variables if v in variables]
            if kept.get(key, ())[:2] != (numbered, own):
                self.state.tick()
                shapes = (terms for terms in dict.fromkeys(self._shapes(clue, own)) if len(terms) > 1)
                kept[key] = numbered, own, [(terms, list(self.by_total(numbered, terms)), clue) for terms in shapes]
            yield from kept[key][2]

    def _costs(self, terms: Terms, clue: Relation | None) -> dict[int, int]:
        """By candidate, the least that some terms make with it. With no clue, they are like cells that all differ."""
        model, found = self.state.model, dict[int, int]()
        if clue is not None:
            numbered, scope = self.state.view(_clues)[clue], model.scope(dict(terms))
            for total, ways in sorted(self.by_total(numbered, terms).items(), reverse=True):
                found |= dict.fromkeys(bits(numbered.used_by(ways) & scope), total)
            return found
        for variable, weight in terms:
            for value in self._values[variable]:
                others = tuple(sorted([self._digits[cell] & ~(1 << value) for cell, _ in terms if cell != variable]))
                if (rest := _extreme(others, self.counting, 1 if weight > 0 else -1)) is not None:
                    found[model.candidate(variable, value)] = weight * (worth(value, self.counting) + rest)
        return found

    def cut(self, weights: Mapping[int, int], proposed: Iterable[tuple[Terms, Relation | None]]) -> list[Share]:
        """A sum cut into shares: those proposed that fit and help, then cells of a group together, then each alone."""
        rest, shares = dict(weights), list[Share]()
        for terms, clue in chain(proposed, self._in_groups(rest)):
            fits = all(weight * rest.get(variable, 0) >= weight * weight for variable, weight in terms)
            if fits and (clue is None or clue in self.state.view(_clues)):
                costs = self._costs(terms, clue)
                if min(costs.values(), default=0) > self.alone(terms)[0]:
                    shares.append(Share(terms, clue, costs))
                    rest |= {variable: rest[variable] - weight for variable, weight in terms}
        return shares + [Share((term,), None, self._costs((term,), None)) for term in rest.items() if term[1]]

    def _in_groups(self, rest: Mapping[int, int]) -> Iterator[tuple[Terms, None]]:
        """The cells of one group that gain most by having to differ, over and over as `rest` is used up."""
        most, gains = _MOST_APART[self.state.board.size > 9], dict[Terms, int]()
        groups = (
            [c for c in sorted(g.variables) if rest.get(c) and self._values[c][1:]] for g in self.state.model.groups
        )
        parts = [(sign, [c for c in cells if rest[c] * sign > 0]) for cells in groups if cells[1:] for sign in (1, -1)]
        for _ in rest:
            best: tuple[int, Terms] = 0, ()
            parts = [(sign, [cell for cell in cells if rest[cell]]) for sign, cells in parts if cells[1:]]
            for sign, cells in parts:
                if 1 < len(cells) <= most:
                    weight = sign * min([abs(rest[cell]) for cell in cells])
                    if (terms := tuple([(cell, weight) for cell in cells])) not in gains:
                        gains[terms] = weight * self.apart(cells)[sign < 0] - self.alone(terms)[0]
                    if gains[terms] > best[0]:
                        best = gains[terms], terms
            if not best[0]:
                return
            yield best[1], None

    def by_total(self, numbered: NumberedWays, terms: Terms) -> dict[int, int]:
        """A clue's ways, by what they make of some terms."""
        found, model = {0: numbered.everything}, self.state.model
        for variable, weight in terms:
            by_worth: dict[int, int] = {}
            for candidate in bits(numbered.ways.support & model.masks[variable]):
                made = weight * worth(model.value_of[candidate], self.counting)
                by_worth[made] = by_worth.get(made, 0) | numbered.users[candidate]
            before, found = found, {}
            for total, ways in before.items():
                for made, users in by_worth.items():
                    if both := ways & users:
                        found[total + made] = found.get(total + made, 0) | both
        return found

    def _shapes(self, clue: Relation, variables: Sequence[int]) -> Iterator[Terms]:
        """The parts of a clue that a solver adds up: all of it, a side of it, its share of a house, or two cells."""
        yield tuple((variable, 1) for variable in variables)
        if isinstance(clue, Sum):
            signed = tuple((variable, 1 if clue.weights[variable] > 0 else -1) for variable in variables)
            yield signed
            yield from (tuple((variable, 1) for variable, sign in signed if sign == hand) for hand in (1, -1))
        whole = mask_of(variables)
        for cells in self.state.board.house_cells:
            if cells & whole:
                yield tuple((variable, 1) for variable in variables if cells >> variable & 1)
        for one, other in combinations(variables, 2) if len(variables) <= _MOST_PAIRED else pairwise(variables):
            yield from (((one, 1), (other, sign)) for sign in (1, -1))
