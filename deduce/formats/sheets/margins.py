"""Sees the lines, dots and cages that reach into the ring of cells round the grid, where clues are to be found."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ...core.figures import Figure
from ...core.grid import NO_REGION, Grid
from .lines import ways
from .places import cell_at, ray
from .sheet import Point, Sheet

_REACHING = ("line", "thermometer", "tether", "arrow", "dot", "chevron", "cage")


def with_margin(sheet: Sheet, figures: list[Figure], see: Callable[[Sheet], list[Figure]]) -> list[Figure]:
    """If the drawings that are no figures all become some on a grid one cell wider all round, see them so."""
    if not any(figure.kind == "other" and not figure.style for figure in figures):
        return figures
    wide, grid = _widened(sheet), sheet.grid
    ring = _ring(grid, wide.grid)
    inner = {cell + 2 * (cell // grid.size) + grid.size + 3: cell for cell in grid.cells}
    # On the wider grid, a given clue's text and a little killer's arrow are spots.
    given = {figure.text for figure in figures if figure.kind in ("outside", "pointer")}
    given |= {"" for figure in figures if figure.kind == "pointer"}
    reaching = []
    for figure in see(wide):
        cells = {*figure.cells, *(cell for path in figure.paths for cell in path)}
        outer = cells.difference(inner)
        if figure.kind in _REACHING and outer and outer <= ring.keys() and len(cells) <= len(inner):
            reaching.append((figure, sorted(outer)))
        elif (figure.kind == "other" or outer) and not _is_frame(figure, given):
            return figures
    found = [_narrowed(figure, outer, inner, ring, grid) for figure, outer in reaching]
    written = {figure.cells for figure in figures if figure.kind == "outside"}
    lines = dict.fromkeys(ring[cell][1] for _, outer in reaching for cell in outer)
    clues = [Figure("outside", cells, text="?") for cells in lines if cells not in written]
    return [*_rest(figures, found), *found, *clues] if found else figures


def _widened(sheet: Sheet) -> Sheet:
    def moved(point: Point) -> Point:
        return point[0] + 1, point[1] + 1

    wide = Sheet(sheet.grid.size + 2)
    wide.draft.layout = NO_REGION * wide.draft.size**2
    wide.strokes = [stroke._replace(points=tuple(map(moved, stroke.points))) for stroke in sheet.strokes]
    wide.patches = [patch._replace(centre=moved(patch.centre)) for patch in sheet.patches]
    for cage, points in sheet.outer_cages:
        cells = [cell for point in points if (cell := cell_at(wide.grid, moved(point))) is not None]
        is_whole = len(cells) == len(points)
        wide.figures.append(cage._replace(cells=tuple(sorted(cells)), kind="cage" if is_whole else "other"))
    return wide


def _ring(grid: Grid, wide: Grid) -> dict[int, tuple[str, tuple[int, ...]]]:
    """By cell of the wider grid: the name of a clue there, such as "L3" left of row 3, and the cells that it faces."""
    ring, far = {}, grid.size + 1
    for at in grid.digits:
        sides = {"L": (at, 0, (0, 1)), "R": (at, far, (0, -1)), "T": (0, at, (1, 0)), "B": (far, at, (-1, 0))}
        for side, (row, column, step) in sides.items():
            ring[wide.cell(row, column)] = f"{side}{at}", ray(grid, (row - 0.5, column - 0.5), step)
    return ring


def _is_frame(figure: Figure, given: set[str]) -> bool:
    """What the plain seeing has accounted for: borders, boxes to write in, and the texts and arrows of given clues."""
    is_clue = figure.kind == "spot" and figure.text in given and bool(figure.text or figure.shape == "arrow")
    is_box = figure.kind == "shade" or (figure.shape == "square" and not figure.colour.strip("#F"))
    return figure.kind == "border" or figure.style == "aside" or is_clue or is_box


def _narrowed(
    figure: Figure,
    outer: Sequence[int],
    inner: dict[int, int],
    ring: dict[int, tuple[str, tuple[int, ...]]],
    grid: Grid,
) -> Figure:
    """On the grid itself, with a spare cell standing in for each one in the ring."""
    own = {inner.get(cell) for path in (figure.cells, *figure.paths) for cell in path}
    spare = dict(zip(outer, (cell for cell in grid.cells if cell not in own), strict=False))

    def moved(cells: Sequence[int]) -> tuple[int, ...]:
        return tuple(spare[cell] if cell in spare else inner[cell] for cell in cells)

    margin = tuple((cell, ring[place][0]) for place, cell in spare.items())
    paths = tuple(map(moved, figure.paths))
    return figure._replace(cells=moved(figure.cells), paths=paths, parts=(), strokes=(), margin=margin)


def _rest(figures: Sequence[Figure], found: Sequence[Figure]) -> Iterator[Figure]:
    """The figures that are no pieces of those that were found."""
    areas = [(whole, {*whole.cells, *sum(whole.paths, ())} - dict(whole.margin).keys()) for whole in found]
    for figure in figures:
        inks = (figure.colour, figure.outline)
        wholes = (whole for whole, cells in areas if whole.colour in inks and cells.issuperset(figure.cells))
        is_piece = any(whole.shape if figure.kind == "spot" else whole.paths and ways(figure) for whole in wholes)
        is_seen = figure.kind == "other" and not figure.style
        if not (is_piece or is_seen):
            yield figure
