"""What is pencilled on a picture: digits, candidates, and a step's premises and conclusions.

No mark relies on its colour alone. A placed digit is boxed, a removed one struck through, a premise ringed, a
weak link dashed, and a line colour has a symbol.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from ..core.bits import bits
from ..solve.deduction import Deduction
from ..words import Words
from . import pen
from .colours import colour_marks, paints
from .focus import Focus
from .pen import INK, Point, element
from .picture import Picture

SOLVED, REMOVED, PREMISE = "#0b5cad", "#c23400", "#00694d"
_HOUSE, _LIT = "#fff7d6", "#ffe999"


class Layers(NamedTuple):
    """Pieces of SVG to go under the puzzle's clues, and over them."""

    under: list[str]
    over: list[str]


def opening(picture: Picture) -> list[str]:
    """What goes over the clues before any step: the fog, and the givens that it leaves."""
    puzzle = picture.puzzle
    givens = [_digit(picture, cell, digit) for cell, digit in enumerate(puzzle._lit_givens()) if digit]
    return picture.fog(puzzle._lit_by(())) + givens


def _digit(picture: Picture, cell: int, digit: int) -> str:
    x, y = pen.centre(picture.grid, cell)
    style = {"font_weight": 600} if picture.puzzle.givens[cell] else {"fill": SOLVED}
    return pen.label((x, y + 0.03), str(digit), 0.6 if digit < 10 else 0.52, **style)


