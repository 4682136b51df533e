"""Clues outside the grid: where each is written, clear of the others."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from ..core.grid import Grid
from ..core.rule import Shape
from . import pen
from .pen import INK, Point
from .safe import one_line
from .shapes import ROUND

#: How far a clue steps back when its place is taken, and how near two may stand.
_STEP, _ROOM = 0.75, 0.6


def _heading(grid: Grid, shape: Shape) -> tuple[int, int]:
    """The way that a clue reads: right and down."""
    x, y = pen.centre(grid, shape.cells[0])
    if len(shape.cells) == 1:
        # A diagonal of one cell cuts across a corner.
        return (-1 if x < 1 else 1), (1 if y < 1 else -1)
    to_x, to_y = pen.centre(grid, shape.cells[1])
    return (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)


def place(grid: Grid, shape: Shape, depth: int) -> Point:
    (x, y), (right, down) = pen.centre(grid, shape.cells[0]), _heading(grid, shape)
    away = (1.05 if right and down else 0.92) + _STEP * depth
    return x - right * away, y - down * away


def depths(grid: Grid, shapes: Sequence[Shape]) -> list[int]:
    """How far back each stands. Diagonal clues choose first, since from further off their aim is hard to judge."""
    found, taken = [0] * len(shapes), list[Point]()

    def is_free(at: Point) -> bool:
        return all(max(abs(at[0] - x), abs(at[1] - y)) >= _ROOM for x, y in taken)

    for index, shape in sorted(enumerate(shapes), key=lambda entry: 0 in _heading(grid, entry[1])):
        if shape.text:
            found[index] = next(depth for depth in count() if is_free(place(grid, shape, depth)))
            taken.append(place(grid, shape, found[index]))
    return found


def clue(grid: Grid, shape: Shape, depth: int) -> str:
    (x, y), (right, down) = place(grid, shape, depth), _heading(grid, shape)
    ink, text = pen.colour(shape.colour, INK), one_line(shape.text)
    size = min(0.36 if right and down else 0.42, 1.15 / max(1, len(text)))
    if 0 < x < grid.size and 0 < y < grid.size:
        # A clue that starts inside the grid keeps to a corner, clear of the cell's own digit.
        x, y, size = x + right * 0.24, y + down * 0.24, size * 0.55
    backing = pen.disc((x, y), 0.3, fill=pen.colour(shape.fill, "none"), stroke=ink) if shape.fill else ""
    written = backing + pen.label((x, y), text, size, fill=ink)
    if not (right and down):
        return written
    tail, tip = (x + right * size * 0.67, y + down * size * 0.67), (x + right * 0.46, y + down * 0.46)
    return written + pen.strokes([[tail, tip], pen.wedge(tail, tip, 0.1)], ink, 0.025, **ROUND)
