"""Which clues conflict, and which are not needed."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..bits import union
from ..errors import PuzzleError
from ..puzzle import Puzzle
from .clues import Clue, allowed_by, clues_of, switches_of, without
from .solutions import Solutions, digits_of
from .solver import Solver


def conflicts(puzzle: Puzzle, tick: Callable[[], None]) -> Iterator[list[Clue]]:
    """Ever smaller sets of clues that have no solution. In the last, each clue is needed."""
    model = puzzle.model()
    # Minimising only chooses among the grids that the other rules allow.
    clues = [clue for clue in clues_of(puzzle) if clue.rule is None or not puzzle.rules[clue.rule].objective]
    facts = [fact for fact in model.facts if not (fact.rule and fact.rule.objective)]
    solver = Solver(model, tick, facts, switches_of(clues))
    free = model.everything | union(clue.freedom for clue in clues)

    def core(kept: list[Clue]) -> list[Clue] | None:
        if solver.solve(free & ~union(clue.freedom for clue in kept)) is not None:
            return None
        return [clue for clue in kept if clue.freedom & solver.core]

    conflict = core(clues)
    assert conflict is not None
    yield conflict
    for clue in list(conflict):
        if clue in conflict and (smaller := core([other for other in conflict if other is not clue])) is not None:
            conflict = smaller
            yield conflict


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
        if not rest.accepts(digits_of(model, solution)):
            continue
        # Switching the clue off is much quicker than a new search, but deleting it may change the other rules.
        if not minimising:
            solver.prefer = solution
            other = solver.solve(allowed_by(puzzle) | clue.freedom, model.cell_candidates & ~solution)
            if other is not None and rest.accepts(digits_of(model, other)):
                continue
            if other is None and len(rest.model(tick).facts) + len(clue.facts) == len(model.facts):
                yield clue
                continue
        solutions = Solutions(rest, tick)
        if solutions.first == solution and solutions.outside(solution) is None:
            yield clue
