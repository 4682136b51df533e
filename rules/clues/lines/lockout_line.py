"""Lockout lines."""

from collections.abc import Iterator
from itertools import product

from deduce.plugin import (
    Proposal,
    Shape,
    Sketch,
    Spec,
    Stages,
    Technique,
    Ways,
    Wording,
    Words,
    about,
    braces,
    listed,
    misfits,
    union,
)

from .ends import EndsLine

LOCKOUT = Technique(
    "lockout-line",
    1.8,
    "The diamonds of a lockout line are far apart, and lock their own digits and all between out of the line.",
)


_APART = "$ends $differ_by (at least #difference | #difference or more) [other $ends]"
_OUTSIDE = "[remaining | other] [join] (not between [or equal to] | outside [range] [defined]) ($ends | 2 digits)"
_BEYOND = "below both! or above both! | above both! or below both!"


class LockoutLine(EndsLine):
    """The ends of the line of `cells` differ by at least `difference` (4), and each digit inside is below both
    or above both."""

    type = "lockout-line"
    noun = "lockout line"
    colour = "#6f8fe0"
    technique = LOCKOUT
    wordings = (Wording("tether", [_OUTSIDE, _BEYOND], names="lockout | lock out line", also=[_APART, "$may_repeat"]),)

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
        stages = self._bounds(w, ways)
        if not stages.done:
            stages.add(f"no other digits keep the line outside the diamonds, as {w.holdings(self.causes(w, ways))}")
        return about("On", self.name, stages)

    def say_room(self, w: Words, ways: Ways) -> str | None:
        if not ways.support or not (loose := w.ways(ways.relation.loosened)):
            return None
        stages = self._bounds(w, loose)
        stages.add(*misfits(stages.now, ways.relation))
        return about("On", self.name, stages) if stages.done else None

    def _bounds(self, w: Words, ways: Ways) -> Stages:
        """What the diamonds do to each other, and to the line, whichever cells see each other."""
        stages, digits = Stages(w), self.grid.digits
        for end, other in (self.ends, self.ends[::-1]):
            near = [d for d in digits if all(abs(d - far) < self.difference for far in stages.now.values(other))]
            reasons = [stages.now.holding(other)] * (len(stages.now.values(other)) < len(digits))
            if stages.now.lost & w.model.only(end, near) and (w.first_time(self.sentence) or not reasons):
                reasons.insert(0, f"the diamonds are at least {self.difference} apart")
            stages.add(" and ".join(reasons), w.model.only(end, near))
        for cell in self.inner:
            now = stages.now
            kept = [
                span for span in self._spans(now) if any(self.fits(min(span), max(span), d) for d in now.values(cell))
            ]
            used = union(w.model.only(end, [span[at] for span in kept]) for at, end in enumerate(self.ends))
            stages.add(
                f"{now.holding(cell)} and must stay outside the diamonds' range", w.model.scope(self.ends) ^ used
            )
        now = stages.now
        spans = sorted({tuple(sorted(span)) for span in self._spans(now, ways.support)})
        locked = [digit for digit in digits if not any(self.fits(low, high, digit) for low, high in spans)]
        diamonds = listed((braces(span) for span in spans), "or") if len(spans) < 4 else ""
        reason = f"the diamonds can only be {diamonds}, which locks" if diamonds else "every pair of diamonds locks"
        stages.add(
            f"{reason} out {w.choice(self.ends[0], locked)}", union(w.model.only(cell, locked) for cell in self.inner)
        )
        return stages

    def _spans(self, w: Words, within: int = -1) -> list[tuple[int, ...]]:
        """The pairs of digits, in order, that the diamonds can hold."""
        pairs = product(*(w.model.values_in(w.candidates & within, end) for end in self.ends))
        return [pair for pair in pairs if self.ends_fit(min(pair), max(pair))]

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"cells": sketch.names(sketch.path(2, 5)), "difference": sketch.random.randint(1, sketch.grid.size // 2)}

    def draw(self) -> Iterator[Shape]:
        return self.draw_with_ends("diamond")
