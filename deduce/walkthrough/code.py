"""The solution code that Logic Masters asks for: some rows and columns, read off in order."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ..core.errors import PuzzleError, quoted
from ..core.grid import Grid

if TYPE_CHECKING:
    from ..solve.run import Run


def code_lines(grid: Grid, request: str) -> list[tuple[str, tuple[int, ...]]]:
    """The names and cells of the lines in a request such as "r3,c3". Raises `PuzzleError`."""
    lines = []
    for word in re.split(r"[,\s]+", request.strip(", ").lower()):
        match = re.fullmatch(r"([rc])([0-9]{1,2})", word)
        if not match or not 1 <= int(match[2]) <= grid.size:
            raise PuzzleError(
                f"--code: {quoted(word)} is not a row or column of this grid. "
                f"Write r1 to r{grid.size} or c1 to c{grid.size}, with commas between, as in r3,c3."
            )
        index = int(match[2]) - 1
        lines.append(
            (f"row {index + 1}", grid.row(index)) if match[1] == "r" else (f"column {index + 1}", grid.column(index))
        )
    return lines


def solution_code(trace: Run, request: str) -> str | None:
    """Rows left to right and columns top to bottom; None if one of their cells is open or nothing fits."""
    digits = [digit for row in trace.grid for digit in row]
    held = [digits[cell] for _, cells in code_lines(trace.puzzle.grid, request) for cell in cells]
    return "".join(map(str, held)) if all(held) and trace.status != "contradiction" else None
