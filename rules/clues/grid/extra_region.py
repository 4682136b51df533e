"""Extra regions."""

from collections.abc import Iterator

from deduce.plugin import (
    Distinct,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Proposal,
    Rule,
    Said,
    Shape,
    Sight,
    Sketch,
    Spec,
    Wording,
)


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """Cells of one colour that lie apart are one region, if together they are just enough for one."""
    size, cells = said.grid.size, figure.cells
    alike = tuple(cell for other in said.figures if other.colour == figure.colour for cell in other.cells)
    if figure.kind in ("shade", "spot") and len(alike) <= size and (len(alike) == size or said.noun != "region"):
        cells = alike
    if not figure.text and (len(cells) == size or (1 < len(cells) < size and "full" not in said.notes)):
        yield {"cells": cells}


class ExtraRegion(Rule):
    """No digit repeats in the `cells`."""

    type = "extra-region"
    sentence = "No digit repeats in a shaded extra region."
    wordings = (
        Wording("shade line spot", "$no_repeats", tables=_tables),
        Wording(
            "shade line spot cage",
            says="$each_digit_once <full>",
            names="(extra region | windoku) <full>",
            also=["$no_repeats", "$any_order"],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.cells = spec.cells("cells", most=self.grid.size)

    def holds(self, digits: Filled) -> bool:
        return len(set(digits.at(self.cells))) == len(self.cells)

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        """Lit cells that touch are of one region."""
        for part in sight.parts(sight.lit.intersection(self.cells)):
            yield from [self.table | {"cells": self.grid.names(part)}] * (len(part) > 1)

    def facts(self, model: Model) -> Iterator[Fact]:
        yield Distinct(self.cells)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.area(2, sketch.grid.size, lambda digits: len(set(digits)) == len(digits))
        return {"cells": sketch.names(cells)}

    def draw(self) -> Iterator[Shape]:
        yield Shape("shade", self.cells, fill="#d9d9d9", size=0.03)
