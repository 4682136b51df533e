"""Odd cells."""

from collections.abc import Iterator

from deduce.plugin import Name, Proposal, Shape, Sketch, Spec, Technique, Wording

from .restriction import Restriction, each_cell

ODD_CELL = Technique("odd-cell", 1.0, "A cell with a grey circle keeps only its odd candidates.")


class Odd(Restriction):
    """The `cells` hold odd digits."""

    type = "odd"
    sentence = "A cell with a grey circle holds an odd digit."
    technique = ODD_CELL
    marking = "marked odd"
    wordings = (
        Wording(
            "spot shade",
            "[show] [only] odd [1] | odd digits show by @mention",
            "odd <_noun>",
            "1 3 5 7 [or] 9",
            tables=each_cell,
        ),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.allowed = range(1, self.grid.size + 1, 2)

    @property
    def name(self) -> str:
        return Name("odd cells") if self.cells[1:] else Name("odd cell", place=self.grid.name(self.cells[0]))

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"cells": sketch.names(sketch.scatter(1, 6, lambda digits: digits[-1] % 2 == 1))}

    def draw(self) -> Iterator[Shape]:
        return (Shape("circle", (cell,), fill="#d0d0d0", size=0.74) for cell in self.cells)
