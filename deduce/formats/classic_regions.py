"""The regions of a pasted classic: boxes drawn with bars, or a second grid that names each cell's region."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import isqrt

from ..core.errors import PuzzleError, quoted
from ..core.grid import NO_REGION, box_layout
from .classic_rows import Row


def boxes_of(size: int, width: int) -> str:
    height = size // width
    return "".join(chr(65 + r // height * height + c // width) for r in range(size) for c in range(size))


def drawn_layout(rows: Sequence[Row]) -> str:
    """The usual boxes, unless bars are drawn for others, as in a 6x6 whose boxes stand upright."""
    size = len(rows)
    usual = box_layout(size)
    drawn = [frozenset(bar for bar in row.bars if 0 < bar < size) for row in rows]
    for width in range(2, size):
        if size % width == 0 and set(drawn) == {frozenset(range(width, size, width))}:
            return boxes_of(size, width)
    astray = [
        row
        for row, bars in zip(rows, drawn, strict=True)
        if len(bars) < size - 1 and any(usual[bar] == usual[bar - 1] for bar in bars)
    ]
    if len(astray) > 2:
        boxes = "the usual boxes" if NO_REGION not in usual else "boxes, which this size does not have"
        raise PuzzleError(
            f"line {astray[0].line}: the bars do not mark {boxes}. "
            "If the regions are irregular, type the puzzle in as TOML; if not, remove the bars."
        )
    return usual


def repeats(cells: Sequence[object]) -> int:
    """How many cells repeat another in their row, and in their column. Empty ones do not count."""
    size = isqrt(len(cells))
    houses = [cells[n * size : (n + 1) * size] for n in range(size)] + [cells[n::size] for n in range(size)]
    return sum(len(filled) - len(set(filled)) for filled in ([cell for cell in house if cell] for house in houses))


def is_layout(cells: Sequence[str]) -> bool:
    """Whether a square of symbols names regions: none is empty, and unlike digits they come in patches."""
    size, counts = isqrt(len(cells)), Counter(cells)
    named = all(len(symbol) <= 2 and symbol.isalnum() for symbol in counts) and max(counts.values()) < 2 * size
    return named and abs(len(counts) - size) <= 1 and repeats(cells) >= size * (size - 1) // 2


def named_layout(rows: Sequence[Row], size: int) -> str:
    cells = [cell for row in rows for cell in row.cells]
    if len(rows) != size:
        raise PuzzleError(f"line {rows[0].line}: these regions have size {len(rows)}, but the grid has size {size}.")
    counts = Counter(cells)
    for symbol, count in counts.items():
        if count != size:
            raise PuzzleError(
                f"line {rows[0].line}: read as a jigsaw's regions, this gives {count} cells to {quoted(symbol)}. "
                f"Each region needs {size}."
            )
    return "".join(chr(65 + list(counts).index(cell)) for cell in cells)
