"""Reads a player's own grid: their digits, and their pencil marks of either kind."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping, Sequence
from math import prod
from typing import NamedTuple

from ..core.errors import PuzzleError, quoted
from ..core.facts import Fact, Relation
from ..core.model import Model
from ..core.puzzle import Puzzle, from_table
from ..formats import load
from ..formats.classic import Written, kept_by_hodoku, players_grid
from ..formats.encoding import MOST_BYTES, decode
from ..formats.recognise import is_classic, normal
from ..tables.board import board_of
from ..tables.ways import find_ways

#: A grid's text or file; rows of digits with 0 where open; a grid that `deduce.load` has read; or, by the names of
#: cells, their digits or lists of candidates.
Source = str | os.PathLike[str] | Sequence[Sequence[int]] | Puzzle | Mapping[str, int | Collection[int]]


class Corner(NamedTuple):
    """A digit's corner marks in one region."""

    digit: int
    places: list[int]
    region: Sequence[int]


class Progress(NamedTuple):
    """The digits that a player has written, apart from givens, and their candidates; both by cell."""

    digits: dict[int, int]
    marks: dict[int, list[int]]
    corners: Sequence[Corner] = ()
    #: Cells that the player has filled, with digits that were not stated.
    done: Sequence[int] = ()

    def erased(self, model: Model) -> int:
        """The candidates that the marks rule out."""
        erased = sum(model.masks[cell] ^ model.only(cell, marks) for cell, marks in self.marks.items())
        for digit, places, region in self.corners:
            erased |= sum(1 << model.candidate(cell, digit) for cell in region if cell not in places)
        return erased


def read_progress(puzzle: Puzzle, source: Source | Progress) -> list[Progress]:
    """What the source may mean, the likelier first. Raises `PuzzleError` if it is no grid of the puzzle's size."""
    if isinstance(source, Progress):
        return [source]
    try:
        if isinstance(source, Mapping):
            return [_by_name(puzzle, source)]
        text = _text_of(source)
        grid = players_grid(text) if is_classic(text) else _as_puzzle(source, text)
    except PuzzleError as error:
        file = f"{os.fspath(source)}: " if isinstance(source, os.PathLike) else ""
        raise PuzzleError(f"the progress: {file}{error}") from None
    size = grid.grid.size if isinstance(grid, Puzzle) else len(grid.rows)
    if size != puzzle.grid.size:
        raise PuzzleError(f"the progress is a grid of size {size}, but the puzzle's is {puzzle.grid.size}.")
    if isinstance(grid, Puzzle):
        return [Progress(_own(puzzle, grid.givens), _marks_of(grid.model()))]
    marks = {cell: list(digits) for cell, digits in enumerate(grid.cells.digits) if digits[1:]}
    return _either_kind(puzzle, grid, Progress(_own(puzzle, grid.placed), kept_by_hodoku(text) | marks))


def _own(puzzle: Puzzle, digits: Sequence[int]) -> dict[int, int]:
    return {cell: digit for cell, digit in enumerate(digits) if digit not in (0, puzzle.givens[cell])}


def _either_kind(puzzle: Puzzle, grid: Written, candidates: Progress) -> list[Progress]:
    """Marks are a cell's candidates, or a digit's places in a box. They look the same, but for their pattern."""
    written, texts = grid.cells.digits, [text for row in grid.rows for text in row.cells]
    unsolved = [cell for cell, given in enumerate(puzzle.givens) if not given]
    bracketed = {cell for cell in unsolved if written[cell] and texts[cell][0] in "([{"}
    marked = bracketed | {cell for cell in unsolved if written[cell][1:]}
    corners, digits = [], {cell: digit for cell, digit in candidates.digits.items() if cell not in bracketed}
    for region in puzzle.grid.regions().values() if marked else ():
        for digit in puzzle.grid.digits if len(region) == puzzle.grid.size else ():
            places = [cell for cell in region if digit in written[cell] and not puzzle.givens[cell]]
            # Without brackets, a lone digit is a mark if its box has it again. Marks may linger once a digit is in.
            filled = digit in (puzzle.givens[cell] for cell in region) or any(
                digits.get(cell) == digit and (bracketed or len(places) == 1) for cell in places
            )
            if places and not filled:
                corners.append(Corner(digit, places, region))
                digits = {cell: other for cell, other in digits.items() if cell not in places}
    if not corners:
        return [candidates]
    sparse = any(not written[cell] for cell in unsolved) and all(corner.places[1:] for corner in corners)
    return [Progress(digits, {}, corners), candidates][:: 1 if sparse else -1]


def _by_name(puzzle: Puzzle, source: Mapping[str, int | Collection[int]]) -> Progress:
    """As `Trace.candidates` gives them: a rule's unknowns are passed over, and cells that are filled are left out."""
    grid, digits, marks = puzzle.grid, list(puzzle.givens), {}
    cells = {grid.name(cell): cell for cell in grid.cells}
    for name, value in source.items():
        cell, values = cells.get(str(name).lower()), list(value) if isinstance(value, Collection) else [value]
        if cell is None and name not in puzzle.model().names:
            raise PuzzleError(f"{quoted(name)} is not a cell. Cells run from r1c1 to {grid.name(grid.cells[-1])}.")
        if cell is not None and not (values and all(isinstance(v, int) and v in grid.digits for v in values)):
            raise PuzzleError(f"{name} has {quoted(value)}. Give a digit from 1 to {grid.size}, or a list of them.")
        if cell is not None and isinstance(value, int):
            digits[cell] = value
        elif cell is not None:
            marks[cell] = values
    # In a whole position, the open cells of each row and column have just as many digits between them.
    lines = [[c for c in marks if grid.position(c)[axis] == line] for axis in (0, 1) for line in range(grid.size)]
    whole = marks and all(len({digit for cell in line for digit in marks[cell]}) == len(line) for line in lines)
    done = [cell for cell in grid.cells if whole and not digits[cell] and cell not in marks]
    return Progress(_own(puzzle, digits), marks, done=done)


def _text_of(source: Source) -> str:
    if not isinstance(source, os.PathLike):
        return normal(source) if isinstance(source, str) else ""
    try:
        with open(source, "rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise PuzzleError(f"cannot be read: {error.strerror}.") from None
    return normal(decode(data))


def _as_puzzle(source: Source, text: str) -> Puzzle:
    if isinstance(source, Puzzle):
        return source
    if isinstance(source, str) and re.match(r'\s*(\w+://|\{\s*")', source):
        raise PuzzleError("a player's entries are not read from a link or JSON. Give the digits as a grid.")
    if isinstance(source, str | os.PathLike):
        return load(text)
    return from_table({"size": len(source), "givens": "\n".join(" ".join(map(str, row)) for row in source)})


def _marks_of(model: Model) -> dict[int, list[int]]:
    left = model.everything
    for fact in model.facts:
        left &= _marked(model, fact) | ~fact.scope if fact.rule else -1
    return {cell: model.values_in(left, cell) for cell in model.grid.cells if model.masks[cell] & ~left}


def _marked(model: Model, fact: Fact) -> int:
    """The candidates that a fact of pencil marks leaves. Such a fact limits each of its cells by itself."""
    ways = find_ways(board_of(model), fact, fact.scope, lambda: None) if isinstance(fact, Relation) else None
    if not ways or ways.count != prod((ways.support & model.masks[cell]).bit_count() for cell in fact.variables):
        raise PuzzleError("the progress has clues of its own. Give only the digits, or a grid of pencil marks.")
    return ways.support
