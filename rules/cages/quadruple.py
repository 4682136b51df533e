"""Quadruple circles."""

from collections.abc import Iterator

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Model,
    Rule,
    Shape,
    Spec,
    Technique,
    Ways,
    Words,
    listed,
)

QUADRUPLE = Technique(
    "quadruple",
    1.3,
    "Every digit in a circle needs a cell round it. Cells that those digits fill have no room for others.",
)


class Quadruple(Rule):
    """Each of the `digits` occurs among the `cells`, at least as often as it is listed."""

    type = "quadruple"
    sentence = "Each digit in a circle occurs in the cells round it, at least as often as it is shown."

    def read(self, spec: Spec) -> None:
        self.cells = spec.cells("cells")
        self.digits = tuple(sorted(spec.digits("digits")))
        if len(self.digits) > len(self.cells):
            spec.fail("digits", f"{len(self.digits)} digits do not fit the cells. Give at most {len(self.cells)}.")

    @property
    def name(self) -> str:
        return f"the quadruple at {self.grid.name(min(self.cells))}"

    def holds(self, digits: Filled) -> bool:
        held = digits.at(self.cells)
        return all(held.count(digit) >= self.digits.count(digit) for digit in self.digits)

    def facts(self, model: Model) -> Iterator[Fact]:
        if self.digits:
            reason = f"its cells include {listed(self.digits)}"
            yield Automaton(self.cells, self.digits, self._step, reason=reason, technique=QUADRUPLE, say=self._say)

    def _step(self, wanted: tuple[int, ...], index: int, digit: int) -> tuple[int, ...] | None:
        if digit in wanted:
            place = wanted.index(digit)
            wanted = wanted[:place] + wanted[place + 1 :]
        return wanted if len(wanted) < len(self.cells) - index else None

    def _say(self, w: Words, ways: Ways) -> str | None:
        return None

    def draw(self) -> Iterator[Shape]:
        yield Shape("circle", self.cells, " ".join(map(str, self.digits)), colour="black", fill="white", size=0.6)
