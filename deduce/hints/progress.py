"""A player's own grid, and what is wrong with it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import prod
from time import monotonic
from typing import NamedTuple

from ..core.clock import deadline_after
from ..core.errors import PuzzleError
from ..core.facts import Fact, Relation
from ..core.model import Model
from ..core.puzzle import Puzzle, from_table
from ..formats import load
from ..tables.board import Board, board_of
from ..tables.ways import find_ways
from ..words import capital, listed

#: A grid's text or file, rows of digits with 0 where open, or a grid that `deduce.load` has read.
Source = str | os.PathLike[str] | Sequence[Sequence[int]] | Puzzle


class Progress(NamedTuple):
    """The digits that a player has written, apart from givens, and their pencil marks; both by cell."""

    digits: dict[int, int]
    marks: dict[int, list[int]]


class Mistake(NamedTuple):
    cells: tuple[int, ...]
    text: str


BROKEN_PUZZLE = Mistake((), "The puzzle has no solution. `deduce check` shows why.")


def read_progress(puzzle: Puzzle, source: Source) -> Progress:
    """Raises `PuzzleError` if the source is not a grid of the puzzle's size."""
    try:
        grid = _as_puzzle(source)
    except PuzzleError as error:
        raise PuzzleError(f"the progress: {error}") from None
    size, model = puzzle.grid.size, grid.model()
    if grid.grid.size != size:
        raise PuzzleError(f"the progress is a grid of size {grid.grid.size}, but the puzzle's is {size}.")
    left = model.everything
    for fact in model.facts:
        left &= _marked(model, fact) | ~fact.scope if fact.rule else -1
    marks = {cell: model.values_in(left, cell) for cell in model.grid.cells if model.masks[cell] & ~left}
    return Progress({c: d for c, d in enumerate(grid.givens) if d and d != puzzle.givens[c]}, marks)


def _marked(model: Model, fact: Fact) -> int:
    """The candidates that a fact of pencil marks leaves. Such a fact limits each of its cells by itself."""
    ways = find_ways(board_of(model), fact, fact.scope, lambda: None) if isinstance(fact, Relation) else None
    if not ways or ways.count != prod((ways.support & model.masks[cell]).bit_count() for cell in fact.variables):
        raise PuzzleError("the progress has clues of its own. Give only the digits, or a grid of pencil marks.")
    return ways.support


def _as_puzzle(source: Source) -> Puzzle:
    if isinstance(source, Puzzle):
        return source
    if isinstance(source, str) and re.match(r'\s*(\w+://|\{\s*")', source):
        raise PuzzleError("a player's entries are not read from a link or JSON. Give the digits as a grid.")
    if isinstance(source, str | os.PathLike):
        return load(source)
    return from_table({"size": len(source), "givens": "\n".join(" ".join(map(str, row)) for row in source)})


def plain_mistakes(puzzle: Puzzle, board: Board, progress: Progress) -> list[Mistake]:
    """What a player could see for themselves: a changed given, a repeat, or a clue that is already broken."""
    name = puzzle.grid.name
    changed = [
        Mistake((cell,), f"{name(cell)} is a given {puzzle.givens[cell]}, but your grid has {digit} there.")
        for cell, digit in progress.digits.items()
        if puzzle.givens[cell]
    ]
    digits = {cell: digit for cell, digit in enumerate(puzzle.givens) if digit} | progress.digits
    return changed or list(_repeats(board, digits, progress)) or list(_broken_clues(board, digits, progress))


def _repeats(board: Board, digits: Mapping[int, int], progress: Progress) -> Iterator[Mistake]:
    for pair in combinations(sorted(digits), 2):
        own = tuple(cell for cell in pair if cell in progress.digits)
        if own and digits[pair[0]] == digits[pair[1]] and (group := board.shared_group(*pair)):
            names = listed(map(board.model.grid.name, pair))
            yield Mistake(own, f"{names} are both {digits[pair[0]]}, which repeats in {group.name}.")


def _broken_clues(board: Board, digits: Mapping[int, int], progress: Progress) -> Iterator[Mistake]:
    model, told = board.model, set()
    written = sum(1 << model.candidate(cell, digit) for cell, digit in digits.items())
    live = model.everything & ~model.scope(digits) | written
    for relation in model.relations:
        own = tuple(cell for cell in relation.variables if cell in progress.digits)
        ways = find_ways(board, relation, live, lambda: None) if own and relation.name not in told else None
        if ways and not ways.support:
            told.add(relation.name)
            held = [f"{model.names[cell]} = {digits[cell]}" for cell in relation.variables if cell in digits]
            yield Mistake(
                own,
                f"{capital(relation.name)} cannot be met with {listed(held[:9])}{' and the rest' * (len(held) > 9)}.",
            )


def hidden_mistakes(puzzle: Puzzle, progress: Progress, time_limit: float | None) -> list[Mistake] | None:
    """What only a search shows: entries that are in no solution. None if it cannot tell in time.

    The search decides only whether to warn. No step of a hint comes from it.
    """
    from ..setting import check

    deadline = deadline_after(time_limit)
    found = check(puzzle, time_limit=time_limit, true_candidates=True)
    if found.solutions == 0:
        return [BROKEN_PUZZLE]
    if found.true_candidates is None:
        return None
    true, name = list(found.true_candidates.values()), puzzle.grid.name
    mistakes = [Mistake((c,), f"{name(c)} is not {d}.") for c, d in progress.digits.items() if d not in true[c]]
    mistakes += [
        Mistake((cell,), f"The pencil marks in {name(cell)} leave out its digit.")
        for cell, marks in progress.marks.items()
        if not set(marks) & set(true[cell])
    ]
    if mistakes or found.solutions == 1:
        return mistakes
    givens = [progress.digits.get(cell, given) for cell, given in enumerate(puzzle.givens)]
    together = check(Puzzle(puzzle.grid, givens, puzzle.rules), time_limit=deadline - monotonic())
    if together.solutions == 0:
        clash = f": {listed(together.conflict)} conflict" if together.conflict else ""
        return [Mistake((), f"Each of your digits fits some solution, but no solution has them all{clash}.")]
    return [] if together.grids else None
