"""Finds where one drawn grid ends and the next begins, though each may be drawn in a way of its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..core.errors import PuzzleError
from ..core.puzzle import SIZES
from .classic_cells import read_cells
from .classic_lines import Line
from .classic_rows import Reading, Row, readings, usual_width
from .classic_square import square

#: More lines than one grid has, with all its borders and headings.
_TALLEST = 70


class Block(NamedTuple):
    lines: list[Line]
    #: More than one if they touch; none if the lines are no grid.
    grids: list[list[Row]]


class Blocks:
    """Is given rows as they come, and told of each gap. A gap may be inside a grid, between its bands."""

    def __init__(self) -> None:
        self.paragraph: list[Line] = []
        self._earlier: list[Line] = []

    def gap(self, wide: bool) -> Iterator[Block]:
        """The blocks that end here. No grid goes on across a `wide` gap: words, or several empty lines."""
        earlier, last = self._earlier, self.paragraph
        self._earlier, self.paragraph = [], []
        if last and (grids := _grids_in(last)):
            yield from [Block(earlier, [])] if earlier else []
            yield Block(last, grids)
        elif earlier and last and (grids := _grids_in(earlier + last)):
            yield Block(earlier + last, grids)
        elif not wide and len(earlier + last) < _TALLEST:
            self._earlier = earlier + last
        elif earlier or last:
            yield Block(earlier + last, [])


def blocks_in(lines: Sequence[Line]) -> Iterator[Block]:
    blocks = Blocks()
    for line in lines:
        if blocks.paragraph and line.number > blocks.paragraph[-1].number + 1:
            yield from blocks.gap(False)
        blocks.paragraph.append(line)
    yield from blocks.gap(True)


def _grids_in(lines: Sequence[Line]) -> list[list[Row]]:
    tried = list(readings(lines)) if len(lines) >= SIZES[0] else []
    for parts in (*([reading] for reading in tried), *map(_stacked, tried)):
        with suppress(PuzzleError):
            grids = [square(part) for part in parts]
            if grids and (len(grids) > 1 or read_cells(grids[0])):
                return grids
    return []


def _stacked(reading: Reading) -> Iterator[Reading]:
    """The rows as several grids, one below another."""
    rows, size = reading.rows, usual_width(reading.rows)
    if len(rows) % max(size, 1):
        rows = [row for row in rows if any(row.cells) and len(row.cells) > size // 2]
    # Grids that touch may as well be one grid that was misread, unless they have the usual size.
    if size in SIZES and len(rows) > size and len(rows) % size == 0:
        starts = range(0, len(rows), size)
        if size == 9 or all(rows[start].line > rows[start - 1].line + 1 for start in starts[1:]):
            yield from (Reading(rows[start : start + size], reading.sheet) for start in starts)
