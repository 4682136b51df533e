"""A puzzle's solutions: the grids that every definition accepts and, under a minimising rule, that cost least."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..core.bits import bits
from ..core.errors import PluginError
from ..core.model import Model
from ..core.modifier import broken
from ..core.puzzle import Puzzle, filled
from .clues import allowed_by
from .solver import Solver


def digits_of(model: Model, solution: int) -> list[int]:
    return [model.value_of[candidate] for candidate in bits(solution & model.cell_candidates)]


class Solutions:
    """Each solution is a set of the answer's candidates. Making one finds the first; others are found on demand."""

    def __init__(self, puzzle: Puzzle, tick: Callable[[], None], solver: Solver | None = None) -> None:
        self.puzzle, self.model = puzzle, puzzle.model(tick)
        self._solver = solver or Solver(self.model, tick)
        self._allowed = allowed_by(puzzle)
        #: Under a minimising rule, the least cost.
        self.cost: int | None = None
        self.first = self._find(self._allowed)
        objective = next((rule.objective for rule in puzzle.rules if rule.objective), None)
        if objective:
            self._minimise(objective)

    def _find(self, allowed: int, one_of: int | None = None) -> int | None:
        found = self._solver.solve(allowed, one_of)
        if found is None:
            return None
        digits, answer = digits_of(self.model, found), self.model.answer_in(found)
        if not self.puzzle.accepts(digits, answer):
            grid = filled(self.puzzle.rules, digits, answer)
            rules = broken(self.puzzle.rules, grid) if grid else (r for r in self.puzzle.rules if r.readings(digits))
            blamed = " or ".join(sorted({repr(rule.type) for rule in rules}))
            raise PluginError(f"the facts of the rule {blamed} admit a grid that its definition rejects")
        return found & self.model.answer_candidates

    def _minimise(self, objective: str) -> None:
        model, variable = self.model, self.model.numbers[objective]
        others, found = self._allowed & ~model.masks[variable], self.first
        while found is not None:
            grid = filled(self.puzzle.rules, digits_of(model, found))
            assert grid is not None
            if self.cost is not None and grid.unknowns[objective] >= self.cost:
                raise PluginError(f"the facts of the minimising rule do not fix its cost, {objective!r}")
            self.first, self.cost = found, grid.unknowns[objective]
            self._allowed = others | model.only(variable, [self.cost])
            found = self._find(others | model.only(variable, [v for v in model.values[variable] if v < self.cost]))

    def each(self) -> Iterator[int]:
        """Every solution, once."""
        parts = [self._allowed]
        while parts:
            if (found := self._find(parts.pop())) is not None:
                parts += self._solver.others()
                yield found

    def outside(self, candidates: int) -> int | None:
        """A solution with some candidate that is not among these."""
        return self._find(self._allowed, self.model.answer_candidates & ~candidates)

    def true_candidates(self, known: int) -> int:
        """Every candidate of every solution, given those of some."""
        while True:
            self._solver.prefer = self.model.everything & ~known
            found = self.outside(known)
            if found is None:
                return known
            known |= found
