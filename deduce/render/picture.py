"""A puzzle as solvers know it: the grid, its regions, and each rule's shapes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import NamedTuple

from ..core.errors import PluginError
from ..core.puzzle import COLOUR, Puzzle
from ..core.registry import blaming_plugins
from ..core.rule import Rule, Shape
from . import outside, pen, shading
from .pen import INK, Point, element
from .safe import escaped, one_line
from .shapes import ROUND, WIDE, edge_to_edge, is_solid, mark, path, widened

#: The kinds of shape that take a setter's colour.
_INKED = ("line", "arrow", "shade")
#: The kinds of shape, from the bottom up. The grid's own lines go between the shading and the rest.
_LAYERS = (
    "shade",
    "line",
    "arrow",
    "pill",
    "cage",
    "square",
    "diamond",
    "circle",
    "chevron",
    "text",
    "wrap",
    "outside",
)
_HALO, _FOG = "#f2b600", "#c6cad3"
_TINTS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#666666", "#7a3fb0")


class Drawn(NamedTuple):
    """A rule's shape. `depth` counts the earlier shapes that it would otherwise hide."""

    rule: Rule
    shape: Shape
    depth: int


def _in_colour(rule: Rule) -> list[Shape]:
    """The rule's shapes. If it has a `colour`, that replaces the colour of its line or its shading."""
    shapes, colour = list(rule.draw()), str(rule.table.get("colour"))
    if not re.fullmatch(COLOUR, colour):
        return shapes
    own = {shape.fill if shape.kind == "shade" else shape.colour for shape in shapes if shape.kind in _INKED}
    swap = dict.fromkeys(own - {""}, pen.legible(colour))
    return [s._replace(colour=swap.get(s.colour, s.colour), fill=swap.get(s.fill, s.fill)) for s in shapes]


