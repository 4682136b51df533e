"""What `Rule.glimpse` works with: the cells that are lit, and how much of a drawing they show."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Sequence
from copy import copy
from itertools import pairwise
from typing import TYPE_CHECKING

from .fog import AROUND, Form, are_rivals, outline
from .grid import ORTHOGONAL, Grid

if TYPE_CHECKING:
    from .rule import Rule, Shape

Cells = tuple[int, ...]
#: The most fogged cells that the courses of one line may cover between them.
_MOST_FOLLOWED = 6


class Sight:
    """A lit cell shows all that is drawn in it: which way a line leaves, a cage's walls, half of a dot on its edge."""

    def __init__(self, grid: Grid, lit: Collection[int]) -> None:
        self.grid, self.lit = grid, frozenset(lit)
        #: How many cells the puzzle's rules say that every clue of this type has, or 0.
        self.length = 0
        self._apart = self._orthogonal = False
        #: The cells that other clues are seen to take, and the pieces of its like that show no total or circle.
        self._taken, self._loose = set[int](), list[Cells]()

    def _of_each(self, rules: Sequence[Rule], forms: Sequence[Form]) -> list[Sight]:
        """For each rule, a sight that knows its form and what is seen of the clues around it."""
        form_of, sights = {form.type: form for form in forms}, [copy(self) for _ in rules]
        pieces: list[tuple[str, Shape, Cells, bool]] = []
        for rule, sight in zip(rules, sights, strict=True):
            _, sight.length, sight._orthogonal, sight._apart = form_of.get(rule.type, Form(""))
            if shape := outline(rule):
                pieces += [
                    (rule.type, shape, piece, self._is_headed(rule, shape, piece)) for piece in sight.pieces(shape)
                ]
        loose = {
            is_cage: [cells for _, shape, cells, headed in pieces if (shape.kind == "cage") == is_cage and not headed]
            for is_cage in (False, True)
        }
        pieces = [piece for piece in pieces if piece[0] in form_of and form_of[piece[0]].apart]
        for rule, sight in zip(rules, sights, strict=True):
            own = outline(rule)
            sight._loose = loose[own is None or own.kind == "cage"]
            if sight._apart and own:
                # A piece with a total or a circle of its own is another clue's, and so is a line of another type.
                sight._taken = {
                    cell
                    for kind, shape, cells, is_headed in pieces
                    if (is_headed or (kind != rule.type and own.kind != "cage")) and are_rivals(own, shape)
                    for cell in cells
                }
        return sights

    def _is_headed(self, rule: Rule, shape: Shape, piece: Cells) -> bool:
        """Whether a piece of an outline shows the clue's total, or its one circle."""
        if shape.kind == "cage":
            return bool(shape.text) and min(shape.cells) in self.lit.intersection(piece)
        circles = [other.cells for other in rule.draw() if other.kind == "circle"]
        return circles == [shape.cells[:1]] and shape.cells[0] in self.lit.intersection(piece)

    def pieces(self, shape: Shape) -> list[Cells]:
        return self.parts(shape.cells) if shape.kind == "cage" else self.stretches(shape.cells)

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

        Nothing shows whether a piece goes on beyond a fogged end. Two that run into one cell are joined only if the
        rules say that lines keep apart.
        """
        path = tuple(path)
        fogged = self._gaps(path)
        if fogged and path[0] == path[-1]:
            path = path[fogged[0] :] + path[1 : fogged[0] + 1]
            fogged = sorted({0, *self._gaps(path), len(path) - 1})
        pieces = (path[start : end + 1] for start, end in pairwise(sorted({0, *fogged, len(path) - 1})))
        return [piece for piece in pieces if self.shows_edge(piece)]

    def _gaps(self, path: Cells) -> list[int]:
        """The places along a line at which it is lost from sight."""
        lit = [cell in self.lit for cell in path]
        beside = zip([False, *lit], [*lit[1:], False], strict=False)
        return [at for at, both in enumerate(beside) if not lit[at] and not (self._apart and all(both))]

    def courses(self, stretch: Cells, within: Container[int], most: int = _MOST_FOLLOWED) -> dict[Cells, bool]:
        """How a line could go on from the fogged last cell of a stretch, `within` some cells and by at `most` so many.

        Each course is some further cells, and says whether it may go further still. They are followed only while they
        are few, and only if lines keep apart; otherwise the one course has no cells, and may go anywhere.
        """
        courses, moves = dict[Cells, bool]({(): True}), ORTHOGONAL if self._orthogonal else AROUND
        barred = self.lit.union(self._taken, stretch[1:])
        for depth in range(most if self._apart else 0):
            longer = dict(courses)
            for course in courses:
                # Where a course meets another piece of line, it may go on along that.
                if len(course) == depth and not (course and any(course[-1] in piece for piece in self._loose)):
                    onward = set(self.grid.neighbours((stretch + course)[-1], moves)) - barred - set(course)
                    longer |= {course: False} | {(*course, cell): True for cell in sorted(onward) if cell in within}
            if len(set[int]().union(*longer)) > _MOST_FOLLOWED:
                break
            courses = longer
        return courses

    def parts(self, cells: Iterable[int]) -> list[Cells]:
        """The pieces of a cage that can be seen, each in reading order, with the fogged cells that it opens into.

        Two that open into one cell are joined only if the rules say that cages keep apart.
        """
        cage, parts = set(cells), list[set[int]]()
        for cell in cage & self.lit:
            part = {cell, *cage.intersection(self.grid.neighbours(cell))}
            met = [other for other in parts if other & part & (cage if self._apart else self.lit)]
            parts = [*(other for other in parts if other not in met), part.union(*met)]
        return sorted(tuple(sorted(part)) for part in parts)

    def beside(self, part: Collection[int]) -> list[int]:
        """The cells that a cage could take in next, if these are some of its cells and the first shows its total."""
        return sorted(
            {
                other
                for cell in part
                for other in self.grid.neighbours(cell)
                if other > min(part) and other not in part and other not in self._taken
                if not self.shows_edge((cell, other)) or any(cell in piece and other in piece for piece in self._loose)
            }
        )
