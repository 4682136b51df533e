"""What `Rule.propose` works with: a solved grid, and random shapes to lay clues on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from .grid import ORTHOGONAL, Grid

if TYPE_CHECKING:
    from random import Random

#: A rule's keys, without `type`. A list adds the tables, each with its `type`, of rules that it needs beside it.
Proposal = dict[str, Any] | list[dict[str, Any]]
_Fits = Callable[[list[int]], bool]
_KING = (*ORTHOGONAL, (1, 1), (1, -1), (-1, 1), (-1, -1))


class Sketch:
    """`digits` is a solved grid, one digit a cell. Take every choice from `random`, so that tests repeat."""

    def __init__(self, grid: Grid, digits: Sequence[int], random: Random) -> None:
        self.grid, self.digits, self.random = grid, digits, random

    def at(self, cells: Iterable[int]) -> list[int]:
        return [self.digits[cell] for cell in cells]

    def names(self, cells: Iterable[int]) -> str:
        """Cells as a puzzle file writes them: "r1c1 r1c2"."""
        return self.grid.names(cells)

    def chance(self, probability: float = 0.5) -> bool:
        return self.random.random() < probability

    def path(self, least: int = 2, most: int = 6, fits: _Fits = bool) -> list[int]:
        """Different cells a king's move apart. It grows only while its digits `fits`, so it may fall short."""
        return self._grow(least, most, fits, lambda cells: self.grid.neighbours(cells[-1], _KING))

    def area(self, least: int = 1, most: int = 5, fits: _Fits = bool) -> list[int]:
        """Different cells joined by their edges, grown as `path` is."""
        return self._grow(least, most, fits, lambda cells: [n for c in cells for n in self.grid.neighbours(c)])

    def scatter(self, least: int = 1, most: int = 4, fits: _Fits = bool) -> list[int]:
        """Different cells from anywhere, grown as `path` is."""
        return self._grow(least, most, fits, lambda cells: self.grid.cells)

    def pairs(self, fits: Callable[[int, int], bool], every: bool = False) -> list[str]:
        """A few pairs of neighbours whose digits, in order, fit; or `every` one, as a negative rule needs."""
        found = []
        for pair in self.grid.pairs():
            orders = [order for order in (pair, pair[::-1]) if fits(*self.at(order))]
            found += [self.names(order) for order in orders[:1]]
        return found if every else self.random.sample(found, min(len(found), self.random.randint(1, 5)))

    def line(self) -> tuple[str, tuple[int, ...]]:
        """A row or column: its name in a puzzle file, such as "r3", and its cells."""
        index = self.random.randrange(self.grid.size)
        return (f"r{index + 1}", self.grid.row(index)) if self.chance() else (f"c{index + 1}", self.grid.column(index))

    def total(self, value: int) -> int | str:
        """The value, or now and then the name of an unknown that stands for it."""
        return f"S{value}" if value >= 0 and self.chance(0.15) else value

    def anything(self) -> Proposal:
        """The default proposal: `cells` along a path, now and then a closed one, or no keys at all."""
        if self.chance(0.1):
            return {}
        cells = self.path(1, 6)
        return {"cells": self.names(cells + cells[:1] if self.chance(0.1) else cells)}

    def _grow(self, least: int, most: int, fits: _Fits, onward: Callable[[list[int]], Iterable[int]]) -> list[int]:
        length = self.random.randint(least, max(least, most))
        cells: list[int] = []
        while len(cells) < length:
            free = [cell for cell in (onward(cells) if cells else self.grid.cells) if cell not in cells]
            self.random.shuffle(free)
            chosen = next((cell for cell in free if fits(self.at([*cells, cell]))), None)
            if chosen is None:
                break
            cells.append(chosen)
        return cells
