"""Random puzzles and positions, each made round a known solution."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from ..core.answers import settings
from ..core.bits import bits, mask_of
from ..core.errors import PuzzleError
from ..core.grid import Grid
from ..core.modifier import Modifier, modifiers_in, values_of
from ..core.puzzle import Puzzle, filled, from_table, read_rule
from ..core.registry import installed
from ..core.rule import Rule
from ..core.sketch import Sketch
from ..search.clues import allowed_by
from ..search.solutions import Solutions, digits_of
from ..search.solver import GaveUp, Solver
from ..solve.loop import Options, easiest, start
from ..solve.state import State

#: How many proposals to try on a grid, and for how many of them to seek another grid, if it is small.
_PROPOSALS, _FITTINGS = 25, 3
#: To show that more modifiers cannot share a grid may take a search of hours.
_MOST_MODIFIERS = 2
#: The work, in conflicts, that one search may do. Counting work, not time, makes the same seed give the same case.
PATIENCE = 300
_Tables = list[dict[str, Any]]


class Case(NamedTuple):
    """A puzzle and a solution of it, one digit a cell. Unless `unique`, it may have others."""

    puzzle: Puzzle
    solution: tuple[int, ...]
    unique: bool = False

    def __repr__(self) -> str:
        return f"<Case {json.dumps(self.puzzle.to_table())}, solution {self.solution}, unique {self.unique}>"


class Position(NamedTuple):
    """Candidates that still hold a case's solution. `truth` is that solution's candidates, unknowns included."""

    case: Case
    candidates: int
    placed: int
    truth: int

    def state(self, time_limit: float | None = None) -> State:
        """A fresh state to hand to a technique."""
        state = start(self.case.puzzle, Options(time_limit, assume_unique=self.case.unique))
        state.change(state.candidates & ~self.candidates, self.placed)
        return state

    def __repr__(self) -> str:
        model = self.case.puzzle.model()
        marks = "; ".join(
            f"{name}{'=' if self.placed & mask else ':'}{','.join(map(str, model.values_in(self.candidates, v)))}"
            for v, (name, mask) in enumerate(zip(model.names, model.masks, strict=True))
        )
        return f"<Position {marks} in {self.case!r}>"


@contextmanager
def installing(classes: Iterable[type[Rule]]) -> Iterator[None]:
    """For a while, let puzzles and traces that name these rules be read."""
    rules = installed().rules
    before = dict(rules)
    rules.update({rule.type: rule for rule in classes})
    try:
        yield
    finally:
        rules.clear()
        rules.update(before)


def blank(grid: Grid, digits: Sequence[int]) -> Case:
    return Case(Puzzle(grid, [0] * len(digits)), tuple(digits))


def with_clues(random: Random, case: Case, types: Sequence[str], search: bool = True) -> Case:
    """A case without givens, with a clue added of each type that can be had.

    With `search`, the solution may change to fit a clue.
    """
    fittings = 0 if not search else _FITTINGS if case.puzzle.grid.size < 9 else 1
    for name in types:
        misfits = []
        for puzzle in _proposed(random, case, name):
            if len(modifiers_in(puzzle.rules)) > _MOST_MODIFIERS:
                break
            if puzzle.accepts(case.solution):
                case = Case(puzzle, case.solution)
                break
            misfits.append(puzzle)
        else:
            case = next(_fitted(random, misfits[:fittings]), case)
    return case


def _proposed(random: Random, case: Case, name: str) -> Iterator[Puzzle]:
    """The puzzle with one more clue, for each different proposal that can be read."""
    table, tried = case.puzzle.to_table(), list[_Tables]()
    rules: _Tables = table.get("rule", [])
    grid, kind, shown = case.puzzle.grid, installed().rules[name], [case.solution]
    modified = issubclass(kind, Modifier) or bool(modifiers_in(case.puzzle.rules))
    if modifiers_in(case.puzzle.rules) and kind.takes_values:
        # A clue that is laid on the values is likelier to need a modifier.
        digits = filled(case.puzzle.rules, case.solution, answers_of(case.puzzle, case.solution, 1)[0])
        shown = [tuple(values_of(case.puzzle.rules, digits)), *shown] if digits else shown
    for attempt in range(_PROPOSALS):
        proposal = kind.propose(Sketch(grid, shown[attempt % len(shown)], random))
        added = [{"type": name, **keys} for keys in (proposal if isinstance(proposal, list) else [proposal])]
        if added not in tried:
            tried.append(added)
            with suppress(PuzzleError):
                tables = rules + [keys for keys in added if keys not in rules]
                yield from_table(table | {"rule": [_sided(keys, grid) for keys in tables] if modified else tables})


def _sided(table: dict[str, Any], grid: Grid) -> dict[str, Any]:
    """Beside a modifier, a rule that cannot take values must say that it is about digits."""
    rule = read_rule(table, grid, "")
    return table if rule.takes_values or isinstance(rule, Modifier) else table | {"reads": "digits"}


def answers_of(puzzle: Puzzle, digits: Sequence[int], most: int) -> list[dict[str, int]]:
    """The first few ways to complete a finished grid's answer. If digits are all of it, there is one or none."""
    model = puzzle.model()
    found = settings(model, digits) if model.answers else [{}]
    return list(islice((answer for answer in found if puzzle.accepts(digits, answer)), most))


