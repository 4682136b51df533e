"""Clues that give the first odd or even digit of a line, or the first of any other set."""

from collections.abc import Iterator

from deduce.plugin import (
    Figure,
    Filled,
    Keys,
    Name,
    Proposal,
    Said,
    Shape,
    Sketch,
    Spec,
    Technique,
    Wording,
    Words,
    braces,
)

from .edge import FIRST, NEAREST, VIEW, different_digits, digits_shown, random_view, view
from .placings import Placing, PlacingClue

FIRST_SEEN = Technique(
    "first-seen", 1.8, "No other digit of its kind stands before the clue's digit, so it cannot be far from the clue."
)
_PARITY = "(odd <parity=1> | even <parity=0>)"
_ODD, _EVEN = (f"{word} [if [clue] {word} | {word} clue] {VIEW}" for word in ("odd", "even"))
_EITHER = f"({_ODD} (or | and | '/') [{FIRST}] {_EVEN} | {_EVEN} (or | and | '/') [{FIRST}] {_ODD})"
_KIND = f"({_EITHER} | {_PARITY} | [same] parity [clue] | [set] ##among)"


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """A clue may give the first odd digit and the first even one together."""
    digits, among, parity = digits_shown(figure, said.grid), said.notes.get("among"), said.notes.get("parity")
    if (keys := view(figure, said.grid)) and all(d in (among or digits) and parity in (None, d % 2) for d in digits):
        yield from ({**keys, "digit": digit, **({"among": list(among)} if among else {})} for digit in digits)


class FirstSeen(PlacingClue):
    """Seen from `side`, `digit` is the first of the digits `among` in the `line`: by default, those of its parity."""

    type = "first-seen"
    technique = FIRST_SEEN
    wordings = (
        Wording(
            "outside pointer",
            says=[
                f"[if] [[first seen] clue] [{_PARITY}] [clue] [show] [either] {VIEW} {FIRST} [seen] {_KIND} {VIEW}",
                f"[clue] [show] {_KIND} {VIEW} (first | {NEAREST}) {VIEW}",
            ],
            names="first seen (odd [or | and | '/'] even | even [or | and | '/'] odd) | fsoe",
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.digit = spec.number("digit", None, 1, self.grid.size)
        if spec.has("among"):
            self.among = different_digits(spec, "among")
            kind = sort = f"of {braces(self.among)}"
        else:
            self.among = tuple(digit for digit in self.grid.digits if digit % 2 == self.digit % 2)
            kind, sort = f"{'odd' if self.digit % 2 else 'even'} digit", "digit of its parity"
        if self.digit not in self.among:
            spec.fail("among", f"it lacks the clue's own digit. Add {self.digit}.")
        self.sentence = f"A first-seen clue is the first {sort} from its side."
        self.demand = f"is the first {kind} from there"
        self._others = self.grid.size - len(self.among)
        self.placings = [
            Placing({cell: self.digit}, dict.fromkeys(self.cells[:index], self.among))
            for index, cell in enumerate(self.cells[: self._others + 1])
        ]

    @property
    def name(self) -> str:
        return Name(str(self.digit), place=self.place)

    def holds(self, digits: Filled) -> bool:
        return next(filter(self.among.__contains__, digits.at(self.cells)), self.digit) == self.digit

    def impossible(self, w: Words) -> Iterator[tuple[int, str]]:
        others = braces(set(self.grid.digits) - set(self.among))
        for cell in self.cells[self._others + 1 :]:
            yield w.model.only(cell, [self.digit]), f"leave more cells before it than {others} can fill"

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        keys, digits = random_view(sketch)
        if sketch.chance():
            parity = sketch.chance()
            return {**keys, "digit": next(digit for digit in digits if digit % 2 == parity)}
        among = sorted(sketch.random.sample(digits, 3))
        return {**keys, "digit": min(among, key=digits.index), "among": among}

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, f"{self.digit}…")
