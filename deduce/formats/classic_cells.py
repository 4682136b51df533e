"""What each cell of a pasted classic holds: nothing, a digit, or pencil marks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..core.errors import PuzzleError, quoted
from .classic_rows import Row

_BLANKS = " ._*?xX-"
_ALPHABET = "ABCDEFGHIJKLMNOP"
_FROM_ONE = "123456789" + _ALPHABET
_NUMBER = re.compile(r"\+?0?(\d\d?)(?:[.,]0{1,4})?")


class Cells(NamedTuple):
    #: For each cell in reading order, the digits written in it.
    digits: list[tuple[int, ...]]
    #: How the symbols were read, where the result will be spelt differently.
    warning: str = ""


def read_cells(rows: Sequence[Row], marked_up: bool = False) -> Cells:
    """The rows are square. If they are known to be `marked_up` by a player, 12 is two marks. Raises `PuzzleError`."""
    size, written = len(rows), [cell for row in rows for cell in row.cells]
    symbols = _symbols(written, size)
    digits = []
    for index, cell in enumerate(written):
        read = _digits(cell, symbols, size)
        if read is None:
            marks = ", or several for pencil marks" if len(cell) > 2 else ""
            lost = " If an empty last row and column were dropped, put 0 in the last cell."
            raise PuzzleError(
                f"{_place(rows, index)} holds {quoted(cell)}. In a grid of {size**2} cells, write a digit from 1 to "
                f"{size}{marks}, or '.' or 0 for an empty cell.{lost * (size == 8 and cell == '9')}"
            )
        digits.append(read)
    marked = [index for index, read in enumerate(digits) if len(read) > 1]
    if marked and not marked_up and () in digits and all(re.fullmatch("1[2-6]", written[index]) for index in marked):
        cell = written[marked[0]]
        raise PuzzleError(
            f"{_place(rows, marked[0])} holds {cell}, which could be pencil marks or a number that is too large. "
            f"Write {{{cell}}} for marks, or a digit from 1 to {size}."
        )
    if symbols and not _FROM_ONE.startswith(symbols):
        return Cells(digits, f"The symbols {symbols[0]} to {symbols[-1]} are read, and shown, as 1 to {size}.")
    return Cells(digits)


def _place(rows: Sequence[Row], index: int) -> str:
    row, column = divmod(index, len(rows))
    return f"line {rows[row].line}: r{row + 1}c{column + 1}"


def _symbols(written: Sequence[str], size: int) -> str:
    """The characters that stand for 1, 2, 3...; none if the cells are numbers that may have two digits."""
    used = set("".join(written).upper())
    letters = used & set(_ALPHABET)
    if len(letters) > 1 and used.isdisjoint("123456789"):
        return _ALPHABET[:size]
    if size <= 9:
        return _FROM_ONE[:size]
    numbers = sum(bool(re.fullmatch("1[0-6]", cell)) for cell in written)
    if (numbers and len(letters) < 2) or (not letters and any(len(cell) > 1 for cell in written)):
        return ""
    zeros = sum("0" in cell for cell in written if len(cell) == 1)
    # Zero is a symbol if it is as rare as one, and the highest symbol is missing.
    from_zero = "0" in used and zeros <= size and _FROM_ONE[size - 1] not in used
    return ("0" + _FROM_ONE)[:size] if from_zero else _FROM_ONE[:size]


def _digits(cell: str, symbols: str, size: int) -> tuple[int, ...] | None:
    bare = cell.strip("()[]{} ")
    if not bare.strip(_BLANKS):
        return ()
    if bare.upper() in set(symbols):
        return (symbols.index(bare.upper()) + 1,)
    if (number := _NUMBER.fullmatch(bare)) and (not symbols or int(number[1]) <= min(size, 9)):
        return None if int(number[1]) > size else (int(number[1]),) * (int(number[1]) > 0)
    if len(bare) == size and symbols and all(c in (s, ".", "0") for c, s in zip(bare.upper(), symbols, strict=True)):
        return tuple(digit for digit, mark in enumerate(bare.upper(), 1) if mark == symbols[digit - 1]) or None
    # Forum posts flag the cells of a pattern, and SudoCue puts u before the player's own digits.
    bare = bare.strip("*#^+@").removeprefix("u")
    marks = re.split("[ ,/]+", bare) if not symbols else list(re.sub("[ ,/]", "", bare).upper())
    known = list(symbols) or [str(digit) for digit in range(1, size + 1)]
    if not marks or not set(marks) <= set(known) or len(set(marks)) < len(marks):
        return None
    return tuple(sorted(known.index(mark) + 1 for mark in marks))
