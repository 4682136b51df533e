"""Finds where strokes of one colour share a cell and keep clear of each other: that is how setters part two lines."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from math import dist

from ...core.figures import Path
from ...core.grid import Grid
from .places import cell_at, centre, off_centre, towards
from .sheet import Point, Stroke

#: Far more than any setter draws through one cell, or than a line has bends.
_MOST_STROKES, _MOST_POINTS = 8, 200


def gaps(grid: Grid, drawn: Sequence[tuple[Stroke, Path]], shapes: Container[int]) -> Iterator[tuple[Path, int]]:
    """Each path with each cell where it touches no other. Lines that stop at one of the `shapes` do touch."""
    visits: dict[tuple[str, int], list[tuple[Stroke, Path, list[Point]]]] = {}
    for stroke, path in drawn:
        bends: dict[int | None, list[Point]] = {}
        for point in stroke.points:
            bends.setdefault(cell_at(grid, point), []).append(point)
        # An end on an edge may count as in the next cell.
        bends |= {cell: [stroke.points[end]] for end in (0, -1) if (cell := path[end]) not in bends}
        for cell in set(path):
            points = bends.get(cell, [centre(grid, cell)])
            visits.setdefault((stroke.colour, cell), []).append((stroke, path, points[:3] + points[3:][-1:]))
    for (_, cell), found in visits.items():
        is_aside = any(off_centre(point) > 0.1 for _, _, points in found for point in points)
        if cell not in shapes and is_aside and 1 < len(found) <= _MOST_STROKES:
            for stroke, path, points in found:
                others = (visit for visit in found if visit[0] is not stroke)
                if not any(_lies_on(points, other) or _lies_on(theirs, stroke) for other, _, theirs in others):
                    yield path, cell


def _lies_on(points: Sequence[Point], stroke: Stroke) -> bool:
    reach = max(stroke.width, 0.1)
    for start, end in pairwise(stroke.points[:_MOST_POINTS]):
        length = dist(start, end)
        for point in points:
            along = (dist(point, start) ** 2 - dist(point, end) ** 2 + length**2) / (2 * length or 1)
            if dist(point, towards(start, end, min(max(along, 0), length))) <= reach:
                return True
    return False
