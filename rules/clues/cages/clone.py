"""Clones."""

from collections.abc import Iterator

from deduce.plugin import (
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Proposal,
    Rule,
    Said,
    Shape,
    Sketch,
    Spec,
    Technique,
    Wording,
    equal,
)

CLONE = Technique("clone", 1.3, "Matching cells of a clone hold the same digit, so each keeps only what both can hold.")


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """Each copies another of its shape. If a shape comes in several colours, the colours pair them off."""

    def shape(other: Figure) -> list[tuple[int, int]]:
        top, left = said.grid.position(min(other.cells))
        return sorted((row - top, column - left) for row, column in map(said.grid.position, other.cells))

    copies = [other for other in said.figures if shape(other) == shape(figure)]
    if len(alike := [other for other in copies if other.colour == figure.colour]) > 1:
        copies = alike
    if figure in copies and len(copies) > 1 and not figure.text:
        cells, copy = sorted(tuple(sorted(each.cells)) for each in (figure, copies[copies.index(figure) - 1]))
        yield {"cells": cells, "copy": copy}


_PLACES = "same [relative] (positions | order | arrangement) [other | copy | clone | region | shape | domino]*"


class Clone(Rule):
    """Each of the `cells` holds the same digit as the cell in the same place of `copy`."""

    type = "clone"
    sentence = "The two halves of a clone hold the same digits in the same places."
    wordings = (
        Wording(
            "shade cage spot",
            says=[
                "[same colour] [exact] (clones | copies)",
                f"[same colour] (same digits | digits [same and]) {_PLACES}",
                f"2 halves clone same digits {_PLACES}",
            ],
            names="clone <_noun>",
            also=["(without | no) (rotation or reflection | reflection or rotation)", "$may_repeat"],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.original, self.copy = spec.cells("cells"), spec.cells("copy")
        if len(self.copy) != len(self.original):
            spec.fail("copy", f"it names {len(self.copy)} cell(s). Give {len(self.original)}, one for each of `cells`.")
        self.cells = tuple(dict.fromkeys(self.original + self.copy))

    def holds(self, digits: Filled) -> bool:
        return digits.at(self.original) == digits.at(self.copy)

    def facts(self, model: Model) -> Iterator[Fact]:
        for cell, twin in zip(self.original, self.copy, strict=True):
            if cell != twin:
                yield equal(self.grid, cell, twin, self.name, "clone", CLONE)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.area(1, 4)
        twins = [[other for other in sketch.grid.cells if sketch.digits[other] == digit] for digit in sketch.at(cells)]
        return {"cells": sketch.names(cells), "copy": sketch.names(map(sketch.random.choice, twins))}

    def draw(self) -> Iterator[Shape]:
        for cells in (self.original, self.copy):
            yield Shape("shade", cells, fill="#e3dcf2", size=0.03)
