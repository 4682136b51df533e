"""Redraws the rules' shapes as the strokes, patches and cages that puzzle sites have, in their usual sizes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from statistics import fmean

from ..core.fog import AROUND
from ..core.grid import Grid
from ..core.pieces import first_cells
from ..core.rule import Shape
from ..formats.colours import BLACK, WHITE, is_blank, name
from ..formats.sheets.places import centre, heading
from ..formats.sheets.sheet import Patch, Point, Stroke
from .looks import GREY, is_diagonal

_TINTS = ("#DCEBF7", "#FBE5D5", "#DCF2E3", "#F6E0EE", "#FBF3CF", "#E8E0F6", "#D8F3F3", "#ECECEC")
_SIGNS = {(0, 1): ">", (0, -1): "<", (1, 0): "˅", (-1, 0): "˄"}


class Drawing:
    """`shades` go under the `strokes`, and `patches` over them."""

    def __init__(self, grid: Grid, shapes: Iterable[Shape]) -> None:
        self.grid = grid
        self.shades: list[Patch] = []
        self.strokes: list[Stroke] = []
        self.patches: list[Patch] = []
        self.cages: list[Shape] = []
        self._stacked = Counter[Point]()
        # A bulb goes under the dots on its edge.
        for shape in sorted(shapes, key=lambda shape: -(shape.size or 0.3)):
            self._add(shape)

    def tint_regions(self) -> None:
        """Bold borders cannot show which pieces are one region, so each region in pieces gets a tint."""
        flat, tints = self.grid._replace(torus=False), cycle(_TINTS)
        for cells in flat.regions().values() if not self.shades else ():
            if first_cells(flat, cells)[1:]:
                self._add(Shape("shade", cells, fill=next(tints)))

    def _add(self, shape: Shape) -> None:
        grid, ink = self.grid, shape.colour or BLACK
        if shape.kind == "cage":
            self.cages.append(shape._replace(colour=ink))
        elif shape.kind == "shade":
            self.shades += [Patch(centre(grid, cell), 1, 1, fill=_sheer(shape.fill or ink)) for cell in shape.cells]
        elif shape.kind == "outside":
            self._outside(shape, ink)
        elif is_diagonal(shape, grid.size):
            ends = centre(grid, shape.cells[0]), centre(grid, shape.cells[-1])
            corners = (_moved(end, heading(other, end), 0.5) for end, other in (ends, ends[::-1]))
            self.strokes.append(Stroke(tuple(corners), ink, 1 / 32))
        elif shape.kind in ("line", "arrow"):
            *runs, last = self._runs(shape.cells)
            stroke = Stroke((), shape.colour or GREY, shape.size or (0.2 if shape.kind == "line" else 0.06))
            self.strokes += [stroke._replace(points=run) for run in runs]
            self.strokes.append(stroke._replace(points=last, head=shape.kind == "arrow"))
        else:
            self.patches += self._marks(shape, ink)

    def _track(self, cells: Sequence[int]) -> list[Point]:
        """The cells' centres. On a torus each is reached by the shortest way, which may be over the edge."""
        size, points = self.grid.size, [centre(self.grid, cells[0])]
        for cell in cells[1:]:
            (row, column), (last_row, last_column) = centre(self.grid, cell), points[-1]
            laps = (round((row - last_row) / size), round((column - last_column) / size)) if self.grid.torus else (0, 0)
            points.append((row - laps[0] * size, column - laps[1] * size))
        return points

    def _runs(self, cells: Sequence[int]) -> list[tuple[Point, ...]]:
        """A path in pieces. Where it crosses a torus's edge, one runs off the grid and the next runs on.

        A line that forks is listed with a jump, so a piece starts again from the last cell that it could come from.
        """
        runs = [[centre(self.grid, cells[0])]]
        for index, after in enumerate(cells[1:], 1):
            near, before = self.grid.neighbours(after, AROUND), cells[index - 1]
            cell = next((earlier for earlier in cells[index - 1 :: -1] if earlier in near), before)
            if cell != before:
                runs.append([centre(self.grid, cell)])
            out, back = self._track((cell, after)), self._track((after, cell))
            if out[1] != back[0]:
                runs[-1].append(_moved(out[0], heading(*out), 0.75))
                runs.append([_moved(back[0], heading(*back), 0.75)])
            runs[-1].append(back[0])
        return [tuple(run) for run in runs]

    def _marks(self, shape: Shape, ink: str) -> Iterator[Patch]:
        """A mark on a torus's edge is drawn on both sides."""
        size = shape.size or (0.8 if shape.kind == "pill" else 0.3)
        for start in range(len(shape.cells) if self.grid.torus else 1):
            track = self._track([shape.cells[start], *shape.cells])[1:]
            rows, columns = zip(*track, strict=True)
            patch = Patch((fmean(rows), fmean(columns)), size, size, text=shape.text, ink=ink)
            if shape.kind == "chevron":
                yield patch._replace(width=0, height=0, text=_SIGNS.get(heading(track[0], track[-1]), "?"))
            elif shape.kind == "text":
                yield patch._replace(fill=WHITE, outline=WHITE) if track[1:] else patch._replace(width=0, height=0)
            else:
                if shape.kind == "pill":
                    patch = patch._replace(
                        width=size + max(columns) - min(columns), height=size + max(rows) - min(rows)
                    )
                elif shape.kind == "diamond":
                    patch = patch._replace(width=size * 0.72, height=size * 0.72, angle=45)
                yield patch._replace(
                    rounded=shape.kind in ("circle", "pill"),
                    fill=shape.fill or ("" if shape.colour else WHITE),
                    outline=shape.colour or (BLACK if is_blank(shape.fill) else shape.fill),
                    ink=WHITE if name(shape.fill) == "black" else BLACK,
                )

    def _outside(self, shape: Shape, ink: str) -> None:
        """Clues for one place are stacked outwards."""
        first, size = centre(self.grid, shape.cells[0]), self.grid.size
        # A diagonal of one cell cuts across a corner.
        step = (1 if first[0] < size / 2 else -1), (-1 if first[1] < size / 2 else 1)
        if shape.cells[1:]:
            step = heading(*self._track(shape.cells[:2]))
        at = _moved(first, step, -1)
        if all(step):
            self.strokes.append(Stroke((_moved(at, step, 0.22), _moved(at, step, 0.48)), ink, 1 / 32, head=True))
        if shape.text:
            away = _moved(at, step, -self._stacked[at])
            self._stacked[at] += 1
            size_of_disc = 0.7 * bool(shape.fill)
            self.patches.append(Patch(away, size_of_disc, size_of_disc, True, shape.fill, "", shape.text, ink=ink))


def _sheer(colour: str) -> str:
    """Half transparent, so that one shade shows through another. On paper it is as it was, or paler."""
    return "#" + bytes(max(0, 2 * channel - 255) for channel in bytes.fromhex(colour[1:])).hex().upper() + "80"


def _moved(point: Point, step: tuple[int, int], times: float) -> Point:
    return point[0] + step[0] * times, point[1] + step[1] * times


def text_size(patch: Patch) -> float:
    """In cells: as large as fits in the patch, or in a cell if it has no shape."""
    return min(0.45, (patch.width or 1) * 0.9, (patch.width or 0.8) * 1.6 / len(patch.text))
