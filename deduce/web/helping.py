"""Help from where a player stands: their mistakes, a hint, and the solution that fog is lifted by."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..core.bits import bits
from ..core.errors import PuzzleError
from ..core.puzzle import Puzzle
from ..core.views import Views
from ..hints import Hint, hint
from ..hints.mistakes import BROKEN_PUZZLE, Mistake, checked
from ..hints.progress import Corner, Progress
from ..render.focus import Focus
from ..render.marks import Marks
from ..render.picture import Picture
from ..setting import check
from ..walkthrough import Passage
from ..words import Words
from .request import Reply, Request


def solution(request: Request) -> Reply:
    """The setter's solution, or else the only one; empty if there is neither."""
    puzzle = request.puzzle
    if _setters(puzzle):
        return {"solution": puzzle.stored_solution}
    found = check(puzzle, time_limit=request.seconds, progress=request.note)
    return {"solution": [digit for row in found.grids[0] for digit in row] if found.solutions == 1 else []}


def mistakes(request: Request) -> Reply:
    puzzle = request.puzzle
    progress = _progress(request, puzzle)
    return _verdict(puzzle, progress._replace(corners=list(_corners(request, puzzle, progress))), request.seconds)


def advise(request: Request) -> Reply:
    """All three levels of a hint, or a verdict if the grid is wrong or finished."""
    puzzle = request.puzzle
    progress = _progress(request, puzzle)
    if any(_against_the_setter(puzzle, progress)) or all(_digits(puzzle, progress)):
        return _verdict(puzzle, progress, request.seconds)
    found = hint(puzzle, progress, level=3, time_limit=request.seconds)
    if puzzle.unread and _setters(puzzle) and _departs(found, puzzle):
        return {"status": "misread", "nudges": []}
    if found.status in ("wrong", "solved"):
        return _verdict(puzzle, progress, request.seconds)
    passages, picture = found._passages, Picture(puzzle)
    nudges = [found._at(1), found._at(2)] * (found.status != "contradiction")
    placed = [
        (p.board.model, candidate) for p in passages for candidate in bits(p.placed & p.board.model.cell_candidates)
    ]
    return {
        "status": found.status,
        "nudges": [{"lead": h._lead, "bullets": h._bullets, "cells": _where(h._about)} for h in nudges],
        "steps": [_step(picture, passage) for passage in passages],
        "placed": [(candidate // model.size, model.value_of[candidate]) for model, candidate in placed],
        "warnings": [warning for warning in found.warnings if warning not in puzzle.warnings],
    }


def _departs(found: Hint, puzzle: Puzzle) -> bool:
    """Whether a hint goes against the setter's solution. A rule that was not read may change those that were."""
    right = {puzzle.grid.name(cell): digit for cell, digit in enumerate(puzzle.stored_solution)}
    return found.status in ("wrong", "contradiction") or any(
        any(right.get(name, value) != value for name, value in step.placed)
        or any(right.get(name) == value for name, value in step.removed)
        for step in found.steps
    )


def _where(passages: Iterable[Passage]) -> list[int]:
    """The steps' houses and clues, which do not give away the cell in them. Too many would show nothing."""
    cells = set[int]()
    for passage in passages:
        model = passage.board.model
        focus = Focus(_before(passage), [move.deduction for move in passage.moves])
        clues = [fact.rule.cells for fact in focus.facts if fact.rule and len(fact.rule.cells) <= model.size]
        about = focus.house_cells.union(focus.cells(focus.variables), *clues)
        more = cells | (about or focus.cells(model.variables_in(focus.premises)))
        if cells and len(more) * 2 > model.cell_count:
            break
        cells = more
    return sorted(cells)


def _before(passage: Passage) -> Words:
    first = passage.moves[0]
    return Words(passage.board, first.candidates, first.known, passage.removed, passage.placed)


def _step(picture: Picture, passage: Passage) -> Reply:
    marks = Marks(picture, _before(passage), [move.deduction for move in passage.moves])
    layers, focus = marks.layers(bare=True), marks.focus
    changed = focus.model.variables_in(focus.premises | passage.removed | passage.placed)
    return {
        "heading": passage.heading,
        "lines": passage.lines,
        "inferences": [line.strip() for line in passage.inferences],
        "lesson": passage.lesson,
        "covered": sorted(focus.house_cells | focus.cells([*focus.variables, *changed])),
        "under": "".join(layers.under),
        "over": "".join(layers.over),
    }


def _verdict(puzzle: Puzzle, progress: Progress, seconds: float) -> Reply:
    found: list[Mistake] | None = list(_against_the_setter(puzzle, progress))
    # The setter's solution outranks a reading that is known to be partial.
    if not (by_setter := bool(puzzle.unread and _setters(puzzle))):
        found = checked(puzzle, Views(puzzle).at(puzzle._lit_by(())), [progress], seconds)[1]
    if found == [BROKEN_PUZZLE]:
        return {"status": "broken", "mistakes": []}
    is_full = all(_digits(puzzle, progress))
    status = "wrong" if found else "unknown" if found is None else "solved" if is_full else "right"
    return {"status": status, "mistakes": [mistake._asdict() for mistake in found or ()], "bySetter": by_setter}


def _setters(puzzle: Puzzle) -> Sequence[int]:
    return puzzle.stored_solution if all(puzzle.stored_solution) else ()


def _against_the_setter(puzzle: Puzzle, progress: Progress) -> Iterator[Mistake]:
    """Where some rules were not read, only the setter's solution shows all that is wrong."""
    for cell, right in enumerate(_setters(puzzle) if puzzle.unread else ()):
        name = puzzle.grid.name(cell)
        if progress.digits.get(cell, right) != right:
            yield Mistake((cell,), f"{name} is not {progress.digits[cell]} in the setter's solution.")
        elif right not in progress.marks.get(cell, [right]):
            yield Mistake((cell,), f"The pencil marks in {name} leave out its digit in the setter's solution.")


def _digits(puzzle: Puzzle, progress: Progress) -> list[int]:
    return [progress.digits.get(cell, given) for cell, given in enumerate(puzzle._lit_givens())]


def _progress(request: Request, puzzle: Puzzle) -> Progress:
    """The player's digits, and their centre marks as candidates."""
    digits = _by_cell([[digit] if digit else [] for digit in request.get("digits", list)], "digits", puzzle)
    givens = puzzle._lit_givens()
    own = {cell: digit for cell, (digit,) in digits.items() if digit != givens[cell]}
    return Progress(own, _by_cell(request.get("centre", list, []), "centre", puzzle))


def _corners(request: Request, puzzle: Puzzle, progress: Progress) -> Iterator[Corner]:
    """Two or three corner marks in a region are a digit's places there. Others may mean anything."""
    marks, digits = _by_cell(request.get("corner", list, []), "corner", puzzle), _digits(puzzle, progress)
    for region in puzzle.grid.regions().values():
        for digit in set(puzzle.grid.digits) - {digits[cell] for cell in region}:
            places = [cell for cell in region if digit in marks.get(cell, ())]
            if len(places) in (2, 3) and len(region) == puzzle.grid.size:
                yield Corner(digit, places, region)


def _by_cell(lists: Sequence[Any], key: str, puzzle: Puzzle) -> dict[int, list[int]]:
    grid = puzzle.grid
    fit = (isinstance(each, list) and all(type(d) is int and d in grid.digits for d in each) for each in lists)
    if len(lists) not in (0, len(grid.cells)) or not all(fit):
        raise PuzzleError(
            f"the request's {key!r} needs an entry for each of {len(grid.cells)} cells, up to {grid.size}."
        )
    return {cell: sorted(set(digits)) for cell, digits in enumerate(lists) if digits}
