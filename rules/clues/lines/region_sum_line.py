"""Region-sum lines."""

from collections.abc import Iterator
from itertools import combinations, groupby, pairwise

from deduce.plugin import (
    Fact,
    Figure,
    Filled,
    Grid,
    Keys,
    Model,
    Proposal,
    Said,
    Sight,
    Sketch,
    Spec,
    Sum,
    Technique,
    Wording,
    equal,
)

from .line import Line

REGION_SUM = Technique(
    "region-sum",
    1.3,
    "Every piece of a region-sum line has the same total, so what one piece can make limits all the others.",
)
#: The most cells of two pieces that are weighed directly against each other.
_MOST_COMPARED = 6

Piece = tuple[int, ...]


def _pieces(figure: Figure, grid: Grid) -> list[Piece]:
    layout = grid.layout
    pieces: dict[int, Piece] = {cell: (cell,) for cell in figure.cells}
    for one, other in (step for path in figure.paths for step in pairwise(path)):
        if layout[one] == layout[other] and other not in pieces[one]:
            pieces.update(dict.fromkeys(joined := pieces[one] + pieces[other], joined))
    return list(dict.fromkeys(pieces.values()))


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """A line that forks is listed piece by piece, unless two pieces of one region would run together.

    Loops that touch are more likely several lines, and are left. If no clause says that boxes cut the segments, the
    table is refused.
    """
    layout, order = said.grid.layout, _pieces(figure, said.grid)
    is_apart = all(layout[one[0]] != layout[other[0]] for one, other in pairwise(order))
    is_cut = "boxes" in said.notes or "segments" not in said.notes or RegionSumLine.type in said.called
    if figure.path or (is_apart and all(path[0] != path[-1] for path in figure.paths)):
        yield {"cells": (figure.path or sum(order, ())) if is_cut else None}
        if "distinct" in said.notes and said.figures[1:]:
            groups = [_pieces(other, said.grid)[0] for other in said.figures]
            yield {"type": "related-totals", "groups": groups, "relation": "different", "draw": "segment"}


_BOX = "[different | particular | new | single | same | square | black | @dimensions]* box <boxes>"
_INTO = "in [# [or more] | multiple | several] segments"
_BORDERS = f"(({_BOX} | (bold | thick) <boxes>) borders [lines] | {_BOX})"
_CUT = f"""({_BORDERS} divide {_INTO} | divide ({_INTO} & by {_BORDERS})
    | (time | if) pass {_BOX} border (new segment start | start new segment))"""
_EACH = f"((in | for) {_BOX} [pass] | time pass {_BOX} [pass] | segment <segments>)"
_SAME = "(same sum [n] | sum [up] to (same (sum | digit) [n] | n))"
_VISITS = f"(multiple | separate) (entries | visits) to {_BOX}"
_AGAIN = f"if (pass | re enter) {_BOX} [more than once | multiple times | twice | again] [segment | [time] pass]"


