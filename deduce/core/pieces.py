"""The pieces, joined by edges, that some cells make."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from .grid import Grid


@lru_cache(maxsize=8)
def neighbours(grid: Grid) -> Sequence[Sequence[int]]:
    return [grid.neighbours(cell) for cell in grid.cells]


def first_cells(grid: Grid, cells: Iterable[int]) -> list[int]:
    """The lowest cell of each piece, in order. On a torus a piece may wrap."""
    left, firsts, beside = set(cells), [], neighbours(grid)
    while left:
        reached = [min(left)]
        firsts.append(reached[0])
        left.remove(reached[0])
        for cell in reached:
            reached += (found := left.intersection(beside[cell]))
            left -= found
    return firsts
