"""Magic squares."""

from collections.abc import Iterator
from itertools import combinations
from math import isqrt

from deduce.plugin import (
    Automaton,
    Distinct,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Rule,
    Said,
    Shape,
    Sketch,
    Spec,
    Sum,
    Table,
    Technique,
    Ways,
    Wording,
    Words,
    capital,
)

from ._total_words import say_total

MAGIC = Technique(
    "magic-square",
    1.3,
    "The lines of a magic square share one total. With 1 to 9 it is 15, the centre is 5 and the corners are even.",
)


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """A magic square has no repeats, unless the prose defines it by its sums alone."""
    notes, grid, boxes = said.notes, said.grid, list(said.grid.regions().values())
    cells, which = figure.cells, notes.get("box", 0)
    if not cells and grid.has_boxes and grid.size == 9 and "anywhere" in notes and notes.get("diagonals", 1):
        yield {"type": "either", "options": [{"type": MagicSquare.type, "cells": box} for box in boxes]}
    elif not cells and grid.has_boxes and grid.size == 9 and 1 <= which <= 9:
        cells = boxes[which - 1]
    is_distinct = "distinct" in notes or "diagonals" not in notes or tuple(sorted(cells)) in boxes
    is_15 = is_distinct and len(cells) == grid.size == 9
    if cells and not figure.text and notes.get("total") in (None, 15 * is_15):
        flags = {"diagonals": notes.get("diagonals", 1), "distinct": is_distinct}
        keys = {key: False for key, holds in flags.items() if not holds}
        outlines = [each for each in said.scene if set(each.cells) == set(cells) and each.kind in ("cage", "shade")]
        yield {"cells": cells, **keys, "with": [each for each in outlines if not each.text]}


_OF_IT = "[[@dimensions | magic]* (box | square | area | cage | grid)]"
_AND = "[and | '/'] [3 | 8 | 3 cell]*"
_DIAGONALS = "[and | or | '/'] [2 | 3 cell | main | long | major | corner to corner]* (diagonals | diagonally) [lines]"
_LINES = f"""[[lines | sets] 3 [cells] {_OF_IT}]
    ({_AND} (rows | horizontal | horizontally) [lines] & {_AND} (columns | vertical | vertically) [lines])
    ({_DIAGONALS} <diagonals=1> | <diagonals=0>) {_OF_IT}"""
_EQUAL = "([share] same sum | $sum_to (same [magic] (sum | digit | constant) | #total))"
_SAME = f"[where | in] {_OF_IT} (({_LINES} & {_EQUAL}) | sum {_LINES} (same | [equal [to]] #total)) [#total]"
_DISTINCT = "($no_repeats | [where] $all_digits [$once]) <distinct>"
_RIDERS = [
    f"[where] {_OF_IT} [{_DISTINCT} [and | so | arranged so]] {_SAME}",
    "diagonals needn ($sum_to (#total | same sum) | same sum) <diagonals=0>",
]
_NAME = "[@dimensions | normal] (magic square | semi magic [square] <diagonals=0>)"
_COLOUR = "[shaded | grey | green | blue | red | yellow | orange | purple | pink | outlined]*"
_BOX = f"{_COLOUR} ([9] middle <box=5> {_COLOUR} [@dimensions] (box | square | [9] cells) | box #box) {_COLOUR}"


