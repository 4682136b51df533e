"""Entropic lines."""

from collections.abc import Iterator

from deduce.plugin import Figure, Grid, Keys, Proposal, Said, Shape, Sketch, Spec, Wording

from .colouring import ColouredLine
from .line import LISTED_CLASSES, TWO_CELLS_DIFFER, lists_other, one_of_each


def _band(name: str, first: int) -> str:
    a, b, c = range(first, first + 3)
    digits = f"({a} {b} [and | or] {c} | {a}{b}{c} | {a} to {c}) <_size=9>"
    return f"{name} [':'] [{digits}] | {digits} [{name}]"


_ONE_OF_EACH = one_of_each(_band("(low | small)", 1), _band("middle", 4), _band("(high | large | big)", 7))


def _bands(grid: Grid) -> list[tuple[int, ...]]:
    digits, outer = tuple(grid.digits), (grid.size + 1) // 3
    return [digits[:outer], digits[outer:-outer], digits[-outer:]]


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    if figure.path and not figure.text and not lists_other(said, _bands(said.grid)):
        yield {"cells": figure.path}


class EntropicLine(ColouredLine):
    """Along `cells`, any three digits in a row are one low, one middle and one high. With `closed`, it is a loop."""

    type = "entropic-line"
    period, scheme = 3, "entropic"
    wordings = (
        Wording(
            "line",
            says=[f"($three_running | alternate | cycle) & {_ONE_OF_EACH}", f"3 {LISTED_CLASSES}"],
            names="entropic | entropy",
            also=[
                _ONE_OF_EACH,
                "$may_repeat | $any_order | including! $ends",
                TWO_CELLS_DIFFER,
            ],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.lay(spec.cells("cells", repeats=True), spec.flag("closed"))
        self.classes = _bands(self.grid)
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
