"""Even cells."""

from collections.abc import Iterator

from deduce.plugin import Name, Proposal, Shape, Sketch, Spec, Technique, Wording

from .restriction import Restriction, each_cell

EVEN_CELL = Technique("even-cell", 1.0, "A cell with a grey square keeps only its even candidates.")


class Even(Restriction):
    """The `cells` hold even digits."""

    type = "even"
    sentence = "A cell with a grey square holds an even digit."
    technique = EVEN_CELL
    marking = "marked even"
    wordings = (
        Wording(
            "spot shade",
            "[show] [only] even [1] | even digits show by @mention",
            "even <_noun>",
            "2 4 6 [or] 8",
            tables=each_cell,
        ),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.allowed = range(2, self.grid.size + 1, 2)

    @property
    def name(self) -> str:
        return Name("even cells") if self.cells[1:] else Name("even cell", place=self.grid.name(self.cells[0]))

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"cells": sketch.names(sketch.scatter(1, 6, lambda digits: digits[-1] % 2 == 0))}

    def draw(self) -> Iterator[Shape]:
        return (Shape("square", (cell,), fill="#d0d0d0", size=0.74) for cell in self.cells)
