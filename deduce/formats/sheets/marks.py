"""Sees the shapes and texts: shading, spots in cells, dots on edges, marks on corners, and clues outside."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import dist

from ...core.errors import quoted
from ...core.figures import Figure, Kind
from ...core.grid import Grid
from .. import colours
from .places import cell_at, cells_round, nearest_centre, other, ray, snapped, turned
from .sheet import Patch, Point

_KINDS: dict[int, Kind] = {1: "spot", 2: "dot", 4: "corner"}
#: How many cells deep the numbers beside a line may be stacked.
_DEPTH = 3
#: The way that each sign points, as rows and columns. A V may be a five, so the prose must say.
_WEDGES = {
    **dict.fromkeys("<＜‹˂❮〈⟨ᐸ", (0, -1)),
    **dict.fromkeys(">＞›˃❯〉⟩ᐳ", (0, 1)),
    **dict.fromkeys("^Ʌ˄∧Λ⋀ᐱ︿", (-1, 0)),
    **dict.fromkeys("vV˅∨⋁ᐯ﹀", (1, 0)),
}
_SHAPES = {**dict.fromkeys("▢□◻☐", "square"), **dict.fromkeys("○◯⭘", "circle"), **dict.fromkeys("◇♢⬦", "diamond")}


def see_patches(grid: Grid, patches: Iterable[Patch]) -> Iterator[Figure]:
    shaded: dict[str, set[int]] = {}
    stacks: dict[Point, list[Patch]] = {}
    strays = []
    for patch in patches:
        if not (colours.is_blank(patch.fill) or patch.text) and (cells := _covered(grid, patch)):
            shaded.setdefault(patch.fill, set()).update(cells)
            continue
        if not (patch.text or _has_body(patch) or _may_be_dot(grid, patch)):
            continue
        if cells := _pill(grid, patch):
            yield Figure(
                "spot", cells, (), patch.text, patch.fill, patch.outline, "pill", min(patch.width, patch.height)
            )
        elif dist(patch.centre, snapped(patch.centre)) < 0.13 and max(patch.width, patch.height) < 1.3:
            stacks.setdefault(snapped(patch.centre), []).append(patch)
        else:
            strays.append(patch)
    for patch in strays:
        corner = float(round(patch.centre[0])), float(round(patch.centre[1]))
        circles = [under for under in stacks.get(corner, ())[:9] if under.rounded and under.width >= 0.4]
        if patch.text and circles and dist(corner, patch.centre) < 0.4:
            stacks[corner].append(patch)
        else:
            yield _stray(grid, patch)
    # Numbers that are stacked beside a line come in reading order.
    for point in sorted(stacks, key=lambda point: min(*point, -1) + max(*point, grid.size + 1)):
        yield from _stacked(grid, point, stacks[point])
    for colour, area in shaded.items():
        yield from (Figure("shade", piece, colour=colour) for piece in _connected(grid, area))


def _has_body(patch: Patch) -> bool:
    """The box of a text may be a hair's breadth, and is then not meant to show."""
    has_size = (min if patch.text else max)(patch.width, patch.height) > 0.04
    return has_size and not (colours.is_blank(patch.fill) and colours.is_blank(patch.outline))


def _may_be_dot(grid: Grid, patch: Patch) -> bool:
    """A white dot with no rim shows as a gap in the edge."""
    on_edge = len(cells_round(grid, snapped(patch.centre))) == 2
    return bool(patch.fill) and patch.rounded and 0.15 < patch.width < 0.5 and on_edge


def _connected(grid: Grid, cells: Iterable[int]) -> Iterator[tuple[int, ...]]:
    free = set(cells)
    while free:
        piece = [min(free)]
        for cell in piece:
            free.discard(cell)
            piece += [near for near in grid.neighbours(cell) if near in free and near not in piece]
        yield tuple(sorted(piece))


def _block(grid: Grid, patch: Patch, slack: float) -> tuple[int, ...]:
    """The rectangle of cells that a patch fills, give or take some slack."""
    height, width = (patch.width, patch.height) if patch.angle % 180 == 90 else (patch.height, patch.width)
    spans = []
    for middle, length in zip(patch.centre, (height, width), strict=True):
        count = max(1, round(length + 0.2))
        first = middle - count / 2
        if abs(length - count) > slack or abs(first - round(first)) > 0.12 or patch.angle % 90:
            return ()
        spans.append(range(round(first), round(first) + count))
    inside = all(span[0] >= 0 and span[-1] < grid.size for span in spans)
    return tuple(grid.cell(row, column) for row in spans[0] for column in spans[1]) if inside else ()


