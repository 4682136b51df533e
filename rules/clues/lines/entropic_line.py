"""Entropic lines."""

from collections.abc import Iterator

from deduce.plugin import Proposal, Shape, Sketch, Spec, Wording

from .colouring import ColouredLine
from .line import TWO_CELLS_DIFFER, one_of_each


def _band(name: str, first: int) -> str:
    a, b, c = range(first, first + 3)
    digits = f"({a} {b} [and | or] {c} | {a}{b}{c} | {a} to {c}) <_size=9>"
    return f"{name} [':'] [{digits}] | {digits} [{name}]"


_ONE_OF_EACH = one_of_each(_band("(low | small)", 1), _band("middle", 4), _band("(high | large | big)", 7))


class EntropicLine(ColouredLine):
    """Along `cells`, any three digits in a row are one low, one middle and one high. With `closed`, it is a loop."""

    type = "entropic-line"
    period, scheme = 3, "entropic"
    wordings = (
        Wording(
            "line",
            says=f"($three_running | alternate | cycle) & {_ONE_OF_EACH}",
            names="entropic | entropy",
            also=[
                _ONE_OF_EACH,
                "$may_repeat | $any_order | including! $ends",
                TWO_CELLS_DIFFER,
            ],
        ),
    )

    def read(self, spec: Spec) -> None:
        self.lay(spec.cells("cells", repeats=True), spec.flag("closed"))
        digits, outer = tuple(self.grid.digits), (self.grid.size + 1) // 3
        self.classes = [digits[:outer], digits[outer:-outer], digits[-outer:]]
        self.sentence = self.describe("an")

    def draw(self) -> Iterator[Shape]:
        yield Shape("line", self.path, colour="#f0a070", size=0.22)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        size = sketch.grid.size
        outer = (size + 1) // 3

        def fits(digits: list[int]) -> bool:
            return len({(digit > outer) + (digit > size - outer) for digit in digits[-3:]}) == len(digits[-3:])

        return {"cells": sketch.names(sketch.path(2, 9, fits)), "closed": sketch.chance(0.2)}
