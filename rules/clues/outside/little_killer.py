"""Little killer clues."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from deduce.plugin import (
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
    Technique,
    Wording,
    with_total,
)

LITTLE_KILLER = Technique(
    "little-killer",
    1.3,
    "A diagonal's sum may be near the least or the most that its cells can make, which leaves each little choice.",
)
_DIRECTIONS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_POINTS = "[show | point [to | towards] | direction | starting | going | running | extending]*"


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    if said.notes.get("sum") in (None, figure.number):
        yield from with_total({"type": "little-killer", "cells": figure.cells}, figure, said)


class LittleKiller(Rule):
    """The `cells` of a diagonal, listed from the clue, add up to `sum`. Digits may repeat."""

    type = "little-killer"
    takes_values = True
    sentence = "A little killer clue gives the sum of the diagonal that it points along. Digits may repeat."
    wordings = (
        Wording(
            "pointer",
            says=[
                f"[$clue] $gives_sum {_POINTS}",
                f"{_POINTS} $sum_to ($clue | @mention | #sum) [outside the grid | (tail | base | beside) @mention]",
                f"{_POINTS} $near_clue",
            ],
            names="little killer",
            also="$may_repeat | $legend | $near_clue",
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.cells = spec.cells("cells")
        self.sum = spec.total("sum")
        self.takes_values = not isinstance(self.sum, str)
        steps = list(pairwise(self.cells))
        if not any(all(self.grid.move(cell, *way) == after for cell, after in steps) for way in _DIRECTIONS):
            spec.fail("cells", 'they do not run along a diagonal. List them in order, or use the type "sum".')

    @property
    def name(self) -> str:
        return Name("little killer", "from", self.grid.name(self.cells[0]), label=self.sum)

    def holds(self, digits: Filled) -> bool:
        return sum(digits.at(self.cells)) == digits.value(self.sum)

    def named_unknowns(self) -> Mapping[str, int]:
        return {self.sum: len(self.cells) * self.grid.size} if isinstance(self.sum, str) else {}

    def readings(self, digits: Sequence[int]) -> Mapping[str, int]:
        return dict.fromkeys(self.named_unknowns(), sum(digits[cell] for cell in self.cells))

    def facts(self, model: Model) -> Iterator[Fact]:
        yield Sum(*model.total(self.cells, self.sum), technique=LITTLE_KILLER)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        way, cells = sketch.random.choice(_DIRECTIONS), [sketch.random.choice(sketch.line()[1])]
        while (after := sketch.grid.move(cells[-1], *way)) is not None and after not in cells:
            cells.append(after)
        return {"cells": sketch.names(cells), "sum": sketch.total(sum(sketch.at(cells)))}

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, str(self.sum))
