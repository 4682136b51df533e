"""What is wrong with a player's own grid."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from ..core.clock import deadline_after
from ..core.puzzle import Puzzle
from ..tables.board import Board, board_of
from ..tables.ways import find_ways
from ..words import capital, listed
from .progress import Progress

if TYPE_CHECKING:
    from ..setting import Diagnosis


class Mistake(NamedTuple):
    cells: tuple[int, ...]
    text: str


BROKEN_PUZZLE = Mistake((), "The puzzle has no solution. `deduce check` shows why.")


def checked(
    puzzle: Puzzle, view: Puzzle, readings: Sequence[Progress], time_limit: float
) -> tuple[Progress, list[Mistake] | None]:
    """The first reading that has no mistake, or else the first with its mistakes. None if time ran out.

    A search finds what a player could not see. It decides only whether to warn: no step of a hint comes from it.
    """
    deadline, found, verdicts = deadline_after(time_limit), None, []
    for progress in readings:
        mistakes: list[Mistake] | None = _plain_mistakes(view, board_of(view.model()), progress)
        if not mistakes and any(progress) and not _fits_stored(puzzle, progress):
            from ..setting import check

            found = found or check(puzzle, time_limit=time_limit, true_candidates=True)
            mistakes = _hidden_mistakes(found, progress, deadline)
        if not mistakes:
            return progress, mistakes
        verdicts.append((progress, mistakes))
    return verdicts[0]


def _fits_stored(puzzle: Puzzle, progress: Progress) -> bool:
    """Whether the source's own solution is one, and agrees with the player. That spares a search."""
    stored = puzzle.stored_solution
    return (
        bool(stored)
        and all(stored[cell] == digit for cell, digit in progress.digits.items())
        and all(stored[cell] in marks for cell, marks in progress.marks.items())
        and all(any(stored[cell] == digit for cell in places) for digit, places, _ in progress.corners)
        and not any(rule.objective or any(rule.answer_unknowns()) for rule in puzzle.rules)
        and puzzle.accepts(stored)
    )


def _plain_mistakes(puzzle: Puzzle, board: Board, progress: Progress) -> list[Mistake]:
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


def _hidden_mistakes(found: Diagnosis, progress: Progress, deadline: float) -> list[Mistake] | None:
    """Entries that are in no solution."""
    from ..setting import check

    puzzle = found.puzzle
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
    mistakes += [
        Mistake(tuple(places), f"The corner marks for {digit} in {listed(map(name, places))} leave out its place.")
        for digit, places, _ in progress.corners
        if not any(digit in true[cell] for cell in places)
    ]
    if mistakes or found.solutions == 1:
        return mistakes
    givens = [progress.digits.get(cell, given) for cell, given in enumerate(puzzle.givens)]
    together = check(Puzzle(puzzle.grid, givens, puzzle.rules), time_limit=deadline - monotonic())
    if together.solutions == 0:
        clash = f": {listed(together.conflict)} conflict" if together.conflict and not puzzle.fog else ""
        return [Mistake((), f"Each of your digits fits some solution, but no solution has them all{clash}.")]
    return [] if together.grids else None
