"""German, Dutch and other whisper lines."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import pairwise
from typing import cast

from deduce.plugin import (
    Automaton,
    Bond,
    Fact,
    Figure,
    Filled,
    Keys,
    Link,
    Model,
    Name,
    Proposal,
    Said,
    Sketch,
    Spec,
    Technique,
    Ways,
    Wording,
    Words,
    braces,
    capital,
    differing,
    listed,
    union,
)

from ._whisper_words import say_stretch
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
_KINDS = {(9, 5): "German whisper", (9, 4): "Dutch whisper"}
_SIDES = ("low", "high")


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """Without a word such as "adjacent", a small difference may be meant of every two digits on the line."""
    difference = said.notes.get("difference", (said.grid.size + 1) // 2) + ("above" in said.notes)
    if "loosely" not in said.notes or 2 * difference >= said.grid.size - 1:
        yield from ({"cells": path, "difference": difference} for path in figure.paths or [figure.cells])


_LEAST = """(at least [by] #difference [or more] | #difference (or greater | '+') | minimum #difference
    | greater than #difference <above> | (greater than or equal to | no less than) #difference)"""
_DIFFER = f"""($differ_by {_LEAST} | differ at least by #difference | minimum difference #difference
    | {_LEAST} apart/away/different)"""


class Whispers(Line):
    """Neighbours along the `cells` differ by at least `difference` (half the size, rounded up)."""

    type = "whispers"
    takes_values = True
    noun = "whisper line"
    piecewise = True
    colour = "#8fe08f"
    wordings = (
        Wording(
            "line",
            says=[
                f"$neighbours {_DIFFER} [between]",
                f"{_DIFFER} [to | between] successive [to it!]",
                f"(differ from successive | [absolute] difference $neighbours) {_LEAST}",
                f"$neighbours difference {_LEAST} | step (changes | jumps) {_LEAST}",
                "$neighbours not $differ_by less than #difference",
                f"[2] {_DIFFER} <loosely>",
            ],
            names="german [whispers] | whispers | dutch [whispers] <difference=4>",
            also="$may_repeat",
            tables=_tables,
        ),
        Wording("dot", f"$pair {_DIFFER}", tables=_tables),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        size = self.grid.size
        self.difference = spec.number("difference", (size + 1) // 2, 1, size - 1)
        self.low, self.high = range(1, size - self.difference + 1), range(self.difference + 1, size + 1)
        self._kind = _KINDS.get((size, self.difference), self.noun)
        self._bond = Bond(self._kind, self._far, f"is at least {self.difference} away from", WHISPER)
        self.sentence = f"Neighbours on a {self._kind} differ by at least {self.difference}."

    @property
    def saved_name(self) -> Name:
        """As saved traces name it, whatever its kind."""
        return cast(Name, super().name)

    @property
    def name(self) -> str:
        return Name(self._kind, self.saved_name.link, self.saved_name.place, more=self.saved_name.more)

    def _as_saved(self, facts: Iterable[Fact]) -> Iterator[Fact]:
        for fact in facts:
            fact.tag = self.noun if isinstance(fact, Link) else fact.tag
            yield fact

    def _far(self, first: int, second: int) -> bool:
        return abs(first - second) >= self.difference

    def holds(self, digits: Filled) -> bool:
        return all(self._far(*pair) for pair in pairwise(digits.at(self.path)))

    def facts(self, model: Model) -> Iterator[Fact]:
        pairs = list({frozenset(pair): pair for pair in pairwise(self.path)}.values())
        yield from self._as_saved(Link(self.grid, pair, self._bond, self.name) for pair in pairs)
        yield from differing(self.grid, pairs)
        if self.low[-1] < self.high[0]:
            yield self._alternation(model)
        for number, stretch in enumerate(self._stretches(model), 1):
            yield Automaton(
                stretch,
                0,
                lambda last, index, digit: digit if not last or self._far(last, digit) else None,
                reason=f"neighbours differ by at least {self.difference}",
                tag=f"stretch {number}",
                technique=WHISPER,
                say=partial(say_stretch, self.name, self._bond, stretch),
                extra=0.2 * (len(stretch) - 3),
            )

    def value_facts(self, model: Model) -> Iterator[Fact]:
        return self._as_saved(self.bonded(self._bond, f"neighbours differ by at least {self.difference}"))

    def _stretches(self, model: Model) -> list[tuple[int, ...]]:
        """The parts of the line that say more than their pairs do, since cells in them may see each other."""
        others = [rule for rule in model.rules if not isinstance(rule, Whispers)]
        whole_grid = any(not rule.cells for rule in others)
        own = set(self.cells)
        shared = [cells for rule in others if len(cells := own.intersection(rule.cells)) > 1]

        def may_see(*pair: int) -> bool:
            return whole_grid or self.grid.sees(*pair) or any(cells.issuperset(pair) for cells in shared)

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
            if any(may_see(cell, other) for at, cell in enumerate(cells) for other in cells[at + 2 :])
        ]

    def _alternation(self, model: Model) -> Fact:
        """The line's cells are low and high in turn, and an unknown says which the first is."""
        parities: dict[int, int] = {}
        for index, cell in enumerate(self.path):
            if parities.setdefault(cell, index % 2) != index % 2:
                return self.impossible("alternates low and high digits, so it cannot loop in an odd number of steps")
        first = self.grid.name(self.path[0])
        phase = model.unknown(f"the start of {self.saved_name}", (0, 1), _SIDES.__getitem__, spoken=first)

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
            say=partial(self._say_alternation, phase, parities),
            difficulty=1.2,
            apart=False,
        )

    def _side(self, digits: Iterable[int]) -> int | None:
        """0 if these digits, the middle ones apart, are all low; 1 if all high."""
        sides = {int(digit in self.high) for digit in digits if digit in self.low or digit in self.high}
        return sides.pop() if len(sides) == 1 else None

    def _say_alternation(self, phase: int, parities: Mapping[int, int], w: Words, ways: Ways) -> str | None:
        middle = range(self.low.stop, self.high.start)
        middles = union(w.board.digit_masks[digit] for digit in middle)
        if ways.support and not w.lost & ~middles:
            if not w.first_time(f"whisper middle {self.difference}"):
                return f"{capital(self.name)} has no {listed(middle, 'or')}: {w.result()}."
            lonely = f"No digit is {self.difference} away from {listed(middle, 'or')}"
            return f"{lonely}, so {self.name} has none: {w.result()}."
        sides = {cell: side for cell in self.cells if (side := self._side(w.values(cell))) is not None}
        opening = f"{capital(self.name)} alternates low and high"
        if w.first_time(f"whisper {self.difference}"):
            opening = f"{capital(self.name)} alternates low {braces(self.low)} and high {braces(self.high)}"
        elif w.lost & middles:
            opening += f", with no {listed(middle, 'or')}"
        if not ways.support:
            phases = {side ^ parities[cell]: cell for cell, side in sides.items()}
            return (
                f"{opening}, but {listed(map(w.holding, phases.values()))}, which is out of step."
                if len(phases) > 1
                else None
            )
        (high,) = w.model.values_in(ways.support, phase)
        cause = min(sides, key=lambda cell: len(w.values(cell)), default=None)
        known = f"{w.name(self.cells[0])} is {_SIDES[high]}" if cause is None else w.holding(cause)
        changed = [cell for cell in self.cells if w.lost & w.model.masks[cell] and cell != cause] or self.cells[:1]
        groups = {name: [c for c in changed if high ^ parities[c] == side] for side, name in enumerate(_SIDES)}
        found = [f"{w.names(cells)} {'are' if cells[1:] else 'is'} {name}" for name, cells in groups.items() if cells]
        placed = f": {w.concluding(0, w.placed).result()}" if w.placed else ""
        return f"{opening}. {known}, so {', and '.join(found)}{placed}."

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        gap = sketch.random.randint(sketch.grid.size // 2 - 1, sketch.grid.size // 2 + 1)
        cells = sketch.path(2, 9, lambda digits: len(digits) < 2 or abs(digits[-1] - digits[-2]) >= gap)
        return {"cells": sketch.names(cells + cells[: sketch.chance(0.2)]), "difference": gap}
