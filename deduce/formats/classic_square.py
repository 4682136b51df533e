"""Finds the square of cells in some rows: without headings, labels and padding, and never by guessing."""

from __future__ import annotations

import re
from collections.abc import Sequence
from string import ascii_lowercase

from ..core.errors import PuzzleError, quoted
from ..core.puzzle import SIZES
from .classic_lines import out_of_order
from .classic_rows import Reading, Row, usual_width

_SIZES = f"Sizes run from {SIZES[0]} to {SIZES[-1]}."


def square(reading: Reading) -> list[Row]:
    """As many rows as each has cells. Raises `PuzzleError`."""
    rows = _without_strays(reading.rows, reading.sheet)
    if len(rows) > 100:
        raise PuzzleError(f"there are {len(rows):,} rows. {_SIZES}")
    if reading.sheet:
        rows = _evened(rows)
    rows = _without_labels(_without_heading(rows))
    if reading.sheet:
        rows = _without_padding(_without_underline(rows))
    width = usual_width(rows)
    size = len(rows) if len(rows) in SIZES and any(len(row.cells) == len(rows) for row in rows) else width
    for row in rows if size in SIZES else ():
        if len(row.cells) != size:
            raise _uneven(row, size)
    if len(rows) != size or size not in SIZES:
        raise _not_square(rows, width, reading.sheet)
    return rows


def _uneven(row: Row, size: int) -> PuzzleError:
    shown = quoted(" ".join(cell or "." for cell in row.cells[:30]))
    return PuzzleError(
        f"line {row.line}: the row {shown} has {len(row.cells)} cells. It needs {size}, with '.' or 0 for an empty one."
    )


def _not_square(rows: Sequence[Row], width: int, sheet: bool) -> PuzzleError:
    where = f"lines {rows[0].line} to {rows[-1].line}: " if rows else ""
    if len(rows) == width:
        return PuzzleError(f"{where}this grid has size {width}. {_SIZES}")
    advice = "Write '.' or 0 for each empty cell, and put a # before any line that is not a row."
    if sheet and 1 <= abs(len(rows) - width) <= 2:
        advice = (
            "If the grid has an empty last row or column, which spreadsheets drop, put 0 in its last cell. "
            "Remove any row or column that is not part of it."
        )
    return PuzzleError(f"{where}there are {len(rows)} rows of {width} cells, and a grid must be square. {advice}")


def _without_strays(rows: list[Row], sheet: bool) -> list[Row]:
    """A puzzle's number may stand above or below it."""
    width = usual_width(rows)
    least = 2 if sheet else width // 2 + 1
    full = [index for index, row in enumerate(rows) if len(row.cells) >= least]
    kept = rows[full[0] : full[-1] + 1] if full else rows
    strays = sum(any(row.cells) for row in rows) - sum(any(row.cells) for row in kept)
    # As many strays as a grid has rows may be another grid, written in another way.
    return kept if len(kept) >= width - 1 and strays < SIZES[0] else rows


def _evened(rows: list[Row]) -> list[Row]:
    """Give a sheet's rows one width. Some programs leave off the empty cells at the end of each row."""
    filled = [row for row in rows if any(row.cells)]
    width = usual_width(filled)
    short = [row for row in filled if row.cells[-1] and len(row.cells) < max(len(row.cells) for row in filled)]
    if len(short) > 1 and all(row.cells[-1] for row in filled) and any(not row.cells[0] for row in filled):
        width = max(len(row.cells) for row in filled)
    elif odd := [row for row in filled if len(row.cells) != width and not _is_heading(row, filled)]:
        raise _uneven(odd[0], width)
    return [Row(row.line, (row.cells + [""] * width)[:width]) for row in rows] if width else rows


def _is_heading(row: Row, rows: Sequence[Row]) -> bool:
    return row is rows[0] and _counts([cell for cell in row.cells if cell])


def _counts(cells: Sequence[str]) -> bool:
    """Rows may be numbered from the bottom, as on a chessboard."""
    return _counts_up(cells) or _counts_up(cells[::-1])


def _counts_up(cells: Sequence[str]) -> bool:
    """Whether cells count off rows or columns: 1 2 3, 0 1 2, r1 r2 r3, or A B C with or without I."""
    names = [cell.lower().rstrip(".)") for cell in cells]
    if len(names) < SIZES[0]:
        return False
    numbers = [re.sub(r"^[a-z](?=\d)", "", name) for name in names]
    series = [[str(first + k) for k in range(len(names))] for first in (0, 1)]
    series += [list(letters[: len(names)]) for letters in (ascii_lowercase, ascii_lowercase.replace("i", ""))]
    return numbers in series


