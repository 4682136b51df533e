"""Which clues conflict, and which are not needed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ..core.bits import union
from ..core.errors import PuzzleError
from ..core.model import Model
from ..core.puzzle import Puzzle
from .clues import Clue, allowed_by, clues_of, switches_of, without
from .solutions import Solutions, digits_of
from .solver import Solver


class _Trial:
    """Asks whether some of a puzzle's givens and local clues can hold, under all of its general rules."""

    def __init__(self, puzzle: Puzzle, tick: Callable[[], None]) -> None:
        model = puzzle.model(tick)
        self._clues = [clue for clue in clues_of(puzzle) if not clue.general]
        # Minimising only chooses among the grids that the other rules allow.
        facts = [fact for fact in model.facts if not (fact.rule and fact.rule.objective)]
        self._solver = Solver(model, tick, facts, switches_of(self._clues))
        self._free = model.everything | union(clue.freedom for clue in self._clues)

    def core(self, kept: Sequence[int]) -> list[int] | None:
        """Of the clues with these indexes, some that cannot all hold; None if all can."""
        if self._solver.solve(self._free & ~union(self._clues[index].freedom for index in kept)) is not None:
            return None
        return [index for index in kept if self._clues[index].freedom & self._solver.core]


def conflicts(puzzle: Puzzle, tick: Callable[[], None]) -> Iterator[list[Clue]]:
    """Ever smaller sets of clues that have no solution. In the last, each clue is needed.

    The local clues are cut down first, since a setter takes the general rules for granted.
    """
    clues = clues_of(puzzle)
    local, general = [clue for clue in clues if not clue.general], [clue for clue in clues if clue.general]
    dropped = [clue for clue in general if clue.rule is not None and puzzle.rules[clue.rule].objective]
    trial = _Trial(without(puzzle, dropped) if dropped else puzzle, tick)
    kept = trial.core(range(len(local)))
    assert kept is not None

    def conflict(indexes: list[int]) -> list[Clue]:
        return [*(clue for clue in general if clue not in dropped), *(local[index] for index in indexes)]

    yield conflict(kept)
    for index in list(kept):
        if index in kept and (fewer := trial.core([other for other in kept if other != index])) is not None:
            kept = fewer
            yield conflict(kept)
    # A rule that another needs cannot be deleted, so it is tried again once the others have been.
    waiting = [(clue, True) for clue in general if clue not in dropped]
    for clue, first_try in waiting:
        try:
            rest = without(puzzle, [*dropped, clue])
        except PuzzleError:
            waiting += [(clue, False)] * first_try
            continue
        if _Trial(rest, tick).core(kept) is not None:
            dropped.append(clue)
            yield conflict(kept)


def unneeded(puzzle: Puzzle, solution: int, tick: Callable[[], None]) -> Iterator[Clue]:
    """Each clue that could be deleted, by itself, with this still the only solution."""
    model, clues = puzzle.model(), clues_of(puzzle)
    solver = Solver(model, tick, switches=switches_of(clues))
    minimising = any(rule.objective for rule in puzzle.rules)
    for clue in clues:
        tick()
        if clue.implied:
            continue
        try:
            rest = without(puzzle, [clue])
        except PuzzleError:
            continue
        if not _keeps(rest, model, solution):
            continue
        # Switching the clue off is much quicker than a new search, but deleting it may change the other rules.
        if not minimising and not clue.general:
            solver.prefer = solution
            other = solver.solve(allowed_by(puzzle) | clue.freedom, model.answer_candidates & ~solution)
            if other is not None and _keeps(rest, model, other):
                continue
            if other is None and len(rest.model(tick).facts) + len(clue.facts) == len(model.facts):
                yield clue
                continue
        solutions = Solutions(rest, tick)
        if solutions.first == solution and solutions.outside(solution) is None:
            yield clue


def _keeps(rest: Puzzle, model: Model, solution: int) -> bool:
    """Whether a solution is still one with a clue deleted. It is not if some of the answer went with the clue."""
    answer = model.answer_in(solution)
    names = {unknown.name for rule in rest.rules for unknown in rule.answer_unknowns()}
    return names == answer.keys() and rest.accepts(digits_of(model, solution), answer)
