"""Indexing cells, as in 159 sudoku."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from deduce.plugin import (
    Automaton,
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
    Stages,
    Technique,
    Ways,
    Wording,
    Words,
    capital,
    listed,
)

INDEXING = Technique(
    "indexing",
    1.5,
    "An indexing cell says where one digit goes, so its candidates and that digit's places match one for one.",
)
_SENTENCES = {
    "row": "A row-indexing cell in row R gives the row in which its column has the digit R.",
    "column": "A column-indexing cell in column C gives the column in which its row has the digit C.",
    "box": "A box-indexing cell at position P of its region, in reading order, gives the position of the digit P.",
}
_COLOURS = {"row": "#cfe8fa", "column": "#fad4d4", "box": "#d4f0d0"}


def _columns(figure: Figure, said: Said) -> Iterator[Keys]:
    grid = said.grid
    for column in (*said.notes.get("columns", grid.digits), *said.notes.get("more", ())):
        yield {"kind": "column", "cells": grid.column(column - 1) if column in grid.digits else ()}


def _shows(line: str, digit: str, across: str) -> str:
    """As in "... shows the column in which the digit 1 appears in that row"."""
    return f"show [what] ({line} [position] | position | where) [where] {digit} [[same | attached] {across}]"


class Indexer(Rule):
    """Each of the `cells` says where a digit goes. With `kind` "column", V in rRcC puts C in rRcV; with "row", it
    puts R in rVcC; with "box", V at position P of a region puts P at position V."""

    type = "indexer"
    wordings: ClassVar[Sequence[Wording]] = (
        Wording(
            "",
            says=[
                f"digits (columns ##columns | ##columns column) {_shows('column', '##columns', 'row')} [respectively]",
                f"digits columns ##columns {_shows('column', '##columns respectively', 'row')} [appear]",
                "[row] digit x column y show [[same] row] digit y [[same] row] column x",
                f"digit (nth column | column n) [row] {_shows('column', 'n', 'row')}",
            ],
            also=[
                "same [rule] (true | applies | goes) [to] columns ##more [[and] ##more] [respectively]",
                "same true column 5 and 5 [';'] and column 9 and 9 <more=5,9>",
                "columns ##more (same rule | work the same way) ##more [respectively]",
            ],
            names="159 <_noun> <columns=1,5,9>",
            tables=_columns,
        ),
        Wording(
            "shade spot",
            says=[
                f"{_shows('column', 'column number', 'row')} <kind=column>",
                "column index column [same] row <kind=column> | row index row [same] column <kind=row>",
                f"{_shows('row', 'row number', 'column')} <kind=row>",
                "column c show column row digit c <kind=column> | row r show row column digit r <kind=row>",
                "position p box reading order show position digit p <kind=box>",
            ],
            names="column indexer/index <kind=column> | row indexer/index <kind=row> | box indexer/index <kind=box>",
        ),
    )

    def read(self, spec: Spec) -> None:
        self.kind = spec.choice("kind", _SENTENCES)
        self.cells = spec.cells("cells")
        self.sentence = _SENTENCES[self.kind]
        self._regions = self.grid.regions() if self.kind == "box" else {}
        for cell in self.cells:
            if not self.house(cell)[1]:
                spec.fail("cells", f"{self.grid.name(cell)} is in no region. A box indexer needs one.")

    @property
    def name(self) -> str:
        return Name(f"{self.kind}-indexing cells")

    def house(self, cell: int) -> tuple[str, tuple[int, ...]]:
        """The name and cells of the house that a cell indexes."""
        row, column = self.grid.position(cell)
        if self.kind == "row":
            return f"column {column + 1}", self.grid.column(column)
        if self.kind == "column":
            return f"row {row + 1}", self.grid.row(row)
        return next((region for region in self._regions.items() if cell in region[1]), ("", ()))

    def holds(self, digits: Filled) -> bool:
        houses = ((cell, self.house(cell)[1]) for cell in self.cells)
        return all(
            digits[c] <= len(house) and digits[house[digits[c] - 1]] == house.index(c) + 1 for c, house in houses
        )

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        return (self.table | {"cells": self.grid.name(cell)} for cell in self.cells if cell in sight.lit)

    def facts(self, model: Model) -> Iterator[Fact]:
        for cell in self.cells:
            name, house = self.house(cell)
            digit = house.index(cell) + 1
            yield Automaton(
                [cell, *house],
                0,
                partial(_step, digit, len(house)),
                tag=f"index of {digit}",
                name=Name("indexing cell", place=self.grid.name(cell)),
                reason=f"it gives the place of {digit} in {name}",
                technique=INDEXING,
                say=partial(self._say, cell),
                difficulty=1.5,
                apart=False,
            )

    def _say(self, cell: int, w: Words, ways: Ways) -> str:
        name, house = self.house(cell)
        digit = house.index(cell) + 1
        opening = f"The indexing cell {w.name(cell)} gives the place of {digit} in {name}"
        places = [other for other in house if digit in w.values(other)]
        lies = f"{'is' if len(places) == 1 else 'can only be'} in {w.names(places, 'or')}"
        if not ways.support:
            return f"{opening}. It is {w.options(cell)}, but {digit} {lies if places else 'has no place there'}."
        stages, own = Stages(w), w.model.masks[cell]
        closed = [house[value - 1] for value in w.model.values_in(w.lost, cell) if value <= len(house)]
        if len(house) < w.model.size:
            stages.add(f"{name} has {len(house)} cells", own & ~w.model.only(cell, range(1, len(house) + 1)))
        few = len(closed) < len(places) and not set(closed) & set(places)
        is_new = w.first_time(f"indexing {self.sentence}") or bool(stages)
        subject = str(digit) if is_new else f"{w.name(cell)} indexes {digit}, which"
        stages.add(f"{subject} cannot be in {w.names(closed, 'or')}" if few else f"{subject} {lies}", own)
        kept = w.model.values_in(ways.support, cell)
        lacked = [house.index(other) + 1 for other in w.model.variables_in(stages.now.lost)]
        held = f"has no {listed(lacked, 'or')}" if len(kept) > 4 > len(lacked) else f"is {w.choice(cell, kept)}"
        stages.add(f"{w.name(cell)} {held}" if is_new or stages else f"{w.name(cell)} indexes {digit} and {held}")
        return f"{opening}. {capital(str(stages))}." if is_new else f"{capital(str(stages))}."

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"kind": sketch.random.choice(list(_SENTENCES)), "cells": sketch.names(sketch.scatter(1, 2))}

    def draw(self) -> Iterator[Shape]:
        yield Shape("shade", self.cells, fill=_COLOURS[self.kind])


def _step(digit: int, length: int, place: int, index: int, value: int) -> int | None:
    """Read the indexing cell, then its house: the digit is in the place named, and nowhere else."""
    if not index:
        return value if value <= length else None
    return place if (value == digit) == (index == place) else None