def _without_heading(rows: list[Row]) -> list[Row]:
    """A first or last row that counts off the columns is a heading if there are rows enough without it."""
    for _ in range(2):
        rows = rows[::-1]
        start = next((index for index, row in enumerate(rows) if any(row.cells)), 0)
        cells, rest = [cell for cell in rows[start].cells if cell] if rows else [], rows[start + 1 :]
        count = len(cells) if _counts(cells) else len(cells) - 1 if _counts(cells[1:]) else 0
        if count and cells[0] == "0" and len(rest) == count - 1 and _counts([row.cells[0] for row in rest]):
            count -= 1
        if not count or len(rest) < count:
            continue
        if _counts(cells[-count:]) and not _counts_up(cells[-count:]):
            raise out_of_order(rows[start].line)
        top = rows[start].cells
        clashes = any(cell and cell == above for row in rest for cell, above in zip(row.cells, top, strict=False))
        if sum(any(row.cells) for row in rest) < count and not clashes and not any(rest[-1].cells):
            raise PuzzleError(
                f"line {rows[start].line} could be a heading or a row of the grid, since there is an empty row too. "
                "Remove the heading or the empty row."
            )
        rows = rest
    return rows


def _without_labels(rows: list[Row]) -> list[Row]:
    """Likewise a first or last column that counts off the rows."""
    filled = [row for row in rows if any(row.cells)]
    if not filled or min(len(row.cells) for row in filled) <= len(filled):
        return rows
    first = min(next(index for index, cell in enumerate(row.cells) if cell) for row in filled)
    if _counts([row.cells[first] for row in filled]):
        rows = [Row(row.line, row.cells[first + 1 :], frozenset(bar - first - 1 for bar in row.bars)) for row in filled]
        filled = rows
    if min(len(row.cells) for row in filled) > len(filled) and _counts([row.cells[-1] for row in filled]):
        rows = [row._replace(cells=row.cells[:-1]) for row in filled]
    return rows


def _without_underline(rows: list[Row]) -> list[Row]:
    """A first row of dashes, in a sheet that has a row too many and no other dash, only underlines the heading."""
    dashed = [row for row in rows if "-" in "".join(row.cells)]
    spare = dashed == rows[:1] and len(rows) == usual_width(rows) + 1
    return rows[1:] if spare and not "".join(rows[0].cells).strip("-") else rows


def _without_padding(rows: list[Row]) -> list[Row]:
    """Drop the empty rows and columns that lie round a sheet's grid or between its boxes."""
    across = [any(row.cells) for row in rows]
    down = [any(column) for column in zip(*(row.cells for row in rows), strict=False)]
    numbers = (re.fullmatch(r"(\d\d?)(?:[.,]0+)?", cell) for row in rows for cell in row.cells)
    top = max((int(found[1]) for found in numbers if found and int(found[1]) <= max(len(across), len(down))), default=0)
    least = max(sum(across), sum(down), top * (top <= 9))
    sizes = [size for size in SIZES if least <= size <= min(len(across), len(down))]
    # An exact fit is believed unless the digits speak for a usual size with a margin round it.
    exact = len(across) == len(down) and (len(down) == 9 or (len(down) in (6, 8, 12, 16) and top >= len(down) - 1))
    size = next((size for size in (len(down) * exact, 9 * (top == 8), top, len(down), 9) if size in sizes), 0)
    if not size:
        return rows
    kept_rows = _kept(across, size, "row", [f"line {row.line}" for row in rows])
    kept_columns = _kept(down, size, "column", [f"column {number + 1}" for number in range(len(down))])
    return [Row(rows[r].line, [rows[r].cells[c] for c in kept_columns]) for r in kept_rows]


def _kept(filled: Sequence[bool], size: int, what: str, names: Sequence[str]) -> list[int]:
    """Which rows, or columns, are the grid's: all that are filled, and as many empty ones as it takes."""
    used = [index for index, is_filled in enumerate(filled) if is_filled]
    if len(used) == size:
        return used
    starts = [s for s in range(len(filled) - size + 1) if not used or s <= used[0] and used[-1] < s + size]
    choices = [list(range(start, start + size)) for start in starts]
    for box in range(2, size) if not choices else ():
        spaced = [index + index // box for index in range(size)]
        shifted = ([start + index for index in spaced] for start in range(len(filled) - spaced[-1]))
        choices += [choice for choice in shifted if size % box == 0 and set(used) <= set(choice)]
    if len(choices) == 1 or (choices and not used):
        return choices[0]
    empty = [name for name, is_filled in zip(names, filled, strict=True) if not is_filled]
    raise PuzzleError(
        f"{', '.join(empty[:6])} are empty, and only {size - len(used)} of the empty {what}s can belong to the grid. "
        f"Remove the others, or put a 0 in each empty {what} of the grid."
    )
