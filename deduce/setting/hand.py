"""A sketch that draws as a setter would, so that a rule's `propose` gives clues fit to publish."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from random import Random

from ..core.grid import Grid
from ..core.pieces import neighbours
from ..core.sketch import Proposal, Sketch

_Fits = Callable[[list[int]], bool]
#: How likely a line's next step is, by its turn in eighths of a circle; and how much less so if it is diagonal.
_TURNS, _DIAGONAL = (1.0, 0.5, 0.6, 0.0, 0.0), 0.3
#: The share of lines that may take diagonal steps at all.
_SLANTING = 0.3
_COMPASS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


class Hand(Sketch):
    """Shapes begin in `starts`, keep to `free`, and have `length` cells if they can. One proposal has one dot.

    A shape's digits also fit, one way round, in each of its `images`, so that it can be drawn again there.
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
        self._beside = neighbours(grid._replace(torus=False))

    def chance(self, probability: float = 0.5) -> bool:
        return probability > 0.5 if self.usual and probability != 0.5 else super().chance(probability)

    def total(self, value: int) -> int | str:
        return value

    def anything(self) -> Proposal:
        return {"cells": self.names(self.path(1, 6))} if self.random.random() < 0.9 else {}

    def path(self, least: int = 2, most: int = 6, fits: _Fits = bool) -> list[int]:
        slant = _DIAGONAL * super().chance(_SLANTING)
        length = max(self._length(least, most, 3), self._length(least, most, 3))
        return self._draw(length, fits, lambda cells: _steps(self.grid.size, slant, *cells[:-3:-1]))

    def area(self, least: int = 1, most: int = 5, fits: _Fits = bool) -> list[int]:
        return sorted(self._draw(self._length(least, most, 2), fits, self._rim))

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

    def _length(self, least: int, most: int, decent: int) -> int:
        return max(least, min(most, self.length or self.random.randint(max(least, decent), max(least, most, decent))))

    def _draw(self, length: int, fits: _Fits, onward: Callable[[list[int]], Iterable[tuple[int, float]]]) -> list[int]:
        cells: list[int] = []
        while len(cells) < length:
            offered = onward(cells) if cells else ((self.random.choice(self.starts), 1.0) for _ in range(8))
            options = [
                (self.random.expovariate(w), cell) for cell, w in offered if cell in self.free and cell not in cells
            ]
            chosen = next((cell for _, cell in sorted(options) if self._suits([*cells, cell], fits)), None)
            if chosen is None:
                break
            cells.append(chosen)
        return cells or [self.random.choice(self.starts)]

    def _suits(self, cells: list[int], fits: _Fits) -> bool:
        twins = (self.at(image[cell] for cell in cells) for image in self.images)
        return fits(self.at(cells)) and all(fits(digits) or fits(digits[::-1]) for digits in twins)

    def _rim(self, cells: list[int]) -> Iterable[tuple[int, float]]:
        """A cell beside several of the area's is much the likeliest, which keeps areas compact."""
        touches = Counter(other for cell in cells for other in self._beside[cell])
        return ((cell, count**3) for cell, count in touches.items())


@cache
def _steps(size: int, slant: float, last: int, before: int | None = None) -> list[tuple[int, float]]:
    """Where a line may go from its last cell, and how likely that is."""
    moves = [Grid(size, "").move(last, *move) for move in _COMPASS]
    turns = [0 if before is None else abs((way - moves.index(before)) % 8 - 4) for way in range(8)]
    weights = [_TURNS[turn] * (slant if way % 2 else 1) for way, turn in enumerate(turns)]
    return [(cell, weight) for cell, weight in zip(moves, weights, strict=True) if cell is not None and weight]
