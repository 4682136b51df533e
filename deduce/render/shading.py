"""Shaded cells, drawn so that no shade hides another and no two groups merge."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, cycle

from ..core.grid import Grid
from ..core.rule import Rule, Shape
from . import pen

#: The opacity of a shaded cell, which lets a step's own shading show.
_OPACITY = 0.7
#: None is yellow, which is for what a step looks at.
_TINTS = ("#c5e0f5", "#f8d3bc", "#c3e8d3", "#f0cde2", "#d9d0f2", "#dde3b5", "#bfe8ec", "#e3d3c3", "#d9d9d9")
_LETTERS = "αβγδεζηθλμξπρστφψω"


def fill_of(shape: Shape) -> str:
    return pen.colour(shape.fill or shape.colour, "#ccc")


def told_apart(grid: Grid, shapes: Sequence[tuple[Rule, Shape]]) -> list[tuple[Rule, Shape]]:
    """The shapes. If several clues shade groups, each has its own tint, and a letter if it is in several pieces.

    Clues of one type that share a group, as the pairs of three clones do, count as one.
    """
    groups = [(rule, shape) for rule, shape in shapes if shape.kind == "shade" and shape.size]
    family = {rule: rule for rule, _ in groups}
    for (one, shape), (other, twin) in combinations(groups, 2):
        if one.type == other.type and set(shape.cells) == set(twin.cells):
            family = {rule: family[one] if head is family[other] else head for rule, head in family.items()}
    heads = list(dict.fromkeys(family.values()))
    if len(heads) < 2:
        return list(shapes)
    pieces = {(family[rule], cell) for rule, shape in groups for cell in pen.first_of_each_piece(grid, shape.cells)}
    letters = dict(zip((head for head in heads if sum(head is rule for rule, _ in pieces) > 1), cycle(_LETTERS)))
    tints = dict(zip((head for head in heads if "colour" not in head.table), cycle(_TINTS)))
    own = {
        (rule, shape): shape._replace(fill=tints.get(family[rule], shape.fill), text=letters.get(family[rule], ""))
        for rule, shape in groups
    }
    return [(rule, own[rule, shape] if (rule, shape) in groups else shape) for rule, shape in shapes]


def shade(grid: Grid, shape: Shape, shades: Sequence[Shape]) -> str:
    """One of the `shades`. A cell that has several colours is cut into a stripe for each."""
    fill, whole, stripes = fill_of(shape), [], []
    for cell in sorted(set(shape.cells)):
        here = [other for other in shades if cell in other.cells]
        fills = list(dict.fromkeys(map(fill_of, here)))
        (x, y), width = pen.centre(grid, cell), 1 / len(fills)
        if next(other for other in here if fill_of(other) == fill) is not shape:
            continue
        if fills[1:]:
            stripes.append(pen.box((x - 0.5 + (fills.index(fill) + 0.5) * width, y), width, 1, fill=fill))
        else:
            whole.append(cell)
    return pen.element("g", pen.tint(grid, whole, fill) + "".join(stripes), opacity=_OPACITY)


def outlines(grid: Grid, shades: Sequence[Shape]) -> Iterator[str]:
    """Each group's border and letter. One that overlaps an earlier group is drawn further in."""
    groups = list({(frozenset(shape.cells), shape.fill): shape for shape in shades if shape.size}.values())
    for index, shape in enumerate(groups):
        depth = min(2, sum(not set(shape.cells).isdisjoint(other.cells) for other in groups[:index]))
        border, ink = pen.outline(grid, set(shape.cells), 0.05 + 0.04 * depth), pen.deepened(fill_of(shape))
        yield pen.strokes(border, ink, shape.size, stroke_linecap="square", class_="border")
        for x, y in (pen.centre(grid, cell) for cell in pen.first_of_each_piece(grid, shape.cells) if shape.text):
            yield pen.label((x + 0.33 - 0.18 * depth, y - 0.35), shape.text, 0.22, font_weight=700)
