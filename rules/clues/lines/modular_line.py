"""Modular lines."""

from collections.abc import Iterator

from deduce.plugin import Proposal, Shape, Sketch, Spec

from .colouring import ColouredLine


class ModularLine(ColouredLine):
    """Along `cells`, digits fewer than `modulus` (3) steps apart differ mod `modulus`. With `closed`, it is a loop."""

    type = "modular-line"

    def read(self, spec: Spec) -> None:
        self.lay(spec.cells("cells", repeats=True), spec.flag("closed"))
        self.period = spec.number("modulus", 3, 2, 100)
        digits = self.grid.digits
        self.classes = [tuple(digits[first :: self.period]) for first in range(min(self.period, len(digits)))]
        self.scheme = f"mod-{self.period}"
        self.sentence = self.describe("a")

    def draw(self) -> Iterator[Shape]:
        yield Shape("line", self.path, colour="#2aa198", size=0.22)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        modulus = sketch.random.choice((2, 3, 3, 3, 4))
        cells = sketch.path(
            2, 9, lambda digits: len({d % modulus for d in digits[-modulus:]}) == len(digits[-modulus:])
        )
        return {"cells": sketch.names(cells), "modulus": modulus, "closed": sketch.chance(0.2)}
