"""How large a proof may be for its difficulty, so that no search passes for an easy step.

Saved traces must go on verifying, so a bound may be raised but never lowered. `docs/traces.md` says what needs each.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from .logic import Premises


class Bounds(NamedTuple):
    """The most that a step may use, from one difficulty on."""

    difficulty: float
    #: Open clauses of cells and houses, with the variables that it splits on.
    clauses: int
    #: Open cells in a sum that it adds up; and in one that is mere arithmetic, whose cells may repeat.
    summed: int
    loosely_summed: float
    #: For a pattern: the places that it lies in, and the branches for one conclusion.
    places: int
    branches: int
    #: For a chain.
    links: float
    #: For a what-if, over all its cases.
    inferences: float
    #: For a squeeze.
    shares: int = 0


class Limits(NamedTuple):
    """The bounds on a grid of one size: those that hold at any difficulty, and a row for each band."""

    citations: int
    #: For a pattern: its open clauses, the places that they lie in, and the open cells of all its added sums.
    clauses: int
    clause_places: int
    summed: int
    rows: tuple[Bounds, ...]

    def at(self, difficulty: float) -> Bounds:
        return next((row for row in reversed(self.rows) if row.difficulty <= round(difficulty, 1)), self.rows[0])


@lru_cache
def limits(size: int) -> Limits:
    n = max(size, 9)
    rows = (
        Bounds(0.0, 3, 3, 3, 2, n, 4, 1),
        Bounds(1.7, 6, 6, 6, 3, n**3, 6, 2),
        Bounds(2.6, n, 9, 9, 3, n**4, 8, 3),
        Bounds(3.0, 2 * n, 12, inf, 5, 3 * n**4, 12, 6),
        Bounds(5.4, 4 * n, 12, inf, 6, 3 * n**4, 4 * n, 12, 3 * n),
        Bounds(7.0, 5 * n, 12, inf, 6, 3 * n**4, inf, inf, 3 * n),
    )
    return Limits(24 * n, 2 * n, n // 2, 30, rows)


def is_pattern(premises: Premises, live: int, bounds: Bounds) -> bool:
    """Whether a reader has few places to look: clauses within one group make one, and so do relations on one cell.

    All unknowns count as one cell, since clues that share them are read together.
    """
    model = premises.logic.model
    most = limits(model.size).clause_places
    if len(premises.clauses) + len(premises.relations) <= min(most, bounds.places):
        return True
    clauses = [clause & live for clause in premises.clauses if not premises.is_idle(clause, live)]
    houses = _cover([[group for group in model.groups if not clause & ~group.scope] for clause in clauses])
    cells = _cover([sorted({min(v, model.cell_count) for v in fact.variables}) for fact, _ in premises.relations])
    return houses <= most and houses + cells <= bounds.places


def _cover(homes: Sequence[Sequence[Hashable]]) -> int:
    """How many homes it takes, fullest first, for each premise to have one of its own list."""
    count = sum(not options for options in homes)
    while shared := Counter(home for options in homes for home in options):
        ((fullest, _),) = shared.most_common(1)
        homes = [options for options in homes if fullest not in options]
        count += 1
    return count
