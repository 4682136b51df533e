"""The test that every rule inherits: its facts against its definition, in both directions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import cycle, islice, permutations
from random import Random

from hypothesis import strategies as st

from ..checker.logic import Logic, Premises
from ..core.bits import union
from ..core.facts import Fact, Relation
from ..core.modifier import Modifier
from ..core.puzzle import Puzzle, accepts, filled
from ..core.rule import Rule
from ..core.sketch import Proposal, Sketch
from ..core.spec import Spec
from ..search.solutions import digits_of
from ..search.solver import GaveUp, Solver
from ..setting import check
from ..trace import explain
from .cases import PATIENCE, Case, answers_of, candidates_of, installing, puzzle_with
from .grids import nearby
from .profiles import attack
from .strategies import SIZES, puzzles, rule_class

_NEARBY, _SEARCHED = 25, 8


class _Warp(Modifier):
    """Gives the values that rules about digits are least ready for: 0, negatives, halves and large ones."""

    type, noun, effect = "warp", "warp", "odd"

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.times = (0, -1, 2, 0.5 if spec.flag("halves") else 1)

    def worth(self, cell: int, digit: int) -> float:
        return digit * self.times[(cell // self.grid.size + digit) % 4]

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"halves": sketch.chance(), "each_digit": sketch.chance(0.15)}


def assert_conforms(
    rule: type[Rule] | str, examples: int = 30, sizes: Sequence[int] = SIZES, share: float = 0.1
) -> None:
    """Raise `AssertionError` unless a rule's facts admit just the finished grids that its definition does.

    `rule` is an installed type, or a class, which need not be installed. `share` is of the deep profile's time.
    """
    kind = rule_class(rule)
    assert (kind.__doc__ or "").strip(), f"the rule {kind.type!r} needs a docstring, to be listed by"
    cases = puzzles(kind, [kind], most_others=1, sizes=sizes, unique=False)
    with installing([kind]):
        attack(st.tuples(cases, st.integers(0, 2**32)), lambda drawn: assert_agrees(*drawn), examples, share)
        if kind.takes_values:
            cases = puzzles(kind, [], sizes=[size for size in sizes if size < 9] or [4], unique=False, modifier=_Warp)
            attack(cases, assert_agrees, (examples + 3) // 4, share / 2)


def assert_agrees(case: Case, seed: int = 0) -> None:
    """Hold a case's facts against its definitions, on grids on both sides of the line between them."""
    puzzle, random = puzzle_with(case.puzzle, [0] * len(case.solution)), Random(seed)
    for rule in puzzle.rules:
        assert rule.sentence and rule.name, f"the rule {rule.type!r} needs a sentence and a name"
        assert all(set(shape.cells) <= set(puzzle.grid.cells) for shape in rule.draw()), "it draws off the grid"
    logic = Logic(puzzle.model())
    _assert_keyed(logic, case, random)
    # A change to a large grid is dear to judge, and seldom a near miss.
    changes = _NEARBY if puzzle.grid.size < 9 else 10
    grids = [list(case.solution), *islice(nearby(random, puzzle.grid, case.solution), changes)]
    searched = list(_searched(random, puzzle))
    if puzzle.grid.size == 4:
        grids += random.sample(_latin_squares(), 3 * _NEARBY)
    answers = [*answers_of(puzzle, case.solution, 1), *(answer for _, answer in searched)] or [{}]
    for digits, answer in [*zip(grids, cycle(answers)), *searched]:
        if accepts(puzzle.grid, (), digits):
            _compare(puzzle, logic, digits, answer)
    if puzzle.grid.size == 4 and any(rule.objective for rule in puzzle.rules):
        assert_counted(case.puzzle)


def _assert_keyed(logic: Logic, case: Case, random: Random) -> None:
    """A saved trace cites a fact by its key, so facts that share one must allow the same things."""
    model, first = logic.model, dict[str, Relation]()
    for relation in model.relations:
        twin = first.setdefault(key := model.keys[relation], relation)
        for _ in range(_NEARBY if twin is not relation else 0):
            logic.renew_budget()
            live = union(model.only(v, random.choices(model.values[v], k=2)) for v in relation.variables)
            same = logic.support(relation, False, live) == logic.support(twin, False, live)
            assert same, f"two different facts have the key {key!r}. Give each a `tag` of its own: {case}"


