"""Nabner lines."""

from collections.abc import Iterator
from itertools import combinations

from deduce.plugin import Automaton, Distinct, Fact, Filled, Model, Technique

from ..dots.bonds import Link, banning
from .line import Line

NABNER = Technique(
    "nabner",
    1.2,
    "A digit on a nabner line keeps itself and the digits next to it off the whole line, so few sets of digits fit.",
)
_APART = banning("nabner", lambda a, b: abs(a - b) > 1, "be equal to or one away from", NABNER)


class Nabner(Line):
    """No two of the `cells`, neighbours or not, hold equal or consecutive digits."""

    type = "nabner"
    noun = "nabner line"
    colour = "#f0cf60"
    sentence = "No two digits anywhere on a nabner line are equal or consecutive."

    def holds(self, digits: Filled) -> bool:
        return all(_APART.allows(*pair) for pair in combinations(digits.at(self.cells), 2))

    def facts(self, model: Model) -> Iterator[Fact]:
        most = (self.grid.size + 1) // 2
        if len(self.cells) > most:
            yield self.impossible(f"has {len(self.cells)} cells, but among more than {most} digits two are consecutive")
            return
        yield Distinct(self.cells)
        yield from (Link(self.grid, pair, _APART, self.name) for pair in combinations(self.cells, 2))
        if len(self.cells) > 2:
            yield Automaton(
                self.cells,
                0,
                lambda barred, index, digit: None if barred >> digit & 1 else barred | 7 << digit - 1,
                reason="no two of its digits are equal or consecutive",
                technique=NABNER,
            )
