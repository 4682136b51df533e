"""Sees a sheet's drawings as figures. Geometry gives their cells; what they mean is left to the prose."""

from __future__ import annotations

from itertools import pairwise, starmap

from ...core.figures import Figure, Path
from ...core.grid import Grid
from ..colours import on_paper
from .gaps import gaps
from .lines import Beads, see_lines
from .margins import with_margin
from .marks import see_patches
from .places import cell_at
from .pointers import take_pointers
from .sheet import Sheet, Stroke
from .strokes import as_cage, as_patch, check_ink, see_other_strokes, way_round, way_through
from .tidying import tidied
from .wedges import see_wedges, wedge


def see(sheet: Sheet) -> list[Figure]:
    figures = _see(sheet)
    # Only prose can give a meaning to the margin, and a torus has none.
    has_margin = sheet.prose and not sheet.has_types and not sheet.draft.torus
    return with_margin(sheet, figures, _see) if has_margin else figures


def _see(sheet: Sheet) -> list[Figure]:
    check_ink(sheet.strokes, sheet.patches)
    grid = sheet.grid
    strokes, patches, figures = [], list(sheet.patches), list(sheet.figures)
    for stroke in tidied(sheet.strokes):
        if patch := as_patch(stroke):
            patches.append(patch)
        elif cage := as_cage(grid, stroke):
            figures.append(cage)
        else:
            strokes.append(stroke)
    patches = [patch._replace(fill=on_paper(patch.fill), outline=on_paper(patch.outline)) for patch in patches]
    figures += take_pointers(grid, strokes, patches)
    figures += see_patches(grid, patches)
    figures = _gathered(_with_labels(figures))
    beads: Beads = {}
    for figure in figures:
        if figure.kind == "spot" and figure.shape and figure.size >= 0.4:
            for cell in figure.cells:
                beads.setdefault(cell, []).append(figure)
    drawn, wedges, rest = list[tuple[Stroke, Path]](), [], []
    for stroke in strokes:
        if sign := wedge(stroke):
            wedges.append(sign)
        elif path := way_through(grid, stroke, beads) or way_round(grid, stroke):
            # What runs on at a torus's edge goes on with the stroke that ran off.
            before = [(last.colour, way[-2:]) for last, way in drawn[-1:]]
            if grid.torus and cell_at(grid, stroke.points[0]) is None and before == [(stroke.colour, path[:2])]:
                path = drawn.pop()[1] + path[2:]
            drawn.append((stroke, path))
        else:
            rest.append(stroke)
    lines = list(see_lines(starmap(_piece, drawn), beads, set(gaps(grid, drawn, beads))))
    parts = {part for line in lines for part in line.parts}
    figures += see_wedges(grid, wedges)
    figures += see_other_strokes(grid, rest)
    if not any(figure.kind == "diagonal" for figure in figures):
        lines = [_with_diagonal(grid, line) for line in lines]
    return list(dict.fromkeys([*lines, *(figure for figure in figures if figure not in parts)]))


def _with_diagonal(grid: Grid, line: Figure) -> Figure:
    """A plain line along a long diagonal may be how that diagonal is marked."""
    steps = {abs(after - cell) for cell, after in pairwise(line.path)}
    if line.kind != "line" or len(line.cells) < grid.size - 1 or steps not in ({grid.size - 1}, {grid.size + 1}):
        return line
    cells = tuple(sorted(line.cells))
    return line._replace(parts=(Figure("diagonal", cells, (cells,), colour=line.colour),))


def _piece(stroke: Stroke, path: Path) -> Figure:
    style = "arrow" if stroke.head else "dashed" if stroke.dashed else ""
    return Figure("line", path, (path,), colour=stroke.colour, size=round(stroke.width, 2), style=style)


def _with_labels(figures: list[Figure]) -> list[Figure]:
    """A cage's label may be drawn apart: as a text in a corner, or on a single cell with no outline."""
    labels = {
        figure.cells[0]: figure
        for figure in figures
        if figure.style == "label" or (figure.kind == "cage" and len(figure.cells) == 1 and not figure.colour)
    }
    result, used = [], set()
    for figure in figures:
        is_outline = figure.kind == "cage" and figure.colour
        own = [labels[cell] for cell in figure.cells if is_outline and cell in labels]
        if len(own) == 1 and figure.text in ("", own[0].text):
            used.add(own[0])
            figure = figure._replace(text=own[0].text)
        result.append(figure)
    loose = {figure for figure in labels.values() if figure.number is None}
    return [f._replace(kind="spot", style="label") if f in loose else f for f in result if f not in used]


def _gathered(figures: list[Figure]) -> list[Figure]:
    """Texts of one look beside one end of a line are one clue, read from left to right or downwards."""
    texts: dict[Figure, list[str]] = {}
    for figure in dict.fromkeys(figures):
        texts.setdefault(figure._replace(text="") if figure.kind == "outside" else figure, []).append(figure.text)
    return [look._replace(text=", ".join(words)) for look, words in texts.items()]
