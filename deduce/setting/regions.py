"""New irregular regions for a solved grid."""

from __future__ import annotations

from collections.abc import Sequence
from math import exp
from random import Random

from ..core.grid import NO_REGION, Grid
from ..core.pieces import neighbours
from .room import pieces

#: The swaps tried for each cell, and how readily one that lengthens the borders by an edge is taken.
_SWAPS, _HEAT = 60, 1.5


def reshaped(grid: Grid, digits: Sequence[int], random: Random) -> Grid:
    """Regions trade cells that hold the same digit, so the solution stays one. None falls apart."""
    layout, beside = list(grid.layout), neighbours(grid)
    holders = {digit: [cell for cell in grid.cells if digits[cell] == digit] for digit in grid.digits}
    members = {name: {cell for cell in grid.cells if layout[cell] == name} for name in grid.layout}

    def touching(cell: int, name: str) -> int:
        return sum(layout[other] == name for other in beside[cell])

    for _ in range(_SWAPS * len(layout)):
        one = random.choice(grid.cells)
        first, second = layout[one], layout[random.choice(beside[one])]
        other = next((cell for cell in holders[digits[one]] if layout[cell] == second), one)
        if other == one or NO_REGION in (first, second) or not touching(other, first):
            continue
        gain = touching(one, second) + touching(other, first) - touching(one, first) - touching(other, second)
        after = {name: members[name] ^ {one, other} for name in (first, second)}
        if random.random() < exp(gain / _HEAT) and all(
            pieces(grid, after[n]) <= pieces(grid, members[n]) for n in after
        ):
            layout[one], layout[other] = second, first
            members |= after
    return grid._replace(layout="".join(layout))
