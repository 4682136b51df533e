"""Pairs each small arrow outside the grid with its number."""

from __future__ import annotations

from collections.abc import Iterator
from math import dist, floor

from ...core.figures import Figure
from ...core.grid import Grid
from .places import cell_at, centre, heading, off_centre, ray, towards, turned
from .sheet import Patch, Point, Stroke

_GLYPHS = {
    **dict.fromkeys("↖⬉⇖🡔🡤🡬🡼", (-1, -1)),
    **dict.fromkeys("↗⬈⇗🡕🡥🡭🡽", (-1, 1)),
    **dict.fromkeys("↘⬊⇘🡖🡦🡮🡾", (1, 1)),
    **dict.fromkeys("↙⬋⇙🡗🡧🡯🡿", (1, -1)),
    **dict.fromkeys("←⬅⇦⇐🡐🡠🡨🡸", (0, -1)),
    **dict.fromkeys("→➡➔➜⮕⇨⇒🡒🡢🡪🡺", (0, 1)),
    **dict.fromkeys("↑⬆⇧⇑🡑🡡🡩🡹", (-1, 0)),
    **dict.fromkeys("↓⬇⇩⇓🡓🡣🡫🡻", (1, 0)),
}
_NO_GLYPHS = dict.fromkeys(map(ord, [*_GLYPHS, "\ufe0e", "\ufe0f"]))
#: How far a number may be from its arrow's tail.
_REACH = 1.0


def take_pointers(grid: Grid, strokes: list[Stroke], patches: list[Patch]) -> Iterator[Figure]:
    """The arrows that point into the grid, or are written in a cell. They and their texts leave the lists."""
    aimed: list[tuple[Point, tuple[int, ...], str]] = []
    kept = []
    for stroke in strokes:
        if stroke.head and len(stroke.points) > 1 and (cells := _aim(grid, stroke.points[0], stroke.points[-1])):
            aimed.append((stroke.points[0], cells, stroke.colour))
        else:
            kept.append(stroke)
    strokes[:] = kept
    for index, patch in enumerate(patches):
        glyphs = [_GLYPHS[letter] for letter in patch.text[:20] if letter in _GLYPHS]
        if len(glyphs) == 1:
            (down, right), (row, column) = turned(glyphs[0], patch.angle), patch.centre
            if (
                (cell := cell_at(grid, patch.centre)) is not None
                and len(patch.text) < 3
                and off_centre(patch.centre) < 0.4
            ):
                way = ray(grid, centre(grid, cell), (down, right))[1:]
                yield Figure("spot", (cell,), (way,), shape="arrow")
                patches[index] = patch._replace(text=patch.text.translate(_NO_GLYPHS).strip())
            elif cells := _aim(grid, patch.centre, (row + down / 9, column + right / 9)):
                aimed.append((patch.centre, cells, ""))
                patches[index] = patch._replace(text=patch.text.translate(_NO_GLYPHS).strip())
    texts = [patch for patch in patches if patch.text and cell_at(grid, patch.centre) is None][:200]
    used = set()
    for tail, cells, colour in dict.fromkeys(aimed):
        label = min(texts, key=lambda patch: dist(patch.centre, tail), default=None)
        if label and dist(label.centre, tail) > _REACH:
            label = None
        used.add(label)
        yield Figure("pointer", cells, text=label.text if label else "", colour=colour)
    patches[:] = [patch for patch in patches if patch not in used]


def _aim(grid: Grid, tail: Point, tip: Point) -> tuple[int, ...]:
    """The cells that a short arrow outside the grid points along."""
    step = heading(tail, tip)
    if cell_at(grid, towards(tail, tip, -0.05)) is not None or dist(tail, tip) > 1.5 or not any(step):
        return ()
    row, column = tip
    if all(step):
        # The line through the tip is nearest to one diagonal of centres.
        offset = round((row - 0.5) - (column - 0.5) * step[0] * step[1])
        row = floor(tail[0]) + 0.5 - step[0]
        column = (row - 0.5 - offset) * step[0] * step[1] + 0.5
    return ray(grid, (row, column), step)
