"""Lines that run through classes of digits in a fixed order."""

from collections.abc import Iterator

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Keys,
    Model,
    Name,
    Relation,
    Rule,
    Sight,
    Sum,
    braces,
    capital,
    counted,
    listed,
)

from .colours import COLOURING, Colours


class ColouredLine(Rule):
    """A line on which cells fewer than `period` steps apart are in different classes.

    Any `period` cells in a row then use every class, so cells `period` steps apart share one.
    """

    closed = False
    period: int
    #: The digits of each class that has any, and a word for this way of classing them.
    classes: list[tuple[int, ...]]
    scheme: str

    def lay(self, cells: tuple[int, ...], closed: bool) -> None:
        """Take the line's cells. A line that ends where it began is closed."""
        returns = len(cells) > 2 and cells[0] == cells[-1]
        self.cells, self.closed = cells[:-1] if returns else cells, closed or returns

    def _called(self, kind: str) -> Name:
        return Name(f"{kind} {'loop' if self.closed else 'line'}", "from", self.grid.name(self.cells[0]))

    @property
    def saved_name(self) -> str:
        """As saved traces name it."""
        return self._called(self.scheme)

    @property
    def name(self) -> str:
        return self._called("parity" if self.period == 2 else self.scheme)

    @property
    def path(self) -> tuple[int, ...]:
        return self.cells + self.cells[:1] * self.closed

    def describe(self, article: str) -> str:
        run = counted(self.period, "cell")
        classes = listed(map(braces, self.classes))
        return f"On {article} {self.scheme} line, any {run} in a row come from different classes: {classes}."

    def class_of(self, digit: int) -> int:
        return next(number for number, digits in enumerate(self.classes) if digit in digits)

    def windows(self) -> list[tuple[int, ...]]:
        """Each run of `period` cells, or the whole line if it is shorter."""
        cells, width = self.cells, min(self.period, len(self.cells))
        starts = len(cells) if self.closed and len(cells) > width else len(cells) - width + 1
        return [(cells * 2)[start : start + width] for start in range(starts)]

    def holds(self, digits: Filled) -> bool:
        return all(len({self.class_of(d) for d in digits.at(window)}) == len(window) for window in self.windows())

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        if sight.lit.issuperset(self.cells):
            yield self.table
            return
        for stretch in sight.stretches(self.path):
            cells = min(stretch, stretch[::-1])
            # One that comes back to a fogged cell need not be a loop.
            yield self.table | {"cells": self.grid.names(cells[cells[0] == cells[-1] :]), "closed": False}

    def facts(self, model: Model) -> Iterator[Fact]:
        flaw = self._flaw()
        if flaw:
            yield Sum([], 1, tag="flaw", technique=COLOURING, say=lambda w, ways: f"{capital(self.name)} {flaw}.")
            return
        colours = Colours(model, self.cells, self.period, self.classes, self.scheme, self.name)
        yield colours
        yield from (kinship for colour in colours.cells for kinship in colours.kinships(self.grid, colour))
        yield from map(self._window, dict.fromkeys(self.windows()))

    def _flaw(self) -> str:
        """Why no digits at all can fill the line, if its shape is the reason."""
        length, period = len(self.cells), self.period
        if min(length, period) > len(self.classes):
            return f"needs {min(length, period)} different classes, and the digits have only {len(self.classes)}"
        if self.closed and length > period and length % period:
            return f"repeats its classes every {period} cells, which cannot close up after {length}"
        for index, cell in enumerate(self.cells):
            steps = index - self.cells.index(cell)
            if steps % period:
                return f"comes back to {self.grid.name(cell)} after {counted(steps, 'step')}, in another class"
        return ""

    def _window(self, cells: tuple[int, ...]) -> Relation:
        def step(used: int, index: int, digit: int) -> int | None:
            mark = 1 << self.class_of(digit)
            return None if used & mark else used | mark

        # The colours make every step that a window alone could. It is here for the digits that it must contain.
        name = Name("stretch", place="-".join(map(self.grid.name, cells)), more=f"of {self.name}")
        reason = "its cells are in different classes"
        return Automaton(
            cells, 0, step, tag="window", name=name, reason=reason, technique=COLOURING, difficulty=2.7, apart=False
        )
