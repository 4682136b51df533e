"""Sees what each stroke is by itself: a way through cells, a shape's outline, a diagonal or a border."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from math import dist

from ...core.errors import PuzzleError
from ...core.figures import Figure, Path
from ...core.grid import Grid
from .. import colours
from .board import BOLD, edges_along
from .places import cell_at, centre, heading, is_corner, nearest_centre, off_centre, other, ray, snapped, span, towards
from .sheet import Patch, Point, Stroke

#: Further than this from a cell's centre, a point is on its way to another cell.
_ASTRAY = 0.38
_MOST_INK, _MOST_WALLS = 20_000, 200


def check_ink(strokes: Iterable[Stroke], patches: Iterable[Patch] = ()) -> None:
    """The work of seeing grows with the length of the strokes and the area of the shapes."""
    length = sum(1 + dist(*step) for stroke in strokes for step in pairwise(stroke.points))
    if length + sum(min(patch.width * patch.height, 256) for patch in patches) > _MOST_INK:
        raise PuzzleError(f"there is too much drawing. Lines and shapes may cover {_MOST_INK:,} cells between them.")


def way_through(grid: Grid, stroke: Stroke, shapes: Container[int] = ()) -> Path:
    """The cells that a stroke passes through, if it goes from centre to centre. It may stop short at `shapes`."""
    points = stroke.points
    if span(points) < 0.2 or all(map(is_corner, points)):
        return ()
    ends = []
    for end, before, is_head in ((points[0], points[1], False), (points[-1], points[-2], stroke.head)):
        beyond = towards(end, before, -0.1)
        ends.append(beyond if cell_at(grid, beyond) in shapes and not is_head else towards(end, before, 0.03))
    bends: Sequence[Point] = points[1:-1]
    if any(off_centre(point) > _ASTRAY for point in bends):
        # A curve, or a line with its corners cut, counts where it comes near a centre.
        along = (towards(a, b, k / 10) for a, b in pairwise(points) for k in range(int(dist(a, b) * 10) + 1))
        bends = [point for point in along if dist(point, nearest_centre(point)) < _ASTRAY]
        if not bends:
            return ()
        if points[0] == points[-1]:
            ends = [bends[0], bends[0]]
    cells = [cell for cell, _ in groupby(cell_at(grid, point) for point in (ends[0], *bends, ends[1]))]
    inside = [cell for cell in cells if cell is not None]
    return _filled_in(grid, inside) if len(inside) == len(cells) > 1 else ()


def way_round(grid: Grid, stroke: Stroke) -> Path:
    """On a torus, a stroke may run off the grid towards the next cell, which is on the far side."""
    if not grid.torus:
        return ()
    wide = Grid(grid.size + 2, "")
    path = way_through(wide, stroke._replace(points=tuple((row + 1, column + 1) for row, column in stroke.points)))
    places = map(wide.position, path)
    return tuple(grid.cell((row - 1) % grid.size, (column - 1) % grid.size) for row, column in places)


def _filled_in(grid: Grid, bends: Sequence[int]) -> Path:
    """Points are given only where a line bends."""
    passed = [bends[0]]
    for (row, column), (last_row, last_column) in pairwise(map(grid.position, bends)):
        rows, columns = last_row - row, last_column - column
        steps = max(abs(rows), abs(columns)) if not rows or not columns or abs(rows) == abs(columns) else 1
        passed += [grid.cell(row + rows * k // steps, column + columns * k // steps) for k in range(1, steps + 1)]
    return tuple(passed)


def as_patch(stroke: Stroke) -> Patch | None:
    """A shape that is drawn as a stroke: a fat point, or an outline no larger than a cell."""
    points = stroke.points
    if len(points) == 1:
        return Patch(points[0], stroke.width, stroke.width, True, stroke.colour * (stroke.width > 0.1))
    if stroke.head or len(set(points)) < 4 or dist(points[0], points[-1]) > 0.02 or span(points) > 1:
        return None
    if span(points) > 0.8 and len(set(map(nearest_centre, points))) > 1:
        return None
    (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
    middle, angle = ((top + bottom) / 2, (left + right) / 2), 0 if (top, left) in points else 45
    return Patch(middle, right - left, bottom - top, len(points) > 5, stroke.fill, stroke.colour, angle=angle)


def see_other_strokes(grid: Grid, strokes: Iterable[Stroke]) -> Iterator[Figure]:
    """The strokes that are no way through cells. White ones only paint out the grid's lines."""
    diagonals: dict[tuple[str, Path], set[int]] = {}
    for stroke in (stroke for stroke in strokes if not colours.is_blank(stroke.colour)):
        points, colour = stroke.points, stroke.colour
        step, start = heading(points[0], points[-1]), towards(points[0], points[-1], 0.1)
        upright = all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(map(snapped, points)))
        if upright and not stroke.head and all(map(is_corner, points)):
            yield from _border(grid, stroke)
        elif stroke.head and span(points) < 1 and (cell := cell_at(grid, start)) is not None:
            yield Figure("spot", (cell,), (ray(grid, centre(grid, cell), step)[1:],), colour=colour, shape="arrow")
        elif not stroke.head and (crossed := _corner_to_corner(grid, points)):
            both_ways = (ray(grid, centre(grid, crossed[0]), (step[0] * way, step[1] * way)) for way in (1, -1))
            diagonals.setdefault((colour, tuple(sorted({*chain(*both_ways)}))), set()).update(crossed)
        else:
            yield other(grid, points, "an arrow" if stroke.head else "a stroke", colour)
    for (colour, whole), drawn in diagonals.items():
        if len(drawn) == len(whole) > 1:
            yield Figure("diagonal", whole, (whole,), colour=colour)
        else:
            yield Figure("other", tuple(sorted(drawn)), text="a slanting stroke", colour=colour)


