"""Skyscraper clues."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Model,
    Proposal,
    Shape,
    Sketch,
    Spec,
    Technique,
    Ways,
    Words,
    capital,
    listed,
)

from ..basic.misfit_words import supposing
from .edge import EdgeClue, random_view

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
        if not ways.support:
            return None
        cut = [(index, cell) for index, cell in enumerate(self.cells) if w.lost & w.model.masks[cell]]
        limits = listed(f"{w.name(cell)} is at most {self._tallest(index)}" for index, cell in cut)
        placed = f": {w.concluding(0, w.placed).result()}" if w.placed else ""
        return f"{capital(self.name)} needs room for {self.count} rising digits, so {limits}{placed}."

    def _say(self, w: Words, ways: Ways) -> str | None:
        size = self.grid.size
        if self.count == 1:
            return (
                f"{capital(self.name)} sees only the {size}, so it comes first: {w.result()}." if ways.support else None
            )
        enough, few_enough = (
            w.ways(self._showing(w, counts)) for counts in (range(self.count, size + 1), range(self.count + 1))
        )
        if not enough or not few_enough:
            return None
        places = [cell for cell in self.cells if size in w.values(cell)]
        opening = f"{capital(self.name)} must see {self.count} digits"
        opening += f", ending with the {size} in {w.names(places, 'or')}" if len(places) < 4 else ""
        if not ways.support:
            shown = "fewer" if not enough.support else "more" if not few_enough.support else "more or fewer"
            return f"{opening}, but {shown} will show."
        too_few = w.lost & ~enough.support
        too_many = w.lost & ~few_enough.support & ~too_few
        faults = {"too few": too_few, "too many": too_many, "too many or too few": w.lost & ~too_few & ~too_many}
        reasons = [f"with {self._choices(w, lost)}, {fault} would show" for fault, lost in faults.items() if lost]
        return f"{opening}. {capital('; '.join(reasons))}. So {w.result()}."

    def _choices(self, w: Words, lost: int) -> str:
        cells = [cell for cell in self.cells if lost & w.model.masks[cell]]
        groups: dict[tuple[int, ...], list[int]] = {}
        for cell in cells:
            groups.setdefault(tuple(w.model.values_in(lost, cell)), []).append(cell)
        parts = (
            supposing(w, group[0], digits) + "".join(f" or {w.name(c)}" for c in group[1:])
            for digits, group in groups.items()
        )
        return ", or ".join(parts)

    def _showing(self, w: Words, counts: range) -> Automaton:
        """The line, if any of these counts would do."""
        size = self.grid.size

        def step(state: tuple[int, int], index: int, digit: int) -> Any:
            tallest, seen = (digit, state[1] + 1) if digit > state[0] else state
            return (tallest, seen) if tallest < size else Automaton.DONE if seen in counts else None

        return w.model.adopt(Automaton(self.cells, (0, 0), step, lambda state: False))

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        keys, digits = random_view(sketch)
        return {**keys, "count": len(set(accumulate(digits, max)))}

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, f"▲{self.count}")