def _fitted(random: Random, puzzles: Sequence[Puzzle]) -> Iterator[Case]:
    for puzzle in puzzles:
        model = puzzle.model()
        with suppress(GaveUp):
            found = Solver(model, random=random, patience=PATIENCE).solve(model.everything)
            if found is not None:
                case = Case(puzzle, tuple(digits_of(model, found)))
                assert puzzle.accepts(case.solution), f"the facts admit a grid that a definition rejects: {case}"
                yield case


def with_givens(random: Random, case: Case, share: float, unique: bool) -> Case:
    """The case with this share of its digits given; if `unique`, with as many more as that takes."""
    puzzle, model = case.puzzle, case.puzzle.model()
    givens = [digit if random.random() < share else 0 for digit in case.solution]
    if not unique and not any(rule.objective for rule in puzzle.rules):
        return case._replace(puzzle=puzzle_with(puzzle, givens))
    solver, solution = Solver(model, random=random, patience=PATIENCE), case.solution
    while True:
        puzzle = puzzle_with(puzzle, givens)
        try:
            if any(rule.objective for rule in puzzle.rules):
                least = Solutions(puzzle, lambda: None, solver)
                assert least.first is not None, f"the facts reject a grid that the definitions accept: {case}"
                solution = tuple(digits_of(model, least.first))
                other = least.outside(least.first) if unique else None
            else:
                other = solver.solve(allowed_by(puzzle), model.cell_candidates & ~candidates_of(puzzle, solution))
            rival = solution if other is None else digits_of(model, other)
            cells = [cell for cell, digit in enumerate(rival) if digit != solution[cell]]
        except GaveUp:
            cells = [cell for cell, digit in enumerate(givens) if not digit]
        if not cells:
            # No other grid is left, whatever the search could not settle about the unknowns.
            return Case(puzzle, solution, unique)
        cell = random.choice(cells)
        givens[cell] = solution[cell]


def puzzle_with(puzzle: Puzzle, givens: Sequence[int]) -> Puzzle:
    """The same rules, and so the same model, with other givens."""
    other = Puzzle(puzzle.grid, givens, puzzle.rules)
    other._model = puzzle.model()
    return other


def candidates_of(puzzle: Puzzle, digits: Sequence[int]) -> int:
    return mask_of(cell * puzzle.grid.size + digit - 1 for cell, digit in enumerate(digits))


def position(random: Random, case: Case, thinning: float, steps: int) -> Position:
    """The case's first state with this share of its false candidates gone, and then some easy steps made."""
    model, state = case.puzzle.model(), start(case.puzzle, Options(None, max_difficulty=2.9))
    cells = candidates_of(case.puzzle, case.solution)
    truth = Solver(model).solve(cells | model.everything & ~model.cell_candidates)
    assert truth is not None, f"the facts reject a grid that the definitions accept: {case}"
    for candidate in random.sample(false := bits(state.candidates & ~truth), int(len(false) * thinning)):
        # Each cell keeps a rival, since patterns hide where singles have run out.
        if (state.candidates & model.masks[model.variable_of[candidate]]).bit_count() > 2:
            state.change(1 << candidate, 0)
    for _ in range(steps):
        move, after = easiest(state), state.fork()
        if move is None:
            break
        after.apply(move.deduction)
        # A wrong step is left for the properties to report, and a full grid would leave them nothing to try.
        if move.deduction.contradiction or truth & ~after.candidates or after.finished:
            break
        state.apply(move.deduction)
    return Position(case, state.candidates, state.placed, truth)
