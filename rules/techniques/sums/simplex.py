"""Finds the limits that, added up, leave the least room: a linear programme, by the dual simplex method.

It only proposes. What it finds is worked out again in whole numbers before any step rests on it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from math import copysign, fsum
from operator import itemgetter, mul
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
_TINY = 1e-7
_SWEEPS = 15


class Row(NamedTuple, Generic[T]):
    """The variables of these numbers, each times its weight, make from `low` to `high`.

    Both ends move inwards by `give` times the margin.
    """

    numbers: Sequence[int]
    weights: Sequence[int]
    low: float
    high: float
    give: float
    meaning: T


#: A row after the quickest way to its terms at a point, its ends and its give.
_Ready = tuple[Callable[[Sequence[float]], Iterable[float]], float, float, float, Row[T]]


def _ready(row: Row[T]) -> _Ready[T]:
    first, *others = row.numbers
    get = itemgetter(first, *others) if others else itemgetter(slice(first, first + 1))
    terms = get if set(row.weights) == {1} else lambda point: map(mul, row.weights, get(point))
    return terms, float(row.low), float(row.high), float(row.give), row


class Simplex(Generic[T]):
    """A point and a margin, which start too wide and narrow until the point meets every row.

    `more` gives rows that a point and margin break, of those that are too many to list. Floats are added by `fsum`,
    which rounds alike in every Python.
    """

    def __init__(
        self,
        start: Sequence[float],
        margin: float,
        rows: Iterable[Row[T]],
        more: Callable[[Sequence[float], float], Iterable[Row[T]]],
    ) -> None:
        self._rows, self._more = list(map(_ready, rows)), more
        #: The margin is the last variable.
        self._point = [*start, margin]
        #: The rows that the point lies on, each with 1 for its high end or -1 for its low. None holds nothing back.
        self._held: list[tuple[Row[T], int] | None] = [None] * len(self._point)
        #: By variable, how it moves with each row that is held.
        self._moves = [[0.0] * before + [1.0] + [0.0] * (len(start) - before) for before in range(len(start) + 1)]
        self._prices = self._moves[-1].copy()
        self._pivots = 0

    def tightest(self, most_pivots: int, tick: Callable[[], None]) -> list[tuple[T, float]]:
        """The rows that keep the margin down, with multipliers that add them up to nothing, positive at a high end."""
        self._approach()
        while broken := self._worst(self._rows) or self._worst_of_more():
            tick()
            self._pivots += 1
            if self._pivots > most_pivots or not self._hold(*broken):
                return []
        pairs = zip(self._held, self._moves[-1], strict=True)
        return [(held[0].meaning, held[1] * move) for held, move in pairs if held and move > _TINY]

    def _approach(self) -> None:
        """Move the point into each broken row in turn. That is far cheaper than a pivot, and leaves few to be made."""
        point, margin = self._point, self._point[-1]
        for _ in range(_SWEEPS):
            before = point.copy()
            for terms, low, high, give, row in self._rows:
                off = (low + high) / 2 - fsum(terms(point))
                miss = abs(off) - max((high - low) / 2 - give * margin, 0.0)
                if miss > 0.0:
                    shift = copysign(min(2 * miss, abs(off)), off) / sum(map(mul, row.weights, row.weights))
                    for number, weight in zip(row.numbers, row.weights, strict=True):
                        point[number] += shift * weight
            if point == before:
                return

    def _worst_of_more(self) -> tuple[Row[T], int, float] | None:
        more = list(map(_ready, self._more(self._point, self._point[-1])))
        self._rows += more
        return self._worst(more)

    def _worst(self, rows: Sequence[_Ready[T]]) -> tuple[Row[T], int, float] | None:
        """The row that the point misses most for its length, the end that it misses, and by how much."""
        worst, found, point, margin = _TINY, None, self._point, self._point[-1]
        for terms, low, high, give, row in rows:
            value = fsum(terms(point))
            miss = give * margin + (low - value if value + value < low + high else value - high)
            if miss > 0.0 and miss * miss > worst * len(row.numbers):
                worst, found = miss * miss / len(row.numbers), (row, -1 if value + value < low + high else 1, miss)
        return found

    def _hold(self, row: Row[T], end: int, miss: float) -> bool:
        """Take up a broken row in place of the first held one whose price it uses up."""
        moves, prices = self._moves, self._prices
        terms = [*zip(row.numbers, row.weights, strict=True), (-1, end * row.give)]
        scaled = [moves[n] if weight == 1 else [weight * move for move in moves[n]] for n, weight in terms if weight]
        sums = list(map(fsum, zip(*scaled, strict=True)))
        rates = [(k, end * sums[k]) for k in compress(range(len(sums)), sums) if abs(sums[k]) > _TINY]
        last = len(prices) - 1
        free = [(k, rate) for k, rate in rates if self._held[k] is None and (k < last or not prices[k])]
        if free:
            held, rate = max(free, key=lambda entry: abs(entry[1]))
        elif helping := [(k, rate) for k, rate in rates if rate > 0]:
            held, rate = min(helping, key=lambda entry: prices[entry[0]] / entry[1])
        else:
            return False
        for number, line in enumerate(moves):
            if line[held]:
                self._point[number] -= miss / rate * line[held]
                _exchange(line, held, rate, rates)
        _exchange(prices, held, rate, rates)
        # A slight extra price keeps the method from stalling.
        prices[held] += 1e-6 * (1 + self._pivots * 37 % 101 / 101)
        self._held[held] = row, end
        return True


def _exchange(line: list[float], held: int, rate: float, rates: Sequence[tuple[int, float]]) -> None:
    if abs(line[held]) > 1e-12:
        times = line[held] / rate
        for other, its in rates:
            line[other] -= times * its
        line[held] = times
