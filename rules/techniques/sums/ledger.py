"""Finds the sums that follow from adding up houses and clues.

While searching, a sum's weights are packed into one int, 16 bits to a variable, so that adding two sums is one
addition and counting what is left is one more.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from deduce.plugin import Board, DerivedSum, Distinct, Fact, Model, State, Sum

from .areas import Parts, areas

_WIDTH = 16
#: A sum with heavier weights could overflow a field.
_HEAVIEST = 100
#: A sum with more open variables than this is not kept for later.
_MOST_KEPT = 10
_MOST_PARTS = 16


def addable(model: Model) -> list[Sum]:
    """The clues' sums that may be added to houses and to each other."""
    sums = (fact for fact in model.relations if isinstance(fact, Sum) and not fact.modulus and fact.counting is None)
    return [fact for fact in sums if fact.variables and max(map(abs, fact.weights.values())) <= _HEAVIEST]


class Addition(NamedTuple):
    """Some parts added up: their packed weights, and their total."""

    weights: int
    total: int
    parts: Parts

    def plus(self, other: Addition, times: int) -> Addition:
        parts = other.parts if times == 1 else tuple([(fact, times * count) for fact, count in other.parts])
        return Addition(self.weights + times * other.weights, self.total + times * other.total, self.parts + parts)


class Entry:
    """A sum in the ledger. `guards` has the top bit of the field of each of its variables."""

    def __init__(self, model: Model, parts: Parts, guards: int) -> None:
        self._model, self.parts, self.guards = model, parts, guards

    @cached_property
    def sum(self) -> DerivedSum:
        return self._model.adopt(DerivedSum(self._model, self.parts))


class Ledger:
    """The derived sums of one solve. `extend` looks for more, ignoring the cells that are placed by then."""

    def __init__(self, board: Board) -> None:
        self._model = model = board.model
        lows = sum(1 << _WIDTH * variable for variable in range(len(model.names)))
        self._bias, self._fill, self._guards = lows << _WIDTH - 2, (lows << _WIDTH - 1) - lows, lows << _WIDTH - 1
        facts: list[Fact] = [*board.houses, *addable(model)]
        additions = {fact: self._addition(fact) for fact in facts}
        self._houses = [additions[house] for house in board.houses]
        self._clues = sorted((additions[fact] for fact in addable(model)), key=lambda t: -self._in(t).bit_count())
        self._areas = []
        for parts in areas(board):
            area = Addition(0, 0, ())
            for house, times in parts:
                area = area.plus(additions[house], times)
            self._areas.append(area)
        self._stated = {_key(addition) for addition in additions.values()}
        self.entries: dict[tuple[int, int], Entry] = {}
        #: The placed candidates at the last `extend`.
        self.extended_at = -1
        self._open = self._guards

    def open_guards(self, placed: int) -> int:
        return self._guards ^ sum([1 << _WIDTH * (cell + 1) - 1 for cell in self._model.variables_in(placed)])

    def extend(self, state: State) -> None:
        self.extended_at, self._open = state.placed, self.open_guards(state.placed)
        clues, houses = self._with_cells(self._clues), self._with_cells(self._houses)
        for seed in (*self._areas, *self._clues):
            state.tick()
            for addition in self._results(seed, clues, houses):
                self._record(addition)

    def _addition(self, fact: Fact) -> Addition:
        if isinstance(fact, Sum):
            return Addition(sum([k << _WIDTH * v for v, k in fact.weights.items()]), fact.total, ((fact, 1),))
        return Addition(
            sum([1 << _WIDTH * cell for cell in fact.variables]), self._model.grid.house_total, ((fact, 1),)
        )

    def _nonzero(self, weights: int) -> int:
        return (weights + self._bias ^ self._bias) + self._fill

    def _in(self, addition: Addition) -> int:
        return self._nonzero(addition.weights) & self._guards

    def _with_cells(self, additions: Sequence[Addition]) -> list[tuple[Addition, int]]:
        return [(addition, cells) for addition in additions if (cells := self._in(addition) & self._open)]

    def _cancel(self, addition: Addition, others: Sequence[tuple[Addition, int]], share: float) -> Addition:
        """Add or take away each other sum that shortens this one by more than a share of its own length."""
        bias, fill, unplaced = self._bias, self._fill, self._open
        left = self._nonzero(addition.weights) & unplaced
        for other, cells in others:
            if (shared := cells & left) and 2 * shared.bit_count() - (length := cells.bit_count()) > share * length:
                for times in (-1, 1):
                    after = (addition.weights + times * other.weights + bias ^ bias) + fill & unplaced
                    gain = left.bit_count() - after.bit_count()
                    if gain > share * length and after & shared != shared and _is_new(other, addition):
                        addition, left = addition.plus(other, times), after
                        break
        return addition

    def _results(
        self, seed: Addition, clues: Sequence[tuple[Addition, int]], houses: Sequence[tuple[Addition, int]]
    ) -> Iterator[Addition]:
        """The innies, the outies, the shortest mixture of the two, and the mixtures next to that."""
        yield (innies := self._cancel(seed, clues, 0.99))
        yield (mixed := self._cancel(self._cancel(innies, clues, 0), clues, 0))
        if (len(seed.parts) == 1 or mixed is not seed) and (closer := self._cancel(mixed, houses, 0)) is not mixed:
            yield self._cancel(closer, clues, 0)
        inside = self._in(seed) & self._open
        straddling = [(clue, cells) for clue, cells in clues if cells & inside]
        left = self._nonzero(mixed.weights) & self._open
        if left.bit_count() <= 6:
            yield from (self._cancel(mixed, [(clue, cells)], -1) for clue, cells in clues if cells & left)
        outies = self._cancel(mixed, [(clue, cells) for clue, cells in straddling if cells & left & inside], -1)
        if outies is not mixed:
            yield outies
            yield self._cancel(self._cancel(outies, houses, 0), clues, 0)

    def _record(self, addition: Addition) -> None:
        guards, key = self._in(addition), _key(addition)
        if (guards & self._open).bit_count() > _MOST_KEPT or len(addition.parts) > _MOST_PARTS:
            return
        if key == (0, 0) or key in self._stated or all(isinstance(fact, Distinct) for fact, _ in addition.parts):
            return
        shorter = key not in self.entries or len(addition.parts) < len(self.entries[key].parts)
        if shorter and not _has_idle_houses(addition):
            self.entries[key] = Entry(self._model, addition.parts, guards)


def _key(addition: Addition) -> tuple[int, int]:
    return max((addition.weights, addition.total), (-addition.weights, -addition.total))


def _has_idle_houses(addition: Addition) -> bool:
    """Whether its houses cancel each other, as a band's boxes and rows do."""
    cells: Counter[int] = Counter()
    for fact, times in addition.parts:
        if isinstance(fact, Distinct):
            cells.update(dict.fromkeys(fact.variables, times))
    return bool(cells) and not any(cells.values())


def _is_new(other: Addition, addition: Addition) -> bool:
    return other.parts[0][0] not in dict(addition.parts)
