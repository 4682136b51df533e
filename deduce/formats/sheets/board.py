"""Finds the sudoku on a board that may have a margin, and its regions, which may be only drawn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from string import ascii_letters
from typing import NamedTuple

from ...core.errors import PuzzleError
from ...core.grid import NO_REGION, ORTHOGONAL
from ...core.puzzle import SIZES
from .. import colours
from .sheet import Stroke

#: A cell's row and column on the board, from 0.
Place = tuple[int, int]
Area = frozenset[Place]
LETTERS = ascii_letters.swapcase()
#: Thinner than this, a line along the edges is one of the grid's own.
BOLD = 0.03


class Board(NamedTuple):
    size: int
    corner: Place
    layout: str
    #: The regions that are not in the layout, though they reach into the sudoku.
    spare: Sequence[Area] = ()

    def cell(self, place: Place) -> int | None:
        row, column = place[0] - self.corner[0], place[1] - self.corner[1]
        return row * self.size + column if 0 <= row < self.size and 0 <= column < self.size else None

    def places(self) -> list[Place]:
        top, left = self.corner
        return list(product(range(top, top + self.size), range(left, left + self.size)))


def find_board(height: int, width: int, regions: Sequence[Area], strokes: Sequence[Stroke]) -> Board:
    """The square that n regions of n cells tile; failing that the whole board, with the regions that fit."""
    regions = list(dict.fromkeys(filter(None, regions)))
    found = _tiled(regions) or _tiled([*_enclosed(height, width, regions, strokes)])
    if found is None:
        if height != width or height not in SIZES:
            raise PuzzleError(
                f"the board has {height} rows and {width} columns, and no sudoku is marked out on it. "
                f"deduce reads square grids of size {SIZES[0]} to {SIZES[-1]}."
            )
        found = Board(height, (0, 0), ""), _apart(region for region in regions if len(region) <= height)
    board, tiles = found
    letters = {place: letter for letter, tile in zip(LETTERS, sorted(tiles, key=min), strict=False) for place in tile}
    inside = frozenset(board.places())
    spare = [region for region in regions if region not in tiles and region & inside and not region >= inside]
    return board._replace(layout="".join(letters.get(place, NO_REGION) for place in board.places()), spare=spare)


def _apart(regions: Iterable[Area]) -> list[Area]:
    """Each region that overlaps none before it."""
    kept: list[Area] = []
    for region in regions:
        if len(kept) < len(LETTERS) and all(map(region.isdisjoint, kept)):
            kept.append(region)
    return kept


def _tiled(regions: Sequence[Area]) -> tuple[Board, list[Area]] | None:
    """The last region may be left out, since the borders of the others draw it."""
    for size in reversed(SIZES):
        tiles = _apart(region for region in regions if len(region) == size)
        if len(tiles) in (size - 1, size):
            covered = Area().union(*tiles)
            board = Board(size, (min(covered)[0], min(column for _, column in covered)), "")
            if covered <= (square := Area(board.places())):
                return board, [*tiles, square - covered][:size]
    return None


def edges_along(stroke: Stroke) -> list[tuple[Place, Place]]:
    """The pairs of cells that a stroke parts; none unless it keeps to the grid's lines."""
    corners = [(round(row), round(column)) for row, column in stroke.points]
    if any(abs(a - b) > 0.07 for pair in zip(corners, stroke.points, strict=True) for a, b in zip(*pair, strict=True)):
        return []
    edges = []
    for (top, left), (bottom, right) in map(sorted, pairwise(corners)):
        if top != bottom and left != right:
            return []
        edges += [((top - 1, column), (top, column)) for column in range(max(left, -1), min(right, 50))]
        edges += [((row, left - 1), (row, left)) for row in range(max(top, -1), min(bottom, 50))]
    return edges


def _enclosed(height: int, width: int, regions: Sequence[Area], strokes: Sequence[Stroke]) -> Iterator[Area]:
    """The areas between the bold borders, be they of regions or drawn."""
    bold = (s for s in strokes if s.width >= BOLD and colours.name(colours.on_paper(s.colour)) == "black")
    walls = {edge for stroke in bold for edge in edges_along(stroke)}
    if not walls:
        return
    owner = {place: region for region in regions for place in region}
    free = set(product(range(height), range(width)))
    while free:
        area = [free.pop()]
        for place in area:
            for other in ((place[0] + down, place[1] + right) for down, right in ORTHOGONAL):
                parted = (min(place, other), max(place, other)) in walls or owner.get(place) is not owner.get(other)
                if other in free and not parted:
                    free.remove(other)
                    area.append(other)
        yield Area(area)
