"""A main diagonal without repeats."""

from collections.abc import Iterator

from deduce.plugin import (
    Distinct,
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
    Sight,
    Sketch,
    Spec,
    Wording,
    capital,
)


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    places, last = {*map(said.grid.position, figure.cells)}, said.grid.size - 1
    if places == {(at, at) for at in range(last + 1)}:
        yield {"direction": "down-right"}
    elif places == {(last - at, at) for at in range(last + 1)}:
        yield {"direction": "up-right"}
    else:
        yield {"type": "extra-region", "cells": figure.cells}


class Diagonal(Rule):
    """No digit repeats on the main diagonal that runs in `direction`: "up-right" or "down-right"."""

    type = "diagonal"
    wordings = (
        Wording(
            "diagonal",
            says=["$no_repeats", "[{ends @cell} to {ends @cell}] $each_digit_once"],
            names="diagonal <_noun>",
            also="$no_repeats",
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.rising = spec.choice("direction", ("up-right", "down-right")) == "up-right"
        last = self.grid.size - 1
        self.cells = tuple(self.grid.cell(last - step if self.rising else step, step) for step in range(last + 1))
        ends = " to ".join(map(self.grid.name, (self.cells[0], self.cells[-1])))
        self.sentence = f"{capital(self.name)}, from {ends}, holds each digit once."

    @property
    def name(self) -> str:
        return Name("rising diagonal" if self.rising else "falling diagonal")

    def holds(self, digits: Filled) -> bool:
        return len(set(digits.at(self.cells))) == len(self.cells)

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        """The rules name it, so the fog hides nothing of it."""
        yield self.table

    def facts(self, model: Model) -> Iterator[Fact]:
        yield Distinct(self.cells)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"direction": sketch.random.choice(["up-right", "down-right"])}

    def draw(self) -> Iterator[Shape]:
        yield Shape("line", self.cells, colour="#34bbe6", size=0.04)
