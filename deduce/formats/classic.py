"""Reads a classic sudoku as people paste and save it: on one line, drawn, from a spreadsheet or with pencil marks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isqrt
from typing import NamedTuple

from ..core.errors import PuzzleError, quoted
from ..core.grid import NO_REGION, box_layout
from ..core.puzzle import SIZES, Puzzle
from .classic_cells import Cells, read_cells
from .classic_lines import SIZE_OF, SUKAKU, Line, sort_lines
from .classic_rows import Reading, Row, flat, readings, usual_width
from .classic_square import square
from .draft import Draft

_VARIANT = (
    r"(?i)\b(?:anti-? ?\w+|knight|king'?s move|diagonals?|killer|cages?|jigsaw|irregular|thermo\w*|arrows?|kropki"
    r"|(?:non-?)?consecutive|windoku|hyper\w*|sandwich|disjoint|sudoku[- ]?x|x[- ]sudoku|renban|whispers?)\b"
)


class SeveralPuzzles(PuzzleError):
    """The text holds grids of different puzzles. `spans` has the first and last line of each."""

    spans: Sequence[tuple[int, int]] = ()


class _Grid(NamedTuple):
    rows: list[Row]
    cells: Cells

    @property
    def placed(self) -> list[int]:
        return [digits[0] if len(digits) == 1 else 0 for digits in self.cells.digits]


def read_classic(text: str) -> Puzzle:
    strings, lines, prose = sort_lines(text)
    if len(strings) > 3:
        raise _several([(line.number, line.number) for line in strings])
    squares = [_unfolded(number, _string_cells(string)) for number, string in strings]
    if not strings or sum(bool(re.search("[0-9]", line.text)) for line in lines) >= SIZES[0]:
        squares += _squares(lines, prose)
    # The same puzzle may be shown again, further on or solved.
    grid, *others = sorted((_Grid(rows, read_cells(rows)) for rows in squares), key=lambda g: -g.placed.count(0))
    draft = Draft(len(grid.rows))
    for other in others:
        if not _goes_with(other, grid):
            raise _several(sorted((rows[0].line, rows[-1].line) for rows in squares))
        if all(other.placed):
            draft.stored_solution = tuple(other.placed)
        elif other.cells != grid.cells:
            draft.warnings.append(f"The grid at line {other.rows[0].line} is taken for a player's and is left out.")
    draft.layout = _layout(grid.rows)
    draft.givens = grid.placed
    _read_marks(draft, grid.cells.digits)
    draft.warnings += [grid.cells.warning] if grid.cells.warning else []
    for number, words in prose:
        if found := re.search(_VARIANT, words[:1000]):
            draft.warnings.append(
                f"Line {number} says {quoted(found[0])}, but words are never read as rules, so this is solved as a "
                "classic. To add a rule, edit the TOML that `deduce convert` writes."
            )
            break
    return draft.finish()


def _several(spans: Sequence[tuple[int, int]]) -> SeveralPuzzles:
    error = SeveralPuzzles(
        f"there are {len(spans):,} puzzles here, the second at line {spans[1][0]}. "
        "Give one, or give them all to `deduce rate`."
    )
    error.spans = spans
    return error


def _goes_with(other: _Grid, grid: _Grid) -> bool:
    if len(other.rows) != len(grid.rows):
        return False
    if all(other.placed) and other.rows[0].line == grid.rows[0].line and not all(grid.placed):
        return True  # A solution beside its puzzle. If it is wrong, the solve says so.
    return all(given in (0, digit) for given, digit in zip(grid.placed, other.placed, strict=True))


def _string_cells(string: str) -> list[str]:
    if len(string) == SUKAKU:
        return [string[start : start + 9] for start in range(0, SUKAKU, 9)]
    return list(string)


def _unfolded(line: int, cells: Sequence[str]) -> list[Row]:
    size = isqrt(len(cells))
    return [Row(line, list(cells[start : start + size])) for start in range(0, len(cells), size)]


def _squares(lines: Sequence[Line], prose: Sequence[Line]) -> list[list[Row]]:
    """The grids in these lines. If there is none, the error is that of the reading which came nearest."""
    tried, failures = [], []
    for reading in readings(lines):
        try:
            return [square(reading)]
        except PuzzleError as error:
            tried.append(reading)
            failures.append(error)
    for reading in tried:
        with suppress(PuzzleError):
            if stacked := [square(part) for part in _stacked(reading)]:
                return stacked
    filled = [line for line in lines if re.search(r"[\w.]", line.text)]
    counts = []
    for cells in flat(filled) if 0 < len(filled) <= SIZES[-1] ** 2 else ():
        if len(cells) in (SIZE_OF if len(filled) == 1 else (81, 256)):
            return [_unfolded(filled[0].number, cells)]
        counts.append(len(cells))
    if len(filled) < 3 and all(len(reading.rows) < 3 for reading in tried):
        raise _no_grid(filled or lines, counts, prose)
    nearest = min(range(len(tried)), key=lambda index: _distance(tried[index]))
    rows = tried[nearest].rows
    beside = [line for line in prose if rows and rows[0].line - 1 <= line.number <= rows[-1].line + 1]
    if beside and len(rows) < usual_width(rows):
        raise PuzzleError(f"{failures[nearest]} Line {beside[-1].number} was taken for a title, since it has words.")
    raise failures[nearest]


def _stacked(reading: Reading) -> Iterator[Reading]:
    """The rows as several grids, one below another."""
    rows, size = reading.rows, usual_width(reading.rows)
    if len(rows) % max(size, 1):
        rows = [row for row in rows if any(row.cells) and len(row.cells) == size]
    # Grids that touch may as well be one grid that was misread, unless they have the usual size.
    if size in SIZES and len(rows) > size and len(rows) % size == 0:
        starts = range(0, len(rows), size)
        if size == 9 or all(rows[start].line > rows[start - 1].line + 1 for start in starts[1:]):
            yield from (Reading(rows[start : start + size], reading.sheet) for start in starts)


def _distance(reading: Reading) -> int:
    """How far a reading is from a square."""
    width = usual_width(reading.rows)
    uneven = sum(len(row.cells) != width for row in reading.rows)
    return abs(width - len(reading.rows)) + uneven + 20 * (width < SIZES[0]) - reading.sheet


def _no_grid(lines: Sequence[Line], counts: Sequence[int], prose: Sequence[Line]) -> PuzzleError:
    for number, text in [*lines, *prose[:100]]:
        if re.search(r"\d[.,]?\d{0,20}E\+\d\d", text):
            return PuzzleError(
                f"line {number}: a spreadsheet has rounded the puzzle to a number, and its digits are lost. "
                "Format the cells as text, and paste the puzzle in again."
            )
    if lines and sum(len(line.text) for line in lines) >= 12:
        longest = max(re.findall(r"[^\s,;]++", " ".join(line.text for line in lines)), key=len, default="")
        count = len(longest) if len(longest) > 16 or not counts else min(counts, key=lambda count: abs(count - 81))
        shown = count if count < 1000 else "far too many"
        lost = " A spreadsheet drops zeros from the start." if 70 < count < 81 and longest.isdigit() else ""
        return PuzzleError(
            f"line {lines[0].number}: there are {shown} cells. A 9x9 grid needs 81, with '.' or 0 for each empty "
            f"one; other sizes need 16, 25, 36 and so on up to 256.{lost}"
        )
    number, text = min([*lines, *(line for line in prose if not line.text.startswith("#"))], default=(1, ""))
    return PuzzleError(
        f"line {number}: {quoted(text.strip())} is not a puzzle that deduce knows. Give 81 digits with '.' or 0 for "
        "an empty cell, a grid, an f-puzzles link or JSON, an ISS string, or TOML."
    )


def _layout(rows: Sequence[Row]) -> str:
    """The usual boxes, unless bars are drawn for others, as in a 6x6 whose boxes stand upright."""
    size = len(rows)
    usual = box_layout(size)
    drawn = [frozenset(bar for bar in row.bars if 0 < bar < size) for row in rows]
    for width in range(2, size):
        if size % width == 0 and set(drawn) == {frozenset(range(width, size, width))}:
            height = size // width
            return "".join(chr(65 + r // height * height + c // width) for r in range(size) for c in range(size))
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


def _read_marks(draft: Draft, written: Sequence[tuple[int, ...]]) -> None:
    """Pencil marks are clues only where they leave out more than the placed digits do."""
    size, layout, givens = draft.size, draft.layout, list(draft.givens)
    for cell, marks in enumerate(written):
        if len(marks) > 1:
            seen = {
                givens[other]
                for other in draft.grid.cells
                if other // size == cell // size or other % size == cell % size or layout[other] == layout[cell] != "."
            }
            if not seen.union(marks).issuperset(draft.grid.digits):
                draft.restrict(f"the pencil marks in {draft.grid.name(cell)}", cell, marks)
