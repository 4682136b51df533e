"""A puzzle's fog: the cells that start lit, and what lights more."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, product
from typing import TYPE_CHECKING, Any, NamedTuple

from .errors import quoted
from .grid import ORTHOGONAL, Grid
from .registry import installed
from .spec import Spec

if TYPE_CHECKING:
    from .rule import Rule, Shape

AROUND = tuple(product((-1, 0, 1), (-1, 0, 1)))
_MOST_TABLES = 5000


class Form(NamedTuple):
    """What the rules tell a solver of the shape of every line or cage of one type."""

    type: str
    #: How many cells each has, if all have as many.
    length: int = 0
    #: Whether none makes a diagonal step.
    orthogonal: bool = False
    #: Whether none shares a cell with itself, or with another line or cage, as it may be, that keeps apart.
    apart: bool = False


class Fog(NamedTuple):
    """Each trigger is some cells to fill in, and the cells which that lights."""

    lit: frozenset[int] = frozenset()
    triggers: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...] = ()
    forms: tuple[Form, ...] = ()

    def lit_by(self, grid: Grid, givens: Sequence[int], filled: Collection[int]) -> frozenset[int]:
        """The cells that are lit once these hold their digits.

        Without triggers, a digit lights the 3x3 block around it, and a given only its own cell.
        """
        if self.triggers:
            return self.lit.union(*(cells for needed, cells in self.triggers if all(c in filled for c in needed)))
        return self.lit.union(filled, *(grid.neighbours(cell, AROUND) for cell in filled if not givens[cell]))

    def to_table(self, grid: Grid) -> dict[str, Any]:
        table: dict[str, Any] = {"lit": grid.names(sorted(self.lit))}
        if self.triggers:
            table["triggers"] = [{"when": grid.names(a), "lights": grid.names(b)} for a, b in self.triggers]
        if self.forms:
            table["forms"] = [{key: value for key, value in form._asdict().items() if value} for form in self.forms]
        return table


def outline(rule: Rule) -> Shape | None:
    """The one line or cage that a rule draws, if it draws just one."""
    shapes = [shape for shape in rule.draw() if shape.kind in ("line", "arrow", "cage")]
    return shapes[0] if len(shapes) == 1 else None


def are_rivals(one: Shape, other: Shape) -> bool:
    """Whether two outlines are both cages or both lines, and are not one drawing that bears two rules."""
    return (one.kind == "cage") == (other.kind == "cage") and set(one.cells) != set(other.cells)


def untrue(forms: Sequence[Form], rules: Sequence[Rule]) -> str:
    """What is false in these forms, if anything is."""
    owners: dict[int, list[tuple[Rule, Shape]]] = {}
    for form in forms:
        for rule in (rule for rule in rules if rule.type == form.type):
            if not (shape := outline(rule)):
                return f"{rule.name} is not one line or cage"
            cells, steps = shape.cells, pairwise(shape.cells if shape.kind != "cage" else ())
            if form.length not in (0, len(set(cells))):
                return f"{rule.name} has {len(set(cells))} cells"
            moves = ORTHOGONAL if form.orthogonal else AROUND
            if jump := next((step for step in steps if step[1] not in rule.grid.neighbours(step[0], moves)), None):
                return f"{rule.name} goes from {' to '.join(map(rule.grid.name, jump))}"
            if form.apart and len(set(cells)) < len(cells) - (cells[0] == cells[-1]):
                return f"{rule.name} comes back to a cell"
            for cell in cells if form.apart else ():
                if rival := next((other for other, drawn in owners.get(cell, ()) if are_rivals(shape, drawn)), None):
                    return f"{rule.name} and {rival.name} share {rule.grid.name(cell)}"
                owners.setdefault(cell, []).append((rule, shape))
    return ""


def read_fog(puzzle: Spec, grid: Grid, rules: Sequence[Rule]) -> Fog | None:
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
    triggers, forms = [], []
    for each in _tables(spec, "triggers", '{when = "r1c1", lights = "r1c2 r1c3"}'):
        triggers.append((each.cells("when"), each.cells("lights", least=0)))
    for each in _tables(spec, "forms", '{type = "renban", length = 3}'):
        kind = each.choice("type", installed().rules)
        forms.append(Form(kind, each.number("length", 0), each.flag("orthogonal"), each.flag("apart")))
    spec.finish()
    if len({form.type for form in forms}) < len(forms):
        spec.fail("forms", "a type is listed twice. Say all of it in one table.")
    if fault := untrue(forms, rules):
        spec.fail("forms", f"{fault}. Say only what is true of every clue of a type.")
    return Fog(frozenset(lit), tuple(triggers), tuple(forms))


def _tables(spec: Spec, key: str, example: str) -> Iterator[Spec]:
    """Each table of a list. One that has a key which was not asked for is refused."""
    tables = spec.items(key) if spec.has(key) else None
    if tables is not None and not (0 < len(tables) <= _MOST_TABLES and all(isinstance(t, dict) for t in tables)):
        spec.fail(key, f"list 1 to {_MOST_TABLES:,} tables like {example}.")
    for number, table in enumerate(tables or (), 1):
        yield (each := Spec(table, spec.grid, f"[fog], {key[:-1]} {number}"))
        each.finish()