def _border(grid: Grid, stroke: Stroke) -> Iterator[Figure]:
    """Nothing, if the stroke only draws the grid's own lines or the borders of its regions."""
    sides = ([cell_at(grid, place) for place in edge] for edge in edges_along(stroke))
    pairs = tuple((a, b) for a, b in sides if a is not None and b is not None)
    cuts_a_region = stroke.width >= BOLD and any(grid.layout[a] == grid.layout[b] for a, b in pairs)
    if pairs and (cuts_a_region or colours.name(stroke.colour) not in ("black", "grey")):
        yield Figure("border", tuple(sorted({*chain(*pairs)})), pairs, colour=stroke.colour, size=stroke.width)


def _corner_to_corner(grid: Grid, points: Sequence[Point]) -> Path:
    first, last = min(points), max(points)
    step = heading(first, last)
    straight = all(abs((row - first[0]) - (column - first[1]) * step[1]) < 0.08 for row, column in points)
    if not (straight and all(step)):
        return ()
    if is_corner(first) and is_corner(last):
        return ray(grid, towards(first, last, 0.7), step)[: round(last[0] - first[0])]
    overshoots = all(cell_at(grid, end) is None and off_centre(end) < 0.08 for end in (first, last))
    return ray(grid, first, step) if overshoots else ()


def as_cage(grid: Grid, stroke: Stroke) -> Figure | None:
    """A thin outline that keeps just inside the edges of some cells."""
    points, legs = stroke.points, list(pairwise(stroke.points))
    is_inset = all(0.03 < abs(part - round(part)) < 0.2 for point in points for part in point)
    if not is_inset or points[0] != points[-1] or stroke.width > 0.07 or any(all(heading(*leg)) for leg in legs):
        return None
    walls = [(*sorted((a[0], b[0])), a[1]) for a, b in legs if heading(a, b)[0]][:_MOST_WALLS]
    inside = (
        cell
        for cell, (row, column) in ((cell, centre(grid, cell)) for cell in grid.cells)
        if sum(top < row < bottom and at < column for top, bottom, at in walls) % 2
    )
    cage = Figure("cage", tuple(inside), colour=stroke.colour, style="" if stroke.dashed else "solid")
    return cage if all(cell_at(grid, point) in cage.cells for point in points) else None