class Marks:
    """The marks for one position. With `deductions`, it also shows why the conclusions in `w` follow."""

    def __init__(
        self, picture: Picture, w: Words, deductions: Sequence[Deduction] = (), peeked: frozenset[int] = frozenset()
    ) -> None:
        self.picture, self.grid, self.w, self.deductions = picture, picture.grid, w, deductions
        filled = w.model.variables_in(w.known & w.model.cell_candidates)
        #: The cells that are clear of fog before the step, and those that it peeks at.
        self.clear = picture.puzzle._lit_by(filled) if len(filled) < w.model.cell_count else frozenset(filled)
        self.peeked = peeked
        self.focus = Focus(w.model, deductions)
        self.paints = paints(w, self.focus)
        self._across = isqrt(self.grid.size - 1) + 1
        self._down = -(-self.grid.size // self._across)
        self._pitch = 0.7 / self._across
        self._open = w.candidates & ~w.known & w.model.cell_candidates

    def layers(self, every_mark: bool = True) -> Layers:
        """Cells with most of their candidates left are marked only with `every_mark`, or if the step uses them."""
        w, focus, model = self.w, self.focus, self.w.model
        lit = {variable for variable in focus.variables if variable < model.cell_count}
        lit.update(model.variables_in(focus.premises & self._open))
        under = [
            pen.tint(self.grid, focus.house_cells, _HOUSE, class_="house"),
            pen.tint(self.grid, lit, _LIT, class_="lit"),
        ]
        colours, symbols = colour_marks(w, self.paints)
        under += [*colours, *self._halos()]
        used = lit | focus.house_cells | set(model.variables_in(w.removed))
        over = self.picture.fog(self.clear, self.peeked, lit | focus.house_cells)
        over += [*symbols, *self._rings(), *(self._cell(cell, cell in used, every_mark) for cell in self.grid.cells)]
        over += [*self._strikes(), *(link for deduction in self.deductions for link in self._chain(deduction.chain))]
        return Layers([piece for piece in under if piece], [piece for piece in over if piece])

    def _halos(self) -> Iterator[str]:
        rules, numbers = self.picture.puzzle.rules, self.w.model.rule_numbers
        cited = [
            (rules[numbers[fact.rule] - 1], self.focus.cells(fact.variables)) for fact in self.focus.facts if fact.rule
        ]
        for drawn in self.picture.drawn:
            shown = set(drawn.shape.cells)
            if any(rule is drawn.rule and cells and (shown <= cells or cells <= shown) for rule, cells in cited):
                yield element("g", self.picture.halo(drawn), class_="halo")

    def _spot(self, candidate: int) -> Point:
        cell, index = divmod(candidate, self.grid.size)
        (x, y), (row, column) = pen.centre(self.grid, cell), divmod(index, self._across)
        return x + (column - (self._across - 1) / 2) * self._pitch * 1.08, y + 0.07 + (
            row - (self._down - 1) / 2
        ) * self._pitch * 0.97

    def _cell(self, cell: int, used: bool, every_mark: bool) -> str:
        w, mask = self.w, self.w.model.masks[cell]
        for candidate in bits((w.known | w.placed) & mask)[:1]:
            digit = _digit(self.picture, cell, w.model.value_of[candidate])
            if not w.placed & mask:
                return digit
            x, y = pen.centre(self.grid, cell)
            frame = pen.box((x, y + 0.03), 0.6, 0.62, rx=0.1, fill="#dcecff", stroke=SOLVED, stroke_width=0.035)
            return element("g", frame + digit, class_="placed")
        left = bits(w.candidates & mask & ~w.removed)
        telling = used and (len(left) < self.grid.size or self.focus.premises & mask)
        many = not telling and len(left) * 3 > self.grid.size * 2
        return "" if many and not every_mark else self._pencil(left, fill="#44444c", class_="many" if many else None)

    def _pencil(self, candidates: Sequence[int], **style: object) -> str:
        size = self._pitch * (0.95 if self.grid.size < 10 else 0.8)
        digits = [str(self.w.model.value_of[candidate]) for candidate in candidates]
        spots = [self._spot(candidate) for candidate in candidates]
        if not candidates:
            return ""
        if self.grid.size > 9:
            return element("g", "".join(pen.label(at, d, size) for at, d in zip(spots, digits, strict=True)), **style)
        across, down = (
            " ".join(pen.scaled(x) for x, _ in spots),
            " ".join(pen.scaled(y + 0.36 * size) for _, y in spots),
        )
        return element("text", "".join(digits), x=across, y=down, font_size=size, **style)

    def _rings(self) -> Iterator[str]:
        focus, radius = self.focus, self._pitch * 0.54
        shown = self._open & ~self.w.model.scope(self.w.model.variables_in(self.w.placed))
        for candidate in bits(focus.premises & shown & ~focus.supposed):
            yield pen.disc(self._spot(candidate), radius, fill="#d9f5e8", stroke=PREMISE, class_="premise")
        for candidate in bits(focus.supposed & shown):
            at = self._spot(candidate)
            yield pen.box(at, 2.1 * radius, 2.1 * radius, fill="#fff", stroke=INK, stroke_width=0.03, class_="supposed")

    def _strikes(self) -> Iterator[str]:
        reach = self._pitch * 0.42
        for candidate in bits(self.w.removed & self._open):
            x, y = self._spot(candidate)
            slash = pen.strokes([[(x - reach, y + reach), (x + reach, y - reach)]], REMOVED, 0.015)
            yield element("g", self._pencil([candidate], fill=REMOVED, font_weight=700) + slash, class_="removed")

    def _node(self, candidates: int) -> Point | None:
        """Where a chain's node is drawn. An unknown's value is shown at the first cell that it colours."""
        model = self.w.model
        spots = [self._spot(candidate) for candidate in bits(candidates & self._open)]
        coloured = sorted(self.focus.cells(model.variables_in(candidates & ~model.cell_candidates)))
        return pen.middle(spots) if spots else pen.centre(self.grid, coloured[0]) if coloured else None

    def _chain(self, chain: Sequence[int]) -> Iterator[str]:
        nodes = [self._node(candidates) for candidates in chain]
        for index, (start, end) in enumerate(zip(nodes, nodes[1:], strict=False)):
            if start and end and start != end:
                yield _link(start, end, self._pitch * 0.54, weak=index % 2 == 1)


def _link(start: Point, end: Point, gap: float, weak: bool) -> str:
    """An arrow that bows to one side, so as not to run through the candidates in between."""
    length = abs(complex(*end) - complex(*start))
    (x, y), bow = pen.middle([start, end]), (0.32 if length < 0.75 else min(0.5, 0.2 + length * 0.06)) / length
    bend = x + (end[1] - start[1]) * bow, y - (end[0] - start[0]) * bow
    tail, tip = pen.towards(start, bend, gap), pen.towards(end, bend, gap)
    curve = "M{} {}Q{} {} {} {}".format(*(pen.scaled(length) for point in (tail, bend, tip) for length in point))
    dashes = "5 3" if weak else None
    shaft = element("path", d=curve, fill="none", stroke=PREMISE, stroke_width=0.032, stroke_dasharray=dashes)
    head = pen.strokes([pen.wedge(bend, tip, 0.11, 0.5)], PREMISE, 0.015, fill=PREMISE)
    return element("g", shaft + head, class_="weak link" if weak else "strong link")
