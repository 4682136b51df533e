"""Reads the two one-line forms of a 9x9 killer sudoku."""

from __future__ import annotations

import re
from string import ascii_letters, ascii_uppercase, digits

from ..core.errors import PuzzleError, quoted
from .draft import Draft

_MOVES = {"<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0), "`": (-1, -1), "'": (-1, 1), ",": (1, -1), ".": (1, 1)}
_SUMS = digits + ascii_uppercase + ascii_letters[:10]


def read_killer(text: str, draft: Draft | None = None) -> Draft:
    """The puzzle in a string, on top of any grid that came with it."""
    draft = draft or Draft(9)
    if draft.size != 9:
        raise PuzzleError(f"a killer string has size 9, but the grid that comes with it has size {draft.size}.")
    numbered = text.startswith("3x3:")
    cages: dict[tuple[int, int], list[int]] = {}
    for cell, cage in enumerate(_numbered(text, draft) if numbered else _pointed(text, draft)):
        cages.setdefault(cage, []).append(cell)
    for (total, _), cells in cages.items():
        if total:
            draft.add(f"the cage at {draft.grid.name(cells[0])}", "killer-cage", cells, sum=total)
        elif len(cells) > 1 and not numbered:  # There, a cell with sum 0 is in no cage.
            draft.add(f"the cage at {draft.grid.name(cells[0])}", "killer-cage", cells)
    return draft


def _numbered(text: str, draft: Draft) -> list[tuple[int, int]]:
    """Each cell's sum and cage from "3x3::k:" and 81 numbers, each 256 times the sum plus the cage."""
    _, diagonals, _, *numbers = "".join(text.split()).rstrip(":").split(":")
    if len(numbers) != 81:
        raise PuzzleError(f"the killer string has {len(numbers)} numbers after its 'k:'. It needs 81, one a cell.")
    for cell, number in enumerate(numbers):
        if not re.fullmatch("[0-9]{1,5}", number):
            raise PuzzleError(f"the killer string has {quoted(number)} for {draft.grid.name(cell)}. Write a number.")
    for direction in ("up-right", "down-right") if diagonals else ():
        draft.add("the diagonals", "diagonal", direction=direction)
    return [divmod(int(number), 256) for number in numbers]


def _pointed(text: str, draft: Draft) -> list[tuple[int, int]]:
    """Each cell's sum and cage from 81 characters, each a sum or a pointer to a neighbour in the same cage."""
    cages = []
    for start in draft.grid.cells:
        cell: int | None = start
        seen = set()
        while cell is not None and text[cell] in _MOVES and cell not in seen:
            seen.add(cell)
            cell = draft.grid.move(cell, *_MOVES[text[cell]])
        if cell is None or cell in seen:
            raise PuzzleError(
                f"the killer string's pointers from {draft.grid.name(start)} never reach a sum. "
                "Each cage needs one cell with 0-9, A-Z or a-j."
            )
        cages.append((_SUMS.index(text[cell]), cell))
    return cages
