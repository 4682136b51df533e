"""Extra regions."""

from collections.abc import Iterator

from deduce.plugin import Distinct, Fact, Filled, Model, Proposal, Rule, Shape, Sketch, Spec


class ExtraRegion(Rule):
    """No digit repeats in the `cells`."""

    type = "extra-region"
    sentence = "No digit repeats in a shaded extra region."

    def read(self, spec: Spec) -> None:
        self.cells = spec.cells("cells", most=self.grid.size)

    def holds(self, digits: Filled) -> bool:
        return len(set(digits.at(self.cells))) == len(self.cells)

    def facts(self, model: Model) -> Iterator[Fact]:
        yield Distinct(self.cells)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.area(2, sketch.grid.size, lambda digits: len(set(digits)) == len(digits))
        return {"cells": sketch.names(cells)}

    def draw(self) -> Iterator[Shape]:
        yield Shape("shade", self.cells, fill="#d9d9d9")
