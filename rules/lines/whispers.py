"""German, Dutch and other whisper lines."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Model,
    Spec,
    Technique,
    Ways,
    Words,
    braces,
)

from ..dots.bonds import Bond, Link, differing, grid_sees
from .line import Line

WHISPER = Technique(
    "whisper",
    1.3,
    "Each digit on a whisper line needs neighbours far enough from it, and different ones if they see each other.",
)
HIGH_LOW = Technique(
    "whisper-high-low",
    1.2,
    "When neighbours differ by half the digits or more, a line alternates between low and high digits, "
    "and a middle digit has no place on it.",
    "High and low",
)
#: The most cells of a line that one step holds in mind.
_STRETCH = 7


class Whispers(Line):
    """Neighbours along the `cells` differ by at least `difference` (half the size, rounded up)."""

    type = "whispers"
    noun = "whisper line"
    colour = "#8fe08f"

    def read(self, spec: Spec) -> None:
        super().read(spec)
        size = self.grid.size
        self.difference = spec.number("difference", (size + 1) // 2, 1, size - 1)
        self.low, self.high = range(1, size - self.difference + 1), range(self.difference + 1, size + 1)
        self.sentence = f"Neighbours on a whisper line differ by at least {self.difference}."

    def _far(self, first: int, second: int) -> bool:
        return abs(first - second) >= self.difference

    def holds(self, digits: Filled) -> bool:
        return all(self._far(*pair) for pair in pairwise(digits.at(self.path)))

    def facts(self, model: Model) -> Iterator[Fact]:
        bond = Bond("whisper", self._far, f"is at least {self.difference} away from", WHISPER)
        pairs = list({frozenset(pair): pair for pair in pairwise(self.path)}.values())
        yield from (Link(self.grid, pair, bond, self.name) for pair in pairs)
        yield from differing(self.grid, pairs)
        if self.low[-1] < self.high[0]:
            yield self._alternation(model)
        for stretch in self._stretches():
            yield Automaton(
                stretch,
                0,
                lambda last, index, digit: digit if not last or self._far(last, digit) else None,
                reason=f"neighbours differ by at least {self.difference}",
                tag="stretch",
                technique=WHISPER,
                extra=0.2 * (len(stretch) - 3),
            )

    def _stretches(self) -> list[tuple[int, ...]]:
        """The parts of the line that say more than their pairs do, since cells in them see each other."""
        loop = self.path[:-1]
        path = self.path + loop[1 : _STRETCH - 1] if self.closed and len(loop) > _STRETCH else self.path
        triples = [path[start : start + 3] for start in range(len(path) - 2)]
        if self.closed:
            triples.append((self.path[-2], self.path[0], self.path[1]))
        last = max(len(path) - _STRETCH, 0)
        stretches = [path[start : start + _STRETCH] for start in (*range(0, last, 2), last)]
        return [
            cells
            for cells in dict.fromkeys(triples + stretches)
            if any(grid_sees(self.grid, cell, other) for at, cell in enumerate(cells) for other in cells[at + 2 :])
        ]

    def _alternation(self, model: Model) -> Fact:
        """The line's cells are low and high in turn, and an unknown says which the first is."""
        parities: dict[int, int] = {}
        for index, cell in enumerate(self.path):
            if parities.setdefault(cell, index % 2) != index % 2:
                return self.impossible("alternates low and high digits, so it cannot loop in an odd number of steps")
        first = self.grid.name(self.path[0])
        phase = model.unknown(f"the phase of {self.name}", (0, 1), lambda high: f"{first} {('low', 'high')[high]}")

        def step(high: int, index: int, value: int) -> int | None:
            if not index:
                return value
            return high if value in (self.high if high != parities[self.cells[index - 1]] else self.low) else None

        return Automaton(
            [phase, *self.cells],
            0,
            step,
            reason=f"it alternates low {braces(self.low)} and high {braces(self.high)}",
            tag="alternation",
            technique=HIGH_LOW,
            say=partial(self._say_alternation, phase),
            difficulty=1.2,
            apart=False,
        )

    def _say_alternation(self, phase: int, w: Words, ways: Ways) -> str | None:
        return None
