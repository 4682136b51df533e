"""The room that a clue's picture takes up. Two clues can be told apart if they share none."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ..core.grid import Grid
from ..core.pieces import first_cells
from ..core.rule import Rule, Shape

#: A layer, and the cells that fix a place in it: one cell, the two by an edge, or the four round a corner.
Slot = tuple[str, frozenset[int]]
Room = frozenset[Slot]
AREA, LINE, MARK, OUTSIDE = "area", "line", "mark", "outside"


def room_of(rules: Iterable[Rule]) -> Room:
    return frozenset(slot for rule in rules for slot in _room(rule))


def _room(rule: Rule) -> Iterator[Slot]:
    """A clue in several blank pieces, such as a clone, could not be told from a second, so it leaves room for none."""
    shapes = list(rule.draw())
    lined = {cell for shape in shapes if shape.kind in ("line", "arrow") for cell in shape.cells}
    blank = [shape for shape in shapes if not shape.text and lined.isdisjoint(shape.cells)]
    if sum(shape.kind in ("cage", "shade") or len(shape.cells) == 1 for shape in blank) > 1:
        yield rule.type, frozenset()
    for shape in shapes:
        yield from _slots(rule.grid, shape)


def _slots(grid: Grid, shape: Shape) -> Iterator[Slot]:
    cells = shape.cells
    if shape.kind in ("cage", "shade"):
        yield from ((AREA, frozenset([cell])) for cell in cells)
    elif shape.kind in ("line", "arrow", "pill") or (len(cells) == 1 and shape.kind != "outside"):
        yield from ((LINE, frozenset([cell])) for cell in cells)
        for one, other in pairwise(cells):
            (a, b), (c, d) = grid.position(one), grid.position(other)
            if a != c and b != d:
                yield MARK, frozenset([one, other, grid.cell(a, d), grid.cell(c, b)])
    elif shape.kind == "outside":
        yield OUTSIDE, frozenset(cells[:2])
    elif shape.kind != "wrap":
        yield MARK, frozenset(cells)


def is_tidy(rules: Iterable[Rule]) -> bool:
    """Whether a setter might have drawn these: cages in one piece, lines that neither jump nor cross, and so on."""
    drawn: list[Slot] = []
    for rule in rules:
        grid = rule.grid._replace(torus=False)
        for shape in rule.draw():
            if not _is_neat(grid, shape):
                return False
            if shape.kind in ("cage", "shade", "line", "arrow", "outside"):
                drawn += _slots(grid, shape)
    return len(set(drawn)) == len(drawn)


def is_stub(shape: Shape) -> bool:
    """Whether it is a line of one step, or a given in the guise of a cage."""
    if shape.kind == "cage":
        return len(shape.cells) == 1 and shape.text.isdecimal()
    return shape.kind in ("line", "arrow") and len(shape.cells) < 3


def _is_neat(grid: Grid, shape: Shape) -> bool:
    rows, columns = zip(*map(grid.position, shape.cells), strict=True) if shape.cells else ((0,), (0,))
    if shape.kind in ("cage", "shade"):
        return pieces(grid, shape.cells) == 1
    if shape.kind in ("line", "arrow"):
        return all(abs(a - b) < 2 for places in (rows, columns) for a, b in pairwise(places))
    if shape.kind == "pill":
        return (len(set(rows)) == 1 or len(set(columns)) == 1) and shape.cells[0] < shape.cells[-1]
    if shape.kind == "outside":
        return len(rows) > 1 and grid.move(shape.cells[0], rows[0] - rows[1], columns[0] - columns[1]) is None
    spans = [max(places) - min(places) + 1 for places in (rows, columns)]
    return shape.kind == "wrap" or (max(spans) <= 2 and spans[0] * spans[1] == len(rows))


def pieces(grid: Grid, cells: Iterable[int]) -> int:
    """How many pieces, joined by edges, these cells make."""
    return len(first_cells(grid, cells))


def moved(room: Room, image: Sequence[int]) -> Room:
    return frozenset((layer, frozenset(image[cell] for cell in cells)) for layer, cells in room)
