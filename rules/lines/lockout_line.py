"""Lockout lines."""

from collections.abc import Iterator

from deduce.plugin import Proposal, Shape, Sketch, Spec, Technique, Ways, Words

from ..basic.misfit_words import holdings
from .ends import EndsLine

LOCKOUT = Technique(
    "lockout-line",
    1.8,
    "The diamonds of a lockout line are far apart, and lock their own digits and all between out of the line.",
)


class LockoutLine(EndsLine):
    """The ends of the line of `cells` differ by at least `difference` (4), and each digit inside is below both
    or above both."""

    type = "lockout-line"
    noun = "lockout line"
    colour = "#6f8fe0"
    technique = LOCKOUT

    def read(self, spec: Spec) -> None:
        super().read(spec)
        if self.grid.size == 4 and not spec.has("difference"):
            spec.fail(None, "no two digits of a 4x4 differ by the usual 4. Give a `difference` from 1 to 3.")
        self.difference = spec.number("difference", 4, 1, self.grid.size - 1)
        self.sentence = (
            f"The diamonds of a lockout line differ by at least {self.difference}, "
            "and each digit on the line is below both or above both."
        )

    def ends_fit(self, low: int, high: int) -> bool:
        return high - low >= self.difference

    def fits(self, low: int, high: int, digit: int) -> bool:
        return not low <= digit <= high

    def demand(self, ends: str) -> str:
        return f"{ends} are at least {self.difference} apart, and its other digits lie outside their range"

    def say(self, w: Words, ways: Ways) -> str | None:
        if not ways.support:
            return None
        causes = self.causes(w, ways)
        diamonds = f"The diamonds {w.names(self.ends)} of {self.name} are at least {self.difference} apart"
        inner = [cell for cell in self.inner if cell in causes or w.lost & w.model.masks[cell]]
        if inner:
            diamonds += f", with {w.names(inner)} outside their range"
        return f"{diamonds}. {f'As {holdings(w, causes)},' if causes else 'So'} {w.result()}."

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"cells": sketch.names(sketch.path(2, 5)), "difference": sketch.random.randint(1, sketch.grid.size // 2)}

    def draw(self) -> Iterator[Shape]:
        return self.draw_with_ends("diamond")
