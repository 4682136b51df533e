"""What `Rule.glimpse` works with: the cells that are lit, and how much of a drawing they show."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from .grid import Grid

if TYPE_CHECKING:
    from .rule import Rule, Shape

Cells = tuple[int, ...]


class Sight:
    """A lit cell shows all that is drawn in it: which way a line leaves, a cage's walls, half of a dot on its edge."""

    def __init__(self, grid: Grid, lit: Collection[int]) -> None:
        self.grid, self.lit = grid, frozenset(lit)

    def shows(self, rule: Rule) -> bool:
        """Whether a rule is one clue that is wholly in sight, or draws nothing that fog could cover.

        A rule of several separate drawings never is: the fog may hold another.
        """
        inside = [shape for shape in rule.draw() if shape.kind not in ("outside", "wrap")]
        joined = set(inside[0].cells if inside else ())
        for _ in inside:
            joined.update(*(shape.cells for shape in inside if joined.intersection(shape.cells)))
        return all(joined.issuperset(shape.cells) and self._shows(shape) for shape in inside)

    def _shows(self, shape: Shape) -> bool:
        cells = shape.cells
        if shape.kind in ("cage", "shade"):
            # Shading has no wall, so only the cells beyond it show where it ends.
            beyond = [other for cell in cells for other in self.grid.neighbours(cell)] * (shape.kind == "shade")
            return self.lit.issuperset([*cells, *beyond]) and len(self.parts(cells)) == 1
        if len(cells) == 2 and shape.kind not in ("line", "arrow", "pill"):
            return self.shows_edge(cells)
        return self.lit.issuperset(cells)

    def shows_edge(self, pair: Sequence[int]) -> bool:
        """Whether a mark between two cells, or the lack of one, can be seen."""
        return not self.lit.isdisjoint(pair)

    def stretches(self, path: Sequence[int]) -> list[Cells]:
        """The pieces of a line that can be seen, each in the line's order, with the fogged cells that it runs into.

        Nothing shows that two pieces are one line, nor whether a piece goes on beyond a fogged cell.
        """
        path = tuple(path)
        fogged = [index for index, cell in enumerate(path) if cell not in self.lit]
        if fogged and path[0] == path[-1]:
            path = path[fogged[0] :] + path[1 : fogged[0] + 1]
            fogged = [index for index, cell in enumerate(path) if cell not in self.lit]
        pieces = (path[start : end + 1] for start, end in pairwise(sorted({0, *fogged, len(path) - 1})))
        return [piece for piece in pieces if self.shows_edge(piece)]

    def parts(self, cells: Iterable[int]) -> list[Cells]:
        """The pieces of a cage that can be seen, each in reading order, with the fogged cells that it opens into.

        Two pieces that open into one cell are joined, as cages do not overlap.
        """
        cage, parts = set(cells), list[set[int]]()
        for cell in cage & self.lit:
            part = {cell, *cage.intersection(self.grid.neighbours(cell))}
            parts = [*(other for other in parts if not other & part), part.union(*(o for o in parts if o & part))]
        return sorted(tuple(sorted(part)) for part in parts)

    def beyond(self, cells: Collection[int]) -> set[int]:
        """The further cells that a piece of a cage could take in, by going on through the fog."""
        found = edge = set(cells) - self.lit
        while edge:
            edge = {other for cell in edge for other in self.grid.neighbours(cell)} - self.lit - found
            found = found | edge
        return found.difference(cells)