def _searched(random: Random, puzzle: Puzzle) -> Iterator[tuple[list[int], dict[str, int]]]:
    """Grids that meet all the facts, which catch facts that say too little; and all but one, too much."""
    model = puzzle.model()
    own = [fact for fact in model.facts if fact.rule]
    on_values = [fact for fact in own if fact.rule and model.reads_values(fact.rule)]
    if on_values:
        # Grids that heed only the modifiers put them anywhere on the clues.
        free = Solver(model, facts=[fact for fact in model.facts if fact not in on_values], random=random)
        for _ in range(_NEARBY):
            free.prefer = 0
            if (found := free.solve(model.everything)) is not None:
                yield digits_of(model, found), model.answer_in(found)
    own = on_values or own
    doubted = random.sample(own, min(len(own), _SEARCHED // 2))
    switches: dict[Fact, int] = {fact: model.everything + 1 << index for index, fact in enumerate(doubted)}
    solver = Solver(model, switches=switches, random=random, patience=PATIENCE // 3)
    for off in [0] * (_SEARCHED // 2) + list(switches.values()):
        solver.prefer = 0
        with suppress(GaveUp):
            found = solver.solve(model.everything | off)
            if found is not None:
                yield digits_of(model, found), model.answer_in(found)


def _compare(puzzle: Puzzle, logic: Logic, digits: Sequence[int], answer: dict[str, int]) -> None:
    model = logic.model
    logic.renew_budget()
    live = candidates_of(puzzle, digits) | model.everything & ~model.answer_candidates
    live |= union(model.only(model.numbers[name], [value]) for name, value in answer.items())
    premises = Premises(logic, [], [(relation, False) for relation in model.relations], model.unknowns)
    repeats = any(len({digits[cell] for cell in group.variables}) < len(group.variables) for group in model.groups)
    admitted, defined = not repeats and not premises.refutes(live), puzzle.accepts(digits, answer)
    shown = f"{Case(puzzle, tuple(digits))} {answer or ''}"
    assert admitted or not defined, f"the facts reject a grid that the definition accepts: {shown}"
    assert defined or not admitted, f"the facts admit a grid that the definition rejects: {shown}"
    grid = filled(puzzle.rules, digits)
    for name, value in grid.unknowns.items() if defined and grid else ():
        variable = model.numbers[name]
        read = model.only(variable, [value]) if value in model.values[variable] else 0
        assert premises.refutes(live & ~read), f"the facts let {name} be other than its reading, {value}: {shown}"


@cache
def _latin_squares() -> list[list[int]]:
    squares: list[list[int]] = [[]]
    for _ in range(4):
        squares = [
            [*square, *row]
            for square in squares
            for row in permutations(range(1, 5))
            if not any(digit in square[column::4] for column, digit in enumerate(row))
        ]
    return squares


def brute_force(puzzle: Puzzle) -> list[list[int]]:
    """Every solution of a 4x4 puzzle, by its definitions alone."""
    grids = [digits for digits in _latin_squares() if puzzle.accepts(digits)]
    for name in filter(None, (rule.objective for rule in puzzle.rules)):
        costs = [getattr(filled(puzzle.rules, digits), "unknowns")[name] for digits in grids]  # noqa: B009
        grids = [digits for digits, cost in zip(grids, costs, strict=True) if cost == min(costs)]
    return grids


def assert_counted(puzzle: Puzzle) -> None:
    """Hold `check` and `explain` against brute force on a 4x4 puzzle, minimising included."""
    grids, model = brute_force(puzzle), puzzle.model()
    true = union(candidates_of(puzzle, digits) for digits in grids)
    result, trace = check(puzzle, time_limit=None, true_candidates=True), explain(puzzle)
    count = sum(len(answers_of(puzzle, digits, 2)) for digits in grids[:2])
    shown = f"there are {len(grids)} grids, and at least {count} solutions, of {puzzle.to_table()}"
    assert result.solutions == min(count, 2), f"check finds {result.solutions}, but {shown}"
    if grids:
        wanted = {model.names[cell]: model.values_in(true, cell) for cell in puzzle.grid.cells}
        assert result.true_candidates == wanted, f"check has the wrong true candidates: {shown}"
        assert trace.status != "contradiction", f"explain finds a contradiction, but {shown}"
        assert not trace._end or not true & ~trace._end.candidates, f"explain removes a true candidate: {shown}"
    assert trace.status != "solved" or count == 1, f"explain solves it, but {shown}"
