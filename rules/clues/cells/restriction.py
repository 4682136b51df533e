"""What the rules that limit single cells to some digits share."""

from collections.abc import Collection, Iterator

from deduce.plugin import Automaton, Fact, Figure, Filled, Keys, Model, Rule, Said, Sight, Spec, Technique, Ways, Words


class Restriction(Rule):
    """Each of the cells holds one of the `allowed` digits."""

    allowed: Collection[int]
    technique: Technique
    #: What the cells are, to follow "is" or "are": "marked odd".
    marking: str

    def read(self, spec: Spec) -> None:
        self.cells = spec.cells("cells")

    def holds(self, digits: Filled) -> bool:
        return all(digit in self.allowed for digit in digits.at(self.cells))

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        return (self.table | {"cells": self.grid.name(cell)} for cell in self.cells if cell in sight.lit)

    def facts(self, model: Model) -> Iterator[Fact]:
        # One relation for all the cells, so that they are pencilled in one step.
        yield Automaton(
            self.cells,
            0,
            lambda state, index, digit: state if digit in self.allowed else None,
            technique=self.technique,
            say=self._say,
            difficulty=1.0,
            apart=False,
            alone=True,
        )

    def _say(self, w: Words, ways: Ways) -> str:
        if not ways.support:
            cell = next(cell for cell in self.cells if not any(digit in self.allowed for digit in w.values(cell)))
            return f"{w.name(cell)} is {self.marking}, but {w.holding(cell)}."
        return f"Being {self.marking}, {w.result()}."


def each_cell(figure: Figure, said: Said) -> Iterator[Keys]:
    """Not for a region: "it holds an odd digit" would speak of only one of its cells."""
    if (
        not figure.text
        and figure.shape not in ("outward", "inward")
        and (len(figure.cells) == 1 or said.noun != "region")
    ):
        yield {"cells": figure.cells}
