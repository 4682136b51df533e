"""Renban lines."""

from collections.abc import Iterator
from functools import partial

from deduce.plugin import Automaton, Distinct, Fact, Filled, Model, Technique, Ways, Words, counted

from .line import Line

RENBAN = Technique(
    "renban",
    1.3,
    "A renban line is a run of consecutive digits. Only runs that each of its cells can join, "
    "and whose every digit has a cell, remain.",
)


class Renban(Line):
    """The `cells` hold a run of consecutive digits, in any order and without repeats."""

    type = "renban"
    noun = "renban line"
    colour = "#e9a8f0"
    sentence = "A renban line holds a run of consecutive digits in any order, without repeats."

    def holds(self, digits: Filled) -> bool:
        held = sorted(digits.at(self.cells))
        return held == list(range(held[0], held[0] + len(held)))

    def facts(self, model: Model) -> Iterator[Fact]:
        length = len(self.cells)
        if length > self.grid.size:
            yield self.impossible(f"has {length} cells, more than there are different digits")
            return
        yield Distinct(self.cells)
        if length < self.grid.size:
            reason = f"it holds {counted(length, 'consecutive digit')}"
            run = partial(Automaton, self.cells, (self.grid.size, 1), self._step, reason=reason, technique=RENBAN)
            if length > 2:
                yield run(tag="range", say=self._say_range, difficulty=1.6, apart=False, alone=True)
            yield run(tag="run", say=self._say_runs)

    def _step(self, span: tuple[int, int], index: int, digit: int) -> tuple[int, int] | None:
        """Different digits are consecutive just when they span no more than their number."""
        low, high = min(span[0], digit), max(span[1], digit)
        return (low, high) if high - low < len(self.cells) else None

    def _say_range(self, w: Words, ways: Ways) -> str | None:
        return None

    def _say_runs(self, w: Words, ways: Ways) -> str | None:
        return None
