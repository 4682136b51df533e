"""What the rules that limit single cells to some digits share."""

from collections.abc import Collection, Iterator

from deduce.plugin import (
    Automaton,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Rule,
    Said,
    Spec,
    Technique,
    Ways,
    Wording,
    Words,
)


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
        cells = w.model.variables_in(w.lost)
        if len(cells) == 1:
            return f"{w.name(cells[0])} is {self.marking}, so {w.result()}."
        return f"These cells are {self.marking}: {w.result()}."


def restricting(kind: str) -> Wording:
    """ "A grey circle holds an odd digit." Of a larger figure, that would only say that one of its digits is odd."""

    def tables(figure: Figure, said: Said) -> Iterator[Keys]:
        if not figure.text and (len(figure.cells) == 1 or figure.kind == "shade"):
            yield {"cells": figure.cells}

    says = f"$digits [show] [only] {kind} [digits] | {kind} digits (show | given) by @mention"
    return Wording("spot shade", says, tables=tables)
