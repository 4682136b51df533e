"""Given candidates."""

from collections.abc import Iterator

from deduce.plugin import Figure, Keys, Name, Proposal, Said, Shape, Sketch, Spec, Technique, Wording, braces

from .restriction import Restriction, each_cell

GIVEN_CANDIDATES = Technique("given-candidates", 1.0, "A cell whose candidates are given can hold no other digit.")


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    digits = said.notes.get("digits") or [prime for prime in (2, 3, 5, 7, 11, 13) if prime <= said.grid.size]
    return ({**keys, "digits": list(digits)} for keys in each_cell(figure, said))


def _listed(figure: Figure, said: Said) -> Iterator[Keys]:
    """The label of a cage on one cell lists them: "1-4,7"."""
    runs, digits = [run.split("-", 1) for run in figure.text.split(",")], [*map(str, said.grid.digits)]
    if len(figure.cells) == 1 and all(end in digits for run in runs for end in run):
        yield {"cells": figure.cells, "digits": [d for run in runs for d in range(int(run[0]), int(run[-1]) + 1)]}


def _friendly(figure: Figure, said: Said) -> Iterator[Keys]:
    """A friendly cell holds the number of its row, column or box."""
    grid = said.grid
    boxes = {cell: number for number, cells in enumerate(grid.regions().values(), 1) for cell in cells}
    if not figure.text and (grid.has_boxes or "boxless" in said.notes):
        for cell in figure.cells:
            digits = {place + 1 for place in grid.position(cell)}
            yield {"cells": (cell,), "digits": sorted(digits if "boxless" in said.notes else {*digits, boxes[cell]})}


_HOUSES = """[either] [own] row [number] ([or | '/'] [own] column [number] (or | '/') [own] box
    | (or | '/') [own] column <boxless>)"""


class Candidates(Restriction):
    """Each of the `cells` holds one of the `digits`."""

    type = "candidates"
    sentence = "A cell with given candidates holds one of them."
    technique = GIVEN_CANDIDATES
    wordings = (
        Wording(
            "spot shade",
            says="[show] [only] (prime [##digits] | (high | low | 1 of! | either) ##digits)",
            also="1 [by definition] not prime",
            tables=_tables,
        ),
        Wording(
            "spot shade cage",
            says=f"[correspond to | equal [to] | same as] (number of! {_HOUSES} | {_HOUSES} number)",
            names="friendly",
            tables=_friendly,
        ),
        Wording("cage", "given candidates 1 of! they", tables=_listed),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.allowed = frozenset(spec.digits("digits"))
        if not self.allowed:
            spec.fail("digits", "the list is empty. Give the digits that the cells may hold, like [1, 2, 3].")
        self.marking = f"given as {braces(self.allowed)}"

    @property
    def name(self) -> str:
        return Name("given candidates", "at", self.grid.name(self.cells[0]))

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.scatter(1, 3)
        return {"cells": sketch.names(cells), "digits": [*sketch.at(cells), sketch.random.choice(sketch.grid.digits)]}

    def draw(self) -> Iterator[Shape]:
        return (Shape("cage", (cell,), braces(self.allowed)[1:-1], colour="#888888") for cell in self.cells)
