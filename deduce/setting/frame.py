"""The part of a new puzzle that is settled before any clue is laid: its grid, fixed rules and solution."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from ..core.errors import PuzzleError
from ..core.grid import Grid
from ..core.puzzle import Puzzle, from_table, read_rule
from ..core.rule import Rule
from ..search.solutions import Solutions
from ..search.solver import GaveUp, Solver
from .hand import Hand
from .kinds import Kind, elsewhere, kinds_in, plainest, proposed, read
from .order import Order
from .regions import reshaped
from .room import is_tidy
from .supply import Supply

#: The work, in conflicts, of a search for a solution. Counting work, not time, makes a seed repeat.
_PATIENCE = 20_000
#: How often to try to place a fixed rule, and to fill the grid afresh while its regions are being reshaped.
_PLACINGS, _RESHAPINGS = 50, 8


class Frame(NamedTuple):
    """`puzzle` has the rules that no layout may change, and `supply` makes clues of the `kinds` for its solution."""

    puzzle: Puzzle
    supply: Supply
    kinds: Sequence[Kind]


def frame_for(order: Order, random: Random, tick: Callable[[], None]) -> Frame | None:
    """A frame, or None if this try found no solution.

    A rule is fixed if it cannot be laid on a grid that was filled without it: anti-knight, say, or a diagonal.
    """
    like = from_table(order.like or {"size": order.size})
    grid = like.grid
    fixed = [rule for rule in like.rules if not rule.cells or rule.named_unknowns()]
    kinds, names = kinds_in([rule for rule in like.rules if rule not in fixed]), list(order.rules)
    fixed = _rearranged(fixed, [rule for rule in fixed if rule.cells], random)
    while True:
        found = _solved(grid, fixed, random, tick)
        if found is None:
            return None
        supply, count = found[1], len(fixed)
        for name in names:
            if usual := supply.usual(name):
                kinds.append(usual)
            else:
                grid, fixed = _with_fixed(name, grid, fixed, supply)
        working = []
        for kind in kinds:
            if workable := supply.workable(kind):
                working.append(workable)
            else:
                stuck = [rule for pattern in kind.patterns[: kind.share] for rule in pattern]
                fixed = _rearranged([*fixed, *stuck], stuck, random)
        kinds, names = working, []
        if len(fixed) == count:
            break
    for _ in range(_RESHAPINGS if grid.regions() and not grid.has_boxes else 0):
        grid = reshaped(grid, found[1].digits, random)
        is_new = 3 * sum(map(str.__ne__, grid.layout, like.grid.layout)) > len(grid.layout)
        # Other digits allow other trades. The same ones would do for the last, unless they no longer cost least.
        if not (found := _solved(grid, fixed, random, tick, found[1].solution if is_new else 0)):
            return None
        if is_new:
            break
    return Frame(*found, kinds)


def _solved(
    grid: Grid, rules: Sequence[Rule], random: Random, tick: Callable[[], None], prefer: int = 0
) -> tuple[Puzzle, Supply] | None:
    try:
        puzzle = Puzzle(grid, [0] * grid.size**2).replace(rules=rules)
        model = puzzle.model(tick)
        solver = Solver(model, tick, random=random, patience=_PATIENCE)
        solver.prefer = prefer
        solution = Solutions(puzzle, tick, solver).first
    except (GaveUp, PuzzleError):
        return None
    if solution is None:
        return None
    return puzzle, Supply(model, solution, random, tick)


def _rearranged(rules: Sequence[Rule], movable: Sequence[Rule], random: Random) -> list[Rule]:
    """The rules, with each of some in a new place if it has room there."""
    placed = list(rules)
    for index, rule in enumerate(rules):
        for _ in range(_PLACINGS if rule in movable else 0):
            others = [other for other in placed if other is not rule and other.cells]
            with suppress(PuzzleError):
                new = read_rule(elsewhere([rule], random)[0], rule.grid, "")
                if is_tidy([*others, new]):
                    placed[index] = new
                    break
    return placed


def _with_fixed(name: str, grid: Grid, fixed: Sequence[Rule], supply: Supply) -> tuple[Grid, list[Rule]]:
    """The fixed rules with one more of a type; on a torus, if it can stand nowhere else."""
    known = [rule.table for rule in fixed]
    for shape in (grid, grid._replace(torus=True)):
        hand = Hand(shape, supply.digits, supply.random)
        for _ in range(_PLACINGS):
            with suppress(PuzzleError):
                first, *needed = proposed(name, hand)
                if (first := plainest(first, shape)) not in known:
                    return shape, read([*known, first, *(table for table in needed if table not in known)], shape)
    raise PuzzleError(
        f"no clue of the type {name!r} could be drawn here. It may not suit this size or the other rules; a plugin's "
        "rule may need a `propose` method. Or write one such clue in a puzzle, and ask for others like it."
    )
