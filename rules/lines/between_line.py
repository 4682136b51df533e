"""Between lines."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deduce.plugin import Fact, Model, Proposal, Shape, Sketch, Technique, Ways, Words, braces, capital, counted

from ..basic.misfit_words import all_differ, holdings
from .ends import EndsLine

BETWEEN = Technique(
    "between-line",
    1.8,
    "One circle is below every digit on a between line and the other is above, with room between them for all.",
)


class BetweenLine(EndsLine):
    """The digits inside the line of `cells` lie strictly between the digits at its ends."""

    type = "between-line"
    noun = "between line"
    colour = "#9aa7b8"
    sentence = "The digits on a between line lie strictly between the digits in its two circles."
    technique = BETWEEN

    def ends_fit(self, low: int, high: int) -> bool:
        return True

    def fits(self, low: int, high: int, digit: int) -> bool:
        return low < digit < high

    def demand(self, ends: str) -> str:
        return f"its digits lie between {ends}"

    def facts(self, model: Model) -> Iterator[Fact]:
        if self.inner:
            yield from super().facts(model)

    def say(self, w: Words, ways: Ways) -> str | None:
        if not ways.support:
            return None
        causes = self.causes(w, ways)
        inner = [cell for cell in self.inner if cell in causes or w.lost & w.model.masks[cell]] or self.inner[:1]
        lie = f"{w.names(inner)} {'lies' if len(inner) == 1 else 'lie'} strictly between {w.names(self.ends)}"
        if not causes:
            return f"On {self.name}, {lie}, so {w.result()}."
        return f"On {self.name}, {lie}. As {holdings(w, causes)}, {self._order(w, ways)}{w.result()}."

    def _order(self, w: Words, ways: Ways) -> str:
        """Which end is the lower, where that is settled and the ends' candidates do not show it at a glance."""
        low, high = sorted(self.ends, key=lambda cell: w.model.values_in(ways.support, cell))
        ordered = w.model.values_in(ways.support, low)[-1] < w.model.values_in(ways.support, high)[0]
        return f"{w.name(low)} is the low end: " if ordered and w.values(low)[-1] >= w.values(high)[0] else ""

    def say_room(self, w: Words, ways: Ways) -> str | None:
        """The step if it is only that the circles must leave room for some cells that all differ."""
        groups = (
            group for count in range(min(len(self.inner), 7), 1, -1) for group in combinations(self.inner[:9], count)
        )
        crowd = next((group for group in groups if all_differ(w, group)), ())
        if not ways.support or not crowd or w.lost & ~w.model.scope(self.ends):
            return None
        for end, other in (self.ends, self.ends[::-1]):
            if any(abs(a - b) > len(crowd) for a in w.model.values_in(w.lost, end) for b in w.values(other)):
                return self._say_reach(w, crowd)
        causes = [other for end, other in (self.ends, self.ends[::-1]) if w.lost & w.model.masks[end]]
        narrowed = holdings(w, [cell for cell in causes if w.model.masks[cell] & ~w.candidates])
        apart = f"its circles are at least {len(crowd) + 1} apart"
        return (
            f"{capital(self.name)} has {counted(len(crowd), 'different digit')} in {w.names(crowd)}, so {apart}. "
            f"{f'As {narrowed},' if narrowed else 'So'} {w.result()}."
        )

    def _say_reach(self, w: Words, crowd: Sequence[int]) -> str | None:
        """The step if it is only that different digits reach so low and so high."""
        digits = w.digits_in(crowd)
        low, high = digits[-len(crowd)], digits[len(crowd) - 1]
        if any(not low <= digit <= high for end in self.ends for digit in w.model.values_in(w.lost, end)):
            return None
        return (
            f"On {self.name}, {w.names(crowd)} are different digits from {braces(digits)}, "
            f"so one circle is below {low} and the other above {high}: {w.result()}."
        )

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        """Low to high, so that any cells on the way are between."""
        cells = sketch.path(2, 6, lambda digits: digits[0] < digits[-1] or len(digits) == 1)
        cells = cells[: 1 + max(range(len(cells)), key=lambda index: sketch.digits[cells[index]])]
        return {"cells": sketch.names(cells[:: sketch.random.choice((1, -1))])}

    def draw(self) -> Iterator[Shape]:
        return self.draw_with_ends("circle")
