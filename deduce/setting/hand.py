"""A sketch that draws as a setter would, so that a rule's `propose` gives clues fit to publish."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from random import Random

from ..core.grid import Grid
from ..core.sketch import Proposal, Sketch
from .room import neighbours

_Fits = Callable[[list[int]], bool]
#: How likely a line's next step is, by its turn in eighths of a circle; and how much less so if it is diagonal.
_TURNS, _DIAGONAL = (1.0, 0.5, 0.6, 0.0, 0.0), 0.3
#: The share of lines that may take diagonal steps at all.
_SLANTING = 0.3
_COMPASS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


class Hand(Sketch):
    """Shapes begin in `starts`, keep to `free`, and have `length` cells if they can. One proposal has one dot.

    A shape's digits also fit in each of its `images`, so that it can be drawn again there.
    """

    def __init__(self, grid: Grid, digits: Sequence[int], random: Random) -> None:
        super().__init__(grid, digits, random)
        self.free: Collection[int] = grid.cells
        self.starts: Sequence[int] = grid.cells
        self.images: Sequence[Sequence[int]] = ()
        self.length = 0
        #: Whether `chance` always takes the likelier way, which gives a rule's usual form.
        self.usual = True
        #: The marks of this proposal that could each have been a clue by itself.
        self.loose = 0
        self._plane = grid._replace(torus=False)
        self._beside = neighbours(self._plane)

    def chance(self, probability: float = 0.5) -> bool:
        return probability > 0.5 if self.usual and probability != 0.5 else super().chance(probability)

    def total(self, value: int) -> int | str:
        return value

    def anything(self) -> Proposal:
        return {"cells": self.names(self.path(1, 6))} if self.random.random() < 0.9 else {}

    def path(self, least: int = 2, most: int = 6, fits: _Fits = bool) -> list[int]:
        slant = _DIAGONAL * super().chance(_SLANTING)
        length = self.length or max(self.random.randint(min(max(least, 3), most), max(least, most)) for _ in "12")
        return self._draw(min(max(least, length), max(least, most)), fits, partial(self._steps, slant))

    def area(self, least: int = 1, most: int = 5, fits: _Fits = bool) -> list[int]:
        length = self.length or self.random.randint(min(max(least, 2), most), max(least, most))
        return sorted(self._draw(min(max(least, length), max(least, most)), fits, self._rim))

    def scatter(self, least: int = 1, most: int = 4, fits: _Fits = bool) -> list[int]:
        cells = self.area(least, least if super().chance() else most, fits)
        self.loose += len(cells)
        return cells

    def pairs(self, fits: Callable[[int, int], bool], every: bool = False) -> list[str]:
        if every:
            return super().pairs(fits, every)
        for _ in range(self.grid.size * super().chance()):
            cell = self.random.choice(self.starts)
            pair = sorted((cell, self.random.choice(self._beside[cell])))
            for order in (pair, pair[::-1]):
                if pair[0] in self.free and pair[1] in self.free and fits(*self.at(order)):
                    self.loose += 1
                    return [self.names(order)]
        return []

    def _draw(self, length: int, fits: _Fits, onward: Callable[[list[int]], Iterable[tuple[int, float]]]) -> list[int]:
        cells: list[int] = []
        while len(cells) < length:
            offered = onward(cells) if cells else ((self.random.choice(self.starts), 1.0) for _ in range(8))
            options = [(self.random.expovariate(weight), cell) for cell, weight in offered if weight]
            chosen = next((cell for _, cell in sorted(options) if self._may_take(cells, cell, fits)), None)
            if chosen is None:
                break
            cells.append(chosen)
        return cells or [self.random.choice(self.starts)]

    def _may_take(self, cells: list[int], cell: int, fits: _Fits) -> bool:
        longer = [*cells, cell]
        if cell in cells or cell not in self.free or not fits(self.at(longer)):
            return False
        return all(fits(self.at(image[each] for each in longer)) for image in self.images)

    def _rim(self, cells: list[int]) -> Iterable[tuple[int, float]]:
        """A cell beside several of the area's is much the likeliest, which keeps areas compact."""
        touches = Counter(other for cell in cells for other in self._beside[cell])
        return ((cell, count**3) for cell, count in touches.items())

    def _steps(self, slant: float, cells: list[int]) -> Iterable[tuple[int, float]]:
        moves = [self._plane.move(cells[-1], *move) for move in _COMPASS]
        back = moves.index(cells[-2]) if cells[1:] else None
        for way, cell in enumerate(moves):
            if cell is not None:
                turn = 0 if back is None else abs((way - back) % 8 - 4)
                yield cell, _TURNS[turn] * (slant if way % 2 else 1)
