"""A puzzle's fog: the cells that start lit, and what lights more."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import product
from typing import Any, NamedTuple

from .errors import quoted
from .grid import Grid
from .spec import Spec

_AROUND = tuple(product((-1, 0, 1), (-1, 0, 1)))
_MOST_TRIGGERS = 5000


class Fog(NamedTuple):
    """Each trigger is some cells to fill in, and the cells which that lights."""

    lit: frozenset[int] = frozenset()
    triggers: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...] = ()

    def lit_by(self, grid: Grid, givens: Sequence[int], filled: Collection[int]) -> frozenset[int]:
        """The cells that are lit once these hold their digits.

        Without triggers, a digit lights the 3x3 block around it, and a given only its own cell.
        """
        if self.triggers:
            return self.lit.union(*(cells for needed, cells in self.triggers if all(c in filled for c in needed)))
        return self.lit.union(filled, *(grid.neighbours(cell, _AROUND) for cell in filled if not givens[cell]))

    def to_table(self, grid: Grid) -> dict[str, Any]:
        table: dict[str, Any] = {"lit": grid.names(sorted(self.lit))}
        if self.triggers:
            table["triggers"] = [{"when": grid.names(a), "lights": grid.names(b)} for a, b in self.triggers]
        return table


def read_fog(puzzle: Spec, grid: Grid) -> Fog | None:
    """The fog that a puzzle's table describes, if any."""
    if not puzzle.has("fog"):
        return None
    table = puzzle.raw("fog")
    if not isinstance(table, dict):
        puzzle.fail("fog", f'{quoted(table)} is not a table. Write [fog] on a line, and below it lit = "r1c1 r1c2".')
    spec = Spec(table, grid, "[fog]")
    for key in ("size", "topology", "regions", "givens"):
        if key in table:
            spec.fail(None, f"the key {key!r} belongs to the puzzle. Move it above [fog].")
    lit = spec.cells("lit", least=0) if spec.has("lit") else ()
    entries = spec.items("triggers") if spec.has("triggers") else None
    spec.finish()
    if entries is not None and not (0 < len(entries) <= _MOST_TRIGGERS and all(isinstance(e, dict) for e in entries)):
        spec.fail("triggers", f'list 1 to {_MOST_TRIGGERS:,} tables like {{when = "r1c1", lights = "r1c2 r1c3"}}.')
    triggers = []
    for number, entry in enumerate(entries or (), 1):
        trigger = Spec(entry, grid, f"[fog], trigger {number}")
        triggers.append((trigger.cells("when"), trigger.cells("lights", least=0)))
        trigger.finish()
    return Fog(frozenset(lit), tuple(triggers))
