"""Clones."""

from collections.abc import Iterator

from deduce.plugin import Fact, Filled, Model, Proposal, Rule, Shape, Sketch, Spec, Technique, equal

CLONE = Technique("clone", 1.3, "Matching cells of a clone hold the same digit, so each keeps only what both can hold.")


class Clone(Rule):
    """Each of the `cells` holds the same digit as the cell in the same place of `copy`."""

    type = "clone"
    sentence = "The two halves of a clone hold the same digits in the same places."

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
            yield Shape("shade", cells, fill="#e3dcf2")
