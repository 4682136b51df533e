"""Clues that give the digits next to the 9 of a line, or next to any other digit."""

from collections.abc import Iterator, Sequence
from itertools import permutations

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
    listed,
)

from .edge import VIEW, different_digits, digits_shown, random_view, view
from .placings import Placing, PlacingClue

NEXT_TO = Technique(
    "next-to", 1.8, "The clue's digits and the one that they stand beside need a run of cells together."
)
_BESIDE = "[orthogonal] (adjacent | either side | both! sides | before (and | or | '/') after) [to | of!] #marker"
#: "All" and "the" may be left out anywhere, so both readings fit. The one whose note sorts first is taken.
_WHICH = "((show | are!) (all! | every! | only | the!) <which=all> | [show] <which=some>)"


def _beside(items: Sequence[int], index: int) -> list[int]:
    return [*items[:index][-1:], *items[index + 1 : index + 2]]


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """The clue may show the marker in brackets, between its digits."""
    figure = figure._replace(text=figure.text.replace(f"({said.notes['marker']})", " ").strip())
    if (digits := digits_shown(figure, said.grid)) and (keys := view(figure, said.grid)):
        yield {**keys, "digits": digits, "marker": said.notes["marker"], "negative": said.notes["which"] == "all"}


class NextTo(PlacingClue):
    """In the `line`, each of the `digits` stands next to the `marker`. With `negative`, no other digit does."""

    type = "next-to"
    technique = NEXT_TO
    wordings = (
        Wording(
            "outside pointer",
            says=f"[[next to] clue] {_WHICH} [placed | digits stand] {VIEW} {_BESIDE} {VIEW} [$any_order]",
            names="next to #marker <which=all>",
            also="$any_order",
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.digits = different_digits(spec, "digits")
        self.marker = spec.number("marker", self.grid.size, 1, self.grid.size)
        self.negative = spec.flag("negative")
        if len(self.digits) > 2 or self.marker in self.digits:
            spec.fail("digits", f"only one or two other digits can stand next to the {self.marker}.")
        which = "all the digits" if self.negative else "digits"
        self.sentence = f"A next-to clue gives {which} that stand next to the {self.marker} of its row or column."
        only = "the only digit " * (self.negative and len(self.digits) == 1)
        self.demand = f"puts {listed(self.digits)} {f'as {only}' * bool(only)}next to the {self.marker}"
        self.placings = [
            Placing({cell: self.marker, **dict(zip(homes, self.digits, strict=True))})
            for index, cell in enumerate(self.cells)
            for homes in permutations(_beside(self.cells, index), len(self.digits))
            if not self.negative or len(homes) == len(_beside(self.cells, index))
        ]

    @property
    def name(self) -> str:
        return Name("clue", place=self.place)

    def holds(self, digits: Filled) -> bool:
        held = digits.at(self.cells)
        near = set(_beside(held, held.index(self.marker)))
        return near == set(self.digits) if self.negative else near >= set(self.digits)

    def impossible(self, w: Words) -> Iterator[tuple[int, str]]:
        if len(self.digits) == 2:
            yield from ((w.model.only(self.cells[end], [self.marker]), "have one neighbour") for end in (0, -1))
        elif self.negative:
            yield from ((w.model.only(cell, [self.marker]), "have two neighbours") for cell in self.cells[1:-1])

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        keys, digits = random_view(sketch)
        index, negative = sketch.random.randrange(len(digits)), sketch.chance()
        near = _beside(digits, index)[: 2 if negative else sketch.random.randint(1, 2)]
        return {**keys, "digits": near, "marker": digits[index], "negative": negative}

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, f"{self.digits[0]}({self.marker}){''.join(map(str, self.digits[1:]))}")
