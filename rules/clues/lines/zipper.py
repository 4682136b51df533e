"""Zipper lines."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Keys,
    Model,
    Proposal,
    Shape,
    Sight,
    Sketch,
    Stages,
    Sum,
    Technique,
    Ways,
    Wording,
    Words,
    about,
    by_trouble,
    capital,
    crowded,
    differing,
    listed,
    misfits,
)

from .line import Line

ZIPPER = Technique(
    "zipper",
    1.3,
    "Every pair on a zipper line has the same sum, so what one pair can make limits the centre and all the others.",
)
#: The most pairs that one step holds in mind.
_STRETCH = 3


_SPOT = "(circle | dot)"
_MARKED = f"[given [small | red | grey | white | black] {_SPOT}]"
_PAIRS = f"""($equidistant [{_SPOT}] {_MARKED}
    | [2 | pair] same number of! (steps | cells) [away] from middle [{_SPOT}])"""
_TOTAL = f"([exact | circled] middle [position | {_SPOT}] | that! {_SPOT} | same sum | same digit)"


class Zipper(Line):
    """Pairs of `cells` equally far from the middle have the same sum. A middle cell holds that sum."""

    type = "zipper"
    takes_values = True
    noun = "zipper line"
    colour = "#c9b3f0"
    sentence = "Digits equally far from the middle of a zipper line have the same sum; a middle cell holds that sum."
    wordings = (
        Wording(
            "line",
            says=[
                f"{_PAIRS} ($sum_to {_TOTAL} | same sum)",
                f"the sum of {_PAIRS} $equals ({_TOTAL} | same)",
                f"middle [{_SPOT}] $gives_sum [2 | pair] (equidistant | same distance [away]) from it!",
            ],
            names="zipper",
            also=[
                "if middle | given (circle | dot | spot)",
                "[if] [odd length] (sum | digit) $equals middle [position]",
                "middle $equals sum",
                "$may_repeat",
            ],
        ),
    )

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """From the middle outwards."""
        return [(self.path[index], self.path[-1 - index]) for index in reversed(range(len(self.path) // 2))]

    @property
    def middle(self) -> tuple[int, ...]:
        return (self.path[len(self.path) // 2],) * (len(self.path) % 2)

    def holds(self, digits: Filled) -> bool:
        return _zips(digits.at(self.path))

    def glimpse_of(self, stretch: tuple[int, ...], sight: Sight) -> Iterator[Keys]:
        """The spot shows the middle, and so which cells pair up."""
        if self.middle and self.middle[0] in sight.lit and self.middle[0] in stretch and self.path == self.cells:
            at = stretch.index(self.middle[0])
            reach = min(at, len(stretch) - 1 - at)
            around = stretch[at - reach : at + reach + 1]
            yield self.along(min(around, around[::-1]))

    def facts(self, model: Model) -> Iterator[Fact]:
        pairs = self.pairs
        if self.middle:
            (total,) = self.middle
            yield from differing(self.grid, ((total, cell) for cell in self.cells))
            if len(pairs) > 1 and self.path.count(total) == 1:
                yield self._under(total)
        elif len(pairs) > 1:
            total = model.unknown(f"the sum of {self.name}", range(2, 2 * self.grid.size + 1), spoken="the line's sum")
        else:
            return
        for pair in pairs:
            yield Sum([*pair, (total, -1)], 0, technique=ZIPPER)
        for start in range(max(len(pairs) - _STRETCH, 0) + 1) if len(pairs) > 1 else ():
            stretch = pairs[start : start + _STRETCH]
            names = listed(" + ".join(map(self.grid.name, pair)) for pair in stretch)
            yield Automaton(
                [total, *(cell for pair in stretch for cell in pair)],
                (0, 0),
                _step,
                reason=f"{names} {'each make ' + self.grid.name(total) if self.middle else 'are equal'}",
                ties=True,
                tag=f"stretch {start + 1}",
                technique=ZIPPER,
                say=partial(self._say_stretch, total, stretch),
                extra=0.6,
            )

    def value_facts(self, model: Model) -> Iterator[Fact]:
        pieces = [*filter(None, [self.middle]), *self.pairs]
        yield from model.equal_values(pieces, f"the sum of {self.name}", "the line's sum")

    def _under(self, middle: int) -> Fact:
        """The first look at the whole line: its middle cell is the greatest."""
        others = [cell for cell in self.cells if cell != middle]

        def say(w: Words, ways: Ways) -> str | None:
            if not ways.support:
                return None
            greatest = max(others, key=lambda cell: w.values(cell)[0])
            stages = Stages(w, [(f"it is {w.reach(middle, -1)}", ~w.model.masks[middle])])
            stages.add(w.limit(greatest, 1) if w.values(greatest)[0] > 1 else "it is a sum of two")
            if not w.first_time("zipper middle"):
                return f"{w.name(middle)} is the greatest on its {self.noun}, and {stages}."
            return f"{w.name(middle)} is the middle of {self.name}, so it is the greatest. {capital(str(stages))}."

        return Automaton(
            [middle, *others],
            0,
            lambda top, index, digit: digit if not index else top if digit < top else None,
            tag="bounds",
            reason="its middle digit is the greatest",
            technique=ZIPPER,
            say=say,
            difficulty=1.5,
            apart=False,
            alone=True,
        )

    def _say_stretch(self, total: int, pairs: Sequence[tuple[int, int]], w: Words, ways: Ways) -> str | None:
        """A step by pairs that see each other, and so must make the same sum in different ways."""
        if not ways.support:
            return None
        stages = Stages(w)
        for crowd in (crowd for count in range(2, len(pairs) + 1) for crowd in combinations(pairs, count)):
            if w.all_differ([cell for pair in crowd for cell in pair]):
                made = {value: _splits(w, crowd, value) for value in w.model.values_in(stages.now.lost, total)}
                few = {value: splits for value, splits in made.items() if 0 < len(splits) < len(crowd)}
                shown = listed(f"{value} only as {listed(splits, 'or')}" for value, splits in few.items())
                names = listed(" + ".join(map(w.name, pair)) for pair in crowd)
                stages.add(f"{names} share a sum but no digit. They can make {shown}", w.model.only(total, few))
        stages.add(*by_trouble(w, _crowdings(stages.now, total, pairs)))
        stages.add(*misfits(stages.now, ways.relation))
        return about("On", self.name, stages) if stages.done else None

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return cls.fitting_path(sketch, 3, 7, _zips)

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        centre = self.middle or self.pairs[0]
        yield Shape("circle", centre, colour=self.colour, fill=self.colour, size=0.45)


def _splits(w: Words, pairs: Sequence[tuple[int, int]], total: int) -> list[str]:
    """The ways in which any of these pairs can make a total with two different digits."""
    lows = {min(a, total - a) for one, other in pairs for a in w.values(one) if total - a in w.values(other)}
    return [f"{low}+{total - low}" for low in sorted(lows) if 2 * low < total]


def _crowdings(w: Words, total: int, pairs: Sequence[tuple[int, int]]) -> Iterator[tuple[int, str]]:
    """Each lost sum that leaves some cells which see each other too few digits."""
    for value in w.model.values_in(w.lost, total):
        left = {
            cell: [d for d in w.values(cell) if value - d in w.values(other) and (2 * d != value or not apart)]
            for pair in pairs
            for apart in [w.board.sees(*pair)]
            for cell, other in (pair, pair[::-1])
        }
        if all(left.values()) and (trouble := crowded(w, left, total)):
            yield w.model.only(total, [value]), trouble


def _zips(digits: list[int]) -> bool:
    half = len(digits) // 2
    sums = {digits[index] + digits[-1 - index] for index in range(half)}
    return len(sums.union(digits[half : len(digits) - half])) == 1


def _step(state: tuple[int, int], index: int, value: int) -> tuple[int, int] | None:
    """Read the sum, then each pair. The state is the sum, and the digit that the open pair still needs."""
    total, needed = state
    if not index:
        return value, 0
    if index % 2:
        return (total, total - value) if value < total else None
    return (total, 0) if value == needed else None