class RegionSumLine(Line):
    """Region borders cut the line of `cells` into pieces that all have the same sum."""

    type = "region-sum-line"
    takes_values = True
    noun = "region-sum line"
    colour = "#8fcdf2"
    wordings = (
        Wording(
            "line",
            says=[
                f"{_CUT} [where | wherein | and | ';'] [sum | segments]* {_SAME} [segment]",
                f"[sum] {_EACH} [sum | pass | {_EACH}]* {_SAME} [[other] {_EACH}]",
                f"[sum] {_SAME} {_EACH}",
                f"[{_CUT} [where | and]] [{_EACH}] sum ([{_EACH}] same {_EACH} | {_EACH}* same [to 1 another])",
                f"{_EACH} sum same",
                f"{_BOX} borders & divide in same sum segments",
                f"segment divided by {_BOX} borders {_SAME}",
            ],
            names="region sum | equal sum line",
            also=[
                _CUT,
                f"({_AGAIN} | {_VISITS}) [{_BOX}] ((sum [to n] | count | treated) separately | separate segment)",
                f"{_AGAIN} sum to [same] (digit | sum | n)",
                "[different] may different [segment | region] (sums | digits) [segments | n | to 1 another]",
                "[segment | region] [sum | n] may (different | vary) [between | different | line to]",
                "[different | segments] needn same sum | to (determined | deduced)",
                f"pass (multiple | several | at least # | more than 1) {_BOX} [borders]",
                "(at least # | multiple) segments",
                "((each! | every!) different [segment] sum | sum different each! | no 2 same [segment] sum) <distinct>",
                "$may_repeat",
            ],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        layout = self.grid.layout
        if set(layout) == {"."}:
            spec.fail(None, "regions cut this line, and the grid has none. Give `regions`, or remove the rule.")
        pieces = [tuple(run) for _, run in groupby(self.path[:-1] if self.closed else self.path, layout.__getitem__)]
        if self.closed and len(pieces) > 1 and layout[pieces[0][0]] == layout[pieces[-1][0]]:
            pieces = [pieces[-1] + pieces[0], *pieces[1:-1]]
        self.pieces = [piece for piece in pieces if layout[piece[0]] != "."]
        borders = "Box" if self.grid.has_boxes else "Region"
        self.sentence = f"{borders} borders cut a region-sum line into pieces that all have the same sum."

    def holds(self, digits: Filled) -> bool:
        return len({sum(digits.at(piece)) for piece in self.pieces}) < 2

    def glimpse_of(self, stretch: tuple[int, ...], sight: Sight) -> Iterator[Keys]:
        """A piece that runs into the fog may go on, so it makes no more than a whole piece does."""
        layout, lost = self.grid.layout, {stretch[0], stretch[-1]} - sight.lit
        for way in sorted({stretch, stretch[::-1]}):
            pieces = [tuple(run) for _, run in groupby(way, layout.__getitem__)]
            whole = [piece for piece in pieces if lost.isdisjoint(piece)]
            if len(whole) > 1 and whole[0][0] < whole[-1][-1]:
                yield self.along(sum(whole, ()))
            if whole and way[-1] in lost and "." not in (layout[way[-1]], layout[whole[-1][0]]):
                courses = sight.courses(way, {cell for cell in self.grid.cells if layout[cell] == layout[way[-1]]})
                total = " + ".join(map(self.grid.name, whole[-1]))
                yield self.making(pieces[-1], courses, [(cell, 1) for cell in whole[-1]], total)

    def facts(self, model: Model) -> Iterator[Fact]:
        pieces = list({tuple(sorted(piece)): piece for piece in self.pieces}.values())
        singles = [piece[0] for piece in pieces if len(piece) == 1]
        longer = [piece for piece in pieces if len(piece) > 1]
        for first, second in combinations(singles, 2) if len(singles) <= _MOST_COMPARED else pairwise(singles):
            yield equal(self.grid, first, second, self.name, self.noun, REGION_SUM)
        if singles:
            # A piece of one cell shows the total, so no unknown is needed.
            for piece in longer:
                nearest = min(singles, key=lambda cell: abs(pieces.index((cell,)) - pieces.index(piece)))
                yield self._balance(piece, (nearest,))
        elif len(pieces) > 1:
            total = self.total_unknown(model, self._totals())
            yield from (Sum([*piece, (total, -1)], 0, technique=REGION_SUM, extra=-0.3) for piece in pieces)
        for one, other in pairwise(longer):
            if len(one + other) <= _MOST_COMPARED:
                yield self._balance(one, other, 0.4)

    def value_facts(self, model: Model) -> Iterator[Fact]:
        yield from model.equal_values(self.pieces, f"the total of {self.name}", self.total_name)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.path(2, 8)
        return {"cells": sketch.names(cells + cells[: sketch.chance(0.15)])}

    def _totals(self) -> range:
        """Enough values for the total: those that the shortest piece could make."""
        shortest = min(self.pieces, key=len)
        # A piece lies in one region, so its different cells hold different digits.
        spread = sum(range(len(set(shortest))))
        return range(len(shortest) + spread, len(shortest) * self.grid.size - spread + 1)

    def _balance(self, one: Piece, other: Piece, extra: float = 0.0) -> Sum:
        return Sum([*one, *((cell, -1) for cell in other)], 0, technique=REGION_SUM, extra=extra)