def _covered(grid: Grid, patch: Patch) -> tuple[int, ...]:
    return () if patch.rounded else _block(grid, patch, 0.07)


def _pill(grid: Grid, patch: Patch) -> tuple[int, ...]:
    cells = _block(grid, patch, 0.5) if patch.rounded and min(patch.width, patch.height) <= 1 else ()
    return cells if len(cells) > 1 else ()


def _shape(patch: Patch) -> str:
    if abs(patch.width - patch.height) > 0.15 * max(patch.width, patch.height):
        return "oval" if patch.rounded else "bar"
    return "circle" if patch.rounded else "diamond" if 30 < patch.angle % 90 < 60 else "square"


def _stacked(grid: Grid, point: Point, stack: Sequence[Patch]) -> Iterator[Figure]:
    """What is drawn at one place. The texts belong to the topmost shape."""
    stack = list(dict.fromkeys(stack))
    texts = sorted((patch for patch in stack if patch.text), key=lambda p: (round(p.centre[0], 1), p.centre[1]))
    text = " ".join(word for _, words in dict.fromkeys((p.centre, p.text) for p in texts) for word in words.split())
    bodies = [patch for patch in stack if _has_body(patch)] or ([] if text else stack[:1])
    cells = cells_round(grid, point)
    if not cells:
        yield _outside(grid, point, text, bodies, texts[0].ink if texts else "")
        return
    if len(cells) == 2 and text in _WEDGES and (wedge := _wedge(grid, cells, texts[0])):
        if text not in "vV" or texts[0].angle:
            yield wedge
            return
        if not bodies:
            yield Figure("dot", cells, text=text, parts=(wedge,))
            return
    if text in _SHAPES and not bodies:
        yield Figure(_KINDS[len(cells)], cells, shape=_SHAPES[text], size=0.7 if len(cells) == 1 else 0.3)
        return
    figures: dict[tuple[str, str], Figure] = {}
    for patch in bodies:
        figure = Figure(_KINDS[len(cells)], cells, (), "", patch.fill, patch.outline, _shape(patch), patch.width)
        figures[figure.shape, "" if colours.is_blank(patch.fill) else patch.fill] = figure
    *under, top = figures.values() or [Figure(_KINDS[len(cells)], cells)]
    yield from under
    yield top._replace(text=text)


def _wedge(grid: Grid, pair: tuple[int, ...], sign: Patch) -> Figure | None:
    step = turned(_WEDGES[sign.text], sign.angle)
    return next((Figure("chevron", (a, b)) for a, b in (pair, pair[::-1]) if grid.move(a, *step) == b), None)


def _outside(grid: Grid, point: Point, text: str, bodies: Sequence[Patch], ink: str) -> Figure:
    row, column = point
    step = (row < 0) - (row > grid.size), (column < 0) - (column > grid.size)
    depth = _DEPTH if text.isdecimal() else 1
    beside = min(point) >= -depth and max(point) <= grid.size + depth and (column if step[0] else row) % 1 == 0.5
    body, ink = bodies[-1] if bodies else None, colours.on_paper(ink)
    is_tinted = colours.name(ink) not in ("black", "white")
    if text and beside and abs(step[0]) + abs(step[1]) == 1:
        figure = Figure("outside", ray(grid, point, step), text=text, colour=ink * is_tinted)
        return figure._replace(colour=body.fill, outline=body.outline, shape=_shape(body)) if body else figure
    return _stray(grid, (body or Patch(point, 0, 0))._replace(text=text))


def _stray(grid: Grid, patch: Patch) -> Figure:
    cell, middle = cell_at(grid, patch.centre), nearest_centre(patch.centre)
    if patch.text and not _has_body(patch):
        if cell is not None and patch.text in _SHAPES:
            return Figure("spot", (cell,), shape=_SHAPES[patch.text], size=0.7)
        if cell is not None:
            is_label = max(patch.centre[0] % 1, patch.centre[1] % 1) < 0.4
            return Figure("spot", (cell,), text=patch.text, style="label" if is_label else "aside")
        if patch.centre != middle and dist(patch.centre, middle) < 0.4:
            return _outside(grid, middle, patch.text, (), patch.ink)
    what = f"the text {quoted(patch.text)}" if patch.text else f"a {_shape(patch)}"
    figure = other(grid, [patch.centre], what, patch.fill or patch.outline)
    if patch.text:
        # Far from the grid, a single letter heads a box for notes.
        return figure if len(patch.text) == 1 and patch.text.isalpha() else figure._replace(style="")
    is_box = cell is None and _shape(patch) == "square" and patch.width > 0.6
    return figure._replace(style="aside") if is_box else figure