class Picture:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.grid = puzzle, puzzle.grid
        with blaming_plugins():
            shapes = [(rule, shape) for rule in puzzle.rules for shape in _in_colour(rule) if shape.cells]
        for rule, shape in shapes:
            if shape.kind not in _LAYERS:
                raise PluginError(f"the rule {rule.type!r} draws a {shape.kind!r}. Choose from: {', '.join(_LAYERS)}.")
        if puzzle.fog:
            # To show which shaded cells make a group could tell what the fog hides.
            shapes = [(rule, shape._replace(size=0) if shape.kind == "shade" else shape) for rule, shape in shapes]
        shapes = shading.told_apart(self.grid, shapes)
        shapes = [(rule, widened(shape, (s for _, s in shapes[n:]))) for n, (rule, shape) in enumerate(shapes)]
        self.drawn = list(self._stacked(sorted(shapes, key=lambda entry: self._layer(entry[1]))))
        self._shades = [shape for _, shape, _ in self.drawn if shape.kind == "shade"]
        self._with_paths = {rule.type for rule, shape in shapes if shape.kind in ("line", "arrow")}
        with_ends = {rule.type for rule, shape in shapes if shape.kind != "line"}
        wide = (rule.type for rule, shape in shapes if (shape.size or WIDE) >= WIDE and rule.type not in with_ends)
        # Beside a disc of any rule, a plain line would pass for a thermometer.
        first = int(any(shape.kind == "circle" and is_solid(shape) for _, shape in shapes))
        self._patterns = {kind: number for number, kind in enumerate(dict.fromkeys(wide), first)}
        #: How far the clues reach beyond the grid: left, top, right and bottom.
        self._margins = self._measure()

    def _layer(self, shape: Shape) -> tuple[int, float]:
        """Wide lines go under thin ones, and a bulb under the dots on its edge."""
        return _LAYERS.index(shape.kind), -shape.size

    def _stacked(self, shapes: list[tuple[Rule, Shape]]) -> Iterator[Drawn]:
        """Where two rules draw one cage, a blank outline adds nothing and is left out."""
        taken: set[tuple[int, int]] = set()
        twins = {frozenset(shape.cells): shape for _, shape in shapes if shape.kind == "cage"}
        twins |= {frozenset(shape.cells): shape for _, shape in shapes if shape.kind == "cage" and shape.text}
        backs = iter(outside.depths(self.grid, [shape for _, shape in shapes if shape.kind == "outside"]))
        for rule, shape in shapes:
            if shape.kind == "cage" and not shape.text and twins[frozenset(shape.cells)] is not shape:
                continue
            places = shape.cells if shape.kind == "cage" else ()
            depth = next((d for d in range(3) if not any((place, d) in taken for place in places)), 2)
            taken.update((place, depth) for place in places)
            yield Drawn(rule, shape, next(backs) if shape.kind == "outside" else depth)

    def _measure(self) -> list[float]:
        spots = [outside.place(self.grid, shape, depth) for _, shape, depth in self.drawn if shape.kind == "outside"]
        size, least = self.grid.size, 0.2 if self.grid.torus else 0.04
        reaches = [(-x, -y, x - size, y - size) for x, y in spots]
        return [max([least, *(reach[side] + 0.36 for reach in reaches)]) for side in range(4)]

    def frame(self, content: str, title: str, **attributes: object) -> str:
        """A whole SVG image of this size, white behind its content."""
        left, top, right, bottom = self._margins
        x, y = -left - 0.42, -top - 0.36
        width, height = self.grid.size + right + 0.06 - x, self.grid.size + bottom + 0.06 - y
        paper = element("rect", x=x, y=y, width=width, height=height, fill="#fff")
        return element(
            "svg",
            paper + content,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=" ".join(map(pen.scaled, (x, y, width, height))),
            width=width,
            height=height,
            role="img",
            aria_label=one_line(title),
            font_family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif",
            text_anchor="middle",
            fill=INK,
            **attributes,
        )

    def clues(self, lit: frozenset[int] | None = None) -> str:
        """Everything that is printed in the puzzle, apart from the givens and the shapes that are nowhere `lit`."""
        shown = [d for d in self.drawn if lit is None or d.shape.kind == "outside" or lit.intersection(d.shape.cells)]
        shades = [self._titled(drawn) for drawn in shown if drawn.shape.kind == "shade"]
        shades += shading.outlines(self.grid, [drawn.shape for drawn in shown if drawn.shape.kind == "shade"])
        lines = [self._titled(drawn) for drawn in shown if drawn.shape.kind in ("line", "arrow")]
        rest = [self._titled(drawn) for drawn in shown if drawn.shape.kind not in ("shade", "line", "arrow")]
        return "".join([*shades, *lines, self._regions(), self._lattice(), *rest, self._coordinates()])

    def fog(self, lit: frozenset[int], under: frozenset[int] = frozenset(), looked_at: Iterable[int] = ()) -> list[str]:
        """What goes over the clues to hide them. It is thin `under` a peek, and paler where a step is looking."""
        grid, fogged = self.grid, set(self.grid.cells) - lit
        cover = [
            pen.tint(grid, fogged - under, _FOG, class_="fog"),
            pen.tint(grid, fogged & under, _FOG, opacity=0.45, class_="peek"),
            pen.tint(grid, fogged.intersection(looked_at), _HALO, opacity=0.22),
        ]
        return [*filter(None, [*cover, self._regions(), self._lattice()])] if fogged else []

    def _titled(self, drawn: Drawn) -> str:
        # A clue's name could tell what the fog hides of it.
        title = "" if self.puzzle.fog else element("title", escaped(one_line(drawn.rule.name)))
        return element("g", title + self._shape(drawn), class_=drawn.shape.kind)

    def _lattice(self) -> str:
        grid, size = self.grid, self.grid.size
        thin = [line for n in range(size + 1) for line in ([(n, 0), (n, size)], [(0, n), (size, n)])]
        walls: list[list[Point]] = []
        for cell in grid.cells:
            row, column = grid.position(cell)
            sides = {(0, 1): (1, 0, 1, 1), (1, 0): (0, 1, 1, 1)}
            sides |= ({(0, -1): (0, 0, 0, 1)} if not column else {}) | ({(-1, 0): (0, 0, 1, 0)} if not row else {})
            for move, (x, y, to_x, to_y) in sides.items():
                other = grid.move(cell, *move)
                if other is None or grid.layout[other] != grid.layout[cell]:
                    walls.append([(column + x, row + y), (column + to_x, row + to_y)])
        return pen.strokes(thin, "#9a9aa2", 0.015) + pen.strokes(
            walls, INK, 0.05, stroke_linecap="square", class_="walls"
        )

    def _regions(self) -> str:
        """Each piece of an irregular region has its letter. A region in several pieces has a tint of its own."""
        grid, parts = self.grid, []
        # Where an unknown has a region's letter, the regions are named in full.
        shared = any(name in set(grid.layout) for rule in self.puzzle.rules for name in rule.named_unknowns())
        tints = cycle(_TINTS)
        for cells in () if grid.has_boxes else grid.regions().values():
            corners = pen.first_of_each_piece(grid, cells)
            parts += [pen.tint(grid, cells, next(tints), opacity=0.14)] if len(corners) > 1 else []
            for x, y in (pen.centre(grid, cell) for cell in corners):
                name = "region " * shared + grid.layout[cells[0]]
                parts.append(pen.label((x + 0.44, y - 0.36), name, 0.19, font_style="italic", text_anchor="end"))
        return "".join(parts)

    def _coordinates(self) -> str:
        left, top = self._margins[:2]
        columns = [pen.label((n - 0.5, -top - 0.18), f"c{n}", 0.22) for n in self.grid.digits]
        rows = [pen.label((-left - 0.22, n - 0.5), f"r{n}", 0.22) for n in self.grid.digits]
        return element("g", "".join(columns + rows), fill="#6b6b75")

    def _shape(self, drawn: Drawn) -> str:
        grid, shape = self.grid, drawn.shape
        if shape.kind == "shade":
            return shading.shade(grid, shape, self._shades)
        if shape.kind == "cage":
            return self._cage(shape, drawn.depth)
        if shape.kind == "outside":
            return outside.clue(grid, shape, drawn.depth)
        points = pen.track(grid, shape.cells)
        if shape.kind == "line" and 0 < shape.size < 0.05 and len(set(shape.cells)) == grid.size:
            # A hairline right across the grid, such as a diagonal, runs from edge to edge.
            return path(shape, edge_to_edge(points))
        if shape.kind in ("line", "arrow", "pill"):
            return pen.wrapped(grid, points, path(shape, points, self._patterns.get(drawn.rule.type, 0)))
        return pen.wrapped(grid, points, mark(shape, points, alone=drawn.rule.type not in self._with_paths))

    def sample(self, sentence: str) -> str:
        """A piece of the line, or a marked cell, as the rules with this sentence draw it; else nothing."""
        own = [drawn for drawn in self.drawn if drawn.rule.sentence == sentence]
        for rule, shape, _ in own:
            if shape.kind == "line":
                return pen.swatch(
                    path(
                        shape._replace(size=min(shape.size, 0.26)),
                        [(0.2, 0.2), (0.9, 0.2)],
                        self._patterns.get(rule.type, 0),
                    ),
                    1.1,
                    0.4,
                    ems=1,
                )
            if shape.kind == "shade" or (is_solid(shape) and len(shape.cells) == 1):
                fills = list(dict.fromkeys(shading.fill_of(d.shape) for d in own if d.shape.kind == "shade"))[:4]
                on_cell = [d for d in own if d.shape.kind != "shade" and shape.cells[0] in d.shape.cells]
                (x, y), width = pen.centre(self.grid, shape.cells[0]), 1 / max(1, len(fills))
                stripes = [pen.box((x - 0.5 + (n + 0.5) * width, y), width, 1, fill=f) for n, f in enumerate(fills)]
                # Which of a cell's sides have marks could tell where it lies under the fog.
                marks = "" if self.puzzle.fog and fills else "".join(map(self._shape, on_cell))
                edge, ems = (0.65, 2.4) if fills and marks else (0.5, 1.3)
                return pen.swatch("".join(stripes) + marks, 2 * edge, 2 * edge, (x - edge, y - edge), ems)
        return ""

    def _cage(self, shape: Shape, depth: int) -> str:
        ink, inset = pen.colour(shape.colour, INK), 0.08 + 0.045 * depth
        border = pen.strokes(pen.outline(self.grid, set(shape.cells), inset), ink, 0.02, stroke_dasharray="4 3")
        if not shape.text:
            return border
        x, y = pen.centre(self.grid, min(shape.cells))
        text = one_line(shape.text)
        size = 0.21 if len(text) <= 3 else 0.15
        width = 0.58 * size * len(text) + 0.03
        at = (x - 0.47 + width / 2 + 0.36 * depth, y - 0.365)
        return border + pen.box(at, width, size, fill="#fff") + pen.label(at, text, size, fill=ink, font_weight=600)

    def halo(self, drawn: Drawn) -> str:
        """A glow to put behind a shape while a step uses it."""
        grid, shape = self.grid, drawn.shape
        if shape.kind in ("cage", "shade"):
            return pen.strokes(pen.outline(grid, set(shape.cells), 0.08), _HALO, 0.09, stroke_linecap="square")
        if shape.kind == "outside":
            return pen.disc(outside.place(grid, shape, drawn.depth), 0.34, fill=_HALO)
        points = pen.track(grid, shape.cells)
        if shape.kind in ("line", "arrow", "pill"):
            width = (shape.size or (0.8 if shape.kind == "pill" else 0.1)) + 0.14
            return pen.wrapped(grid, points, pen.strokes([points], _HALO, width, **ROUND))
        return pen.wrapped(grid, points, pen.disc(pen.middle(points), (shape.size or 0.3) / 2 + 0.09, fill=_HALO))
