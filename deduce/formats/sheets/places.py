"""Where a point lies on the grid."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, dist, floor, radians, sin

from ...core.figures import Figure
from ...core.grid import Grid
from .sheet import Point


def cell_at(grid: Grid, point: Point) -> int | None:
    row, column = floor(point[0]), floor(point[1])
    return grid.cell(row, column) if 0 <= row < grid.size and 0 <= column < grid.size else None


def centre(grid: Grid, cell: int) -> Point:
    row, column = grid.position(cell)
    return row + 0.5, column + 0.5


def snapped(point: Point) -> Point:
    """The nearest centre of a cell, middle of an edge, or corner."""
    return round(point[0] * 2) / 2, round(point[1] * 2) / 2


def cells_round(grid: Grid, point: Point) -> tuple[int, ...]:
    """The one, two or four cells that touch a snapped point; none if any of them is off the grid."""
    points = [(point[0] + down, point[1] + right) for down in (-0.1, 0.1) for right in (-0.1, 0.1)]
    if grid.torus and all(0 <= part <= grid.size for part in point):
        points = [(row % grid.size, column % grid.size) for row, column in points]
    near = {cell_at(grid, each) for each in points}
    return () if None in near else tuple(sorted(cell for cell in near if cell is not None))


def nearest_centre(point: Point) -> Point:
    return point[0] // 1 + 0.5, point[1] // 1 + 0.5


def span(points: Sequence[Point]) -> float:
    """The longer side of the box round some points."""
    rows, columns = [row for row, _ in points], [column for _, column in points]
    return max(max(rows) - min(rows), max(columns) - min(columns))


def off_centre(point: Point) -> float:
    return max(abs(point[0] % 1 - 0.5), abs(point[1] % 1 - 0.5))


def is_corner(point: Point) -> bool:
    return max(abs(part - round(part)) for part in point) < 0.08


def towards(point: Point, goal: Point, length: float) -> Point:
    share = length / (dist(point, goal) or 1)
    return point[0] + (goal[0] - point[0]) * share, point[1] + (goal[1] - point[1]) * share


def heading(start: Point, end: Point) -> tuple[int, int]:
    """The king's move nearest to the way from one point to another."""
    down, right = towards((0, 0), (end[0] - start[0], end[1] - start[1]), 1.3)
    return round(down), round(right)


def turned(step: tuple[int, int], degrees: float) -> tuple[int, int]:
    """A king's move after a clockwise turn."""
    (down, right), turn = step, radians(degrees)
    return heading((0, 0), (down * cos(turn) + right * sin(turn), right * cos(turn) - down * sin(turn)))


def ray(grid: Grid, start: Point, step: tuple[int, int]) -> tuple[int, ...]:
    """The cells met in steps from a point, which may be a few steps off the grid."""
    points = ((start[0] + step[0] * k, start[1] + step[1] * k) for k in range(grid.size + 4))
    return tuple(dict.fromkeys(cell for point in points if (cell := cell_at(grid, point)) is not None))


def other(grid: Grid, points: Sequence[Point], what: str, colour: str = "") -> Figure:
    """A drawing that is no known figure, with the cells that it touches."""
    cells = dict.fromkeys(cell for point in points if (cell := cell_at(grid, point)) is not None)
    is_far = all(min(point) < -1 or max(point) > grid.size + 1 for point in points)
    is_frame = not cells and points[0] == points[-1] and span(points) > grid.size and off_centre(points[1]) > 0.1
    text = what if cells else f"{what} outside the grid"
    return Figure("other", tuple(cells), text=text, colour=colour, style="aside" * (is_far or is_frame))
