"""Zipper lines."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from deduce.plugin import Automaton, Fact, Filled, Model, Proposal, Shape, Sketch, Sum, Technique, Ways, Words, listed

from ..basic.misfit_words import all_differ, misfits
from ..basic.stages import Stages, about
from ..dots.bonds import differing
from .line import Line

ZIPPER = Technique(
    "zipper",
    1.3,
    "Every pair on a zipper line has the same sum, so what one pair can make limits the centre and all the others.",
)
#: The most pairs that one step holds in mind.
_STRETCH = 3


class Zipper(Line):
    """Pairs of `cells` equally far from the middle have the same sum. A middle cell holds that sum."""

    type = "zipper"
    noun = "zipper line"
    colour = "#c9b3f0"
    sentence = "Digits equally far from the middle of a zipper line have the same sum; a middle cell holds that sum."

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """From the middle outwards."""
        return [(self.path[index], self.path[-1 - index]) for index in reversed(range(len(self.path) // 2))]

    @property
    def middle(self) -> tuple[int, ...]:
        return (self.path[len(self.path) // 2],) * (len(self.path) % 2)

    def holds(self, digits: Filled) -> bool:
        return _zips(digits.at(self.path))

    def facts(self, model: Model) -> Iterator[Fact]:
        pairs = self.pairs
        if self.middle:
            (total,) = self.middle
            yield from differing(self.grid, ((total, cell) for cell in self.cells))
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
                tag=f"stretch {start + 1}",
                technique=ZIPPER,
                say=partial(self._say_stretch, total, stretch),
                extra=0.6,
            )

    def _say_stretch(self, total: int, pairs: Sequence[tuple[int, int]], w: Words, ways: Ways) -> str | None:
        """A step by pairs that see each other, and so must make the same sum in different ways."""
        if not ways.support:
            return None
        stages = Stages(w)
        for crowd in (crowd for count in range(2, len(pairs) + 1) for crowd in combinations(pairs, count)):
            if all_differ(w, [cell for pair in crowd for cell in pair]):
                made = {value: _splits(w, crowd, value) for value in w.model.values_in(stages.now.lost, total)}
                few = {value: splits for value, splits in made.items() if 0 < len(splits) < len(crowd)}
                shown = listed(f"{value} only as {listed(splits, 'or')}" for value, splits in few.items())
                names = listed(" + ".join(map(w.name, pair)) for pair in crowd)
                stages.add(f"{names} share a sum but no digit. They can make {shown}", w.model.only(total, few))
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
