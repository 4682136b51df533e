"""What is pencilled on a picture: digits, candidates, and a step's premises and conclusions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise, product
from math import dist
from typing import NamedTuple

from ..core.bits import bits, union
from ..solve.deduction import Deduction
from ..words import Words
from . import glyphs, pen
from .colours import colour_marks, paints
from .focus import Focus, blockers, failing_cells
from .inferences import Inference, cases_of
from .pen import INK, Point, element
from .picture import Picture

#: The radius of the room that a placed digit takes.
_DIGIT = 0.34
_Spot = tuple[Point, float]


class Layers(NamedTuple):
    """Pieces of SVG to go under the puzzle's clues, and over them."""

    under: list[str]
    over: list[str]


def opening(picture: Picture) -> list[str]:
    """What goes over the clues before any step: the fog, and the givens that it leaves."""
    puzzle, grid = picture.puzzle, picture.grid
    givens = [glyphs.digit(pen.centre(grid, cell), d, INK) for cell, d in enumerate(puzzle._lit_givens()) if d]
    return picture.fog(puzzle._lit_by(())) + givens


class Marks:
    """The marks for one position. With `deductions`, it also shows why the conclusions in `w` follow.

    Inside a what-if, `so_far` has the case's inferences, of which `w` and the deduction are the last.
    """

    def __init__(
        self,
        picture: Picture,
        w: Words,
        deductions: Sequence[Deduction] = (),
        peeked: frozenset[int] = frozenset(),
        so_far: Sequence[Inference] = (),
    ) -> None:
        self.picture, self.grid, self.w, self.deductions = picture, picture.grid, w, deductions
        model, self._pad = w.model, glyphs.Pad(picture.grid.size)
        #: The digits that rest on a supposition. They lift no fog.
        self._supposed = union(inference.step.placed for inference in so_far)
        filled = model.variables_in(w.known & model.cell_candidates & ~self._supposed)
        #: The cells that are clear of fog before the step, and those that it peeks at.
        self.clear = picture.puzzle._lit_by(filled) if len(filled) < model.cell_count else frozenset(filled)
        self.peeked = peeked
        self.focus = Focus(w, deductions)
        self.paints = paints(w, self.focus)
        self._playing = bool(so_far)
        cases = [case for step in deductions for case in cases_of(w, step)]
        if cases[1:]:
            # Several cases in full would be a tangle, so only their ends are shown.
            cases = [[each._replace(cause=None) for each in case[:1] + case[1:][-1:]] for case in cases]
        self._inferences = list(so_far) or [inference for case in cases for inference in case]
        self._options = union(inference.options for inference in self._inferences)
        self._open = w.candidates & ~w.known & model.cell_candidates
        #: The candidates that are written small.
        self._pencilled = self._open & ~model.scope(model.variables_in(w.placed))
        #: The kinds of mark that `layers` has drawn, for the key.
        self.kinds: list[str] = []

    def layers(self, every_mark: bool = True, bare: bool = False) -> Layers:
        """Cells with most of their candidates left are marked only with `every_mark`, or if the step uses them.

        `bare` is for a grid that has its own digits, pencil marks and fog: only what the step uses is marked.
        """
        w, focus, model, grid, pad = self.w, self.focus, self.w.model, self.grid, self._pad
        lit = {variable for variable in focus.variables if variable < model.cell_count}
        supposed = self._options & self._pencilled
        lit.update(model.variables_in(focus.premises & self._open | supposed))
        houses, (colours, symbols) = focus.house_cells, colour_marks(w, self.paints)
        used = lit | houses | set(model.variables_in(w.removed | w.placed))
        if focus.sets and not (w.removed | w.placed) & model.cell_candidates:
            # The argument is about where the cells lie, not what they hold.
            used = set()
        cells = [cell for cell in grid.cells if not bare or (cell in used and not w.is_placed(cell))]
        premises = focus.premises & self._pencilled & ~supposed
        premises |= blockers(w, self.deductions[0]) if len(self.deductions) == 1 else 0
        links = [link for step in self.deductions for link in enumerate(pairwise(map(self._spots, step.chain)))]
        nodes = {node: None for deduction in self.deductions for node in deduction.chain}
        under = {
            "looked at": [
                pen.tint(grid, houses, glyphs.HOUSE, class_="house"),
                pen.tint(grid, lit, glyphs.LIT, class_="lit"),
            ],
            "colours": colours,
            "halos": list(self._halos()),
        }
        over = {
            "fog": [] if bare else self.picture.fog(self.clear, self.peeked, lit | houses),
            "symbols": symbols,
            "set": list(self._outlines()),
            "group": [self._band(node) for node in nodes],
            "premise": [glyphs.ring(*spot) for spot in self._spots(premises)],
            "supposed": [glyphs.square(*spot) for spot in self._spots(supposed)],
            "digits": [self._cell(cell, cell in used, every_mark) for cell in cells],
            "supposing" if self._playing else "placed": list(self._placed()),
            "removed": [
                glyphs.struck(pad.spot(c), pad.radius, glyphs.pencil(grid.size, 1 << c, glyphs.REMOVED))
                for c in bits(w.removed & self._open)
            ],
            "strong": [self._arrow(*ends, "strong") for index, ends in links if index % 2 == 0],
            "weak": [self._arrow(*ends, "weak") for index, ends in links if index % 2],
            "follows": list(self._consequences()),
            "fails": list(self._failures()),
            "order": list(self._numbers()),
        }
        self.kinds = [kind for kind, pieces in (under | over).items() if any(pieces)]
        return Layers(*([piece for pieces in layer.values() for piece in pieces if piece] for layer in (under, over)))

    def _halos(self) -> Iterator[str]:
        """A fact about no cell in particular lights all that its rule draws."""
        rules, numbers = self.picture.puzzle.rules, self.w.model.rule_numbers
        cited = [
            (rules[numbers[fact.rule] - 1], self.focus.cells(fact.variables)) for fact in self.focus.facts if fact.rule
        ]
        for drawn in self.picture.drawn if cited else ():
            shown = set(drawn.shape.cells)
            if any(rule is drawn.rule and (shown <= cells or cells <= shown) for rule, cells in cited):
                yield element("g", self.picture.halo(drawn), class_="halo")

    def _outlines(self) -> Iterator[str]:
        for index, (cells, ink) in enumerate(zip(self.focus.sets, cycle(glyphs.SETS))):
            overlaps = sum(not set(cells).isdisjoint(earlier) for earlier in self.focus.sets[:index])
            border = pen.outline(self.grid, set(cells), 0.03 + 0.04 * min(overlaps, 2))
            yield pen.strokes(border, ink, 0.04, stroke_linecap="square", class_="set")

    def _ink(self, candidate: int) -> str:
        given = self.picture.puzzle.givens[self.w.model.variable_of[candidate]]
        return glyphs.SUPPOSED if self._supposed >> candidate & 1 else INK if given else glyphs.SOLVED

    def _cell(self, cell: int, used: bool, every_mark: bool) -> str:
        w, mask, size = self.w, self.w.model.masks[cell], self.grid.size
        if w.known & mask & ~w.placed:
            candidate = (w.known & mask).bit_length() - 1
            return glyphs.digit(pen.centre(self.grid, cell), w.model.value_of[candidate], self._ink(candidate))
        left = self._pencilled & mask & ~w.removed
        telling = used and (left.bit_count() < size or (self.focus.premises | self._options) & mask)
        many = not telling and left.bit_count() * 3 > size * 2
        return glyphs.pencil(size, left, kind="many" if many else None) if left and (every_mark or not many) else ""

    def _placed(self) -> Iterator[str]:
        model = self.w.model
        for candidate in bits(self.w.placed & model.cell_candidates):
            at = pen.centre(self.grid, model.variable_of[candidate])
            yield glyphs.boxed(at, model.value_of[candidate], self._ink(candidate))

    def _spots(self, candidates: int) -> list[_Spot]:
        """Where some candidates are written. An unknown's value is shown at the first cell that it colours."""
        model, pad = self.w.model, self._pad
        cells = model.variables_in(
            candidates & model.cell_candidates & ~self._pencilled & (self.w.known | self.w.placed)
        )
        cells += sorted(self.focus.cells(model.variables_in(candidates & ~model.cell_candidates)))[:1]
        small = [(pad.spot(candidate), pad.radius) for candidate in bits(candidates & self._pencilled)]
        return small + [(pen.centre(self.grid, cell), _DIGIT) for cell in cells]

    def _band(self, node: int) -> str:
        rest = [self._pad.spot(candidate) for candidate in bits(node & self._pencilled)]
        path = rest[:1]
        while rest := [spot for spot in rest if spot not in path]:
            path.append(min(rest, key=lambda spot: dist(spot, path[-1])))
        return glyphs.band(path, self._pad.radius) if path[1:] else ""

    def _arrow(self, starts: list[_Spot], ends: list[_Spot], kind: str) -> str:
        """It joins the nearest two."""
        pairs = [(dist(one[0], other[0]), one, other) for one, other in product(starts, ends) if one[0] != other[0]]
        if not pairs:
            return ""
        _, (start, near), (end, far) = min(pairs)
        return glyphs.arrow(start, end, (near, far), kind)

    def _where(self, inference: Inference) -> list[_Spot]:
        step, model = inference.step, self.w.model
        if step.contradiction:
            cells = failing_cells(inference.w, step)
        elif spots := self._spots(inference.options or step.placed or step.removed):
            return spots
        else:
            cells = {cell for cell in model.variables_in(step.removed) if cell < model.cell_count}
        return [(pen.centre(self.grid, cell), _DIGIT) for cell in sorted(cells)]

    def _consequences(self) -> Iterator[str]:
        """While a what-if is played, its earlier arrows are faint."""
        for inference in self._inferences:
            if inference.cause and (
                arrow := self._arrow(self._where(inference.cause), self._where(inference), "follows")
            ):
                faint = self._playing and inference is not self._inferences[-1]
                yield element("g", arrow, opacity=0.3) if faint else arrow

    def _failures(self) -> Iterator[str]:
        steps = [(each.w, each.step) for each in self._inferences] or [(self.w, step) for step in self.deductions]
        for cells in (failing_cells(w, step) for w, step in steps if step.contradiction):
            border = pen.strokes(pen.outline(self.grid, cells, 0.03), glyphs.REMOVED, 0.07, stroke_linecap="square")
            x, y = pen.centre(self.grid, min(cells))
            tint = pen.tint(self.grid, cells, glyphs.REMOVED, opacity=0.12)
            yield element("g", tint + border + glyphs.cross((x - 0.38, y - 0.38)), class_="fails")

    def _numbers(self) -> Iterator[str]:
        """Each inference's number, along the top of its cell from the right."""
        taken: list[Point] = []
        for inference in self._inferences:
            for (x, y), _ in self._where(inference)[:1]:
                taken.append(corner := (x // 1, y // 1))
                along = 0.29 * min(taken.count(corner) - 1, 2)
                yield glyphs.badge((corner[0] + 0.88 - along, corner[1] + 0.1), str(inference.number))
