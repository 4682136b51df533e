"""Sees small wedges: inequality signs, and those that ring a cell to mark it as greatest or least."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import dist
from typing import NamedTuple

from ...core.figures import Figure
from ...core.grid import Grid
from .places import cell_at, heading, nearest_centre, off_centre, other, span, towards
from .sheet import Point, Stroke


class Wedge(NamedTuple):
    middle: Point
    #: The way that it points, in rows and columns.
    step: tuple[int, int]


def wedge(stroke: Stroke) -> Wedge | None:
    """A small V or a tiny arrow beside an edge, and square to it."""
    points = stroke.points[:3] if len(stroke.points) == 5 and stroke.points == stroke.points[::-1] else stroke.points
    if stroke.head and len(points) == 2 and span(points) < 0.35 and min(map(off_centre, points)) > 0.2:
        points = points[0], points[1], points[0]
    elif stroke.head or len(points) != 3 or span(points) > 0.6:
        return None
    left, tip, right = points
    base = towards(left, right, dist(left, right) / 2)
    middle, step = towards(base, tip, dist(base, tip) / 2), heading(base, tip)
    side = heading(nearest_centre(middle), middle)
    square = step in (side, (-side[0], -side[1])) and abs(step[0]) + abs(step[1]) == 1
    even = abs(dist(left, tip) - dist(right, tip)) < 0.05
    return Wedge(middle, step) if square and even and off_centre(middle) > 0.2 else None


def see_wedges(grid: Grid, wedges: Iterable[Wedge]) -> Iterator[Figure]:
    rings: dict[tuple[int, str], list[Figure]] = {}
    for middle, step in wedges:
        cell, side = cell_at(grid, middle), heading(nearest_centre(middle), middle)
        if cell is None:
            yield other(grid, [middle], "a wedge")
            continue
        beside = grid.move(cell, *side)
        signs = [] if beside is None else [Figure("chevron", (cell, beside) if step == side else (beside, cell))]
        if off_centre(middle) < 0.44:
            rings.setdefault((cell, "outward" if step == side else "inward"), []).extend(signs)
        else:
            yield from signs or [other(grid, [middle], "a wedge")]
    for (cell, shape), signs in rings.items():
        faced = {near for sign in signs for near in sign.cells}
        if all(near in faced or (near, shape) in rings for near in grid.neighbours(cell)):
            yield Figure("spot", (cell,), shape=shape, parts=tuple(signs))
        else:
            yield from signs
