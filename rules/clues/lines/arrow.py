"""Arrows, with a circle or a pill."""

from collections.abc import Iterator

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Keys,
    Model,
    Proposal,
    Shape,
    Sight,
    Sketch,
    Spec,
    Sum,
    Technique,
    Wording,
    differing,
)

from .line import Line

ARROW = Technique(
    "arrow",
    1.3,
    "A circle is at least the least that its arrow can make, and the arrow's cells share what the circle can hold.",
)


_ORDER = "(left to right | top to bottom | downwards | down)"
_BULB = """[attached | grey | white | black | arrow]* (circle | pill | bulb | oval | round head)
    [(or | '/') (circle | pill | oval)] [[to] attached [to] | start | base | end]"""
_NUMBER = f"[single digit | 2 digit | 3 digit] [sum] [read {_ORDER}] {_BULB} [sum]"
_TOTAL = f"[either] {_NUMBER} [or {_NUMBER}]"


class Arrow(Line):
    """The `cells` of the shaft add up to the `bulb`: one cell, or several read as a number. Digits may repeat."""

    type = "arrow"
    takes_values = True
    noun = "arrow"
    colour = "#9a9a9a"
    least_cells = 1
    wordings = (
        Wording(
            "arrow",
            says=[
                f"[if] sum [up] (to | equal [to] | (@mention | is!) ($equals | sum to)) {_TOTAL}",
                f"{_TOTAL} [show | equal [to]] the sum of [attached [to] | start | shaft | remaining | pass]",
                "pill sum to digit pill spells",
            ],
            names="arrow [sum] <_noun>",
            also=[
                "$may_repeat",
                "circle may (multiple | several | more than 1) | including! [digit] end | excluding circle",
                "[if circle (multiple | several | 2 or more)] sum [to circle] (separately | independently)",
                f"[2 digit | 3 digit | pills]* (read | written) [2 digit] ({_ORDER} [or | and | '/'])*",
            ],
            tables=lambda figure, said: [{"bulb": figure.cells, "cells": path} for path in figure.paths],
        ),
    )

    def read(self, spec: Spec) -> None:
        self.bulb = spec.cells("bulb", most=self.grid.size)
        super().read(spec)
        if self.path[0] in self.bulb:
            spec.fail("cells", f"{self.grid.name(self.path[0])} is in the bulb. List only the cells of the shaft.")
        self.cells = tuple(dict.fromkeys(self.bulb + self.path))
        self.takes_values = len(self.bulb) == 1
        self.sentence = "The digits along an arrow add up to the digit in its circle."
        if len(self.bulb) > 1:
            self.sentence = "The digits along an arrow from a pill add up to the number that the pill spells."

    def holds(self, digits: Filled) -> bool:
        first, *others = bulb = digits.at(self.bulb)
        return sum(digits.at(self.path)) == (int("".join(map(str, bulb))) if others else first)

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        """A shaft may go on in the fog, and one that comes out of the fog may have its circle right there."""
        drawn, most = next(self.draw()).cells, self.grid.size
        for stretch in sight.stretches(drawn):
            # Half of a pill shows its other cell.
            from_bulb = stretch[0] == drawn[0] and len({*self.bulb} & sight.lit) >= max(1, len(self.bulb) // 3 * 3)
            if from_bulb and stretch == drawn and drawn[-1] in sight.lit:
                yield self.table
            elif from_bulb:
                number = [(cell, 10**power) for power, cell in enumerate(reversed(self.bulb))][::-1]
                courses = sight.courses(stretch, self.grid.cells)
                yield self.making(stretch[1:], courses, number, "its pill" if self.bulb[1:] else "its circle")
            elif self.bulb[1:]:
                continue
            elif stretch[-1] in sight.lit:
                sentence = f"{self.grid.name(stretch[0])} is its circle, or else these cells make at most {most}."
                yield self.partly(stretch, f"sum(d[1:]) == d[0] or sum(d) <= {most}", sentence)
            else:
                holds = f"sum(d[1:]) <= d[0] or sum(d[:-1]) <= d[-1] or sum(d) <= {most}"
                sentence = f"One end is its circle, or else these cells make at most {most}."
                yield self.partly(min(stretch, stretch[::-1]), holds, sentence)

    def facts(self, model: Model) -> Iterator[Fact]:
        if len(self.bulb) > 1 and self.grid.size > 9:
            # A cell may spell two figures, so the pill is not a weighted sum.
            yield Automaton(self.bulb + self.path, 0, self._step, lambda left: left == 0, technique=ARROW)
            return
        bulb = [(cell, -(10**power)) for power, cell in reversed(list(enumerate(reversed(self.bulb))))]
        yield Sum([*bulb, *self.path], 0, technique=ARROW)
        if len(self.bulb) == 1 and len(self.path) > 1:
            yield from differing(self.grid, ((self.bulb[0], cell) for cell in self.path))

    def _step(self, left: int, index: int, digit: int) -> int | None:
        left = int(f"{left}{digit}") if index < len(self.bulb) else left - digit
        return left if 0 <= left <= self.grid.size * len(self.path) else None

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.path(2, 7)
        split = 2 if len(cells) > 4 and sketch.chance() else 1
        return {"bulb": sketch.names(cells[:split]), "cells": sketch.names(cells[split:])}

    def draw(self) -> Iterator[Shape]:
        row, column = self.grid.position(self.path[0])

        def distance(cell: int) -> int:
            return (self.grid.position(cell)[0] - row) ** 2 + (self.grid.position(cell)[1] - column) ** 2

        yield Shape("arrow", (min(self.bulb, key=distance), *self.path), colour=self.colour, size=0.06)
        yield Shape("pill" if len(self.bulb) > 1 else "circle", self.bulb, colour=self.colour, fill="white", size=0.8)