class MagicSquare(Rule):
    """The `cells` are a square whose rows, columns and two diagonals all have the same total."""

    type = "magic-square"
    wordings = (
        Wording(
            "shade cage", says=[_NAME, _SAME, "is! magic"], names=_NAME, also=[*_RIDERS, _DISTINCT], tables=_tables
        ),
        Wording(
            "",
            says=[
                f"{_BOX} [puzzle] {_NAME} [$all_digits]",
                f"[grid] ({_NAME} & ({_BOX} | in [very] middle <box=5> {_COLOUR}))",
                f"[at least] 1 [9] [@dimensions] box {_NAME} <anywhere>",
            ],
            also=[*_RIDERS, _DISTINCT],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.cells = cells = tuple(sorted(spec.cells("cells", 9)))
        side, size = isqrt(len(cells)), self.grid.size
        square = tuple(cells[0] + row * size + column for row in range(side) for column in range(side))
        if cells != square or cells[0] % size + side > size:
            spec.fail("cells", "they do not make a square. Give all the cells of one, such as a 3x3 box.")
        self._has_diagonals, self._is_distinct = spec.flag("diagonals", True), spec.flag("distinct", True)
        self._lines = [cells[start * side :][:side] for start in range(side)]
        self._lines += [cells[start::side] for start in range(side)]
        self._lines += [cells[:: side + 1], cells[side - 1 : -1 : side - 1]] * self._has_diagonals
        lines = "rows, columns and diagonals" if self._has_diagonals else "rows and columns"
        repeats = ", and no digit repeats in it" * self._is_distinct
        self.sentence = f"The {lines} of a {self._noun} have the same total{repeats}."

    @property
    def _noun(self) -> str:
        return "magic square" if self._has_diagonals else "semi-magic square"

    @property
    def name(self) -> str:
        return Name(self._noun, "at", self.grid.name(self.cells[0]))

    def holds(self, digits: Filled) -> bool:
        repeats = self._is_distinct and len(set(digits.at(self.cells))) < len(self.cells)
        return not repeats and len({sum(digits.at(line)) for line in self._lines}) == 1

    def facts(self, model: Model) -> Iterator[Fact]:
        cells, side, size = self.cells, isqrt(len(self.cells)), self.grid.size
        is_box = all(self.grid.sees(*pair) for pair in combinations(cells, 2))
        if self._is_distinct and not is_box:
            yield Distinct(cells)
        if self._is_distinct and len(cells) > size:
            yield Sum([], 1, tag="overfull", reason="it has more cells than there are digits")
        elif (self._is_distinct or is_box) and len(cells) == size:
            total = self.grid.house_total // side
            yield from (Sum(line, total, name=self._line_name(line), technique=MAGIC) for line in self._lines)
            if side == 3 and self._has_diagonals:
                yield from self._of_1_to_9()
        elif side == 3 and self._has_diagonals:
            # The four lines through the centre cover the square, and the centre three times more.
            reason = "each line makes three times the centre"
            for line in self._lines:
                yield Sum([*line, (cells[4], -3)], 0, name=self._line_name(line), reason=reason, technique=MAGIC)
        else:
            common = model.unknown(f"the total of {self.name}", range(side, side * size + 1), spoken="the magic total")
            for line in self._lines:
                yield Sum([*line, (common, -1)], 0, name=self._line_name(line), technique=MAGIC, say=say_total)

    def _line_name(self, line: tuple[int, ...]) -> Name:
        return Name("magic line", place=f"{self.grid.name(line[0])}-{self.grid.name(line[-1])}")

    def _of_1_to_9(self) -> Iterator[Fact]:
        """What every solver knows of the one magic square."""
        centre = "the four lines through the centre make 60, which is the square's 45 and the centre three times more"
        yield Table(self.cells[4:5], (5).__eq__, tag="centre", reason=centre, technique=MAGIC, difficulty=2.0)

        def step(state: int, index: int, digit: int) -> int | None:
            return state if digit % 2 == index % 2 and digit != 5 else None

        ring = [self.cells[place] for place in (0, 1, 2, 5, 8, 7, 6, 3)]
        yield Automaton(ring, 0, step, technique=MAGIC, say=self._say_ring, difficulty=2.2, apart=False, alone=True)

    def _say_ring(self, w: Words, ways: Ways) -> str:
        why = "A corner lies on three lines of 15, and apart from 5 only the even digits are in three such sets"
        ending = w.result() if ways.support else "no digits are left for that"
        return f"{capital(self.name)} has even corners and odd edges. {why}: {ending}."

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        """Few grids have one by chance, so each gets a single proposal, for which a grid may be sought."""
        grid, corner = sketch.grid, sketch.digits[0] % (sketch.grid.size - 2)
        side = 4 if grid.size == 4 else 3
        cells = [grid.cell(corner * (side == 3) + row, column) for row in range(side) for column in range(side)]
        return {"cells": sketch.names(cells), "diagonals": sketch.digits[1] % 2 == 0, "distinct": grid.size == 9}

    def draw(self) -> Iterator[Shape]:
        yield Shape("shade", self.cells, fill="#cfe3f5", size=0.03)
