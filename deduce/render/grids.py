"""Grids as lines of plain text."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..core.bits import bits
from ..core.grid import Grid
from ..words import Words


def digit_grid(grid: Grid, digits: Sequence[int], lit: Collection[int] | None = None) -> list[str]:
    """The digits, with the regions' letters alongside where they are not boxes. A cell that is not `lit` has a #."""
    lines = _table(grid, [str(digit or ".#"[lit is not None and cell not in lit]) for cell, digit in enumerate(digits)])
    if grid.has_boxes or not grid.regions():
        return lines
    return [f"{left}    {right}" for left, right in zip(lines, _table(grid, grid.layout), strict=True)]


def marks_grid(w: Words) -> list[str]:
    """Every cell's candidates. An open cell that is down to one has it in braces."""
    grid, entries = w.model.grid, []
    for cell in grid.cells:
        values = w.values(cell)
        text = ("," if grid.size > 9 else "").join(map(str, values))
        entries.append(text if len(values) > 1 or w.is_placed(cell) else f"{{{text}}}")
    return _table(grid, entries)


def digits_of(w: Words) -> list[int]:
    """The digit placed in each cell, or 0."""
    digits = [0] * w.model.cell_count
    for candidate in bits(w.known & w.model.cell_candidates):
        digits[w.model.variable_of[candidate]] = w.model.value_of[candidate]
    return digits


def _table(grid: Grid, entries: Sequence[str]) -> list[str]:
    size, layout, boxes = grid.size, grid.layout, grid.has_boxes
    widths = [max(len(str(size)), *(len(entries[cell]) for cell in grid.column(c))) for c in range(size)]
    walls = {c for c in range(1, size) if boxes and layout[c] != layout[c - 1]}

    def line(texts: Sequence[str], gap: str, wall: str) -> str:
        inner = "".join(f"{wall}{gap}" * (c in walls) + text + gap for c, text in enumerate(texts))
        return f"{wall}{gap}{inner}{wall}"

    rule = line(["-" * width for width in widths], "-", "+")
    lines = [rule]
    for row in range(size):
        cells = grid.row(row)
        if boxes and row and layout[cells[0]] != layout[cells[0] - size]:
            lines.append(rule)
        texts = [entries[cell].rjust(width) for cell, width in zip(cells, widths, strict=True)]
        lines.append(line(texts, " ", "|"))
    return [*lines, rule]
