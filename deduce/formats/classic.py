"""Reads a classic sudoku as people paste and save it: on one line, drawn, from a spreadsheet or with pencil marks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from math import isqrt
from typing import NamedTuple

from ..core.errors import PuzzleError, quoted
from ..core.puzzle import SIZES, Puzzle
from .classic_blocks import blocks_in
from .classic_cells import Cells, read_cells
from .classic_lines import SIZE_OF, SUKAKU, VARIANT, Line, sort_lines, strings_in, tidy
from .classic_regions import drawn_layout, is_layout, named_layout, repeats
from .classic_rows import Reading, Row, flat, readings, usual_width
from .classic_square import square
from .draft import Draft

#: In a line of HoDoKu, the field after the grid lists removed candidates, each as digit, row and column.
_REMOVED = r"(?m)^[ \t]*+:[\w-]*+:\w*+:[+.\d]{81,162}+:([^:\n]*+)"


class Written(NamedTuple):
    """One grid of a text."""

    rows: list[Row]
    cells: Cells

    @property
    def placed(self) -> list[int]:
        return [digits[0] if len(digits) == 1 else 0 for digits in self.cells.digits]


def read_classic(text: str) -> Puzzle:
    return classic_draft(text).finish()


def classic_draft(text: str, with_rules: bool = False) -> Draft:
    """A grid `with_rules` beside it needs no givens, and so may be the regions alone."""
    squares, prose = _squares_in(text)
    layouts = [rows for rows in squares if is_layout([cell for row in rows for cell in row.cells])]
    if with_rules and len(layouts) == len(squares) == 1:
        squares.append(_unfolded(0, "." * len(layouts[0]) ** 2))
    layouts = layouts[:1] if len(layouts) < len(squares) else []
    grids = [Written(rows, read_cells(rows)) for rows in squares if rows not in layouts]
    # The same puzzle may be shown again, further on or solved.
    grid, *others = sorted(grids, key=lambda written: -written.placed.count(0))
    draft = Draft(len(grid.rows))
    _check_likeness(grid, text)
    unsolved = [written for written in grids if not all(written.placed)]
    for other in others:
        if not _goes_with(other, grid):
            raise _several([written.rows[0].line for written in (unsolved if unsolved[1:] else grids)])
        if all(other.placed):
            draft.stored_solution = tuple(other.placed)
        elif other.cells != grid.cells:
            draft.warnings.append(f"The grid at line {other.rows[0].line} is taken for a player's and is left out.")
    draft.layout = named_layout(layouts[0], draft.size) if layouts else drawn_layout(grid.rows)
    draft.givens = grid.placed
    _read_marks(draft, grid.cells.digits)
    for cell, digits in kept_by_hodoku(text).items():
        draft.restrict("the removed candidates", cell, digits)
    draft.warnings += [grid.cells.warning] if grid.cells.warning else []
    _account_for(draft, grid, tidy(text), prose)
    return draft


def players_grid(text: str) -> Written:
    """The grid that shows where a player stands: of several, the last that is not solved."""
    grids = [Written(rows, read_cells(rows, marked_up=True)) for rows in _squares_in(text)[0]]
    if grids[1:]:
        classic_draft(text)  # It refuses grids of different puzzles.
    return next((grid for grid in reversed(grids) if not all(grid.placed)), grids[0])


def _squares_in(text: str) -> tuple[list[list[Row]], list[Line]]:
    """The rows of each grid in a text, and the words round them."""
    strings, lines, prose = sort_lines(text)
    if len(strings) > 20:
        raise _several([line.number for line in strings])
    squares = [_unfolded(number, _string_cells(string)) for number, string in strings]
    if not strings or sum(bool(re.search("[0-9A-P]", line.text)) for line in lines) >= SIZES[0]:
        squares += _squares(lines, prose)
    else:
        for line in (line for line in lines if len(line.text) > 81):
            with suppress(PuzzleError):
                squares += _squares([line], ())
    return squares, prose


def kept_by_hodoku(text: str) -> dict[int, list[int]]:
    """For each cell that has lost candidates, the digits that were not removed."""
    found, kept = re.search(_REMOVED, text), dict[int, list[int]]()
    for triple in found[1].split() if found else ():
        if not re.fullmatch("[1-9]{3}", triple):
            raise PuzzleError(f"{quoted(triple)} is not a removed candidate. Write its digit, row and column: 374.")
        digit, row, column = map(int, triple)
        cell = 9 * row + column - 10
        kept[cell] = [other for other in kept.get(cell, range(1, 10)) if other != digit]
    return kept


def _check_likeness(grid: Written, text: str) -> None:
    """A code or a checksum may happen to have as many characters as a grid. No sudoku repeats itself so much."""
    size = len(grid.rows)
    if repeats(grid.placed) >= 2 * size and (size > 9 or re.search("[A-Za-z]", text)):
        raise PuzzleError(
            f"line {grid.rows[0].line}: this is not a layout that deduce knows. It has as many cells as a grid of size "
            f"{size}, but too many repeats to be a sudoku. Give the digits alone, or type the puzzle in as TOML."
        )


def _account_for(draft: Draft, grid: Written, text: str, prose: Sequence[Line]) -> None:
    """Say what stands beside the grid that may be a rule, or be the puzzle of which the grid is the solution."""
    used = "".join(cell for row in grid.rows for cell in row.cells)
    for run in re.findall(rf"(?<![\w.])[\w.]{{{max(65, draft.size**2 - 9)},}}+", text)[:20]:
        if run not in used and not strings_in(run) and re.search(r"[^\W_]", run) and len(set(run)) <= draft.size + 2:
            if all(draft.givens):
                raise _no_grid([Line(text.count("\n", 0, text.index(run)) + 1, run)], [], [])
            draft.unread.append(run[:200])
            draft.warnings.append(f"The {len(run):,} characters {quoted(run)} are no grid, and are not read.")
    for _, words in prose:
        if found := re.search(VARIANT, words[:1000]):
            draft.unread.append(words[:1000].strip(' \t#/,;"'))
            if len(draft.unread) == 1 or not draft.warnings:
                draft.warnings.append(
                    f"The text says {quoted(found[0])}, but words beside a grid are never read as rules. "
                    "To add a rule, edit the TOML that `deduce convert` writes."
                )


def _several(starts: Sequence[int]) -> PuzzleError:
    return PuzzleError(
        f"there are {len(starts):,} puzzles here, the second at line {sorted(starts)[1]}. "
        "Give one, or give them all to `deduce rate`."
    )


def _goes_with(other: Written, grid: Written) -> bool:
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
    blocks = [block for block in blocks_in(lines) if sum(bool(re.search(r"\w", row.text)) for row in block.lines) > 1]
    if blocks and all(block.grids for block in blocks):
        return [rows for block in blocks for rows in block.grids]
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
