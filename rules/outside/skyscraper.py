"""Skyscraper clues."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from deduce.plugin import Automaton, Fact, Filled, Model, Shape, Spec, Technique, Ways, Words

from .edge import EdgeClue

SKYLINE = Technique(
    "skyline",
    1.5,
    "A skyscraper clue counts the digits that are taller than all before them. A tall digit near the clue "
    "hides too many, and a short one may show too many.",
)


class Skyscraper(EdgeClue):
    """Seen from `side`, exactly `count` digits of the `line` are greater than all before them."""

    type = "skyscraper"
    sentence = "A skyscraper clue counts the digits, seen from its side, that are greater than all before them."

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.count = spec.number("count", None, 1, self.grid.size)

    @property
    def name(self) -> str:
        return f"the skyscraper clue {self.count} {self.place}"

    def holds(self, digits: Filled) -> bool:
        return len(set(accumulate(digits.at(self.cells), max))) == self.count

    def facts(self, model: Model) -> Iterator[Fact]:
        reason = f"exactly {self.count} of its digits can be seen"
        if self.count > 1:
            yield Automaton(
                self.cells[: self.count - 1],
                0,
                lambda state, index, digit: state if digit <= self._tallest(index) else None,
                reason=reason,
                tag="heights",
                technique=SKYLINE,
                say=self._say_heights,
                difficulty=1.5,
                apart=False,
                alone=True,
            )
        cells = self.cells if self.count > 1 else self.cells[:1]
        yield Automaton(cells, (0, 0), self._step, lambda state: False, reason=reason, technique=SKYLINE, say=self._say)

    def _tallest(self, index: int) -> int:
        """The most that a cell can hold, if all before it are seen and enough taller digits are to follow."""
        return self.grid.size - self.count + 1 + index

    def _step(self, state: tuple[int, int], index: int, digit: int) -> Any:
        """The state is the tallest digit so far, and how many have been seen."""
        tallest, seen = (digit, state[1] + 1) if digit > state[0] else state
        if tallest == self.grid.size:
            return Automaton.DONE if seen == self.count else None
        # The digits so far are different, so the tallest is at least their number.
        return (tallest, seen) if seen < self.count <= seen + self.grid.size - tallest and tallest > index else None

    def _say_heights(self, w: Words, ways: Ways) -> str | None:
        return None

    def _say(self, w: Words, ways: Ways) -> str | None:
        return None

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, f"▲{self.count}")
